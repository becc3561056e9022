"""What somebody knows of a game: the fold of the events told to them."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from games.engine.core.decisions import Refined
from games.engine.core.miniatures import Tabletop
from games.engine.core.pieces import Piece, Posting
from games.engine.core.state import (
    Advance,
    Assault,
    Drill,
    Orders,
    Outcome,
    Pace,
    Phase,
    Route,
    Seat,
    Smoke,
    Turn,
)
from games.engine.core.teamwork import Teamwork
from games.engine.forces.orbat import CommandRating, Force
from games.engine.odds import Result
from games.engine.scenarios.format import Battle
from games.engine.scenarios.ruleset import Ruleset
from games.engine.sides import SIDES, Side, Viewer
from games.engine.table import zones
from games.engine.table.curtains import Curtain
from games.engine.table.ground import Table
from games.engine.table.measures import RADIUS
from games.engine.table.terrain import Feature, Point

T = TypeVar("T")


class Facts:
    """Changed only by applying events. The first event of a game sets these four."""

    battle: Battle
    pace: Pace
    table: Table
    refined: Refined

    def __init__(self) -> None:
        self.seq = 0
        self.phase: Phase = "setup"
        self.fixed_seed = False
        self.seats: dict[int, Seat] = {}
        self.briefings: dict[Side, str] = {}
        self.forces: dict[Side, Force] = {}
        self.command: dict[Side, CommandRating] = {}
        self.ready: list[Side] = []
        self.seals: list[tuple[Side, str]] = []

        self.pieces: dict[str, Piece] = {}
        #: The pieces that are on the table, which is all that blocks fire or takes up room.
        self.shown: dict[str, Piece] = {}
        #: Pieces that have left the game, as they last were.
        self.gone: dict[str, Piece] = {}
        #: Where the force lists each stand that has ever been attached (CF-38).
        self.homes: dict[str, Posting] = {}
        self.fallen: list[str] = []
        self.exited: list[tuple[str, str]] = []
        #: The ids of the pieces changed since the last push, in order; for the truth, since
        #: victory was last judged.
        self.touched: dict[str, None] = {}

        self.turns: dict[str, Turn] = {}
        #: Each battlegroup's sub-table, where the table has them.
        self.fronts: dict[str, str] = {}
        self.moves = 0
        self.pending: dict[str, Advance] = {}
        self.routes: dict[str, Route] = {}
        #: Those that are being built up, by battlegroup.
        self.assaults: dict[str, Assault] = {}
        self.smoke: list[Smoke] = []
        #: Where the vehicles are, and any wrecks that block sight (AR-6).
        self.hulls: dict[str, Point] = {}
        #: The features in which each side might have troops hidden, as far as the enemy knows.
        self.suspects: dict[Side, dict[str, None]] = {side: {} for side in SIDES}
        #: The results of blind fire, on the features that it fell on (SE-10).
        self.marks: dict[str, Result] = {}
        self.holders: dict[str, Side] = {}
        #: The side and the kind of each work that the enemy has seen in play (SC-6).
        self.found: list[tuple[Side, str]] = []
        #: Reinforcing units that may come on.
        self.arrived: set[str] = set()
        #: Under a piece's id, or a side's name for all its pieces.
        self.orders: dict[str, Orders] = {}
        self.drills: dict[str, Drill] = {}
        self.waving: set[int] = set()
        self.draw_offers: list[Side] = []
        self.result: Outcome | None = None
        self.tabletop = Tabletop()
        self.teams = Teamwork()
        self.notes: dict[type, object] = {}

    def blank(self, viewer: Viewer) -> "TableView":
        """A view of the same game, to which nothing has been told yet."""
        view = TableView(viewer)
        view.table, view.refined = self.table, self.refined
        return view

    def build(self, works: Iterable[Feature]) -> None:
        """Have these on the table, besides the scenario's own features (SC-4)."""
        bare = self.battle.table
        layout = replace(bare, features=(*bare.features, *works))
        if layout != self.table.layout:
            self.table = Table(layout)

    def of(self, kind: type[T]) -> T:
        """What is known of an option's own affairs, in a class that its module defines."""
        if kind not in self.notes:
            self.notes[kind] = kind()
        return cast(T, self.notes[kind])

    @property
    def rules(self) -> Ruleset:
        return self.battle.rules

    @property
    def curtains(self) -> list[Curtain]:
        """What blocks sight besides terrain: smoke, vehicles at rest, and sub-tables' borders."""
        curtains = [*(cloud.curtain for cloud in self.smoke), *self.teams.borders]
        for id, (x, y) in self.hulls.items():
            # A cross through its centre, which does not block the vehicle's own sight.
            if not any(leg.piece == id for move in self.pending.values() for leg in move.legs):
                curtains += [((x - RADIUS, y), (x + RADIUS, y)), ((x, y - RADIUS), (x, y + RADIUS))]
        return curtains

    def confine(self, piece: Piece, pos: Point) -> Point:
        """The nearest place to `pos` that is on the piece's table, or on its sub-table."""
        strips, pos = self.teams.strips.get(piece.side), self.table.clamp(pos)
        return zones.confine(strips, self.battle.size, piece.battlegroup, pos) if strips else pos

    def front_of(self, battlegroup: str) -> str:
        """Its sub-table, which it has even before that has had an initiative."""
        return self.fronts.get(battlegroup, "")

    def turn_of(self, battlegroup: str) -> Turn:
        return self.turns[self.front_of(battlegroup)]

    def of_side(self, side: Side) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def contents(self, ghost: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.ghost == ghost]

    def hidden_in(self, feature: str, side: Side) -> list[Piece]:
        return [p for p in self.pieces.values() if p.hideout == feature and p.side == side]

    def aboard(self, carrier: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.carrier == carrier]

    def spare_ghosts(self, side: Side) -> list[Piece]:
        return [p for p in self.of_side(side) if p.is_ghost and p.mode == "undeployed"]

    def known(self, id: str) -> Piece:
        """A piece, whether or not it is still in the game."""
        return self.pieces.get(id) or self.gone[id]

    def put(self, piece: Piece) -> None:
        self.pieces[piece.id] = piece
        if piece.on_table:
            self.shown[piece.id] = piece
        else:
            self.shown.pop(piece.id, None)
        if piece.on_table and piece.is_vehicle:
            self.hulls[piece.id] = piece.pos
        else:
            self.hulls.pop(piece.id, None)
        self.touched[piece.id] = None

    def change(self, id: str, /, **fields: Any) -> None:
        self.put(replace(self.pieces[id], **fields))

    def annotate(self, id: str, /, **fields: Any) -> None:
        """Change what no client is sent and no objective counts, which leaves it untouched."""
        piece = self.pieces[id] = replace(self.pieces[id], **fields)
        if id in self.shown:
            self.shown[id] = piece

    def remove(self, id: str) -> None:
        self.gone[id] = self.pieces.pop(id)
        self.shown.pop(id, None)
        self.hulls.pop(id, None)
        self.touched[id] = None


class TableView(Facts):
    """What one side knows, or what everyone does. Checks, hints and bots take nothing else."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer


class Truth(Facts):
    """The fold of every event. It is no `TableView`, so that it cannot be passed for one."""

    def __init__(self) -> None:
        super().__init__()
        self.seed = ""
        self.drawn: dict[str, int] = {}

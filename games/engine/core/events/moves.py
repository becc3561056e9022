"""Events of moving, and of the window in which a move is pending."""

from msgspec.structs import replace

from games.engine.core.events.base import Event
from games.engine.core.state import Advance, Route
from games.engine.core.view import Facts
from games.engine.table.terrain import Point


class MoveAnnounced(Event, frozen=True, tag="move-announced"):
    move: Advance

    def apply(self, facts: Facts) -> None:
        facts.moves += 1
        facts.pending[self.move.id] = self.move
        for leg in self.move.legs:
            facts.annotate(leg.piece, leeway=None, moves=facts.pieces[leg.piece].moves + 1)
            if leg.contact:
                facts.annotate(leg.contact, leeway=None)


class WindowChanged(Event, frozen=True, tag="window-changed"):
    move: str
    deadline: float
    held: bool = False

    def apply(self, facts: Facts) -> None:
        facts.pending[self.move] = replace(
            facts.pending[self.move], deadline=self.deadline, held=self.held
        )


class Moved(Event, frozen=True, tag="moved"):
    piece: str
    pos: Point
    facing: float

    def apply(self, facts: Facts) -> None:
        facts.change(self.piece, pos=self.pos, facing=self.facing, prone=False)


class MoveEnded(Event, frozen=True, tag="move-ended"):
    move: str

    def apply(self, facts: Facts) -> None:
        del facts.pending[self.move]
        facts.teams.claims.pop(self.move, None)


class RouteSet(Event, frozen=True, tag="route-set"):
    battlegroup: str
    route: Route | None

    def apply(self, facts: Facts) -> None:
        if self.route:
            facts.routes[self.battlegroup] = self.route
        else:
            facts.routes.pop(self.battlegroup, None)


class WavingSet(Event, frozen=True, tag="waving-set"):
    seat: int
    on: bool

    def apply(self, facts: Facts) -> None:
        (facts.waving.add if self.on else facts.waving.discard)(self.seat)


class WentProne(Event, frozen=True, tag="went-prone"):
    stand: str

    def apply(self, facts: Facts) -> None:
        facts.change(self.stand, prone=True, leeway=None)


class Marked(Event, frozen=True, tag="marked"):
    """A piece's markers as they now are: `marks` until the initiative shifts, and `states`."""

    piece: str
    marks: tuple[str, ...]
    states: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.change(self.piece, marks=self.marks, states=self.states)

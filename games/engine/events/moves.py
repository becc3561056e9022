"""Events of moving, and of the window in which a move is pending."""

from msgspec.structs import replace

from games.engine.events.base import Event
from games.engine.state import Advance, Route
from games.engine.table.terrain import Point
from games.engine.view import Facts


class MoveAnnounced(Event, frozen=True):
    move: Advance

    def apply(self, facts: Facts) -> None:
        facts.moves += 1
        facts.pending[self.move.id] = self.move
        for leg in self.move.legs:
            facts.change(leg.piece, leeway=None, moves=facts.pieces[leg.piece].moves + 1)
            if leg.contact:
                facts.change(leg.contact, leeway=None)


class WindowChanged(Event, frozen=True):
    move: str
    deadline: float
    held: bool = False

    def apply(self, facts: Facts) -> None:
        facts.pending[self.move] = replace(
            facts.pending[self.move], deadline=self.deadline, held=self.held
        )


class Moved(Event, frozen=True):
    piece: str
    pos: Point
    facing: float

    def apply(self, facts: Facts) -> None:
        facts.change(self.piece, pos=self.pos, facing=self.facing, prone=False)


class MoveEnded(Event, frozen=True):
    move: str

    def apply(self, facts: Facts) -> None:
        del facts.pending[self.move]
        facts.teams.claims.pop(self.move, None)


class RouteSet(Event, frozen=True):
    battlegroup: str
    route: Route | None

    def apply(self, facts: Facts) -> None:
        if self.route:
            facts.routes[self.battlegroup] = self.route
        else:
            facts.routes.pop(self.battlegroup, None)


class WavingSet(Event, frozen=True):
    seat: int
    on: bool

    def apply(self, facts: Facts) -> None:
        (facts.waving.add if self.on else facts.waving.discard)(self.seat)


class WentProne(Event, frozen=True):
    stand: str

    def apply(self, facts: Facts) -> None:
        facts.change(self.stand, prone=True, leeway=None)


class Marked(Event, frozen=True):
    """A piece's markers as they now are: `marks` until the initiative shifts, and `states`."""

    piece: str
    marks: tuple[str, ...]
    states: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.change(self.piece, marks=self.marks, states=self.states)

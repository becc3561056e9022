"""What every declaration at a real table must satisfy, from the sender's view alone."""

from games.engine import refusals as why
from games.engine.commands import Action
from games.engine.pieces import Piece
from games.engine.rules import lookup
from games.engine.sides import Side
from games.engine.state import Seat
from games.engine.tabletop import refusals as why_not
from games.engine.tabletop.state import Place, Spot
from games.engine.view import TableView


def require_spot(view: TableView, spot: Spot) -> None:
    if not spot.label:
        raise why_not.SAY_WHERE()
    if spot.pin and spot.pin.photo not in view.tabletop.photos:
        raise why_not.NO_SUCH_PHOTO()


def own_place(view: TableView, side: Side, id: str) -> Place:
    if id not in view.tabletop.places or view.tabletop.places[id].side != side:
        raise why_not.NO_SUCH_PLACE()
    return view.tabletop.places[id]


def live_places(view: TableView, side: Side) -> list[Place]:
    """The entries that there is still something to find in."""
    return [p for p in view.tabletop.places_of(side) if p.mines or view.hidden_in(p.id, side)]


def enemy_ghost(view: TableView, seat: Seat, id: str) -> Piece:
    ghost = lookup.enemy_piece(view, seat, id)
    if not ghost.is_ghost:
        raise why.NOT_A_GHOST(ghost.title)
    return ghost


def require_quiet(view: TableView) -> None:
    """Nothing happens between a question and its answer, so that nobody can slip away from one."""
    lookup.require_play(view)
    if view.tabletop.questions:
        raise why_not.QUESTION_OPEN()


def phasing(view: TableView, seat: Seat, action: Action) -> str:
    """The seat's battlegroup that is free to act."""
    require_quiet(view)
    group = lookup.own_battlegroup(view, seat, None)
    lookup.require_initiative(view, group, action)
    return group


def is_reacting(view: TableView, seat: Seat) -> bool:
    return view.turn_of(lookup.own_battlegroup(view, seat, None)).side != seat.side


def require_reacting(view: TableView, seat: Seat, action: Action) -> None:
    require_quiet(view)
    if action.initiative not in (None, view.turn_of(seat.battlegroups[0]).number):
        raise why.STALE()
    if not is_reacting(view, seat):
        raise why_not.NOT_THEIR_MOVE()

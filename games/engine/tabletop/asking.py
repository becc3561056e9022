"""Deeds aimed at the enemy. None looks at a secret: that waits for the owner's answer."""

from msgspec.structs import replace

from games.engine import refusals as why
from games.engine.events.turns import InitiativeLost, Lapse
from games.engine.game import Umpire
from games.engine.odds import Result, result_of
from games.engine.pieces import Piece
from games.engine.rules import indirect, lookup, rbf
from games.engine.rules.hits import TELLING, take_hit
from games.engine.sides import EVERYONE
from games.engine.state import Seat
from games.engine.tabletop import activating, declaring
from games.engine.tabletop import refusals as why_not
from games.engine.tabletop.commands import Halt, Search, Shell, Shoot, Touch
from games.engine.tabletop.events import Declared, Halted, PlacesMeant
from games.engine.tabletop.showing import show_place
from games.engine.tabletop.state import Deed, DeedKind
from games.engine.view import TableView


def new_deed(umpire: Umpire, seat: Seat, kind: DeedKind, group: str, ghost: str | None) -> Deed:
    public = umpire.public
    reactive = declaring.is_reacting(public, seat)
    return Deed(len(public.tabletop.deeds) + 1, kind, seat.side, group, ghost, reactive=reactive)


def lose(umpire: Umpire, battlegroup: str, cause: Lapse) -> None:
    if lookup.has_initiative(umpire.public, battlegroup):
        side = umpire.public.turn_of(battlegroup).side
        umpire.tell(EVERYONE, InitiativeLost(side, battlegroup, cause))


def with_dice(umpire: Umpire, deed: Deed, counts: list[int], entered: Result | None) -> Deed:
    if entered:
        return replace(deed, real=True, results=(entered,))
    rolls = tuple(umpire.dice.roll(count) for count in counts)
    return replace(deed, rolls=rolls, results=tuple(map(result_of, rolls)))


def aim_at_ghost(umpire: Umpire, deed: Deed) -> bool:
    """A result that would reveal the ghost is put to its owner; a pin discloses nothing."""
    asks = any(result in TELLING for result in deed.results)
    umpire.tell(EVERYONE, Declared(replace(deed, asks=asks)))
    if deed.ghost and not asks and "pin" in deed.results:
        take_hit(umpire, deed.ghost, "pin")
    return asks


def check_aim(view: TableView, seat: Seat, command: Search | Shell) -> None:
    if command.spot and command.ghost is not None:
        raise why_not.ONE_AIM()
    if command.spot:
        declaring.require_spot(view, command.spot)
    if command.ghost is not None:
        declaring.enemy_ghost(view, seat, command.ghost)


def check_search(view: TableView, seat: Seat, command: Search) -> str:
    by = [] if command.by is None else [lookup.own_ghost(view, seat, command.by).id]
    group = declaring.phasing(view, seat, command, *by)
    check_aim(view, seat, command)
    if not command.spot and command.ghost is None:
        raise why_not.SAY_WHERE()
    activating.require_tap(view, group)
    return group


def search(umpire: Umpire, seat: Seat, command: Search) -> None:
    rules, group = umpire.public.rules, check_search(umpire.view(seat.side), seat, command)
    activating.use_tap(umpire, seat, group)
    deed = new_deed(umpire, seat, "rbf", group, command.ghost)
    deed = replace(deed, spot=command.spot, by=command.by)
    if command.found is None:
        count = rbf.GHOST_DICE if command.by else rules.rbf_dice_per_stand * command.stands
        dice = umpire.dice.roll(count)
        deed = replace(deed, rolls=(dice,), asks=rbf.NEEDS in dice)
    else:
        deed = replace(deed, real=True, asks=command.found)
    umpire.tell(EVERYONE, Declared(deed))
    if not deed.asks and rules.rbf_failure == "initiative":
        lose(umpire, deed.battlegroup, "rbf")


def check_shoot(view: TableView, seat: Seat, command: Shoot) -> str:
    """The battlegroup whose initiative is at stake. A reaction needs no tap: it may be a mine's."""
    lookup.require_play(view)
    if declaring.is_reacting(view, seat):
        declaring.require_reacting(view, seat, command)
        return declaring.moving_ghost(view, seat, command.ghost).battlegroup
    group = declaring.phasing(view, seat, command)
    declaring.enemy_ghost(view, seat, command.ghost)
    activating.require_tap(view, group)
    return group


def shoot(umpire: Umpire, seat: Seat, command: Shoot) -> None:
    group = check_shoot(umpire.view(seat.side), seat, command)
    activating.use_tap(umpire, seat, group)
    deed = new_deed(umpire, seat, "fire", group, command.ghost)
    deed = with_dice(umpire, deed, [command.dice] * command.stands, command.result)
    if not aim_at_ghost(umpire, deed) and not deed.reactive:
        lose(umpire, deed.battlegroup, "fire")


def check_shell(view: TableView, seat: Seat, command: Shell) -> Piece:
    piece = lookup.own_piece(view, seat, command.observer)
    group = declaring.phasing(view, seat, command, piece.ghost or piece.id)
    check_aim(view, seat, command)
    if command.result and not command.spot and command.ghost is None:
        raise why_not.SAY_WHERE()
    activating.require_tap(view, group)
    return indirect.observer_for(view, piece)


def calling_group(umpire: Umpire, observer: Piece) -> str:
    """A hidden observer's battlegroup is a secret, so his question is put in the whole side's."""
    seen = (observer.ghost or observer.id) in umpire.public.shown
    return observer.battlegroup if seen else observer.side


def shell(umpire: Umpire, seat: Seat, command: Shell) -> None:
    """No result of indirect fire costs the initiative (CF-8)."""
    view = umpire.view(seat.side)
    observer = check_shell(view, seat, command)
    activating.use_tap(umpire, seat, observer.battlegroup)
    indirect.announce(umpire, observer, (0.0, 0.0))
    if not command.spot and command.ghost is None:
        return
    dice = indirect.shell(view, observer, command.cover).dice
    deed = new_deed(umpire, seat, "shell", calling_group(umpire, observer), command.ghost)
    deed = with_dice(umpire, deed, [dice], command.result)
    if command.spot:
        asks = deed.results != ("miss",)
        umpire.tell(EVERYONE, Declared(replace(deed, spot=command.spot, asks=asks)))
    else:
        aim_at_ghost(umpire, deed)


def check_touch(view: TableView, seat: Seat, command: Touch) -> str:
    """It ends a move, which has had its tap."""
    group = declaring.phasing(view, seat, command)
    declaring.enemy_ghost(view, seat, command.ghost)
    return group


def touch(umpire: Umpire, seat: Seat, command: Touch) -> None:
    group = check_touch(umpire.view(seat.side), seat, command)
    activating.use_tap(umpire, seat, group)
    deed = new_deed(umpire, seat, "contact", group, command.ghost)
    umpire.tell(EVERYONE, Declared(replace(deed, asks=True)))


def check_halt(view: TableView, seat: Seat, command: Halt) -> None:
    declaring.require_reacting(view, seat, command)
    if declaring.own_place(view, seat.side, command.place) not in declaring.live_places(
        view, seat.side
    ):
        raise why_not.NOBODY_THERE()
    ghost = command.ghost is not None and declaring.moving_ghost(view, seat, command.ghost)
    if ghost and ghost.condition == "pinned":
        raise why.GHOST_PINNED(ghost.title)


def halt(umpire: Umpire, seat: Seat, command: Halt) -> None:
    """Hidden troops reveal a ghost that meets them (GH-14), so its owner must agree that it did."""
    place = umpire.truth.tabletop.places[command.place]
    if command.ghost is None or place.mines:
        umpire.tell(EVERYONE, Halted(seat.side))
        show_place(umpire, place, "entry")
        return
    group = umpire.public.pieces[command.ghost].battlegroup
    deed = replace(new_deed(umpire, seat, "halt", group, command.ghost), asks=True)
    umpire.tell(EVERYONE, Declared(deed))
    umpire.tell(seat.side, PlacesMeant(deed.number, (place,)))

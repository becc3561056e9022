"""Solo play: the absent side's troops are drawn only as they are found (GH-35)."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from games.engine.commands import Assign, Deploy, Ready
from games.engine.decisions import Usual
from games.engine.events.ghosts import Cause, FeatureCleared
from games.engine.events.setup import Assigned, Deployed
from games.engine.game import Umpire
from games.engine.pieces import Piece
from games.engine.refusals import Reason
from games.engine.rules import (
    allocation,
    auto_setup,
    deployment,
    indirect,
    revealing,
    situation,
    windows,
)
from games.engine.rules.revealing import Unmasked
from games.engine.sides import EVERYONE, Side
from games.engine.state import Leg, MoveKind, Seat
from games.engine.table import paths
from games.engine.table.terrain import Point
from games.engine.view import Facts, TableView

LEFT_TO_THE_DRAW = Reason("GH-35", "In solo play this side's concealed troops are drawn by lot.")


def is_absent(view: Facts, side: Side) -> bool:
    return "solo" in view.rules.options and side == view.rules.absent


def pool(view: Facts) -> list[Piece]:
    stands = (p for p in view.of_side(view.rules.absent) if not p.is_ghost)
    return [stand for stand in stands if stand.mode == "undeployed" and not stand.reinforcement]


def undrawn(view: TableView, features: Iterable[str]) -> list[str]:
    return [id for id in features if not view.hidden_in(id, view.rules.absent)]


def places(view: TableView, features: Iterable[str]) -> int:
    """How many draws are still to be made."""
    ghosts = [p for p in view.shown.values() if p.is_ghost and p.side == view.rules.absent]
    return len(undrawn(view, features)) + sum(not view.contents(ghost.id) for ghost in ghosts)


def groups(stands: Sequence[Piece], room: int) -> list[list[Piece]]:
    """Each commander with his troops, and each other stand alone; in pairs if room is short."""
    led: list[list[Piece]] = []
    lone: list[list[Piece]] = []
    for unit in auto_setup.by_unit(stands):
        foot = revealing.in_order([stand for stand in unit if stand.is_infantry])
        commanders = [stand for stand in foot if stand.is_commander]
        together = commanders[:1] + [s for s in foot if commanders and not s.is_commander]
        led += [together] if together else []
        lone += [[stand] for stand in unit if stand not in together]
    pairs: list[list[Piece]] = []
    while len(led) > 1 and len(pairs) + len(led) + len(lone) > room:
        pairs.append(led.pop() + led.pop())
    return pairs + led + lone


def draw(umpire: Umpire, for_ghost: bool) -> list[Piece]:
    """Without replacement, from the groups and as many blanks as make up the places left."""
    side = umpire.public.rules.absent
    view = umpire.view(side)
    room = places(view, view.suspects[side])
    listed = groups(pool(view), room)
    drawn = umpire.lots.lot(listed + [[]] * max(room - len(listed), not listed))
    return drawn if not for_ghost or all(stand.is_infantry for stand in drawn) else []


def fill_feature(umpire: Umpire, feature: str) -> None:
    side = umpire.public.rules.absent
    view = umpire.view(side)
    if feature not in undrawn(view, view.suspects[side]):
        return
    spots, facing = view.table.spots(feature), view.battle[side].facing
    for stand, spot in zip(draw(umpire, for_ghost=False), cycle(spots)):
        umpire.tell(side, Deployed(stand.id, "hidden", spot, facing, feature))
    if feature in view.marks:
        indirect.strike_hidden(umpire, view.hidden_in(feature, side), view.marks[feature])
    if not view.hidden_in(feature, side):
        umpire.tell(EVERYONE, FeatureCleared(feature, side))


@allocation.undeployed.refined("solo")
def none_need_deploy(usual: list[Piece], view: TableView, side: Side) -> list[Piece]:
    return [] if is_absent(view, side) else usual


@allocation.check_assign.refined("solo")
def only_empty_ghosts(_: None, view: TableView, seat: Seat, command: Assign) -> None:
    if command.stands and is_absent(view, seat.side):
        raise LEFT_TO_THE_DRAW()


@deployment.check_deploy.refined("solo")
def nobody_hides(usual: Deployed, view: TableView, seat: Seat, command: Deploy) -> Deployed:
    if usual.hideout and is_absent(view, seat.side):
        raise LEFT_TO_THE_DRAW()
    return usual


@deployment.ready.wrapped("solo")
def make_room(usual: Usual[None], umpire: Umpire, seat: Seat, command: Ready) -> None:
    """All its ghosts go on the table, and so do any groups that there would be no place for."""
    view, side = umpire.view(seat.side), seat.side
    if is_absent(view, side):
        for ghost in view.spare_ghosts(side) if "sneaking" in view.battle[side].modes else ():
            deployment.place_anywhere(umpire, ghost.id)
        room = places(view, (feature.id for feature in deployment.hiding_places(view, side)))
        for group in groups(pool(view), room)[room:]:
            for stand in group:
                deployment.place_anywhere(umpire, stand.id)
    usual(umpire, seat, command)


@revealing.reveal_ghost.wrapped("solo")
def fill_ghost(
    usual: Usual[Unmasked], umpire: Umpire, id: str, cause: Cause, seen_from: Point | None = None
) -> Unmasked:
    ghost = umpire.truth.pieces[id]
    if is_absent(umpire.truth, ghost.side) and not umpire.truth.contents(id):
        umpire.tell(ghost.side, Assigned(id, tuple(s.id for s in draw(umpire, for_ghost=True))))
    return usual(umpire, id, cause, seen_from)


@revealing.reveal_feature.wrapped("solo")
def searched(usual: Usual[bool], umpire: Umpire, feature: str, side: Side, cause: Cause) -> bool:
    if is_absent(umpire.truth, side):
        fill_feature(umpire, feature)
    return usual(umpire, feature, side, cause)


@windows.announce.wrapped("solo")
def approached(
    usual: Usual[None], umpire: Umpire, leader: Piece, kind: MoveKind, legs: tuple[Leg, ...]
) -> None:
    """Draw what a move enters; and for stands, the nearest place from which they would be seen."""
    public, absent = umpire.public, umpire.public.rules.absent
    if leader.side != absent:
        for leg in legs:
            for _, _, feature in paths.entries(public.table, leg.start, leg.end):
                fill_feature(umpire, feature.id)
        end, table = legs[0].end, public.table
        watching = [] if leader.is_ghost else undrawn(umpire.view(absent), public.suspects[absent])
        watching.sort(key=lambda id: math.dist(table.middle(id), end))
        for id in islice(
            (f for f in watching if situation.watchers(public, end, table.spots(f))), 1
        ):
            revealing.reveal_feature(umpire, id, absent, "choice")
    usual(umpire, leader, kind, legs)

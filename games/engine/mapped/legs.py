"""Where a move action would end, as far as its owner can tell (CF-4, CF-9, CF-11, CF-13)."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from msgspec.structs import replace

from games.engine.core.decisions import decision
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Reason
from games.engine.core.state import Leg
from games.engine.core.view import TableView
from games.engine.mapped import barriers, placing, surroundings
from games.engine.table import paths
from games.engine.table.measures import RADIUS, WIDTH, bearing, between, meets, overlap, rounded
from games.engine.table.terrain import Feature, Point

#: How far short of contact, or of an occupied spot, a piece is stood.
MARGIN = 0.1
#: A move shorter than this is no move at all.
LEAST = 0.05


NO_BUILDINGS = Reason("AR-5", "{} cannot enter a building.")


class Halt(NamedTuple):
    end: Point
    contact: Piece | None = None
    #: What cut the move short, if anything did.
    cause: Piece | Feature | Reason | None = None


#: What came of a snag: nothing; something found, which ends a route; a halt; or a telling hit.
Setback = Literal["none", "found", "stopped", "hit"]


class Snag(NamedTuple):
    """Something on a path besides troops, and what happens when the mover gets there."""

    along: float
    meet: Callable[[], Setback]


def at_edge(start: Point, end: Point, entry: float) -> float:
    """The share of a line at which a base touches a feature that its centre enters at `entry`."""
    return max(0.0, entry - RADIUS / math.dist(start, end))


@decision
def closes_with(view: TableView, piece: Piece, foe: Piece) -> bool:
    """Whether it may start close combat with that enemy (CF-25). A tank overruns (AR-21)."""
    if not (piece.machine and piece.machine.role == "tank"):
        return piece.is_squad
    prey = bool(foe.handling) or (surroundings.is_dug_in(view, foe.pos) and foe.is_infantry)
    return prey and not view.table.sector_at(foe.pos)


def clear_run(
    view: TableView, piece: Piece, start: Point, end: Point, others: Sequence[Piece]
) -> Halt:
    """How far the other pieces let it go: through friends, but not enemies or full sectors."""
    length = math.dist(start, end)
    if not length:
        return Halt(start)
    halts: list[tuple[float, Piece | None, Piece | Feature | None]] = [(1.0, None, None)]
    foes = [p for p in others if p.side != piece.side and math.dist(start, p.pos) < length + 8]
    for foe in foes:
        closes = closes_with(view, piece, foe)
        share = meets(start, end, foe.pos, WIDTH if closes else WIDTH + MARGIN)
        if share is not None and not view.table.sector_at(foe.pos):
            halts.append((share, foe if closes else None, foe))
    sector = view.table.room_at(end)
    if sector and sector is not view.table.room_at(start):
        holder = next((foe for foe in foes if view.table.sector_at(foe.pos) is sector), None)
        if holder or surroundings.sector_is_full(view, piece, end, others):
            entry = next(
                (at for at, _, f in paths.entries(view.table, start, end) if f is sector), 1
            )
            assaulted = holder if holder and closes_with(view, piece, holder) else None
            halts.append((at_edge(start, end, entry), assaulted, sector))
    share, contact, cause = min(halts, key=lambda halt: halt[0])
    reached = between(start, end, share)
    stop = back_off(view, piece, start, reached, others)
    if stop == reached:
        return Halt(stop, contact, cause)
    crowd = [other for other in others if overlap(reached, other.pos)]
    if contact and cause is sector and all(view.table.sector_at(p.pos) for p in crowd):
        # A base that overhangs a wall from inside does not keep an assault off that wall.
        return Halt(stop, contact, cause)
    return Halt(stop, None, crowd[0] if crowd else cause)


def back_off(
    view: TableView, piece: Piece, start: Point, end: Point, others: Sequence[Piece]
) -> Point:
    """The last point on the way at which it overlaps nobody, or `start` if there is none."""
    length = math.dist(start, end)
    last: list[Piece] = []
    for step in range(math.ceil(length / MARGIN)):
        pos = between(start, end, 1 - step * MARGIN / length)
        if not (blocker := surroundings.in_the_way(pos, chain(last, others))):
            return pos
        last = [blocker]  # It is usually in the way of the next point too.
    return start


def short_of_buildings(view: TableView, piece: Piece, halt: Halt) -> Point | None:
    """Where it stops, if the run would take it into a building."""
    for entry, _, feature in paths.entries(view.table, piece.pos, halt.end):
        if feature.kind == "building":
            return between(piece.pos, halt.end, at_edge(piece.pos, halt.end, entry))
    return None


def straight(view: TableView, piece: Piece, aim: Point, others: Sequence[Piece]) -> Halt:
    end, feature = paths.reach(view.table, piece.pos, view.confine(piece, aim))
    barrier = barriers.first(view, piece, piece.pos, end)
    end = between(piece.pos, end, barrier.along) if barrier else end
    halt = clear_run(view, piece, piece.pos, end, others)
    return halt if halt.cause else Halt(halt.end, None, barrier.reason if barrier else feature)


@decision
def run(view: TableView, piece: Piece, aim: Point, others: Sequence[Piece]) -> Halt:
    halt = straight(view, piece, aim, others)
    wall = short_of_buildings(view, piece, halt) if piece.is_vehicle else None
    return straight(view, piece, wall, others)._replace(cause=NO_BUILDINGS) if wall else halt


def follow(
    view: TableView, piece: Piece, leader: Piece, goal: Point, others: Sequence[Piece]
) -> Halt:
    """A follower keeps its place beside the leader, closing up to get into his feature."""
    place = rounded(
        (piece.pos[0] + goal[0] - leader.pos[0], piece.pos[1] + goal[1] - leader.pos[1])
    )
    halt = run(view, piece, place, others)
    feature = view.table.feature_at(goal)
    if feature and view.table.feature_at(halt.end) is not feature:
        spots = sorted(placing.around(goal, 0, 3), key=lambda spot: math.dist(spot, place))
        for spot in spots:
            inside = view.table.feature_at(spot) is feature
            if inside and not surroundings.in_the_way(spot, others):
                closer = run(view, piece, spot, others)
                return closer if view.table.feature_at(closer.end) is feature else halt
    return halt


@decision
def shelter(view: TableView, start: Point, end: Point) -> float | None:
    """The share of a retreat that draws no fire, or None if there is nothing to retreat from."""
    return paths.leaves(view.table, start, end) if view.table.feature_at(start) else None


def plan(
    view: TableView, movers: Sequence[Piece], aim: Point, retreat: bool = False
) -> tuple[tuple[Leg, ...], Halt]:
    """Each mover's leg, and how the leader's ends."""
    return planned_at(view, view.seq, tuple(movers), aim, retreat)


@lru_cache(32)
def planned_at(
    view: TableView, seq: int, movers: tuple[Piece, ...], aim: Point, retreat: bool
) -> tuple[tuple[Leg, ...], Halt]:
    """A move is asked about to be checked, and again to be made. A view changes with its `seq`."""
    moving = {mover.id for mover in movers}
    others = [piece for piece in view.shown.values() if piece.id not in moving]
    leader = movers[0]
    first = run(view, leader, aim, others)
    legs = []
    for mover in movers:
        halt = first if mover is leader else follow(view, mover, leader, first.end, others)
        if mover is not leader and surroundings.in_the_way(halt.end, others):
            # It cannot follow, and one of the group has taken its place.
            halt = Halt(placing.find_room(view, mover, mover.pos, others))
        turns = halt.end != mover.pos and not retreat
        facing = bearing(mover.pos, halt.end) if turns else mover.facing
        safe = round(shelter(view, mover.pos, halt.end) or 0.0, 3) if retreat else 0.0
        contact = halt.contact.id if halt.contact else None
        legs.append(Leg(mover.id, mover.pos, halt.end, facing, safe, contact))
        others.append(replace(mover, pos=halt.end))
    return tuple(legs), first

"""Finding room for stands that come onto the table, from public knowledge only (GH-23 to GH-25)."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, product

from msgspec.structs import replace

from games.engine.core.game import Umpire
from games.engine.core.pieces import Piece
from games.engine.core.state import Formation
from games.engine.core.view import TableView
from games.engine.mapped import barriers
from games.engine.mapped.surroundings import sector_is_full
from games.engine.rules.revealing import reveal_feature
from games.engine.sides import enemy_of
from games.engine.table.measures import CONTACT, OVERLAP, WIDTH, offsets, within_one_width
from games.engine.table.terrain import Point

STEP = 0.66
GAP = 2 * STEP
#: How many free spots are judged, in the search for one where a stand can act.
MOST_TRIED = 40

#: How badly a stand would be placed at a point, beside those of its company placed so far.
Judge = Callable[[Piece, Sequence[Piece], Point], int]
#: In inches. It is more than the way across a bunker.
NEAR = 4.5


@lru_cache(128)
def lattice(rings: int, ideal: Point = (0, 0)) -> list[Point]:
    """Offsets (ahead, right) on a triangular grid: nearest to `ideal` first, and then to home."""
    if ideal != (0, 0):
        return sorted(lattice(rings), key=lambda point: round(math.dist(point, ideal), 6))
    span = range(-rings, rings + 1)
    points = [(row * STEP * 0.87, (col + row % 2 / 2) * STEP) for row in span for col in span]
    return sorted(points, key=lambda point: round(math.hypot(*point), 6))


def around(pos: Point, facing: float, rings: int, ideal: Point = (0, 0)) -> Iterator[Point]:
    return offsets(pos, facing, lattice(rings, ideal))


class Neighbours:
    """Pieces by where they stand, for when `has_room` is asked about many places."""

    def __init__(self, view: TableView, pieces: Iterable[Piece]) -> None:
        self.room_at, self.found = view.table.room_at, defaultdict[object, list[Piece]](list)
        for piece in pieces:
            self.add(piece)

    def add(self, piece: Piece) -> None:
        self.found[piece.pos[0] // NEAR, piece.pos[1] // NEAR].append(piece)
        if room := self.room_at(piece.pos):
            self.found[room.id].append(piece)

    def of(self, pos: Point) -> list[Piece]:
        """At least those within `NEAR`, and those that share its sector or other limited room."""
        x, y, room = pos[0] // NEAR, pos[1] // NEAR, self.room_at(pos)
        keys = [*product((x - 1, x, x + 1), (y - 1, y, y + 1)), room and room.id]
        return list({p.id: p for key in keys for p in self.found.get(key, ())}.values())


def has_room(view: TableView, piece: Piece, pos: Point, others: Sequence[Piece]) -> bool:
    """On the table, overlapping no friend, touching no enemy, and within a sector's capacity."""
    for other in others:
        gap = math.dist(pos, other.pos)
        if gap <= CONTACT and (gap < OVERLAP or other.side != piece.side):
            return False
    sector = view.table.sector_at(pos)
    return (
        pos == view.confine(piece, pos)
        and not (sector and piece.is_vehicle and piece.hideout != sector.id)
        and not sector_is_full(view, piece, pos, others)
        and not barriers.bars(view, piece, pos)
        and not (
            sector
            and any(p.side != piece.side and view.table.sector_at(p.pos) is sector for p in others)
        )
    )


def in_same_feature(view: TableView, origin: Point, pos: Point) -> bool:
    same = view.table.features_at(pos) == view.table.features_at(origin)
    return same and not view.table.crossed(origin, pos)


def within_reach(
    view: TableView, stand: Piece, origin: Point, pos: Point, company: Sequence[Piece]
) -> bool:
    """Near the ghost or one of its commanders (GH-24), and in no feature but its own (GH-25)."""
    anchors = [origin] + [p.pos for p in company if p.is_commander and not stand.is_commander]
    return (
        any(within_one_width(anchor, pos) for anchor in anchors)
        and set(view.table.features_at(pos)) <= set(view.table.features_at(origin))
        and not view.table.crossed(origin, pos)
    )


def find_room(
    view: TableView,
    stand: Piece,
    origin: Point,
    others: Sequence[Piece],
    company: Sequence[Piece] = (),
    ideal: Point = (0, 0),
    flaws: Callable[[Point], int] = lambda pos: 0,
) -> Point:
    """In the feature at `origin` if it fits, or else around it, or else the nearest free ground."""
    if view.battle.real_table:  # The players put the stands down.
        return origin
    close = [other for other in others if math.dist(other.pos, origin) < 16 * WIDTH]
    close.sort(key=lambda other: math.dist(other.pos, origin))  # The likeliest to be in the way.
    own = view.table.features_at(origin)

    def free(rings: int, toward: Point) -> Iterator[Point]:
        spots = around(origin, stand.facing, rings, toward)
        return (pos for pos in spots if has_room(view, stand, pos, close))

    spots = around(origin, stand.facing, 10, ideal)
    inside = filter(view.table.survey.outlines[own[0].id].boxes, spots) if own else ()
    for choices in (
        (p for p in inside if has_room(view, stand, p, close) and in_same_feature(view, origin, p)),
        (p for p in free(8, ideal) if within_reach(view, stand, origin, p, company)),
        (p for p in free(24, (0, 0)) if not view.table.features_at(p)),
        free(24, (0, 0)),
    ):
        if spot := least_flawed(choices, flaws):
            return spot
    return origin


def least_flawed(spots: Iterable[Point], flaws: Callable[[Point], int]) -> Point | None:
    """The first that has no flaw, or else the best of the first few."""
    tried: dict[Point, int] = {}
    for spot in islice(spots, MOST_TRIED):
        tried[spot] = flaws(spot)
        if not tried[spot]:
            break
    return min(tried, key=tried.__getitem__, default=None)


def slot(formation: Formation, index: int) -> Point:
    """Where a formation would have its nth stand: (ahead, right) of its first."""
    rank, hand = (index + 1) // 2, 1 if index % 2 else -1
    match formation:
        case "line":
            return (0, hand * rank * GAP)
        case "wedge":
            return (-rank * GAP * 0.87, hand * rank * GAP / 2)
        case "column":
            return (hand * rank * GAP, 0)
        case "cluster":
            # Squads ahead of their commander and abreast, so that none blocks another's fire.
            return (GAP * 0.87 if index else 0, (index // 2) * GAP * hand)


def form_up(
    view: TableView,
    stands: Sequence[Piece],
    origin: Point,
    facing: float,
    formation: Formation = "cluster",
    replacing: str | None = None,
    judge: Judge = lambda stand, company, pos: 0,
) -> tuple[Piece, ...]:
    """The stands, revealed and placed in the order given: the first goes on `origin`."""
    others = [piece for piece in view.shown.values() if piece.id != replacing]
    placed: list[Piece] = []
    for index, stand in enumerate(stands):
        stand = replace(stand, mode="revealed", facing=facing, ghost=None, hideout=None)
        ideal, flaws = slot(formation, index), partial(judge, stand, placed)
        pos = find_room(view, stand, origin, others + placed, placed, ideal, flaws)
        placed.append(replace(stand, pos=pos))
    return tuple(placed)


def look_around(umpire: Umpire, placed: Sequence[Piece]) -> None:
    """Stands that come on in a feature have entered it (CF-6)."""
    for id in sorted(
        {f.id for stand in placed for f in umpire.public.table.features_at(stand.pos)}
    ):
        reveal_feature(umpire, id, enemy_of(placed[0].side), "entry")

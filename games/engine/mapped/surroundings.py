"""Who is near whom on a map, who sees whom, and who has cover."""

import math
from collections.abc import Iterable, Sequence

from games.engine.core.pieces import Piece
from games.engine.core.view import TableView
from games.engine.rules import lookup
from games.engine.rules.works import Works
from games.engine.sides import SIDES, Side
from games.engine.table.curtains import Cloud
from games.engine.table.heights import heights_of
from games.engine.table.measures import OVERLAP, RADIUS, within_one_width
from games.engine.table.sight import clear_lines, sees
from games.engine.table.terrain import Feature, Point

HMG_ARC = 45


def near(view: TableView, a: Point, b: Point) -> bool:
    """Within one stand width, between friends: in a building, the same sector (HR-1, HR-3)."""
    here, there = view.table.sector_at(a), view.table.sector_at(b)
    return here is there if here or there else within_one_width(a, b)


def in_sight(view: TableView, a: Point, b: Point) -> bool:
    return sees(view.table, a, b, view.curtains)


def seen(view: TableView, eye: Point, points: Iterable[Point]) -> list[Point]:
    lines = [(eye, point) for point in points]
    return [point for _, point in clear_lines(view.table, lines, view.curtains)]


def watchers(view: TableView, point: Point, eyes: Iterable[Point]) -> list[Point]:
    return [eye for eye, _ in clear_lines(view.table, [(e, point) for e in eyes], view.curtains)]


def enemies(view: TableView, of: Piece) -> list[Piece]:
    return [piece for piece in view.shown.values() if piece.side != of.side]


def boxed(view: TableView, feature: Feature, pieces: Iterable[Piece]) -> list[Piece]:
    """Those in the box around a feature: few enough to be asked whether they are in it."""
    west, north, east, south = view.table.survey.outlines[feature.id].bounds
    return [p for p in pieces if west <= p.pos[0] <= east and north <= p.pos[1] <= south]


def occupants(view: TableView, feature: Feature) -> list[Piece]:
    close = boxed(view, feature, view.shown.values())
    return [piece for piece in close if feature in view.table.features_at(piece.pos)]


def in_the_way(pos: Point, others: Iterable[Piece]) -> Piece | None:
    for other in others:
        if math.dist(pos, other.pos) < OVERLAP:
            return other
    return None


def sector_is_full(view: TableView, piece: Piece, pos: Point, others: Iterable[Piece]) -> bool:
    """A building sector holds so many squads or HMGs, and any commanders and FOs (CF-4)."""
    if not piece.takes_room:
        return False
    work = view.of(Works).around(pos) if view.phase == "setup" else None
    if work and (fort := work.feature.fort):
        held = sum(p.takes_room and work.holds(p.pos) for p in others)
        return piece.is_vehicle or held >= fort.squads
    if not (sector := view.table.room_at(pos)):
        return False
    inside = [p for p in boxed(view, sector, others) if view.table.room_at(p.pos) is sector]
    return sum(p.takes_room for p in inside) >= view.rules.capacity(sector)


def helpers(view: TableView, stand: Piece) -> list[Piece]:
    """The commanders who can help a stand (HR-1)."""
    return [each for each in lookup.commanders_over(view, stand) if near(view, each.pos, stand.pos)]


def cover(view: TableView, origin: Point, pos: Point, indirect: bool = False) -> Feature | None:
    """The feature that a stand at `pos` is in or behind, if it gives cover (CF-3)."""
    candidates: Sequence[Feature] = view.table.features_at(pos)
    if touched := view.table.touched_from(pos):
        candidates = [*candidates, *(f for f in view.table.crossed(origin, pos) if f in touched)]
        # A crest is no cover from a stand that sees over it (HR-19).
        heights = heights_of(view.table)
        candidates = [
            f for f in candidates if f.kind != "crest" or not heights.overlooks(origin, f)
        ]
    for feature in candidates:
        if feature.terrain.indirect_cover if indirect else feature.terrain.direct_cover:
            return feature
    return None


def point_blank(view: TableView, origin: Point, pos: Point) -> bool:
    """Within one stand width; a building's distances are measured from its walls (HR-3)."""
    if sector := view.table.sector_at(origin):
        return view.table.distance(sector, pos) <= RADIUS + 0.25
    return within_one_width(origin, pos)


def is_dug_in(view: TableView, pos: Point) -> bool:
    return any(feature.kind == "entrenchment" for feature in view.table.features_at(pos))


def clouds(view: TableView, side: Side) -> list[Cloud]:
    return [Cloud(s.line[0], s.radius) for s in view.smoke if s.side == side and s.radius]


def in_smoke(view: TableView, pos: Point) -> bool:
    return any(cloud.holds(pos) for side in SIDES for cloud in clouds(view, side))

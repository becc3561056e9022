"""The land between the roads: cut into parcels, each of which holds one feature."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from games.engine.generator.routes import cut, halves
from games.engine.table.measures import rounded
from games.engine.table.terrain import Point

#: Half the gap between two features: a stand can pass between any two.
HEADLAND = 0.72
#: Every feature has room for a circle of this radius.
LEAST_RADIUS = 1.05
TILLED = ("field", "bare-field", "orchard", "bare-orchard")


def polygons(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area]


def parcels(land: BaseGeometry, size: float, skew: float, rng: Random) -> list[Polygon]:
    found, left = [], polygons(land)
    while left:
        piece = left.pop()
        ragged = piece.area < 0.62 * piece.convex_hull.area and piece.area > size / 2
        if piece.area > size * rng.uniform(0.85, 1.3) or ragged or piece.interiors:
            parts = halves(piece, cut(piece, rng, skew, 2.0))
            if len(parts) > 1:
                left += parts
                continue
        if not piece.interiors:
            found.append(piece)
    return found


def corners(shape: BaseGeometry) -> tuple[Point, ...]:
    return tuple(dict.fromkeys(rounded((x, y)) for x, y in shapely.get_coordinates(shape).tolist()))


def plot(parcel: Polygon, kind: str, tilled: bool, headland: float, rng: Random) -> Polygon | None:
    """Fields keep their corners. What is wild is rounded, and a little ragged."""
    core = max(polygons(parcel.buffer(-headland - LEAST_RADIUS)), key=shapely.area, default=None)
    if core is None:
        return None
    room = parcel.buffer(-headland, join_style="mitre")
    if tilled:
        shape = (core.buffer(LEAST_RADIUS, join_style="mitre", mitre_limit=1.5) & room).simplify(
            0.25
        )
    else:
        radius = min(
            1.7 if kind == "wood" else 4, 0.85 * shapely.maximum_inscribed_circle(room, 0.1).length
        )
        smooth = max(polygons(room.buffer(-radius).buffer(radius)), key=shapely.area, default=core)
        shape = ragged(smooth, rng)
    best = max(polygons(shape.buffer(0)), key=shapely.area, default=None)
    if best is None or best.area < 6.5:
        return None
    best = Polygon(corners(best))
    return best if best.is_valid and not best.buffer(-0.8).is_empty else None


def ragged(shape: Polygon, rng: Random) -> BaseGeometry:
    ring, centre = shape.exterior, shape.centroid
    count, phases = max(10, round(ring.length / 1.15)), [rng.uniform(0, math.tau) for _ in range(2)]
    points = []
    for n in range(count):
        at, turn = ring.interpolate(n / count, normalized=True), n / count * math.tau
        dent = 0.1 + 0.06 * math.sin(3 * turn + phases[0]) + 0.04 * math.sin(5 * turn + phases[1])
        dent *= 0.4
        points.append((at.x + (centre.x - at.x) * dent, at.y + (centre.y - at.y) * dent))
    return Polygon(points).buffer(0) & shape


def boundaries(land: Sequence[Polygon]) -> Iterator[tuple[int, int, LineString]]:
    """The stretches that two parcels share, with their numbers, less a gateway at each end."""
    tree = shapely.STRtree(land)
    for a, b in tree.query(land, "dwithin", 0.01).T.tolist() if land else ():
        if a < b:
            shared = shapely.line_merge(land[a].exterior & land[b].buffer(0.01))
            for line in shapely.get_parts(shared):
                if isinstance(line, LineString) and line.length > 3.2:
                    trimmed = substring(line, 0.45, line.length - 0.45).simplify(0.05)
                    yield a, b, LineString([rounded((x, y)) for x, y in trimmed.coords])

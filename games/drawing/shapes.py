"""Where on a feature its trees, furrows and contours go."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, radians, sin, sqrt
from random import Random

from shapely import LineString, Polygon, contains_xy, get_parts
from shapely.geometry.base import BaseGeometry

from games.drawing.sheet import outline, trace
from games.engine.table.terrain import Point

#: A huge feature is drawn more sparsely, rather than with unbounded markup.
MOST_MARKS = 400


def points_of(line: LineString) -> list[Point]:
    return [(x, y) for x, y, *_ in line.coords]


def rings(shape: BaseGeometry) -> list[LineString]:
    return [p.exterior for p in get_parts(shape) if isinstance(p, Polygon) and not p.is_empty]


def contour(shape: BaseGeometry, inset: float) -> str:
    """A rounded path `inset` inside the shape's edge; empty if the shape is too narrow."""
    inner = shape.buffer(-inset - 0.45).buffer(0.45, quad_segs=4).simplify(0.035)
    return "".join(outline(points_of(ring)[:-1]) for ring in rings(inner))


def middle(shape: BaseGeometry) -> Point:
    spot = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return spot.x, spot.y


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def bearing(a: Point, b: Point) -> float:
    return degrees(atan2(b[1] - a[1], b[0] - a[0]))


def sides(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise([*points, points[0]]))


def grain(points: Sequence[Point]) -> float:
    """The bearing of the longest side, which a farmer would plough along."""
    return bearing(*max(sides(points), key=lambda side: dist(*side)))


def along(line: LineString, step: float) -> list[Point]:
    """Evenly spaced spots, from end to end or once round a ring."""
    count = min(MOST_MARKS, max(1, round(line.length / step)))
    spots = (line.interpolate(n / count, normalized=True) for n in range(count + 1))
    return [(spot.x, spot.y) for spot in spots][line.is_closed :]


def ticks(line: LineString, step: float, *lengths: float) -> str:
    """Hachures on the right hand of the line, of each of `lengths` in turn."""
    marks = []
    for n, (a, b) in enumerate(pairwise(along(line, step))):
        (x, y), turn = between(a, b), radians(bearing(a, b))
        length = lengths[n % len(lengths)]
        marks.append(trace([(x, y), (x - sin(turn) * length, y + cos(turn) * length)]))
    return "".join(marks)


def rows(shape: BaseGeometry, step: float, bearing: float, stagger: float = 0) -> list[Point]:
    """The spots of a grid that fall in the shape, every other row shifted by `stagger` steps."""
    if shape.is_empty:
        return []
    west, north, east, south = shape.bounds
    span = dist((west, north), (east, south))
    step = max(step, span / sqrt(MOST_MARKS) / 2)
    reach = range(-ceil(span / step / 2) - 1, ceil(span / step / 2) + 2)
    (x, y), c, s = (
        between((west, north), (east, south)),
        cos(radians(bearing)),
        sin(radians(bearing)),
    )

    def grid(right: float, down: float) -> list[Point]:
        cells = [(i + right + stagger * (j % 2), j + down) for j in reach for i in reach]
        spots = [(x + (i * c - j * s) * step, y + (i * s + j * c) * step) for i, j in cells]
        inside = contains_xy(shape, spots)
        return [spot for spot, keep in zip(spots, inside, strict=True) if keep]

    return max((grid(right, down) for right in (0, 0.5) for down in (0, 0.5)), key=len)


def shaken(spots: Sequence[Point], by: float, chance: Random) -> list[Point]:
    """Each spot moved a little, and rounded, since the digits are most of a wood's markup."""
    moved = ((x + chance.uniform(-by, by), y + chance.uniform(-by, by)) for x, y in spots)
    return [(round(x, 1), round(y, 1)) for x, y in moved]


def packed(shape: BaseGeometry, radius: float, chance: Random) -> list[Point]:
    """Centres for discs that fill the shape and line its edge, so that its outline shows."""
    edge = rings(shape.buffer(-radius * 0.78))
    rim = [spot for ring in edge for spot in along(ring, radius * 1.45)]
    core = rows(shape.buffer(-radius * 1.7), radius * 1.4, chance.uniform(0, 90), stagger=0.5)
    return shaken(rim, radius * 0.1, chance) + shaken(core, radius * 0.3, chance)

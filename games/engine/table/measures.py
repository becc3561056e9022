"""The stand width (CF-1), and arithmetic on points. A base is a disc one stand width across."""

import math
from collections.abc import Iterable, Iterator

from games.engine.table.terrain import Point

WIDTH = 1.25
RADIUS = WIDTH / 2
#: A finger cannot place a base exactly, so a centre this near to a line counts as touching it.
TOUCH = RADIUS + 0.075
#: Positions are kept to a hundredth of an inch, and comparisons forgive that rounding.
SLACK = 0.02
#: Between centres.
OVERLAP, CONTACT = WIDTH - SLACK, WIDTH + SLACK


def rounded(point: Point) -> Point:
    return (round(point[0], 2) + 0.0, round(point[1], 2) + 0.0)


def within_one_width(a: Point, b: Point) -> bool:
    """Less than a stand width, edge to edge."""
    return math.dist(a, b) < 2 * WIDTH


def overlap(a: Point, b: Point) -> bool:
    return math.dist(a, b) < OVERLAP


def in_contact(a: Point, b: Point) -> bool:
    return math.dist(a, b) <= CONTACT


def between(a: Point, b: Point, share: float) -> Point:
    return rounded((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))


def bearing(a: Point, b: Point) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(b[0] - a[0], a[1] - b[1])) % 360, 1)


def off_front(facing: float, a: Point, b: Point) -> float:
    """How many degrees, to either side, `b` lies from the front of a stand at `a`."""
    return abs((bearing(a, b) - facing + 180) % 360 - 180)


def offset(point: Point, facing: float, ahead: float, right: float = 0) -> Point:
    return next(offsets(point, facing, [(ahead, right)]))


def offsets(point: Point, facing: float, steps: Iterable[Point]) -> Iterator[Point]:
    """Each step is (ahead, right)."""
    (x, y), sin, cos = point, math.sin(math.radians(facing)), math.cos(math.radians(facing))
    for ahead, right in steps:
        yield rounded((x + ahead * sin + right * cos, y - ahead * cos + right * sin))


def meets(a: Point, b: Point, centre: Point, radius: float) -> float | None:
    """The share of the way from `a` to `b` at which the line comes within `radius` of `centre`."""
    dx, dy, cx, cy = b[0] - a[0], b[1] - a[1], centre[0] - a[0], centre[1] - a[1]
    toward, length2 = dx * cx + dy * cy, dx * dx + dy * dy
    if toward <= 0:
        return None
    square = toward * toward - length2 * (cx * cx + cy * cy - radius * radius)
    if square <= 0:
        return None
    share = (toward - math.sqrt(square)) / length2
    return max(share, 0.0) if share <= 1 else None


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross; touching at an end is not crossing."""

    def turn(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0

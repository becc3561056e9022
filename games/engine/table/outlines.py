"""One line or point against a shape, in plain arithmetic: a tenth of the cost of asking shapely.

Shapely still decides whatever runs through a corner or ends on an edge.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from games.engine.table.terrain import Feature, Point

Stretch = tuple[float, float]
#: Nearer than this is too close to call.
HAIR = 1e-7
#: The side of a square of the grid, in inches.
CELL = 4


def stretches(shape: BaseGeometry, a: Point, b: Point) -> list[Stretch]:
    """Where the line from `a` to `b` runs inside `shape`, as shares of its length, in order."""
    length = math.dist(a, b)
    found = []
    for part in shapely.get_parts(shapely.intersection(shapely.linestrings([a, b]), shape)):
        shares = [math.dist(a, p) / length for p in shapely.get_coordinates(part).tolist()]
        if shares:
            found.append((min(shares), max(shares)))
    return sorted(found)


class Outline:
    """A feature's shape, or one made from it. It never changes, so threads may share it."""

    def __init__(self, feature: Feature, shape: BaseGeometry) -> None:
        self.feature, self.shape = feature, shape
        self.solid = shapely.get_dimensions(shape) == 2
        parts = shapely.get_parts(shape)
        self.rings: list[list[Point]] = [
            [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]
            for ring in (shapely.get_rings(parts) if self.solid else parts)
        ]
        self.bounds = shape.bounds

    def cuts(self, a: Point, b: Point) -> list[float] | None:
        """The shares at which the endless line through both crosses an edge, if clear-cut."""
        (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
        level, found = dx * ay - dy * ax, []
        for ring in self.rings:
            px, py = ring[0]
            before = dx * py - dy * px - level
            for x, y in ring:
                side = dx * y - dy * x - level
                if -HAIR < side < HAIR:
                    return None
                if side * before < 0:
                    edge = before / (before - side)
                    along = (px + (x - px) * edge - ax) * dx + (py + (y - py) * edge - ay) * dy
                    share = along / (dx * dx + dy * dy)
                    if -HAIR < share < HAIR or -HAIR < share - 1 < HAIR:
                        return None
                    found.append(share)
                px, py, before = x, y, side
        return sorted(found)

    def stretches(self, a: Point, b: Point) -> list[Stretch]:
        """As `stretches`, for its shape."""
        west, north, east, south = self.bounds
        (ax, ay), (bx, by) = a, b
        if (ax < west > bx) or (ax > east < bx) or (ay < north > by) or (ay > south < by):
            return []
        dx, dy = bx - ax, by - ay
        off_line = dx * (north + south - 2 * ay) - dy * (west + east - 2 * ax)
        if abs(off_line) > abs(dx) * (south - north) + abs(dy) * (east - west) + HAIR:
            return []  # It passes by a corner of the box.
        cuts = self.cuts(a, b)
        if cuts is None:
            return stretches(self.shape, a, b)
        pairs = zip(cuts[::2], cuts[1::2], strict=True) if self.solid else ((c, c) for c in cuts)
        return [(max(start, 0.0), min(end, 1.0)) for start, end in pairs if end > 0 and start < 1]

    def boxes(self, point: Point) -> bool:
        west, north, east, south = self.bounds
        return bool(west <= point[0] <= east and north <= point[1] <= south)

    def holds(self, point: Point) -> bool:
        """Whether the point is in an area, or on its edge."""
        if not self.boxes(point):
            return False
        # Any ray will do, and one at an odd angle seldom meets a corner.
        cuts = self.cuts(point, (point[0] + 1, point[1] + math.pi / 10))
        if cuts is None:
            return bool(self.shape.intersects(shapely.Point(point)))
        return sum(cut > 0 for cut in cuts) % 2 == 1

    def is_within(self, reach: float, point: Point) -> bool:
        (x, y), (west, north, east, south) = point, self.bounds
        near = west - reach <= x <= east + reach and north - reach <= y <= south + reach
        return near and bool(shapely.dwithin(self.shape, shapely.points(point), reach))


class Grid:
    """Outlines, in the order given, listed under every square that they come near."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        self.ranks = {outline: rank for rank, outline in enumerate(outlines)}
        #: A move asks about its line several times.
        self.met = lru_cache(512)(self._met)
        self.cells: dict[tuple[float, float], list[Outline]] = defaultdict(list)
        for outline in self.ranks:
            if outline.shape.is_empty:
                continue
            west, north, east, south = outline.bounds
            for column in span(west, east):
                for row in span(north, south):
                    self.cells[column, row].append(outline)

    def near(self, point: Point) -> Iterable[Outline]:
        """At least those within half a square of the point."""
        return self.cells.get((point[0] // CELL, point[1] // CELL), ())

    def along(self, a: Point, b: Point) -> Iterator[tuple[Outline, list[Stretch]]]:
        """Those that the line meets, with where it does so, roughly from `a` onward."""
        (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
        steps, seen = int(max(abs(dx), abs(dy)) / CELL) + 1, set()
        for step in range(steps):
            share = (step + 0.5) / steps
            for outline in self.near((ax + dx * share, ay + dy * share)):
                if outline not in seen:
                    seen.add(outline)
                    if parts := outline.stretches(a, b):
                        yield outline, parts

    def _met(self, a: Point, b: Point) -> Sequence[tuple[Outline, Sequence[Stretch]]]:
        return sorted(self.along(a, b), key=lambda found: self.ranks[found[0]])


def span(low: float, high: float) -> range:
    return range(int((low - CELL / 2) // CELL), int((high + CELL / 2) // CELL) + 1)

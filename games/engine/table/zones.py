"""A table divided into zones by lines that run right across it (TM-7, TM-11)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import shapely
from msgspec import Meta

from games.engine.table.measures import RADIUS, WIDTH
from games.engine.table.terrain import Point
from games.engine.values import Value

Size = tuple[float, float]
Boundary = Annotated[tuple[float, ...], Meta(min_length=2, max_length=9)]
KNOTS = 5


class ZoneMap(Value, frozen=True):
    """Each line gives its distance from the west edge at evenly spaced knots, north to south.

    Lines that keep their order at every knot can leave neither a gap nor an overlap.
    """

    #: The battlegroups, from west to east.
    order: Annotated[tuple[str, ...], Meta(max_length=16)]
    lines: Annotated[tuple[Boundary, ...], Meta(max_length=15)]
    #: The same with the axes swapped: lines run west to east, and zones from north to south.
    sideways: bool = False

    def span(self, size: Size) -> float:
        return size[self.sideways]

    def boundary(self, size: Size, line: Sequence[float]) -> tuple[Point, ...]:
        step = size[not self.sideways] / (len(line) - 1)
        points = [(across, round(knot * step, 2)) for knot, across in enumerate(line)]
        return tuple((y, x) if self.sideways else (x, y) for x, y in points)

    def outline(self, size: Size, battlegroup: str) -> tuple[Point, ...]:
        edges = ((0.0, 0.0), *self.lines, (self.span(size),) * 2)
        index = self.order.index(battlegroup)
        return self.boundary(size, edges[index]) + self.boundary(size, edges[index + 1])[::-1]

    def is_sound(self, size: Size) -> bool:
        """Every zone is at least a stand wide, all the way across."""
        if len(self.lines) != len(self.order) - 1 or len({len(line) for line in self.lines}) > 1:
            return False
        return all(
            b - a >= WIDTH - 0.01
            for knots in zip(*self.lines, strict=True)
            for a, b in pairwise((0, *knots, self.span(size)))
        )

    def room(self, size: Size, line: int, knot: int) -> tuple[float, float]:
        """How far a knot can be dragged each way."""
        knots = (0, *(each[knot] for each in self.lines), self.span(size))
        return knots[line] + WIDTH, knots[line + 2] - WIDTH


def strips(size: Size, order: Sequence[str], sideways: bool = False) -> ZoneMap:
    width = size[sideways] / len(order)
    lines = tuple((round(width * n, 2),) * KNOTS for n in range(1, len(order)))
    return ZoneMap(tuple(order), lines, sideways)


@lru_cache(512)
def shape(zones: ZoneMap, size: Size, battlegroup: str) -> shapely.Polygon:
    return shapely.Polygon(zones.outline(size, battlegroup))


def is_outside(zones: ZoneMap, size: Size, battlegroup: str, pos: Point) -> bool:
    """Only when no part of the base is in the zone, whose boundary is part of it (TM-11)."""
    index, across = zones.order.index(battlegroup), pos[zones.sideways]
    before, after = zones.lines[:index][-1:], zones.lines[index:][:1]
    if all(across >= max(line) for line in before) and all(across <= min(line) for line in after):
        return False
    return not shapely.dwithin(shape(zones, size, battlegroup), shapely.points(pos), RADIUS + 1e-9)


def owner(zones: ZoneMap, size: Size, pos: Point) -> str:
    return min(zones.order, key=lambda id: shape(zones, size, id).distance(shapely.Point(pos)))


def confine(zones: ZoneMap, size: Size, battlegroup: str, pos: Point) -> Point:
    """The nearest place in a straight strip, clear of anything on the other side of its border."""
    bounds, axis = shape(zones, size, battlegroup).bounds, int(zones.sideways)
    across = round(min(max(pos[axis], bounds[axis] + 0.7), bounds[axis + 2] - 0.7), 2)
    return (pos[0], across) if axis else (across, pos[1])

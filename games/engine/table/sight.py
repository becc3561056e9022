"""Lines of sight over terrain and smoke (CF-3, CF-5)."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from games.engine.table.curtains import Curtain, Line, hides
from games.engine.table.ground import Table, stretches
from games.engine.table.heights import heights_of
from games.engine.table.measures import TOUCH
from games.engine.table.terrain import Feature, Point

__all__ = ["Line", "clear_lines", "is_at", "lines_between", "sees"]


def sees(table: Table, a: Point, b: Point, smoke: Sequence[Curtain] = ()) -> bool:
    return next(clear_lines(table, [(a, b)], smoke), None) is not None


def lines_between(
    table: Table, eyes: Sequence[Point], points: Sequence[Point], smoke: Sequence[Curtain] = ()
) -> Iterator[Line]:
    """The clear lines from any eye to any point. It is quickest if the same eyes keep asking."""
    heights = heights_of(table)
    (high_eyes, low_eyes), (high, low) = heights.split(eyes), heights.split(points)
    lines = table.horizons.within(low_eyes, low)
    lines += heights.horizons.within(high_eyes, points) + heights.horizons.within(low_eyes, high)
    return clear_lines(table, lines, smoke)


def clear_lines(
    table: Table, lines: Sequence[Line], smoke: Sequence[Curtain] = ()
) -> Iterator[Line]:
    """Those of the lines along which sight runs. Asking for many at once is much the quickest."""
    if not lines:
        return
    screens, heights = table.screens, heights_of(table)
    met: dict[int, list[int]] = {}
    for line, screen in screens.tree.query(shapely.linestrings(lines), "intersects").T.tolist():
        met.setdefault(line, []).append(screen)
    for index, (a, b) in enumerate(lines):
        found = [
            (feature, screens.shapes[i])
            for i in met.get(index, ())
            for feature in [screens.features[i]]
            if not (heights.overlooks(a, feature) or heights.overlooks(b, feature))
        ]
        if a == b or (
            all(is_at(table, f, a) or is_at(table, f, b) for f, _ in found)
            and not any(_passes_through(table, f, shape, a, b) for f, shape in found)
            and not any(hides(curtain, a, b) for curtain in smoke)
            and not (heights.contours and heights.rises_between(a, b))
            and not any(_sunk(hollow, a, b) for hollow in table.depressions)
        ):
            yield a, b


def is_at(table: Table, feature: Feature, point: Point) -> bool:
    return feature in (table.touched_from if feature.terrain.linear else table.features_at)(point)


def _passes_through(
    table: Table, feature: Feature, shape: BaseGeometry, a: Point, b: Point
) -> bool:
    """A concave feature still blocks a line that leaves it, and then crosses another part of it."""
    if feature.id in table.simple:
        return False
    parts = stretches(shape, a, b)
    if feature.terrain.linear:
        return len(parts) > is_at(table, feature, a) + is_at(table, feature, b)
    margin = 0.05 / math.dist(a, b)
    return any(start > margin and end < 1 - margin for start, end in parts)


def _sunk(hollow: Polygon, a: Point, b: Point) -> bool:
    if shapely.contains_xy(hollow, *a) == shapely.contains_xy(hollow, *b):
        return False
    return bool(np.min(shapely.distance(hollow.boundary, shapely.points([a, b]))) > TOUCH)

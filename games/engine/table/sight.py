"""Lines of sight over terrain and smoke (CF-3, CF-5)."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from games.engine.table.ground import Table, stretches
from games.engine.table.measures import TOUCH, crosses
from games.engine.table.terrain import Feature, Point

Line = tuple[Point, Point]


def sees(table: Table, a: Point, b: Point, smoke: Sequence[Line] = ()) -> bool:
    return next(clear_lines(table, [(a, b)], smoke), None) is not None


def clear_lines(table: Table, lines: Sequence[Line], smoke: Sequence[Line] = ()) -> Iterator[Line]:
    """Those of the lines along which sight runs. Asking for many at once is much the quickest."""
    if not lines:
        return
    screens = table.screens
    met: dict[int, list[int]] = {}
    for line, screen in screens.tree.query(shapely.linestrings(lines), "intersects").T.tolist():
        met.setdefault(line, []).append(screen)
    for index, (a, b) in enumerate(lines):
        found = [(screens.features[i], screens.shapes[i]) for i in met.get(index, ())]
        if a == b or (
            all(_is_at(table, f, a) or _is_at(table, f, b) for f, _ in found)
            and not any(_passes_through(table, f, shape, a, b) for f, shape in found)
            and not any(crosses(a, b, *cloud) for cloud in smoke)
            and not any(_sunk(hollow, a, b) for hollow in table.depressions)
        ):
            yield a, b


def _is_at(table: Table, feature: Feature, point: Point) -> bool:
    return feature in (table.touched_from if feature.terrain.linear else table.features_at)(point)


def _passes_through(
    table: Table, feature: Feature, shape: BaseGeometry, a: Point, b: Point
) -> bool:
    """A concave feature still blocks a line that leaves it, and then crosses another part of it."""
    if feature.id in table.simple:
        return False
    parts = stretches(shape, a, b)
    if feature.terrain.linear:
        return len(parts) > _is_at(table, feature, a) + _is_at(table, feature, b)
    margin = 0.05 / math.dist(a, b)
    return any(start > margin and end < 1 - margin for start, end in parts)


def _sunk(hollow: Polygon, a: Point, b: Point) -> bool:
    if shapely.contains_xy(hollow, *a) == shapely.contains_xy(hollow, *b):
        return False
    return bool(np.min(shapely.distance(hollow.boundary, shapely.points([a, b]))) > TOUCH)


def field_of_view(table: Table, eye: Point, smoke: Sequence[Line] = ()) -> BaseGeometry:
    """The ground on which a stand would be seen from `eye`. For drawing; `sees` is the rule."""
    reach = 3 * (table.width + table.depth)

    def shadow(edges: Sequence[Line]) -> BaseGeometry:
        def far(x: float, y: float) -> Point:
            scale = reach / max(math.dist(eye, (x, y)), 1e-6)
            return (eye[0] + (x - eye[0]) * scale, eye[1] + (y - eye[1]) * scale)

        def behind(p: Point, q: Point) -> BaseGeometry:
            near, other = far(*p), far(*q)
            apex = far((near[0] + other[0]) / 2, (near[1] + other[1]) / 2)
            return shapely.multipoints([p, q, other, apex, near]).convex_hull

        cast = [behind(*edge) for edge in edges]
        return shapely.union_all([shape for shape in cast if shape.area])

    shadows = [shadow([cloud]) for cloud in smoke]
    for feature in table.screens.features:
        shape = table.shapes[feature.id]
        if isinstance(shape, Polygon):
            ring = list(pairwise(shapely.orient_polygons(shape).exterior.coords))
            inside = _is_at(table, feature, eye)
            # Sight ends where it leaves a feature that it has entered from outside.
            edges = [
                ((p[0], p[1]), (q[0], q[1]))
                for p, q in ring
                if ((q[0] - p[0]) * (eye[1] - p[1]) > (q[1] - p[1]) * (eye[0] - p[0])) != inside
            ]
            shadows.append(shadow(edges) - shape if inside else shadow(edges))
        elif not _is_at(table, feature, eye):
            shadows.append(shadow(list(pairwise(feature.points))) - shape.buffer(TOUCH))
    whole = shapely.box(0, 0, table.width, table.depth)
    for hollow in table.depressions:
        if hollow.boundary.distance(shapely.Point(eye)) > TOUCH:
            inside = bool(shapely.contains_xy(hollow, *eye))
            shadows.append(whole - hollow.buffer(TOUCH) if inside else hollow.buffer(-TOUCH))
    return whole - shapely.union_all(shadows, grid_size=0.01)

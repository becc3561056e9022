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


def lines_between(
    table: Table, eyes: Sequence[Point], points: Sequence[Point], smoke: Sequence[Line] = ()
) -> Iterator[Line]:
    """The clear lines from any eye to any point. It is quickest if the same eyes keep asking."""
    return clear_lines(table, table.horizons.within(eyes, points), smoke)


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

    def far(x: float, y: float) -> Point:
        scale = reach / max(math.dist(eye, (x, y)), 1e-6)
        return (eye[0] + (x - eye[0]) * scale, eye[1] + (y - eye[1]) * scale)

    def behind(p: Point, q: Point) -> BaseGeometry:
        near, other = far(*p), far(*q)
        apex = far((near[0] + other[0]) / 2, (near[1] + other[1]) / 2)
        return shapely.multipoints([p, q, other, apex, near]).convex_hull

    def shadow(edges: Sequence[Line], depth: int = 1) -> BaseGeometry:
        """The ground that lies behind at least `depth` of the edges."""
        cast = [shape for edge in edges if (shape := behind(*edge)).area]
        layers: list[BaseGeometry] = [Polygon()] * depth
        if depth == 1:
            return shapely.union_all([*layers, *cast])
        for shape in cast:
            # Shadows that only touch meet in lines, which a buffer of nothing drops.
            deeper = [shape, *((layer & shape).buffer(0) for layer in layers[:-1])]
            layers = [layer | more for layer, more in zip(layers, deeper, strict=True)]
        return layers[-1]

    shadows = [shadow([cloud]) for cloud in smoke]
    for feature in table.screens.features:
        shape, simple = table.shapes[feature.id], feature.id in table.simple
        # An eye that is in a feature, or touches it, sees past its first edge.
        depth = 1 + _is_at(table, feature, eye)
        if simple and depth > 1:
            continue
        if isinstance(shape, Polygon):
            exits = [
                ((p[0], p[1]), (q[0], q[1]))
                for p, q in pairwise(shapely.orient_polygons(shape).exterior.coords)
                if (q[0] - p[0]) * (eye[1] - p[1]) > (q[1] - p[1]) * (eye[0] - p[0])
            ]
            shadows.append(shadow(exits, depth))
        else:
            edges = list(pairwise(feature.points))
            shadows.append(shadow(edges, depth) - shape.buffer(TOUCH))
            if not simple:
                shadows.append(shadow(edges, depth + 1))
    whole = shapely.box(0, 0, table.width, table.depth)
    for hollow in table.depressions:
        if hollow.boundary.distance(shapely.Point(eye)) > TOUCH:
            inside = bool(shapely.contains_xy(hollow, *eye))
            shadows.append(whole - hollow.buffer(TOUCH) if inside else hollow.buffer(-TOUCH))
    return whole - shapely.union_all(shadows, grid_size=0.01)

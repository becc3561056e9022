"""A layout, prepared and indexed once so that questions about it are quick.

Prepared geometry is not safe to share between threads, so each game has its own `Table`.
"""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree, affinity
from shapely.geometry.base import BaseGeometry

from games.engine.table.horizon import Horizons, horizons_of
from games.engine.table.measures import RADIUS, TOUCH, bearing, between, offset, rounded
from games.engine.table.terrain import Feature, Layout, Point

#: The spacing of the spots in a feature: just over a stand width.
SPOT_STEP = 1.3
#: Corners are rounded off by this much, so that grazing one does not block sight (CF-5).
GRAZE = 0.03
SUNKEN_HALF_WIDTH = 0.9


class Index:
    """Some features, with a shape for each."""

    def __init__(self, pairs: Iterable[tuple[Feature, BaseGeometry]]) -> None:
        listed = list(pairs)
        self.features = [feature for feature, _ in listed]
        self.shapes = np.array([shape for _, shape in listed], dtype=object)
        shapely.prepare(self.shapes)
        self.tree = STRtree(self.shapes)

    def hit_by(self, shape: BaseGeometry) -> list[tuple[Feature, BaseGeometry]]:
        found = sorted(self.tree.query(shape, "intersects").tolist())
        return [(self.features[i], self.shapes[i]) for i in found]


def stretches(shape: BaseGeometry, a: Point, b: Point) -> list[tuple[float, float]]:
    """Where the line from `a` to `b` runs inside `shape`, as shares of its length, in order."""
    length = math.dist(a, b)
    found = []
    for part in shapely.get_parts(shapely.intersection(shapely.linestrings([a, b]), shape)):
        shares = [math.dist(a, p) / length for p in shapely.get_coordinates(part).tolist()]
        if shares:
            found.append((min(shares), max(shares)))
    return sorted(found)


class Table:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.width, self.depth = layout, layout.width, layout.depth
        self.features = {feature.id: feature for feature in layout.features}
        self.shapes: dict[str, LineString | Polygon] = {
            f.id: LineString(f.points) if f.terrain.linear else Polygon(f.points)
            for f in layout.features
        }
        by_size = sorted(layout.features, key=lambda f: self.shapes[f.id].area)
        self.areas = Index((f, self.shapes[f.id]) for f in by_size if not f.terrain.linear)
        self.obstacles = Index(
            (f, self.shapes[f.id]) for f in by_size if f.terrain.linear and f.kind != "road"
        )
        self.features_at = lru_cache(2048)(self._features_at)
        self.touched_from = lru_cache(2048)(self._touched_from)
        self.spots = lru_cache(None)(self._spots)

    @cached_property
    def horizons(self) -> Horizons:
        return horizons_of(self.layout)

    @cached_property
    def screens(self) -> Index:
        """Everything that blocks sight across it."""

        def screen(feature: Feature) -> BaseGeometry:
            shape = self.shapes[feature.id]
            if feature.terrain.linear:
                return shape
            # A hair larger than the feature, so that sight cannot slip between two sectors.
            return shape.buffer(-GRAZE, join_style="mitre").buffer(GRAZE + 1e-6, quad_segs=2)

        return Index((f, screen(f)) for f in self.features.values() if f.terrain.blocks_sight)

    @cached_property
    def simple(self) -> set[str]:
        """The features that a straight line can meet only once."""
        return {
            id for id, shape in self.shapes.items() if shape.convex_hull.area - shape.area < 1e-9
        }

    @cached_property
    def depressions(self) -> list[Polygon]:
        return [
            self.shapes[f.id].buffer(SUNKEN_HALF_WIDTH if f.terrain.linear else 0)
            for f in self.features.values()
            if f.kind == "depression" or f.sunken
        ]

    def holds(self, point: Point) -> bool:
        """Whether a base centred there is wholly on the table."""
        return point == self.clamp(point)

    def clamp(self, point: Point) -> Point:
        margin = round(RADIUS, 2)
        x = min(max(point[0], margin), self.width - margin)
        return rounded((x, min(max(point[1], margin), self.depth - margin)))

    def _features_at(self, point: Point) -> tuple[Feature, ...]:
        """The features that a stand centred there is in, smallest first (CF-3)."""
        return tuple(feature for feature, _ in self.areas.hit_by(shapely.Point(point)))

    def feature_at(self, point: Point) -> Feature | None:
        return next(iter(self.features_at(point)), None)

    def sector_at(self, point: Point) -> Feature | None:
        feature = self.feature_at(point)
        return feature if feature and feature.kind == "building" else None

    def _touched_from(self, point: Point) -> tuple[Feature, ...]:
        """The linear features, other than roads, that a stand centred there touches."""
        found = self.obstacles.tree.query(shapely.Point(point), "dwithin", TOUCH)
        return tuple(self.obstacles.features[i] for i in sorted(found.tolist()))

    def distance(self, feature: Feature, point: Point) -> float:
        return float(self.shapes[feature.id].distance(shapely.Point(point)))

    def crossed(self, a: Point, b: Point) -> list[Feature]:
        """The linear features, other than roads, between two points. A bridge spans a stream."""
        if a == b:
            return []
        hit = self.obstacles.hit_by(shapely.linestrings([a, b]))
        return [feature for feature, _ in hit if self.crossings(feature, a, b)]

    def crossings(self, feature: Feature, a: Point, b: Point) -> list[float]:
        shares = [start for start, _ in stretches(self.shapes[feature.id], a, b)]
        if feature.kind != "stream":
            return shares
        return [
            share
            for share in shares
            if all(f.kind != "bridge" for f in self.features_at(between(a, b, share)))
        ]

    def _spots(self, feature_id: str) -> tuple[Point, ...]:
        """The places in a feature where a stand can hide, the middle one first.

        They are few and public, so "could a hidden stand see this?" has an exact answer (SE-8).
        """
        shape = self.shapes[feature_id]
        inner = shape.buffer(-0.3)
        # The grid follows a building's walls, or one at an angle would have a single spot.
        feature = self.features[feature_id]
        turn = bearing(*feature.points[:2]) % 90 if feature.kind == "building" else 0
        west, north, east, south = affinity.rotate(shape, -turn, origin=(0, 0)).bounds

        def steps(low: float, high: float) -> list[float]:
            count = max(1, int((high - low - 0.7) / SPOT_STEP) + 1)
            return [(low + high + (2 * i - count + 1) * SPOT_STEP) / 2 for i in range(count)]

        grid = [offset((0, 0), turn, -y, x) for y in steps(north, south) for x in steps(west, east)]
        inside = [
            point
            for point in grid
            if shapely.contains_xy(inner, *point)
            and self.holds(point)
            and self.feature_at(point) is feature
        ]
        middle = self.middle(feature_id)
        return tuple(sorted(inside, key=lambda point: math.dist(point, middle))) or (middle,)

    def middle(self, feature_id: str) -> Point:
        shape = self.shapes[feature_id]
        point = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
        return rounded((point.x, point.y))

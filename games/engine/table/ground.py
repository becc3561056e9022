"""A layout, prepared and indexed once so that questions about it are quick.

Prepared geometry is not safe to share between threads, so each game has its own `Table`.
What never changes is in a `Survey`, which all the games on a layout share.
"""

import math
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree, affinity
from shapely.geometry.base import BaseGeometry

from games.engine.table.horizon import Horizons
from games.engine.table.measures import RADIUS, TOUCH, bearing, between, offset, rounded
from games.engine.table.outlines import Grid, Outline, Stretch, stretches
from games.engine.table.terrain import Feature, Layout, Point

__all__ = ["GRAZE", "SPOT_STEP", "SUNKEN_HALF_WIDTH", "Table", "stretches"]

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
        self.tree = STRtree(self.shapes)

    def hit_by(self, shape: BaseGeometry) -> list[tuple[Feature, BaseGeometry]]:
        found = sorted(self.tree.query(shape, "intersects").tolist())
        return [(self.features[i], self.shapes[i]) for i in found]


def shape_of(feature: Feature) -> LineString | Polygon:
    return LineString(feature.points) if feature.terrain.linear else Polygon(feature.points)


def screen_of(outline: Outline) -> BaseGeometry:
    if outline.feature.terrain.linear:
        return outline.shape
    # A hair larger than the feature, so that sight cannot slip between two sectors.
    return outline.shape.buffer(-GRAZE, join_style="mitre").buffer(GRAZE + 1e-6, quad_segs=2)


class Survey:
    """None of its shapes is ever prepared, so it is safe in any thread."""

    def __init__(self, layout: Layout) -> None:
        self.features = {feature.id: feature for feature in layout.features}
        self.outlines = {f.id: Outline(f, shape_of(f)) for f in layout.features}
        by_size = sorted(self.outlines.values(), key=lambda outline: outline.shape.area)
        self.areas = Grid(o for o in by_size if o.solid)
        self.obstacles = Grid(o for o in by_size if not o.solid and o.feature.kind != "road")
        #: Filled in as they are asked for.
        self.spots: dict[str, tuple[Point, ...]] = {}
        self.middles: dict[str, Point] = {}
        self.bands: dict[tuple[str, float], Outline] = {}
        self.has_contours = bool(layout.contours)
        self.on_hill = lru_cache(8192)(self._on_hill)
        self.features_at = lru_cache(8192)(self._features_at)
        self.touched_from = lru_cache(4096)(self._touched_from)
        self.hollows_at = lru_cache(2048)(self._hollows_at)

    @cached_property
    def depressions(self) -> list[Polygon]:
        return [
            shape_of(f).buffer(SUNKEN_HALF_WIDTH if f.terrain.linear else 0)
            for f in self.features.values()
            if f.kind == "depression" or f.sunken
        ]

    def _features_at(self, point: Point) -> tuple[Feature, ...]:
        """The features that a stand centred there is in, smallest first (CF-3)."""
        return tuple([o.feature for o in self.areas.near(point) if o.holds(point)])

    def _touched_from(self, point: Point) -> tuple[Feature, ...]:
        """The linear features, other than roads, that a stand centred there touches."""
        near = self.obstacles.near(point)
        return tuple([o.feature for o in near if o.is_within(TOUCH, point)])

    def _hollows_at(self, point: Point) -> frozenset[int]:
        """Which of `depressions` the point is in."""
        if not self.depressions:
            return frozenset()
        return frozenset(np.flatnonzero(shapely.contains_xy(self.depressions, *point)).tolist())

    def _on_hill(self, point: Point) -> bool:
        return any(o.feature.kind == "hill" and o.holds(point) for o in self.areas.near(point))

    @cached_property
    def horizons(self) -> Horizons:
        blocking = [f for f in self.features.values() if f.terrain.blocks_sight]
        # With contours, a stand may see over a line.
        sure = (f for f in blocking if not (f.terrain.linear and self.has_contours))
        return Horizons(sure, self.on_hill)

    @cached_property
    def screens(self) -> Grid:
        blocking = (o for o in self.outlines.values() if o.feature.terrain.blocks_sight)
        return Grid(Outline(outline.feature, screen_of(outline)) for outline in blocking)

    @cached_property
    def simple(self) -> set[str]:
        shapes = {id: outline.shape for id, outline in self.outlines.items()}
        return {id for id, shape in shapes.items() if shape.convex_hull.area - shape.area < 1e-9}

    def band(self, feature: Feature, reach: float) -> Outline:
        """The ground within `reach` of a feature."""
        if (feature.id, reach) not in self.bands:
            around = self.outlines[feature.id].shape.buffer(reach, quad_segs=4)
            self.bands[feature.id, reach] = Outline(feature, around)
        return self.bands[feature.id, reach]


survey_of = lru_cache(16)(Survey)


class Table:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.width, self.depth = layout, layout.width, layout.depth
        self.survey = survey_of(layout)
        self.features = self.survey.features
        self.features_at, self.touched_from = self.survey.features_at, self.survey.touched_from
        self.last_screen: Outline | None = None

    @cached_property
    def shapes(self) -> dict[str, LineString | Polygon]:
        return {id: shape_of(feature) for id, feature in self.features.items()}

    @cached_property
    def areas(self) -> Index:
        return Index((o.feature, self.shapes[o.feature.id]) for o in self.survey.areas.ranks)

    @cached_property
    def screens(self) -> Index:
        """Everything that blocks sight across it."""
        return Index((outline.feature, outline.shape) for outline in self.survey.screens.ranks)

    def screens_on(self, a: Point, b: Point) -> Iterator[tuple[Feature, list[Stretch]]]:
        """The screens that a line meets, and where. One may come twice.

        That at which the last asker stopped comes first, since it usually blocks this line too.
        """
        if (last := self.last_screen) and (parts := last.stretches(a, b)):
            yield last.feature, parts
        for screen, parts in self.survey.screens.along(a, b):
            self.last_screen = screen
            yield screen.feature, parts

    @property
    def simple(self) -> set[str]:
        """The features that a straight line can meet only once."""
        return self.survey.simple

    @cached_property
    def depressions(self) -> list[Polygon]:
        """Copies, which may be prepared."""
        return [copy(hollow) for hollow in self.survey.depressions]

    def holds(self, point: Point) -> bool:
        """Whether a base centred there is wholly on the table."""
        return point == self.clamp(point)

    def clamp(self, point: Point) -> Point:
        margin = round(RADIUS, 2)
        x = min(max(point[0], margin), self.width - margin)
        return rounded((x, min(max(point[1], margin), self.depth - margin)))

    def feature_at(self, point: Point) -> Feature | None:
        return next(iter(self.features_at(point)), None)

    def sector_at(self, point: Point) -> Feature | None:
        feature = self.feature_at(point)
        return feature if feature and feature.kind == "building" else None

    def distance(self, feature: Feature, point: Point) -> float:
        return float(self.survey.outlines[feature.id].shape.distance(shapely.Point(point)))

    def crossed(self, a: Point, b: Point) -> list[Feature]:
        """The linear features, other than roads, between two points. A bridge spans a stream."""
        if a == b:
            return []
        met = self.survey.obstacles.met(a, b)
        return [outline.feature for outline, _ in met if self.crossings(outline.feature, a, b)]

    def crossings(self, feature: Feature, a: Point, b: Point) -> list[float]:
        shares = [start for start, _ in self.survey.outlines[feature.id].stretches(a, b)]
        if feature.kind != "stream":
            return shares
        return [
            share
            for share in shares
            if all(f.kind != "bridge" for f in self.features_at(between(a, b, share)))
        ]

    def spots(self, feature_id: str) -> tuple[Point, ...]:
        if feature_id not in self.survey.spots:
            self.survey.spots[feature_id] = self._spots(feature_id)
        return self.survey.spots[feature_id]

    def _spots(self, feature_id: str) -> tuple[Point, ...]:
        """The places in a feature where a stand can hide, the middle one first.

        They are few and public, so "could a hidden stand see this?" has an exact answer (SE-8).
        """
        shape = self.survey.outlines[feature_id].shape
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
        if feature_id not in self.survey.middles:
            shape = self.survey.outlines[feature_id].shape
            at = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
            self.survey.middles[feature_id] = rounded((at.x, at.y))
        return self.survey.middles[feature_id]

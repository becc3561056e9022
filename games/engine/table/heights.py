"""Hills and contours (HR-19 to HR-21)."""

from functools import cached_property, lru_cache, partial
from weakref import WeakKeyDictionary

import shapely
from shapely.geometry.base import BaseGeometry

from games.engine.table.ground import Table
from games.engine.table.terrain import LOW_LINES, Feature, Point


def _level(contours: list[shapely.Polygon], point: Point) -> int:
    return sum(bool(shapely.contains_xy(contour, *point)) for contour in contours)


class Heights:
    def __init__(self, table: Table) -> None:
        layout, self.survey = table.layout, table.survey
        self.contours = [shapely.Polygon(outline) for outline in layout.contours]
        shapely.prepare(self.contours)
        self.level = lru_cache(2048)(partial(_level, self.contours))
        self.on_hill = self.survey.on_hill
        #: What is seen over from a hill. A hedge on a hill is as high as the stand is.
        self.below_hills = {
            f.id
            for f in layout.features
            if f.kind == "field" or (f.kind in LOW_LINES and not self.on_hill(table.middle(f.id)))
        }
        self.line_levels = {
            f.id: self.level(table.middle(f.id))
            for f in layout.features
            if self.contours and f.kind in LOW_LINES
        }

    @cached_property
    def hills(self) -> BaseGeometry:
        outlines = self.survey.outlines.values()
        return shapely.union_all([each.shape for each in outlines if each.feature.kind == "hill"])

    def overlooks(self, eye: Point, feature: Feature) -> bool:
        if feature.id in self.below_hills and self.on_hill(eye):
            return True
        return feature.id in self.line_levels and self.level(eye) > self.line_levels[feature.id]

    def rises_between(self, a: Point, b: Point) -> bool:
        """Whether the line goes up a slope and then down one."""
        parts = [part for _, parts in self.survey.slopes.along(a, b) for part in parts]
        ups = [start for start, _ in parts if start > 1e-9]
        return any(min(ups, default=1) < end < 1 - 1e-9 for _, end in parts)


_known = WeakKeyDictionary[Table, Heights]()


def heights_of(table: Table) -> Heights:
    if table not in _known:
        _known[table] = Heights(table)
    return _known[table]

"""Hills and contours (HR-19 to HR-21)."""

from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import shapely
from msgspec.structs import replace

from games.engine.table.ground import Table, stretches
from games.engine.table.horizon import horizons_of
from games.engine.table.terrain import Feature, Point

#: What a stand on a higher level sees over.
LOW_LINES = ("hedge", "bocage", "crest")


class Heights:
    def __init__(self, table: Table) -> None:
        layout = table.layout
        self.contours = [shapely.Polygon(outline) for outline in layout.contours]
        self.hills = shapely.union_all(
            [table.shapes[f.id] for f in layout.features if f.kind == "hill"]
        )
        shapely.prepare([*self.contours, self.hills])
        self.level = lru_cache(2048)(self._level)
        self.on_hill = lru_cache(2048)(self._on_hill)
        self.line_levels = {
            f.id: self.level(table.middle(f.id))
            for f in layout.features
            if self.contours and f.kind in LOW_LINES
        }
        #: The horizons of a stand that sees over fields.
        high = tuple(f for f in layout.features if f.kind != "field")
        self.horizons = horizons_of(replace(layout, features=high))

    def _level(self, point: Point) -> int:
        return sum(bool(shapely.contains_xy(contour, *point)) for contour in self.contours)

    def _on_hill(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.hills, *point))

    def split(self, points: Sequence[Point]) -> tuple[list[Point], list[Point]]:
        """Those on hills, and the rest."""
        high = shapely.intersects_xy(self.hills, points).tolist() if points else []
        pairs = list(zip(points, high, strict=True))
        return [p for p, up in pairs if up], [p for p, up in pairs if not up]

    def overlooks(self, eye: Point, feature: Feature) -> bool:
        if feature.kind == "field":
            return self.on_hill(eye)
        return feature.id in self.line_levels and self.level(eye) > self.line_levels[feature.id]

    def rises_between(self, a: Point, b: Point) -> bool:
        """Whether the line goes up a slope and then down one."""
        parts = [part for contour in self.contours for part in stretches(contour, a, b)]
        ups = [start for start, _ in parts if start > 1e-9]
        return any(min(ups, default=1) < end < 1 - 1e-9 for _, end in parts)


_known = WeakKeyDictionary[Table, Heights]()


def heights_of(table: Table) -> Heights:
    if table not in _known:
        _known[table] = Heights(table)
    return _known[table]

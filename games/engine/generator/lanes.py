"""Fire lanes: long lines of sight, of which a Crossfire table should have few (CF-1)."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from games.engine.table.measures import rounded
from games.engine.table.survey import shape_of
from games.engine.table.terrain import Layout, Point

#: In inches.
LONG = 24.0
ANGLES, MOST_LINES_EACH_WAY = 24, 70
#: A lane narrower than twice this is only a chink.
MARGIN = 0.3


class Lane(NamedTuple):
    start: Point
    end: Point

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def lanes(layout: Layout, most: int = 12) -> list[Lane]:
    """The longest first, leaving out those that lie along a longer one. Shapes must be valid."""
    screens = [shape_of(f) for f in layout.features if f.terrain.blocks_sight]
    tree = shapely.STRtree(shapely.buffer(screens, MARGIN, quad_segs=1) if screens else [])
    lines = sweep(layout)
    pairs = tree.query(lines, "intersects")
    parts = shapely.intersection(lines[pairs[0]], tree.geometries[pairs[1]])
    starts = shapely.get_coordinates(lines)[::2]
    corners, part = shapely.get_coordinates(parts, return_index=True)
    along = np.hypot(*(corners - starts[pairs[0][part]]).T)
    near, far = np.full(len(parts), np.inf), np.zeros(len(parts))
    np.minimum.at(near, part, along)
    np.maximum.at(far, part, along)
    blocked: list[list[tuple[float, float]]] = [[(line.length, line.length)] for line in lines]
    for index, span in zip(pairs[0].tolist(), zip(near, far, strict=True), strict=True):
        blocked[index] += [span] if span[0] <= span[1] else []
    found = []
    for line, spans in zip(lines, blocked, strict=True):
        clear_from = 0.0
        for first, last in sorted(spans):
            if first - clear_from >= LONG:
                ends = (line.interpolate(at).coords[0] for at in (clear_from, first))
                found.append(Lane(*(rounded((x, y)) for x, y in ends)))
            clear_from = max(clear_from, last)
    kept: list[Lane] = []
    covered: BaseGeometry = shapely.Polygon()
    for lane in sorted(found, key=lambda lane: -lane.length):
        line = shapely.LineString(lane)
        if len(kept) < most and (line & covered).length < line.length / 2:
            kept.append(lane)
            covered |= line.buffer(3, quad_segs=1)
    return kept


def sweep(layout: Layout) -> np.ndarray:
    """Parallel lines across the table, at every angle."""
    reach, centre = math.hypot(layout.width, layout.depth) / 2, (layout.width / 2, layout.depth / 2)
    count = min(MOST_LINES_EACH_WAY, int(2 * reach))
    ends = []
    for angle in np.arange(ANGLES) * math.pi / ANGLES:
        along = np.array([math.cos(angle), math.sin(angle)])
        middles = centre + np.outer(np.linspace(-reach, reach, count), [-along[1], along[0]])
        ends.append(np.stack([middles - reach * along, middles + reach * along], axis=1))
    # The very edge of a table is always clear, and nobody minds.
    inner = shapely.box(1.2, 1.2, layout.width - 1.2, layout.depth - 1.2)
    lines = np.asarray(shapely.intersection(shapely.linestrings(np.concatenate(ends)), inner))
    long: np.ndarray = lines[shapely.length(lines) >= LONG]
    return long

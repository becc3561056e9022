"""A quick bound on how far can be seen from a point, so that most sight lines need no tracing."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from games.engine.table.terrain import Layout, Point

SECTORS = 128
PER_RADIAN = SECTORS / math.tau
NEAREST = 48
#: A ray must pass this far inside a feature to be certainly blocked by it.
CORE = 0.1


class Horizons:
    """Holds only arrays, so games on the same layout share it, in any thread."""

    def __init__(self, layout: Layout) -> None:
        outlines = [
            shapely.Polygon(feature.points)
            for feature in layout.features
            if feature.terrain.blocks_sight and not feature.terrain.linear
        ]
        cores = [
            (shapely.get_coordinates(core), outline)
            for outline in outlines
            for core in shapely.get_parts(outline.buffer(-CORE, join_style="mitre"))
            if not core.is_empty
        ]
        most = max((len(corners) for corners, _ in cores), default=1)
        padded = [np.resize(corners, (most, 2)) for corners, _ in cores]
        self.corners = np.array(padded).reshape(-1, most, 2)
        self.bounds = np.array([outline.bounds for _, outline in cores]).reshape(-1, 4)
        self.of = lru_cache(8192)(self._of)

    def _of(self, eye: Point) -> NDArray[np.float32]:
        """For each sector of the compass, a distance beyond which nothing is seen."""
        low, high = self.bounds[:, :2] - eye, self.bounds[:, 2:] - eye
        beyond = np.hypot(*np.maximum(abs(low), abs(high)).T) + CORE
        apart = np.flatnonzero(((low > 0) | (high < 0)).any(axis=1))
        chosen = apart[np.argsort(beyond[apart])[:NEAREST]]
        corners = self.corners[chosen] - eye
        angles = np.arctan2(corners[..., 1], corners[..., 0]) * PER_RADIAN
        spread = (angles - angles[:, :1] + SECTORS / 2) % SECTORS - SECTORS / 2
        first = np.ceil(angles[:, 0] + spread.min(axis=1))
        count = np.floor(angles[:, 0] + spread.max(axis=1)) - first
        covered = (np.arange(SECTORS) - first[:, None]) % SECTORS < count[:, None]
        reach = np.where(covered, beyond[chosen, None], np.inf).min(axis=0, initial=np.inf)
        return np.asarray(reach, dtype=np.float32)

    def within(self, eyes: Sequence[Point], points: Sequence[Point]) -> list[tuple[Point, Point]]:
        """The lines from eyes to points that might be clear. No clear line is left out."""
        if not eyes or not points:
            return []
        rays = np.array(points)[None, :] - np.array(eyes)[:, None]
        sectors = np.floor(np.arctan2(rays[..., 1], rays[..., 0]) * PER_RADIAN).astype(int)
        reach = np.take_along_axis(np.array([self.of(eye) for eye in eyes]), sectors, axis=1)
        near = np.argwhere(np.hypot(rays[..., 0], rays[..., 1]) <= reach)
        return [(eyes[eye], points[point]) for eye, point in near.tolist()]


horizons_of = lru_cache(16)(Horizons)

"""How far an eye sees along each of many rays (CF-5, HR-21). It ignores contours and hollows."""

import math
from functools import lru_cache

import numpy as np
import shapely

from games.engine.bot.planner.arrays import Floats, Mask
from games.engine.table.ground import Table
from games.engine.table.heights import heights_of
from games.engine.table.measures import TOUCH
from games.engine.table.terrain import Point

RAYS = 1440
#: A ray that runs along a hedge sees no farther than this past it.
GLANCING = 2.5


class Skyline:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.screens = [f for f in table.features.values() if f.terrain.blocks_sight]
        sides: list[Floats] = [np.zeros((0, 2, 2))]
        for feature in self.screens:
            shape = table.shapes[feature.id]
            ring = shapely.get_coordinates(shape)
            if isinstance(shape, shapely.Polygon) and not shape.exterior.is_ccw:
                ring = ring[::-1]
            sides.append(np.stack([ring[:-1], ring[1:]], axis=1))
        #: Every side of every screen, anticlockwise round an area, and whose it is.
        self.sides = np.concatenate(sides)
        self.owner = np.repeat(np.arange(len(self.screens)), [len(each) for each in sides[1:]])
        below = heights_of(table).below_hills
        self.linear = np.array([f.terrain.linear for f in self.screens], bool)[self.owner]
        self.tall = np.array([f.id not in below for f in self.screens], bool)[self.owner]
        self.reaches = lru_cache(128)(self._reaches)

    def _reaches(self, eye: Point) -> tuple[Floats, Floats]:
        """To the far side of the first screen: at ground level, and to or from a hill."""
        own = self.table.features_at(eye) + self.table.touched_from(eye)
        others = np.array([f not in own for f in self.screens], bool)[self.owner]
        a, b = self.sides[:, 0] - eye, self.sides[:, 1] - eye
        turn = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
        first, last = (np.ceil(ray_of(end)).astype(np.intp) for end in (a, b))
        first, last = np.where(turn > 0, first, last), np.where(turn > 0, last, first)
        counts = (last - first) % RAYS * (others & ((turn > 0) | (self.linear & (turn < 0))))
        side = np.repeat(np.arange(len(counts)), counts)
        ray = (first[side] + np.arange(len(side)) - (counts.cumsum() - counts)[side]) % RAYS
        (dx, dy), angle = (b - a)[side].T, ray * math.tau / RAYS
        across = np.maximum(np.abs(np.cos(angle) * dy - np.sin(angle) * dx), 1e-9)
        beyond = np.minimum(TOUCH * np.hypot(dx, dy) / across, GLANCING) * self.linear[side]
        lengths, tall = np.abs(turn[side]) / across + beyond, self.tall[side]
        low, high = np.full(RAYS, np.inf), np.full(RAYS, np.inf)
        np.minimum.at(low, ray, lengths)
        np.minimum.at(high, ray[tall], lengths[tall])
        return high if heights_of(self.table).on_hill(eye) else low, high

    def seen(self, eye: Point, places: Floats, on_hills: Mask) -> Mask:
        low, high = self.reaches(eye)
        lines = places - eye
        ray = np.rint(ray_of(lines)).astype(np.intp) % RAYS
        found: Mask = np.hypot(*lines.T) <= np.where(on_hills, high[ray], low[ray])
        return found


def ray_of(lines: Floats) -> Floats:
    rays: Floats = np.arctan2(lines[:, 1], lines[:, 0]) * RAYS / math.tau
    return rays


def behind(places: Floats, eye: Point, line: tuple[Point, Point], radius: float = 0.0) -> Mask:
    """The places that smoke hides. A disc is taken as its diameter."""
    a, b = np.array(line) - eye
    if radius:
        across = np.array([-a[1], a[0]]) * radius / max(float(np.hypot(*a)), 0.01)
        a, b = a - across, a + across
    x, y = (places - eye).T
    between = (a[0] * y - a[1] * x) * (b[0] * y - b[1] * x) < 0
    along = b - a
    sides = (along[0] * (y - a[1]) - along[1] * (x - a[0])) * (along[1] * a[0] - along[0] * a[1])
    hidden: Mask = between & (sides < 0)
    return hidden

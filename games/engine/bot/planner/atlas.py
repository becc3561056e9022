"""A rough chart of a table, for planning: waypoints, the moves between them, and who sees what.

It trades exactness for speed. Whatever the bot then chooses is checked against the real rules.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
import shapely

from games.engine.bot.planner.arrays import Floats, Ints, Mask
from games.engine.bot.planner.skyline import Skyline
from games.engine.bot.ways import Ways
from games.engine.table.curtains import Line
from games.engine.table.ground import Table
from games.engine.table.measures import TOUCH, WIDTH, offset
from games.engine.table.terrain import Layout, Point

#: Whatever the size of the table, there are about this many cells and waypoints at most.
MOST_CELLS, MOST_WAYPOINTS = 6000, 600
NEIGHBOURS, SAMPLES = 14, 7
NOWHERE = -1
#: What is added to the straight line from a waypoint that has no way to the goal.
CUT_OFF = 60.0
#: What it adds to an objective's hardness to see the whole table.
COMMANDING = 60.0


class Atlas:
    """`places` are the waypoints and then the cells. Arrays over places are called fields."""

    def __init__(self, layout: Layout, gates: tuple[Point, ...]) -> None:
        """`gates` are more waypoints, on either side of the crossings that are known."""
        table = self.table = Table(layout)
        self.size = np.array([layout.width, layout.depth])
        self.cell = max(0.5, math.sqrt(layout.width * layout.depth / MOST_CELLS))
        self.grain = self.cell * 0.5
        self.index = {id: number for number, id in enumerate(table.features)}
        self.points = [*waypoints(table), *gates]
        self.count = len(self.points)
        cells = self.lattice(self.cell)
        self.columns = cells.shape[1]
        self.places = np.vstack([self.points, cells.reshape(-1, 2)])
        self.paint(table)
        ground = self.areas_at = self.read(self.areas, self.places)
        lines = self.read(self.lines, self.places)
        self.ground = ground[: self.count]
        covers = np.array([f.terrain.direct_cover for f in table.features.values()] + [False])
        self.cover: Mask = covers[ground] | covers[lines]
        kinds = np.array([f.kind for f in table.features.values()] + [""])
        hedges = np.array([f.terrain.blocks_sight for f in table.features.values()] + [False])
        self.hedged: Mask = hedges[lines]
        self.indoors: Mask = (kinds == "building")[ground]
        self.cliffs, self.hills = kinds == "cliff", kinds == "hill"
        self.on_hills = self.are_on_hills(self.places)
        turns = np.arange(6) * math.tau / 6
        beside = WIDTH * np.stack([np.cos(turns), np.sin(turns)], axis=-1)
        #: The cells that the rest of a group may be in, for a leader in each place.
        self.around = self.cells_at(self.places + beside[:, None])
        near = (lines != NOWHERE)[self.around[:, : self.count]]
        self.beside_lines: Mask = near.any(0)
        self.skyline = Skyline(table)
        self.link()
        self.gaps = lru_cache(512)(self._gaps)
        self.links = lru_cache(4)(self._links)
        self.marches = lru_cache(128)(self._marches)
        self.cells_on = lru_cache(1024)(self._cells_on)
        self.seen_from = lru_cache(1024)(self._seen_from)

    def lattice(self, step: float) -> Floats:
        xs, ys = (np.arange(int(length / step) + 1) * step + step / 2 for length in self.size)
        return np.stack(np.meshgrid(xs, ys), axis=-1)

    def paint(self, table: Table) -> None:
        """Fine rasters of features' numbers: areas, and the ground beside lines."""
        dots = self.lattice(self.grain)
        self.areas, self.lines = (np.full(dots.shape[:2], NOWHERE) for _ in range(2))
        features = list(table.features.values())
        for feature in sorted(features, key=lambda f: -table.shapes[f.id].area):
            shape, linear = table.shapes[feature.id], feature.terrain.linear
            if feature.kind == "road":
                continue
            raster = self.lines if linear else self.areas
            patch = shape.buffer(TOUCH, quad_segs=2) if linear else shape
            west, north, east, south = (max(0, int(v / self.grain)) for v in patch.bounds)
            window = np.s_[north : south + 1, west : east + 1]
            inside = shapely.contains_xy(patch, dots[window][..., 0], dots[window][..., 1])
            raster[window][inside] = self.index[feature.id]

    def read(self, raster: Ints, points: Floats) -> Ints:
        at = (np.minimum(np.abs(points), self.size) / self.grain).astype(np.intp)
        found: Ints = raster[at[..., 1], at[..., 0]]
        return found

    def link(self) -> None:
        here = self.places[: self.count]
        gaps = np.linalg.norm(here[:, None] - here[None], axis=-1)
        self.next: Ints = np.argsort(gaps, axis=1, kind="stable")[:, 1 : NEIGHBOURS + 1]
        self.onward = np.ascontiguousarray(self.next.T)
        self.trail, self.effort = self.trace(here[:, None], self.next, SAMPLES)

    def are_on_hills(self, points: Floats) -> Mask:
        found: Mask = self.hills[self.read(self.areas, points)]
        return found

    def cells_at(self, points: Floats) -> Ints:
        at = (np.minimum(np.abs(points), self.size) / self.cell).astype(np.intp)
        found: Ints = self.count + at[..., 1] * self.columns + at[..., 0]
        return found

    def _cells_on(self, line: Line) -> Ints:
        """And those beside it."""
        cells = self.cells_at(np.linspace(*line, 2 + int(math.dist(*line) / self.cell)))
        return np.concatenate([cells, self.around[:, cells].ravel()])

    def trace(self, start: Floats, ends: Ints, samples: int) -> tuple[Ints, Floats]:
        """For straight lines to waypoints: the places passed, and the moves that each takes."""
        trail, effort = self.trace_to(start, self.places[ends], samples)
        trail[-1] = ends
        return trail, effort

    def trace_to(self, start: Floats, end: Floats, samples: int) -> tuple[Ints, Floats]:
        """The first axis of a trail runs along the line."""
        start, end = np.broadcast_arrays(start, end)
        line = np.linspace(start, end, samples + 1)
        areas, lines = self.read(self.areas, line), self.read(self.lines, line)
        own = (areas == areas[0]) | (areas == areas[-1])
        effort = 1.0 + (~own & (areas != NOWHERE)).any(0) + (lines[1:-1] != NOWHERE).any(0)
        effort[self.cliffs[lines[1:-1]].any(0)] = np.inf
        return self.cells_at(line), effort

    def _gaps(self, pos: Point) -> Floats:
        """From each waypoint."""
        here = self.places[: self.count]
        return np.hypot(here[:, 0] - pos[0], here[:, 1] - pos[1])

    def _links(self, ways: Ways) -> Floats:
        """The length of the move to each of the next waypoints, or infinity where it is closed."""
        here = self.places[: self.count]
        return ways.straight(here[:, None], here[self.next])

    def _marches(self, ways: Ways, goal: Point) -> Floats:
        """From each waypoint, by the way that is open."""
        lengths = ways.straight(self.places[: self.count], np.array(goal), goal)
        while True:
            shorter = np.minimum(lengths, (lengths[self.next] + self.links(ways)).min(-1))
            if np.array_equal(shorter, lengths):
                return np.where(np.isfinite(lengths), lengths, self.gaps(goal) + CUT_OFF)
            lengths = shorter

    def inside(self, feature: str) -> Mask:
        found: Mask = self.ground == self.index[feature]
        return found

    def _seen_from(self, eye: Point) -> Mask:
        return self.skyline.seen(eye, self.places, self.on_hills)


@lru_cache(16)
def approaches(atlas: Atlas, prizes: tuple[Point, ...], facing: float) -> Floats:
    """How much a defender would want to cover each place: most, open ground before an objective."""
    if not prizes:
        return np.zeros(len(atlas.places))
    gaps = least([np.hypot(*(atlas.places - offset(at, facing, 3)).T) for at in prizes])
    weights: Floats = np.exp(-gaps / 5) * np.where(atlas.cover, 0.4, 1.0)
    weights *= len(prizes) / weights.sum()
    return weights


def hardness(atlas: Atlas, objective: str, others: Sequence[str]) -> float:
    """In inches of marching. One with a wide view is hard to take, and a lone one leads nowhere."""
    middle = atlas.table.middle(objective)
    gaps = (math.dist(middle, atlas.table.middle(id)) for id in others if id != objective)
    return COMMANDING * float(atlas.seen_from(middle).mean()) + min(gaps, default=0) / 2


def front_first(table: Table, feature: str, facing: float) -> list[Point]:
    """The spots where troops can hide in it. Those who face that way take the first."""
    front = offset(table.middle(feature), facing, 12)
    spots = sorted(table.spots(feature), key=lambda spot: math.dist(spot, front))
    return spots or [table.middle(feature)]


def least(fields: Sequence[Floats]) -> Floats:
    return reduce(np.minimum, fields)


def greatest(fields: Sequence[Floats]) -> Floats:
    return reduce(np.maximum, fields)


def waypoints(table: Table) -> list[Point]:
    """A few spots in each feature, and a grid over the open ground."""
    areas = [f for f in table.features.values() if not f.terrain.linear]
    found: list[Point] = []
    for feature in areas[:: len(areas) // MOST_WAYPOINTS + 1]:
        roomy = len(areas) < MOST_WAYPOINTS / 4
        kept: list[Point] = []
        for spot in table.spots(feature.id) if roomy else [table.middle(feature.id)]:
            if len(kept) < 5 and all(math.dist(spot, other) > 1.8 for other in kept):
                kept.append(spot)
        found += kept
    step = max(1.8, math.sqrt(1.4 * table.width * table.depth / MOST_WAYPOINTS))
    xs, ys = (np.linspace(0, n, max(2, round(n / step) + 1)) for n in (table.width, table.depth))
    grid = (table.clamp((float(x), float(y))) for x in xs for y in ys)
    return found + [point for point in grid if not table.features_at(point)]


atlas_of = lru_cache(8)(Atlas)

"""Buildings, which stand along the roads, in sectors of three inches (CF-4)."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from games.engine.generator.themes import Theme
from games.engine.table.measures import bearing, offset
from games.engine.table.terrain import Point

SECTOR = 3.0
#: From the middle of the road to the front wall, and from one building to the next.
SETBACK, ALLEY = 1.3, 1.35
Building = list[tuple[Point, ...]]


def terrace(road: LineString, start: float, sectors: int, hand: int, wing: bool) -> Building:
    a, b = (road.interpolate(at).coords[0] for at in (start, start + sectors * SECTOR))
    heading = bearing((a[0], a[1]), (b[0], b[1]))

    def corner(along: int, back: int) -> Point:
        return offset((a[0], a[1]), heading, along * SECTOR, hand * (SETBACK + back * SECTOR))

    cells = [(n, 0) for n in range(sectors)] + [(0, 1)] * wing
    return [
        (corner(n, m), corner(n + 1, m), corner(n + 1, m + 1), corner(n, m + 1)) for n, m in cells
    ]


def footprint(building: Building) -> BaseGeometry:
    return shapely.union_all([Polygon(sector) for sector in building])


def sites(road: LineString, rng: Random, theme: Theme) -> Iterator[Building]:
    for hand in (-1, 1):
        at = rng.uniform(0.5, 2)
        while at < road.length - SECTOR:
            sizes = (3, 2, 1) if theme.streets else (2, 1)
            for sectors in sizes[rng.randrange(len(sizes) - theme.streets) :]:
                if at + sectors * SECTOR < road.length:
                    yield terrace(road, at, sectors, hand, sectors > 1 and rng.random() < 0.25)
            at += 0.75


def houses(
    roads: Sequence[LineString],
    free: BaseGeometry,
    centre: Point,
    reach: float,
    farms: int,
    spacing: float,
    theme: Theme,
    rng: Random,
) -> list[Building]:
    """All that fit within `reach` of the centre, and some farms beyond it."""
    shapely.prepare(free)
    town: list[Building] = []
    outlying: list[Building] = []
    for road in roads:
        for site in sites(road, rng, theme):
            (town if math.dist(site[0][0], centre) < reach else outlying).append(site)
    rng.shuffle(outlying)
    built: list[Building] = []
    taken: list[BaseGeometry] = []

    def build(site: Building, gap: float) -> bool:
        ground = shapely.MultiPoint([corner for sector in site for corner in sector]).convex_hull
        if not free.contains(ground) or (taken and shapely.dwithin(taken, ground, gap).any()):
            return False
        built.append(site)
        taken.append(ground)
        return True

    for site in town:
        build(site, ALLEY * max(1, spacing**3) * (1 if theme.streets else rng.uniform(1, 2.4)))
    for site in outlying:
        if farms and build(site, 9):
            farms -= 1
    return built

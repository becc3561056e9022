"""Roads, streets and streams, which everything else is then fitted around."""

import math
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.ops import split

from games.engine.table.measures import rounded
from games.engine.table.terrain import Point

#: A block of a city is cut by a street while it is longer than this.
BLOCK = 24.0


def winding(a: Point, b: Point, sway: float, rng: Random, step: float = 2.0) -> LineString:
    """From `a` to `b`, in bends that stray about `sway` inches."""
    length = math.dist(a, b)
    across = ((a[1] - b[1]) / length, (b[0] - a[0]) / length)
    waves = [(rng.uniform(*span), rng.uniform(0, math.tau)) for span in ((26, 40), (13, 19))]
    count = max(2, round(length / step))
    points = []
    for share in (n / count for n in range(count + 1)):
        swing = sum(
            math.sin(share * length * math.tau / size + phase) * size / 33 for size, phase in waves
        )
        aside = sway * swing * min(1, 5 * share, 5 * (1 - share)) ** 0.8
        x, y = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
        points.append(rounded((x + across[0] * aside, y + across[1] * aside)))
    return LineString(points)


def on_table(line: LineString, table: Polygon) -> LineString:
    longest: LineString = max(shapely.get_parts(line & table), key=lambda part: part.length)
    return LineString([rounded((x, y)) for x, y in longest.coords])


def country_roads(table: Polygon, rng: Random) -> tuple[list[LineString], Point]:
    """Roads from north to south, a side road each way, and the place where they meet."""
    _, _, width, depth = table.bounds
    count = max(1, round(width / 60))
    roads = []
    for n in range(count):
        north, south = ((n + rng.uniform(0.32, 0.68)) * width / count for _ in range(2))
        roads.append(on_table(winding((north, 0), (south, depth), 1.9, rng), table))
    main = roads[count // 2]
    x, y = main.coords[round((len(main.coords) - 1) * rng.uniform(0.36, 0.5))]
    for edge in rng.sample((0, width), 2 if width > 40 else 1):
        end = (edge, y + rng.uniform(-0.2, 0.1) * depth)
        roads.append(on_table(winding((x, y), end, 1.5, rng), table))
    return roads, (x, y)


def stream(table: Polygon, rng: Random) -> LineString:
    """It runs across the front, south of the crossroads."""
    _, _, width, depth = table.bounds
    west, east = (depth * rng.uniform(0.66, 0.76) for _ in range(2))
    return on_table(winding((0, west), (width, east), min(2.2, depth / 18), rng, 1.4), table)


def cut(land: Polygon, rng: Random, skew: float, sway: float) -> LineString:
    """A line right across a piece of land, the short way."""
    a, b, c = shapely.get_coordinates(land.oriented_envelope).tolist()[:3]
    if math.dist(a, b) < math.dist(b, c):
        a, c = c, a
    share, breadth = rng.uniform(0.38, 0.62), math.dist(b, c)
    x, y = (a[i] + (b[i] - a[i]) * share + (c[i] - b[i]) / 2 for i in (0, 1))
    angle = math.atan2(c[1] - b[1], c[0] - b[0]) + math.radians(rng.uniform(-skew, skew))
    dx, dy = (0.6 * breadth + 2) * math.cos(angle), (0.6 * breadth + 2) * math.sin(angle)
    ends = (x - dx, y - dy), (x + dx, y + dy)
    return winding(*ends, sway, rng, 4) if sway and breadth > 15 else LineString(ends)


def halves(land: Polygon, line: LineString) -> list[Polygon]:
    return [part for part in split(land, line).geoms if isinstance(part, Polygon)]


def streets(table: Polygon, rng: Random) -> list[LineString]:
    """Each ends on an older one, so that few run the whole way across."""
    found: list[LineString] = []
    blocks = [table]
    while blocks:
        block = blocks.pop()
        a, b, c = shapely.get_coordinates(block.oriented_envelope).tolist()[:3]
        if max(math.dist(a, b), math.dist(b, c)) > BLOCK or not found:
            line = cut(block, rng, 5, 0)
            if len(parts := halves(block, line)) > 1:
                found.append(on_table(line, block))
                blocks += parts
    return found

"""A plausible table from a seed."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from games.engine.dice import source
from games.engine.generator import houses, parcels, routes
from games.engine.generator.lanes import lanes
from games.engine.generator.themes import SPACING, THEMES, Density, Theme, ThemeName
from games.engine.table.measures import bearing, offset
from games.engine.table.terrain import Feature, Layout, Point, TerrainKind

LEAST_INCHES, MOST_WIDTH, MOST_DEPTH = 24, 192, 96
#: How far the parcels keep from the middle of a road or a stream.
VERGE = 0.55
RUINED = 0.17
#: It draws a few tables, and keeps the one whose fire lanes are shortest.
DRAFTS = 2


def any_theme(seed: object) -> ThemeName:
    return source(str(seed), "theme").choice(list(THEMES))


def generate(
    seed: object, width: float, depth: float, theme: ThemeName, density: Density = "normal"
) -> Layout:
    if not (LEAST_INCHES <= width <= MOST_WIDTH and LEAST_INCHES <= depth <= MOST_DEPTH):
        raise ValueError(
            f"The generator makes tables from {LEAST_INCHES} by {LEAST_INCHES} inches "
            f"to {MOST_WIDTH} by {MOST_DEPTH}."
        )
    rng = source(str(seed), "table", theme, density)
    count = DRAFTS if width * depth <= 72 * 60 else 1
    drafts = [draft(width, depth, THEMES[theme], SPACING[density], rng) for _ in range(count)]
    return min(
        drafts, key=lambda layout: sum(lane.length**2 for lane in lanes(layout)) if count > 1 else 0
    )


def points_of(line: LineString) -> tuple[Point, ...]:
    return tuple(dict.fromkeys((x, y) for x, y in line.coords))


def draft(width: float, depth: float, theme: Theme, spacing: float, rng: Random) -> Layout:
    table = shapely.box(0, 0, width, depth)
    if theme.streets:
        roads, centre = routes.streets(table, rng), (width / 2, depth / 2)
    else:
        roads, centre = routes.country_roads(table, rng)
    water = [routes.stream(table, rng)] if depth >= 30 and rng.random() < theme.stream else []
    if water and any(road.distance(water[0]) < 3 and not road.crosses(water[0]) for road in roads):
        water = []
    spans = list(bridges(roads, water))
    ways = shapely.union_all([*roads, *water])
    decks = shapely.union_all([Polygon(span) for span in spans]).buffer(0.7)
    free = table.buffer(-0.4) - ways.buffer(1.1) - decks.buffer(0.7)
    reach = theme.town * math.sqrt(width * depth) + 3 * bool(theme.town)
    farms = math.ceil(theme.farms * width * depth / 3456)
    built = houses.houses(roads, free, centre, reach, farms, spacing, theme, rng)
    yards = [houses.footprint(each).buffer(0.65, join_style="mitre") for each in built]
    # Parcels run a little off the table, so that features come close to its edge.
    land = table.buffer(0.4, join_style="mitre") - shapely.union_all(
        [ways.buffer(VERGE), decks, *yards]
    )
    features = [
        *(feature for building in built for feature in standing(building, theme, rng)),
        *(Feature("", "bridge", span) for span in spans),
        *countryside(land, table, theme, spacing, rng),
        *(Feature("", "stream", points_of(line)) for line in water),
        *(Feature("", "road", points_of(line)) for line in roads),
    ]
    return Layout(float(width), float(depth), numbered(features))


def standing(building: houses.Building, theme: Theme, rng: Random) -> list[Feature]:
    """Its sectors; or, in a city, sometimes the heap of rubble that is left of it."""
    if theme.streets and rng.random() < RUINED:
        heap = houses.footprint(building).buffer(-0.7).buffer(0.7, quad_segs=2).simplify(0.05)
        return [Feature("", rng.choice(("boulders", "boulders", "rocks")), parcels.corners(heap))]
    return [Feature("", "building", sector) for sector in building]


def bridges(
    roads: Sequence[LineString], water: Sequence[LineString]
) -> Iterator[tuple[Point, ...]]:
    for road in roads:
        for x, y in shapely.get_coordinates(road & water[0]).tolist() if water else ():
            at = road.project(shapely.Point(x, y))
            a, b = (road.interpolate(max(0, at + step)) for step in (-1.5, 1.5))
            heading = bearing((a.x, a.y), (b.x, b.y))
            sides = ((1.8, 1), (-1.8, 1), (-1.8, -1), (1.8, -1))
            yield tuple(offset((x, y), heading, along, across) for along, across in sides)


def countryside(
    land: BaseGeometry, table: Polygon, theme: Theme, spacing: float, rng: Random
) -> Iterator[Feature]:
    wild = theme.areas.get("wood", 0) > 10
    cells = parcels.parcels(land, theme.parcel * spacing, 28 if wild else 9, rng)
    kinds: list[TerrainKind] = rng.choices(
        list(theme.areas), list(theme.areas.values()), k=len(cells)
    )
    fenced = set()
    for a, b, line in parcels.boundaries(cells):
        farmed = wild or theme.streets or kinds[a] in parcels.TILLED or kinds[b] in parcels.TILLED
        if farmed and rng.random() < theme.fenced and table.covers(line):
            (kind,) = rng.choices(list(theme.lines), list(theme.lines.values()))
            fenced |= {a, b}
            yield Feature("", kind, points_of(line))
    for number, (cell, kind) in enumerate(zip(cells, kinds, strict=True)):
        headland = parcels.HEADLAND + 0.25 * (number in fenced) + 0.8 * max(0, spacing - 1)
        tilled = kind in parcels.TILLED or (theme.streets and kind != "depression")
        shape = parcels.plot(cell, kind, tilled, headland, rng)
        if shape and table.covers(shape):
            yield Feature("", kind, parcels.corners(shape))


def numbered(features: Sequence[Feature]) -> tuple[Feature, ...]:
    """Areas in reading order, and then lines."""

    def place(feature: Feature) -> tuple[bool, int, float]:
        x, y = (sum(axis) / len(axis) for axis in zip(*feature.points, strict=True))
        return feature.terrain.linear, int(y // 8), x

    return tuple(replace(f, id=str(n)) for n, f in enumerate(sorted(features, key=place), 1))

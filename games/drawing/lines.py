"""Drawing each kind of linear feature."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from random import Random

from shapely import LineString

from games.drawing.motifs import SHADOW, plant
from games.drawing.shapes import along, between, points_of, shaken, ticks
from games.drawing.sheet import Sheet, outline, path, stroke, trace
from games.engine.table.terrain import Feature, Point, TerrainKind

ROAD_WIDTH = 1.6
STREAM_WIDTH = 1.0


def _eased(points: Sequence[Point]) -> str:
    """The line with its corners rounded, by too little to leave the ground that it covers."""
    d = trace(points[:1])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        into, out = (
            between(corner, end, min(0.5, 0.9 / (dist(corner, end) or 1)))
            for end in (before, after)
        )
        d += trace([into]).replace("M", "L") + trace([corner, out]).replace("M", "Q")
    return d + trace(points[-1:]).replace("M", "L")


def _banks(features: Sequence[Feature], width: float) -> str:
    """The shaded, hatched cutting in which a sunken line runs."""
    d = "".join(_eased(each.points) for each in features if each.sunken)
    return stroke(d, "#8e8f62", width + 0.8, stroke_linecap="butt") + stroke(
        d, "#5f5c3e", width + 0.8, stroke_linecap="butt", stroke_dasharray=".07 .22"
    )


def streams(sheet: Sheet, features: Sequence[Feature]) -> str:
    """All in one, layer by layer, so that they flow together where they meet."""
    layer = sheet.strokes("streams", "".join(_eased(each.points) for each in features))
    return (
        layer("#a3b683", STREAM_WIDTH + 0.7, stroke_opacity=0.6)
        + _banks(features, STREAM_WIDTH)
        + layer("#c9c39a", STREAM_WIDTH + 0.28)
        + layer("#6d929b", STREAM_WIDTH)
        + layer("#a3c5c9", STREAM_WIDTH - 0.12)
        + layer("#92b9c3", STREAM_WIDTH - 0.48)
        + layer("#dcebe9", 0.04, stroke_dasharray=".5 1.3 .25 .9", transform="translate(.13 .14)")
        + layer("#dcebe9", 0.04, stroke_dasharray=".3 1 .6 1.7", transform="translate(-.13 -.14)")
    )


def roads(sheet: Sheet, features: Sequence[Feature]) -> str:
    """All in one, layer by layer, so that junctions are open."""
    layer = sheet.strokes("roads", "".join(_eased(each.points) for each in features))
    return (
        _banks(features, ROAD_WIDTH - 0.1)
        + layer("#a6a678", ROAD_WIDTH)
        + layer("#e2d7b8", ROAD_WIDTH - 0.18)
        + layer("#d4c6a3", 0.86)
        + layer("#e2d7b8", 0.5)
        + layer("#cbcb9f", 0.13, stroke_dasharray="1.1 .7 .3 1.2 .6 2")
    )


def hedge(sheet: Sheet, line: LineString, chance: Random) -> str:
    bushes = shaken(along(line, 0.36), 0.04, chance)
    return stroke(trace(points_of(line)), "#527646", 0.3) + plant(sheet, "bush", bushes, chance)


def bocage(sheet: Sheet, line: LineString, chance: Random) -> str:
    d = trace(points_of(line))
    return (
        stroke(d, "#806a4b", 1.1)
        + stroke(d, "#ad956c", 0.98)
        + plant(sheet, "thicket", shaken(along(line, 0.45), 0.05, chance), chance)
    )


def wall(sheet: Sheet, line: LineString, chance: Random) -> str:
    d = trace(points_of(line))
    return (
        stroke(d, SHADOW, 0.38, stroke_opacity=0.24, transform="translate(.09 .12)")
        + stroke(d, "#85837a", 0.38)
        + plant(sheet, "stone", along(line, 0.31), chance)
    )


def crest(sheet: Sheet, line: LineString, chance: Random) -> str:
    d = trace(points_of(line))
    slopes = ticks(line, 0.26, 0.55, 0.32) + ticks(line, 0.26, -0.32, -0.55)
    return (
        stroke(d, "#8f8a58", 1.1, stroke_opacity=0.4, transform="translate(.08 .14)")
        + stroke(d, "#dad3a0", 0.9, stroke_opacity=0.85)
        + stroke(slopes, "#97854f", 0.045)
        + stroke(d, "#857142", 0.1)
    )


def cliff(sheet: Sheet, line: LineString, chance: Random) -> str:
    top = along(line, 0.3)
    foot = [
        (x - (b[1] - a[1]) * drop / (dist(a, b) or 1), y + (b[0] - a[0]) * drop / (dist(a, b) or 1))
        for n, (a, b) in enumerate(pairwise(top))
        for x, y in [between(a, b)]
        for drop in [chance.uniform(0.55, 0.8) if n % 2 else chance.uniform(0.3, 0.45)]
    ]
    face = [*points_of(line), *reversed(foot)]
    return (
        path(outline((x + 0.12, y + 0.16) for x, y in face), fill=SHADOW, fill_opacity=0.26)
        + stroke(outline(face), "#6a655c", 0.04, fill="#a7a193")
        + stroke(ticks(line, 0.3, 0.26, 0.5), "#5a554d", 0.06)
        + stroke(trace(points_of(line)), "#4d4942", 0.15)
    )


#: The lines that stand on the ground, lowest first.
BARRIERS: dict[TerrainKind, Callable[[Sheet, LineString, Random], str]] = {
    "crest": crest,
    "cliff": cliff,
    "wall": wall,
    "hedge": hedge,
    "bocage": bocage,
}

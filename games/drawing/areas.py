"""Drawing each kind of area feature. Each is filled to its polygon, which the rules go by."""

from collections import Counter
from collections.abc import Callable
from math import cos, dist, radians
from random import Random
from typing import NamedTuple

from shapely import LineString, MultiPolygon, Polygon, maximum_inscribed_circle, orient_polygons

from games.drawing import motifs
from games.drawing.motifs import SHADOW, plant
from games.drawing.shapes import (
    along,
    bearing,
    between,
    contour,
    grain,
    packed,
    points_of,
    rings,
    rows,
    sides,
    ticks,
)
from games.drawing.sheet import Sheet, outline, path, stroke, tag, trace
from games.engine.table.terrain import Point, TerrainKind

ROOF = "#b8977c"


class Area(NamedTuple):
    points: tuple[Point, ...]
    shape: Polygon | MultiPolygon
    chance: Random
    #: The corners that two building sectors share, anywhere on the table.
    party_walls: frozenset[frozenset[Point]]

    def filled(self, fill: str, edge: str, width: float = 0.07) -> str:
        return stroke(outline(self.points), edge, width, fill=fill)

    @property
    def inradius(self) -> float:
        return float(maximum_inscribed_circle(self.shape, self.shape.length / 400).length)

    @property
    def frame(self) -> list[Point]:
        """The corners of the rectangle round it, beginning with a long side."""
        a, b, c, d = points_of(rings(self.shape.oriented_envelope)[0])[:4]
        return [a, b, c, d] if dist(a, b) >= dist(b, c) else [b, c, d, a]


def shadow(areas: list[Area], length: float, opacity: float = 0.26) -> str:
    cast = (outline((x + length * 0.75, y + length) for x, y in area.points) for area in areas)
    return path("".join(cast), fill=SHADOW, fill_opacity=opacity)


def wood(sheet: Sheet, area: Area) -> str:
    trees = packed(area.shape, 0.7, area.chance)
    return area.filled("#6d8c5d", "#5c7b50") + plant(sheet, "tree", trees, area.chance)


def _orchard(sheet: Sheet, area: Area, tree: str, ground: str, edge: str) -> str:
    trees = rows(area.shape.buffer(-0.38), 1.05, grain(area.points))
    return area.filled(ground, edge) + plant(sheet, tree, trees, area.chance)


def orchard(sheet: Sheet, area: Area) -> str:
    return _orchard(sheet, area, "fruit-tree", "#b0c582", "#7d9659")


def bare_orchard(sheet: Sheet, area: Area) -> str:
    return _orchard(sheet, area, "bare-tree", "#cdc6a0", "#998d68")


def boulders(sheet: Sheet, area: Area) -> str:
    ground = area.filled(sheet.pattern(motifs.scree, 3), "#85836f")
    return ground + plant(sheet, "boulder", packed(area.shape, 0.72, area.chance), area.chance)


def rocks(sheet: Sheet, area: Area) -> str:
    return area.filled(sheet.pattern(motifs.scree, 3), "#96937f")


def rough(sheet: Sheet, area: Area) -> str:
    return area.filled(sheet.pattern(motifs.scrub, 3), "#8c8857")


def field(sheet: Sheet, area: Area) -> str:
    crop = area.chance.choice((motifs.wheat, motifs.wheat, motifs.barley))
    return shadow([area], 0.13, 0.2) + area.filled(
        sheet.pattern(crop, 1.2, grain(area.points)), "#b39c58"
    )


def bare_field(sheet: Sheet, area: Area) -> str:
    return area.filled(sheet.pattern(motifs.furrows, 1.2, grain(area.points)), "#8f775a")


def _slope(sheet: Sheet, name: str, *colours: str) -> str:
    """Shading from north-west to south-east."""
    stops = (
        tag("stop", offset=0.15 + 0.7 * n / (len(colours) - 1), stop_color=colour)
        for n, colour in enumerate(colours)
    )
    return sheet.define(name, "linearGradient", *stops, x2=0.8, y2=1)


def hill(sheet: Sheet, area: Area) -> str:
    step = max(0.1, min(area.inradius / 4.2, (area.inradius - 0.6) / 3))
    foot = _slope(sheet, "foot", "#dcdba9", "#bfbc84", "#9a9865")
    terraces = (
        _slope(sheet, "flank", "#e7e0b0", "#cec48d", "#aca26e"),
        _slope(sheet, "shoulder", "#efe5b9", "#dbcd99", "#c1b27e"),
        _slope(sheet, "summit", "#f2e8c1", "#e1d2a1"),
    )
    return (
        shadow([area], 0.16, 0.16)
        + area.filled(foot, "#8f8455", 0.06)
        + "".join(
            stroke(contour(area.shape, step * n), "#a08e5c", 0.04, fill=fill)
            for n, fill in enumerate(terraces, 1)
        )
    )


def depression(sheet: Sheet, area: Area) -> str:
    bank = min(0.7, area.inradius / 2.5)
    lips = rings(orient_polygons(area.shape))
    return (
        area.filled(_slope(sheet, "bank", "#7f8f66", "#a3b283", "#c9d3a3"), "#6f7850")
        + path(contour(area.shape, bank), fill=_slope(sheet, "floor", "#93a67e", "#acbb90"))
        + stroke(
            "".join(ticks(lip, 0.36, bank * 0.8, bank * 0.45) for lip in lips), "#66704a", 0.045
        )
    )


def entrenchment(sheet: Sheet, area: Area) -> str:
    a, b, c, d = area.frame
    axis = LineString([between(a, d), between(b, c)])
    bays = max(3, len(along(axis, 0.85)) - 1)
    reach = min(0.16, 0.3 / dist(a, d))
    corners = [
        between(between(a, b, at / bays), between(d, c, at / bays), 0.5 + reach * (-1) ** n)
        for n in range(bays)
        for at in (n + 0.1, n + 0.9)
    ]
    dug = LineString(corners).intersection(area.shape.buffer(-0.45))
    pieces = [each for each in getattr(dug, "geoms", [dug]) if each.length]
    trench = "".join(trace(points_of(piece)) for piece in pieces)
    return (
        area.filled("#bfab86", "#937d5b")
        + stroke(contour(area.shape, 0.16), "#8d7b58", 0.24)
        + stroke(contour(area.shape, 0.16), "#ddd0a9", 0.17, stroke_dasharray=".17 .21")
        + stroke(trench, "#9e8764", 0.6)
        + stroke(trench, "#5d4d3b", 0.3)
    )


def bridge(sheet: Sheet, area: Area) -> str:
    a, b, c, d = area.frame
    parapets = trace([a, b]) + trace([d, c])
    return (
        shadow([area], 0.22)
        + area.filled("#cdc5b2", "#8a8475", 0.04)
        + path(outline(area.points), fill=sheet.pattern(motifs.roof_tiles, 0.5, bearing(a, d)))
        + stroke(parapets, "#6f6b62", 0.3, stroke_linecap="square")
        + stroke(parapets, "#bdb9ae", 0.2, stroke_linecap="butt", stroke_dasharray=".4 .05")
    )


def _roof_face(sheet: Sheet, corners: list[Point], ridge: Point) -> str:
    """A slope whose eave is its first side, lit or shaded by the way that it faces."""
    lit = cos(radians(bearing(ridge, between(corners[0], corners[1])) + 125))
    d = outline(corners)
    return path(d, fill="#fff4e0" if lit > 0 else "#2e2018", fill_opacity=abs(lit) * 0.26) + path(
        d, fill=sheet.pattern(motifs.roof_tiles, 0.5, bearing(corners[0], corners[1]))
    )


def building(sheet: Sheet, area: Area) -> str:
    """A hipped roof, whose ridge runs on into any adjoining sector."""
    if len(area.points) != 4:
        tiles = sheet.pattern(motifs.roof_tiles, 0.5, grain(area.points))
        return area.filled(ROOF, "#5e4a3e", 0.09) + path(outline(area.points), fill=tiles)

    def joined(*wall: Point) -> bool:
        return frozenset(wall) in area.party_walls

    turns = [area.points[n:] + area.points[:n] for n in range(2)]
    a, b, c, d = max(
        turns, key=lambda p: (joined(p[1], p[2]) + joined(p[3], p[0]), round(dist(p[0], p[1]), 1))
    )
    start, end = between(a, d), between(b, c)
    centre = between(start, end)
    p = start if joined(a, d) else between(start, end, 0.27)
    q = end if joined(b, c) else between(start, end, 0.73)
    faces = [[a, b, q, p], [c, d, p, q]]
    faces += [hip for hip in ([d, a, p], [b, c, q]) if not joined(*hip[:2])]
    stack = between(between(p, q, 0.25), between(a, b), 0.3)
    chimney = trace([stack, between(stack, (stack[0] + b[0] - a[0], stack[1] + b[1] - a[1]), 0.04)])
    return (
        path(outline(area.points), fill=ROOF)
        + "".join(_roof_face(sheet, face, centre) for face in faces)
        + stroke(trace([a, p, d]) + trace([b, q, c]) + trace([p, q]), "#7b5d4c", 0.07)
        + area.filled("none", "#5e4a3e", 0.09)
        + stroke(chimney, "#d8cfbf", 0.32, stroke_linecap="square")
        + stroke(chimney, "#4c4038", 0.15, stroke_linecap="square")
    )


def party_walls(sectors: list[tuple[Point, ...]]) -> frozenset[frozenset[Point]]:
    walls = Counter(frozenset(side) for points in sectors for side in sides(points))
    return frozenset(wall for wall, count in walls.items() if count > 1)


#: From the ground up, which is the order to draw them in.
AREAS: dict[TerrainKind, Callable[[Sheet, Area], str]] = {
    "depression": depression,
    "hill": hill,
    "bare-field": bare_field,
    "rough": rough,
    "rocks": rocks,
    "field": field,
    "entrenchment": entrenchment,
    "bare-orchard": bare_orchard,
    "orchard": orchard,
    "boulders": boulders,
    "wood": wood,
    "bridge": bridge,
    "building": building,
}

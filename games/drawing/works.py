"""Contours, and the concrete of hardpoints and bunkers."""

import math

from shapely import LineString, Polygon

from games.drawing.shapes import between, middle
from games.drawing.sheet import outline, path, stroke, trace
from games.engine.table.measures import offset
from games.engine.table.terrain import FACES, Face, Feature, Point

CONCRETE, WALL = "#b4b4ab", "#4d4f4a"


def contours(outlines: tuple[tuple[Point, ...], ...]) -> str:
    """Each level is paler than the one below, and casts a shade on it."""
    return "".join(
        stroke(outline(points), "#6d5f33", 0.5, stroke_opacity=0.16)
        + path(outline(points), fill="#f1e6b4", fill_opacity=0.3)
        + stroke(outline(points), "#96773f", 0.09)
        for points in outlines
    )


def _wall_at(feature: Feature, shape: Polygon, face: Face, span: float) -> list[Point]:
    """A stretch of the wall on that side, `span` degrees either side of its middle."""
    assert feature.fort
    centre, turn = middle(shape), feature.fort.facing + 90 * FACES.index(face)
    rays = (LineString([centre, offset(centre, turn + d, shape.length)]) for d in (-span, span))
    ends = [(ray & shape).bounds for ray in rays]
    corners = [[(x, y) for x in box[::2] for y in box[1::2]] for box in ends]
    return [max(each, key=lambda corner: math.dist(corner, centre)) for each in corners]


def fort(feature: Feature) -> str:
    """A slit is a black slot, and a way in is a gap in the wall."""
    assert feature.fort
    shape, bunker = Polygon(feature.points).buffer(0), feature.fort.kind == "bunker"
    drawing = path(outline(feature.points), fill=CONCRETE)
    drawing += stroke(outline(feature.points), WALL, 0.42 if bunker else 0.28)
    for face in ("rear",) if bunker else feature.fort.open:
        gap = trace(_wall_at(feature, shape, face, 16 if bunker else 36))
        drawing += stroke(gap, CONCRETE, 0.46, stroke_linecap="butt")
    for face in feature.fort.slits:
        a, b = _wall_at(feature, shape, face, 28)
        drawing += stroke(trace([a, b]), "#fff", 0.3, stroke_linecap="butt")
        slot = trace([between(a, b, 0.05), between(a, b, 0.95)])
        drawing += stroke(slot, "#111", 0.16, stroke_linecap="butt")
    return drawing

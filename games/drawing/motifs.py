"""The small drawings that terrain repeats: sprites about the origin, and tiles for patterns.

The light is from the north-west throughout.
"""

from collections.abc import Sequence
from functools import cache
from math import cos, dist, sin, tau
from random import Random
from typing import NamedTuple

from games.drawing.shapes import sides
from games.drawing.sheet import Sheet, number, outline, path, stroke, tag, trace
from games.engine.table.terrain import Point

SHADOW = "#2f3a24"


class Tones(NamedTuple):
    dark: str
    body: str
    light: str


def _ring(chance: Random, radius: float, count: int, x: float = 0, y: float = 0) -> list[Point]:
    start = chance.uniform(0, tau)
    polar = [
        (
            start + (n + chance.uniform(-0.22, 0.22)) * tau / count,
            radius * chance.uniform(0.85, 1.08),
        )
        for n in range(count)
    ]
    return [(x + cos(turn) * reach, y + sin(turn) * reach) for turn, reach in polar]


def _cloud(points: Sequence[Point]) -> str:
    lobes = [(number(dist(a, b) * 0.6), *map(number, b)) for a, b in sides(points)]
    arcs = (f"A{radius} {radius} 0 0 1 {x} {y}" for radius, x, y in lobes)
    return trace(points[:1]) + "".join(arcs)


def _shadow(radius: float) -> str:
    return tag(
        "circle", cx=radius * 0.2, cy=radius * 0.27, r=radius, fill=SHADOW, fill_opacity=0.24
    )


def _crown(radius: float, tones: Tones) -> str:
    chance = Random(tones.body)
    return (
        _shadow(radius)
        + path(_cloud(_ring(chance, radius * 0.9, 9)), fill=tones.dark)
        + path(
            _cloud(_ring(chance, radius * 0.72, 8, -radius * 0.08, -radius * 0.1)), fill=tones.body
        )
        + path(
            _cloud(_ring(chance, radius * 0.36, 6, -radius * 0.2, -radius * 0.26)), fill=tones.light
        )
    )


def _stone(chance: Random, radius: float, x: float = 0, y: float = 0) -> str:
    corners = _ring(chance, radius, 7, x, y)
    top = [
        (x + (u - x) * 0.62 - radius * 0.14, y + (v - y) * 0.62 - radius * 0.18) for u, v in corners
    ]
    cast = [(u + radius * 0.2, v + radius * 0.26) for u, v in corners]
    return (
        path(outline(cast), fill=SHADOW, fill_opacity=0.28)
        + stroke(outline(corners), "#74736b", radius * 0.07, fill="#a09f96")
        + path(outline(top), fill="#cfcdc3")
    )


def _bare_tree() -> str:
    chance = Random(3)
    boughs = "".join(
        trace([(0, 0), (x, y)])
        + trace(
            [
                (x * 0.8 - y * 0.4, y * 0.8 + x * 0.4),
                (x / 2, y / 2),
                (x * 0.85 + y * 0.35, y * 0.85 - x * 0.35),
            ]
        )
        for x, y in _ring(chance, 0.42, 5)
    )
    return (
        tag("circle", cx=0.05, cy=0.07, r=0.4, fill=SHADOW, fill_opacity=0.1)
        + stroke(boughs, "#6e5a45", 0.04, fill="none", stroke_linecap="round")
        + tag("circle", r=0.07, fill="#5c4936")
    )


def _fruit_tree() -> str:
    fruit = "".join(trace([spot]) + "h0" for spot in _ring(Random(2), 0.23, 5))
    return _crown(0.43, Tones("#67894c", "#84a65d", "#9dba70")) + stroke(
        fruit, "#f3e3c4", 0.08, stroke_linecap="round"
    )


@cache
def _sprites() -> dict[str, list[str]]:
    return {
        "tree": [
            _crown(0.62, Tones("#5a7d55", "#6f9466", "#88a97a")),
            _crown(0.72, Tones("#5f8253", "#789b64", "#93b278")),
            _crown(0.66, Tones("#6a8955", "#85a468", "#a1bb7e")),
        ],
        "bush": [
            _crown(0.27, Tones("#527646", "#6a9055", "#84a768")),
            _crown(0.31, Tones("#5a7d48", "#769a58", "#91b06c")),
        ],
        "thicket": [
            _crown(0.33, Tones("#3f6044", "#517650", "#688c5f")),
            _crown(0.44, Tones("#456643", "#597f50", "#729761")),
        ],
        "boulder": [_stone(Random(n), radius) for n, radius in enumerate((0.42, 0.56, 0.68))],
        "stone": [_stone(Random(n), radius) for n, radius in enumerate((0.16, 0.23, 0.19))],
        "fruit-tree": [_fruit_tree()],
        "bare-tree": [_bare_tree()],
    }


def plant(sheet: Sheet, name: str, spots: Sequence[Point], chance: Random) -> str:
    """One of the variants of the sprite `name` at each spot."""
    variants = _sprites()[name]
    dealt = chance.sample(spots, len(spots))
    return "".join(
        sheet.scatter(f"{name}-{n}", sprite, dealt[n :: len(variants)])
        for n, sprite in enumerate(variants)
    )


def _strewn(seed: int, size: float, across: int, margin: float) -> list[Point]:
    """A spot in each cell of a tile, clear of the seams."""
    chance, cell = Random(seed), size / across
    return [
        (
            i * cell + chance.uniform(margin, cell - margin),
            j * cell + chance.uniform(margin, cell - margin),
        )
        for i in range(across)
        for j in range(across)
    ]


def _tufts(spots: Sequence[Point], colour: str, width: float) -> str:
    blades = "".join(trace([spot]) + "l-.08-.12m.12 .12v-.16m.04 .16l.08-.12" for spot in spots)
    return stroke(blades, colour, width, stroke_linecap="round")


@cache
def grass() -> str:
    """A tile of 7 inches."""
    specks = "".join(trace([spot]) + "h.07" for spot in _strewn(2, 7, 8, 0.1))
    return _tufts(_strewn(1, 7, 4, 0.18), "#a3b27c", 0.03) + stroke(
        specks, "#d3dbab", 0.05, stroke_linecap="round"
    )


@cache
def scrub() -> str:
    """A tile of 3 inches."""
    chance = Random(5)
    clumps = "".join(
        _cloud(_ring(chance, chance.uniform(0.1, 0.21), 6, x, y)) for x, y in _strewn(4, 3, 3, 0.27)
    )
    return (
        tag("rect", width=3, height=3, fill="#b5ae7c")
        + _tufts(_strewn(8, 3, 4, 0.17), "#d9d2a2", 0.04)
        + _tufts(_strewn(6, 3, 5, 0.17), "#7f7c4c", 0.035)
        + stroke(clumps, "#717a4a", 0.04, fill="#8c9459")
    )


@cache
def scree() -> str:
    """A tile of 3 inches."""
    chance = Random(7)
    grit = "".join(trace([spot]) + "h.02" for spot in _strewn(3, 3, 7, 0.06))
    return (
        tag("rect", width=3, height=3, fill="#c5c2ab")
        + stroke(grit, "#96937f", 0.07, stroke_linecap="round")
        + "".join(
            _stone(chance, chance.uniform(0.11, 0.24), x, y) for x, y in _strewn(9, 3, 3, 0.3)
        )
        + "".join(_stone(chance, 0.09, x, y) for x, y in _strewn(1, 3, 3, 0.12))
    )


def _crop(ground: str, row: str, ears: str) -> str:
    return (
        tag("rect", width=1.2, height=1.2, fill=ground)
        + stroke("M0 .3h1.2M0 .7h1.2M0 1.1h1.2", row, 0.08)
        + stroke(
            "".join(
                f"M{number(0.05 + 0.2 * i)} {number(0.2 + 0.4 * j)}l.08-.15"
                for i in range(6)
                for j in range(3)
            ),
            ears,
            0.06,
            stroke_linecap="round",
        )
    )


@cache
def wheat() -> str:
    """A tile of 1.2 inches, as are barley and furrows."""
    return _crop("#dcc989", "#c5ae6b", "#ecdea8")


@cache
def barley() -> str:
    return _crop("#ddd193", "#c2b470", "#eee6b5")


@cache
def furrows() -> str:
    return (
        tag("rect", width=1.2, height=1.2, fill="#b9a483")
        + stroke("M0 .1h1.2M0 .4h1.2M0 .7h1.2M0 1h1.2", "#a28c6c", 0.09)
        + stroke("M0 .19h1.2M0 .49h1.2M0 .79h1.2M0 1.09h1.2", "#c7b191", 0.05)
    )


@cache
def roof_tiles() -> str:
    """A tile of half an inch, to lay over any colour."""
    return stroke("M0 .24h.5M0 .49h.5", "#2e2018", 0.03, stroke_opacity=0.28) + stroke(
        "M.06 0v.24M.31 0v.24M.19 .25v.24M.44 .25v.24", "#2e2018", 0.02, stroke_opacity=0.18
    )

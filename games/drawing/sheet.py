"""Writing compact SVG whose definitions are made once, and only if they are used."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from games.engine.table.terrain import Point


def number(value: float) -> str:
    text = f"{value:.2f}".rstrip("0").rstrip(".")
    return text.replace("0.", ".", 1) if abs(value) < 1 else text


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """An element. Children are markup already; `stroke_width` is written `stroke-width`."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def trace(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points)


def outline(points: Iterable[Point]) -> str:
    return trace(points) + "Z"


def path(d: str, **attributes: str | float) -> str:
    return tag("path", d=d, **attributes) if d else ""


def stroke(d: str, colour: str, width: float, **attributes: str | float) -> str:
    return path(d, stroke=colour, stroke_width=width, **attributes)


class Sheet:
    """The definitions of one map."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._definitions: dict[str, str] = {}

    def define(self, name: str, element: str, /, *children: str, **attributes: str | float) -> str:
        """Defines `name` unless it has been, and gives the `url(…)` that refers to it."""
        id_ = f"{self._prefix}-{name}"
        if name not in self._definitions:
            self._definitions[name] = tag(element, *children, id=id_, **attributes)
        return f"url(#{id_})"

    def pattern(self, tile: Callable[[], str], size: float, degrees: float = 0) -> str:
        """A fill of square tiles. Angles are rounded, so that features can share a pattern."""
        name, turn = tile.__name__, round(degrees / 3) * 3 % 180
        upright = self.define(
            name, "pattern", tile(), width=size, height=size, patternUnits="userSpaceOnUse"
        )
        if not turn:
            return upright
        return self.define(
            f"{name}-{turn}",
            "pattern",
            href=f"#{self._prefix}-{name}",
            patternTransform=f"rotate({turn})",
        )

    def scatter(self, name: str, sprite: str, spots: Sequence[Point]) -> str:
        """`sprite` at every spot, as the markers of one unpainted path: a wood is a few nodes."""
        if not spots:
            return ""
        marker = self.define(
            name, "marker", sprite, markerUnits="userSpaceOnUse", overflow="visible"
        )
        return path(trace([spots[0], *spots, spots[-1]]), marker_mid=marker)

    def strokes(self, name: str, d: str) -> Callable[..., str]:
        """A `stroke` for drawing one long path many times, which writes the path only once."""

        def again(colour: str, width: float, **attributes: str | float) -> str:
            if not d:
                return ""
            self.define(name, "path", d=d)
            href = f"#{self._prefix}-{name}"
            return tag("use", href=href, stroke=colour, stroke_width=width, **attributes)

        return again

    def defs(self) -> str:
        return tag("defs", *self._definitions.values())

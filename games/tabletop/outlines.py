"""Zone maps as they are drawn: on a blank outline of the table, or on a photo of it."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from games.engine.events.base import Told
from games.engine.events.teams import ZonesSet
from games.engine.sides import Side
from games.engine.table.terrain import Point
from games.engine.table.zones import ZoneMap
from games.engine.tabletop.events import Tapped
from games.engine.tabletop.state import Tap
from games.engine.view import Facts
from games.tabletop.tags import WIDTH


def drawn(facts: Facts, side: Side, zones: ZoneMap, taps: Sequence[Tap] = ()) -> dict[str, Any]:
    """A photo keeps its shape, and the zones are stretched to fit it."""
    size = facts.battle.size
    photo = facts.tabletop.photos.get(facts.tabletop.backdrops.get(side, 0))
    height = round(WIDTH * (photo.height / photo.width if photo else size[1] / size[0]))

    def scaled(points: Sequence[Point]) -> list[Point]:
        return [(round(x / size[0] * WIDTH), round(y / size[1] * height)) for x, y in points]

    def area(id: str) -> dict[str, Any]:
        corners = scaled(zones.outline(size, id))
        middle = [
            round((min(axis) + max(axis) + 2 * fmean(axis)) / 4)
            for axis in zip(*corners, strict=True)
        ]
        name = facts.battle.group_name(id)
        return {
            "name": name if len(zones.order) < 5 else name.split()[-1],
            "corners": corners,
            "middle": middle,
        }

    return {
        "side": side,
        "army": facts.battle[side].name,
        "photo": photo,
        "width": WIDTH,
        "height": height,
        "size": size,
        "sideways": zones.sideways,
        "areas": [area(id) for id in zones.order],
        "lines": [scaled(zones.boundary(size, line)) for line in zones.lines],
        "taps": [
            (
                *scaled([tap.at])[0],
                facts.battle.group_name(tap.battlegroup).split()[-1],
                tap.allowed,
            )
            for tap in taps
        ],
    }


def in_force(facts: Facts) -> list[dict[str, Any]]:
    """Those that the viewer knows."""
    return [drawn(facts, side, zones) for side, zones in facts.teams.zones.items()]


def versions(truth: Facts, record: Sequence[Told]) -> list[dict[str, Any]]:
    """Every map that was in force, with the places that were tapped under it (TM-8)."""
    maps: list[tuple[ZonesSet, list[Tap]]] = []
    current: dict[Side, list[Tap]] = {}
    for _, event in record:
        if isinstance(event, ZonesSet):
            current[event.side] = []
            maps.append((event, current[event.side]))
        elif isinstance(event, Tapped):
            current[event.tap.side].append(event.tap)
    return [drawn(truth, event.side, event.zones, taps) for event, taps in maps]

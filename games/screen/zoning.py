"""The zone editor, and zones as they are drawn on the table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from games.engine import commands as c
from games.engine.events.base import Told
from games.engine.events.teams import ZonesSet
from games.engine.odds import chance_of
from games.engine.rules import lookup, zoning
from games.engine.sides import Side
from games.engine.state import Seat
from games.engine.table import zones as geometry
from games.engine.table.terrain import Point
from games.engine.table.zones import ZoneMap
from games.engine.view import TableView
from games.screen import describe
from games.screen.panel import Offer, Panel, Selection


def middle(view: TableView, zones: ZoneMap, id: str) -> Point:
    point = geometry.shape(zones, view.battle.size, id).centroid
    return round(point.x, 2), round(point.y, 2)


def drawing(
    view: TableView, side: Side, zones: ZoneMap, seat: Seat | None = None
) -> dict[str, Any]:
    size = view.battle.size
    return {
        "side": side,
        "lines": [zones.boundary(size, line) for line in zones.lines],
        "areas": [
            {
                "name": view.battle.group_name(id),
                "outline": zones.outline(size, id),
                "middle": middle(view, zones, id),
                "mine": seat is not None and id in seat.battlegroups,
            }
            for id in zones.order
        ],
        # Lines and labels keep their weight on the screen, whatever the size of the table.
        "unit": round(max(size) / 100, 2),
    }


def maps(view: TableView, seat: Seat | None, editing: bool = False) -> list[dict[str, Any]]:
    """Each map that the viewer knows: the team's draft while it is being drawn."""
    drawn = {side: (zones, "") for side, zones in view.teams.zones.items()}
    if view.phase == "setup":
        drawn = {side: (zones, "") for side, zones in view.teams.drafts.items()}
    if seat and editing:
        drawn = {seat.side: (view.teams.drafts[seat.side], "draft")}
    if view.teams.strips:
        side = seat.side if seat else "red"
        drawn = {side: (view.teams.strips[side], "borders")}
    return [drawing(view, s, zones, seat) | {"style": style} for s, (zones, style) in drawn.items()]


def versions(view: TableView, told: Sequence[Told]) -> list[dict[str, Any]]:
    """Every map that has been in force, as far as the viewer has been told (TM-8)."""
    found: list[dict[str, Any]] = []
    for _, event in told:
        if isinstance(event, ZonesSet):
            number = 1 + sum(each["side"] == event.side for each in found)
            caption = {"army": view.battle[event.side].name, "number": number}
            found.append(drawing(view, event.side, event.zones) | caption)
    return found


def entry(panel: Panel) -> None:
    view, side, select = panel.view, panel.seat.side, Selection(zones=True)
    if side not in view.teams.drafts:
        return
    if view.phase != "setup":
        able = any(lookup.has_initiative(view, id) for id in panel.seat.battlegroups)
        label = "Shift our boundaries" if able else "Draft a boundary shift for later"
        panel.add("", [Offer(label, select=select, style="" if able else "quiet")], "chips")
    elif view.teams.drafts[side] == zoning.even_map(view, side):
        note = "Or they are sealed as equal strips, which the enemy can guess"
        panel.lead_with("", [Offer("Draw our zones", select=select, note=note)])
    else:
        panel.add("", [Offer("Draw our zones", select=select)], "chips")


def editor(panel: Panel) -> None:
    view, side = panel.view, panel.seat.side
    draft, size = view.teams.drafts[side], view.battle.size
    panel.title, panel.secret = "Operational zones", True
    panel.hint = "Drag the handles. Your whole team sees this draft. " + (
        "The enemy sees no map until the end."
        if view.battle.teams.secret
        else "The enemy sees it once it is in force."
    )
    if view.phase == "play":
        groups = zoning.changing(view, side)
        panel.hint += " Those whose zones change must have the initiative when you declare it."
        names = describe.listed([view.battle.group_name(id) for id in groups])
        change = panel.offer(
            "Declare an order change",
            c.ShiftBoundaries(),
            note=f"{names} must each roll {zoning.SHIFT_NEEDS}+, or all lose the initiative",
            chance=Fraction(chance_of(zoning.SHIFT_NEEDS) ** len(groups)),
            style="primary",
        )
        undo = panel.offer(
            "Go back to the map in force", c.DraftZones(view.teams.zones[side]), style="quiet"
        )
        panel.add("", [change, *[undo] * bool(groups)])
    else:
        panel.add("", [Offer("Done", select=Selection(), style="primary")])
    turned = geometry.strips(size, draft.order, not draft.sideways)
    offers = [
        panel.offer("Propose a map", c.ProposeZones()),
        panel.offer(
            "Equal strips", c.DraftZones(geometry.strips(size, draft.order, draft.sideways))
        ),
        panel.offer("Turn the lines", c.DraftZones(turned)),
    ]
    for index in range(len(draft.lines)):
        order = list(draft.order)
        order[index : index + 2] = order[index + 1], order[index]
        names = " and ".join(view.battle.group_name(id) for id in draft.order[index : index + 2])
        offers.append(
            panel.offer(f"Swap {names}", c.DraftZones(replace(draft, order=tuple(order))))
        )
    panel.add("", offers, "chips")

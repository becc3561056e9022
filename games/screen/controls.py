"""The map's panel and markers, put together from the chapters and the chosen options."""

from collections.abc import Collection, Hashable
from typing import Any

from msgspec.structs import replace

from games.engine.core.events.agreements import Dealings
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.screen import options
from games.screen.extras import Thing
from games.screen.mapped import (
    arriving,
    bombardment,
    consent,
    gunnery,
    lists,
    offers,
    overruling,
    sites,
    special_rules,
    tagging,
    works,
)
from games.screen.panel import Offer, Panel, Selection


def things(view: TableView) -> list[Thing]:
    """From the bottom up."""
    layers = [extras.things for extras in options.chosen(view.rules.options)]
    layers += [
        arriving.things,
        sites.things,
        bombardment.things,
        gunnery.things,
        works.things,
        tagging.things,
    ]
    return [thing for layer in layers for thing in layer(view)]


def panel_for(
    view: TableView,
    seat: Seat,
    selection: Selection,
    listed: bool = False,
    folds: Collection[str] | None = None,
    known: dict[Hashable, Any] | None = None,
) -> Panel:
    if selection.overrule and view.phase == "play" and not view.pending:
        panel = overruling.panel_for(view, seat, selection)
    else:
        kept = offers.still_there(view, Selection() if selection.overrule else selection)
        panel = Panel(view, seat, kept, folds=folds, refined=options.refined(view.rules.options))
        panel.known = panel.known if known is None else known
        offers.fill(panel)
        extend(panel)
    if listed and view.phase != "over":
        lists.extend(panel)
    return panel


def extend(panel: Panel) -> None:
    selection = panel.selection
    if panel.move or selection.zones:
        return
    if selection.piece and selection.path[1:]:
        shorter = replace(selection, path=selection.path[:-1], extend=False)
        panel.add("", [Offer("Remove the last waypoint", select=shorter)], "chips")
        panel.rings += [("tap", point) for point in selection.path[:-1]]
        panel.hint = panel.hint or "Drag a waypoint to change the route. Nothing is sent yet."
    piece, target = panel.piece, panel.view.shown.get(selection.target or "")
    mobile = piece and piece.condition == "ready" and panel.view.phase == "play"
    if piece and target and mobile and not piece.is_squad:
        # It cannot close with the enemy, but a tap on a crowded feature always lands on one.
        toward = Selection(piece.id, path=(target.pos,), group=selection.group)
        panel.add("", [Offer("Move that way instead", select=toward)], "chips")
    if not (selection.path or selection.target or selection.hideout or selection.coming):
        consent.mistakes(panel)
    if not panel.selected:
        if not (panel.view.result or panel.view.of(Dealings).proposal):
            special_rules.overview(panel)
        consent.pace(panel)

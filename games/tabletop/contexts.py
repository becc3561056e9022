"""What sheets of several kinds need to know."""

from contextlib import suppress
from typing import Any

from games.engine.refusals import Refusal
from games.engine.rules import indirect
from games.engine.sides import Side
from games.engine.view import TableView
from games.tabletop import holdings

Context = dict[str, Any]


def plain(view: TableView, side: Side, _: str) -> Context:
    return {}


def callers(view: TableView, side: Side, _: str = "", smoke: bool = False) -> Context:
    """The observers who can call fire now, each as the piece that would be named."""
    able = []
    for stand in view.of_side(side):
        with suppress(Refusal):
            if stand.weapon and stand.mode != "undeployed":
                indirect.observer_for(view, stand, smoke)
                where = holdings.whereabouts(view, stand)
                able.append((stand, f"{stand.name} {where}: {holdings.missions(view, stand)}"))
    return {"callers": able}

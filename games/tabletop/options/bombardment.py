"""Planning a bombardment."""

from games.engine.state import Seat
from games.engine.tabletop.options.bombardment import PlanBarrage, targets
from games.engine.view import TableView
from games.tabletop.contexts import Context, plain

SHEETS = {"barrage": plain}


def on_show(view: TableView, seat: Seat) -> Context:
    aimed = [] if seat.side in view.ready else targets(view, seat.side)
    return {"barrage": [(spot, missions, PlanBarrage(spot, 0)) for spot, missions in aimed]}

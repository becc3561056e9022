"""Snipers (CF-30)."""

from collections.abc import Sequence

from games.engine.decisions import Usual
from games.engine.events.combat import Killed
from games.engine.events.ghosts import Cause
from games.engine.game import Umpire
from games.engine.options import unseen_fire
from games.engine.pieces import Piece
from games.engine.rules import fire, revealing, situation
from games.engine.sides import EVERYONE
from games.engine.view import TableView


@unseen_fire.keeps_cover.refined()
def stay_hidden(usual: bool, view: TableView, firer: Piece, faces: Sequence[int]) -> bool:
    return usual or firer.kind == "sniper"


@fire.joins_groups.refined()
def work_alone(usual: bool, view: TableView, stand: Piece) -> bool:
    return usual and stand.kind != "sniper"


@situation.nearer_target.wrapped()
def pick_any(
    usual: Usual[Piece | None], view: TableView, firer: Piece, target: Piece
) -> Piece | None:
    return None if firer.kind == "sniper" else usual(view, firer, target)


@revealing.reveal_stands.refined()
def flushed_out(
    _: None, umpire: Umpire, feature: str, stands: Sequence[Piece], cause: Cause
) -> None:
    for stand in revealing.in_order(stands):
        if stand.kind == "sniper" and cause in ("rbf", "entry"):
            umpire.tell(EVERYONE, Killed(stand.id))

"""Reactive fire: its standing orders, and its temper in live play (CF-19, GH-20)."""

import math

from games.engine.bot import reacting
from games.engine.bot.planner.doctrine import Doctrine
from games.engine.core.commands import GiveOrders
from games.engine.core.pieces import Piece
from games.engine.core.state import Orders, Seat
from games.engine.core.view import TableView
from games.engine.mapped.reactions import Reaction
from games.engine.rules import objectives, seating

AMBUSH = Orders("always", at_ghosts=True, may_reveal=True)
#: Hidden stands that are told nothing about ghosts let them go by.
LIE_LOW = Orders("always")
#: Chances to take the initiative that are worth its concealment, and the risk of NO FIRE.
FAIR, GOOD = 0.25, 0.4
#: An outpost is this near to an objective.
FLANK = 8.0


def is_outpost(view: TableView, stand: Piece) -> bool:
    """The enemy expects a garrison in an objective. A gun on its flank is the surprise."""
    if view.battle.missions_differ or not stand.hideout or not view.battle[stand.side].holds:
        return False
    prizes = objectives.prizes(view)
    gaps = (math.dist(stand.pos, view.table.middle(id)) for id in prizes)
    return stand.hideout not in prizes and min(gaps, default=FLANK) < FLANK


def next_orders(view: TableView, seat: Seat, doctrine: Doctrine) -> GiveOrders | None:
    """Orders for the whole side are not a bot's to give over a person's head."""
    if not all(mate.bot or mate == seat for mate in seating.team(view, seat.side)):
        return None
    if seat.side not in view.orders:
        return GiveOrders(AMBUSH)
    for stand in view.of_side(seat.side) if doctrine.lies_low else ():
        untold = stand.id not in view.orders and stand.battlegroup in seat.battlegroups
        if untold and stand.fights and is_outpost(view, stand):
            return GiveOrders(LIE_LOW, stand.id)
    return None


def is_bait(view: TableView, shot: Reaction) -> bool:
    """Whether a miss would silence a garrison before squads who are waiting to charge (CF-20)."""
    mover, firer = view.pieces[shot.leg.piece], shot.firers[0]
    inside = any(f.id in objectives.prizes(view) for f in view.table.features_at(firer.pos))
    if not inside or (mover.is_squad and shot.leg.start != shot.leg.end):
        return False
    others = (p for p in view.shown.values() if p.side == mover.side and p.unit != mover.unit)
    near = (p for p in others if math.dist(p.pos, firer.pos) < 1.5 * FLANK)
    return sum(p.is_squad and p.condition == "ready" for p in near) > 1


def temper(doctrine: Doctrine) -> reacting.Temper:
    def takes(view: TableView, shot: Reaction) -> bool:
        secret = doctrine.lies_low and any(is_outpost(view, firer) for firer in shot.firers)
        if secret and view.pieces[shot.leg.piece].is_ghost:
            return False
        if doctrine.lies_low and shot.odds.suppress < GOOD and is_bait(view, shot):
            return False
        return shot.odds.suppress > FAIR or reacting.worth_it(view, shot)

    return reacting.Temper(takes, 36, 24, True)

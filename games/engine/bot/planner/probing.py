"""The last moves against a presumed garrison.

The commander goes to the wall first, so that his squads do not blunder in (CF-6, CF-26).
"""

import math
from collections.abc import Sequence
from functools import partial

from games.engine.bot.parties import order
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.peril import MOST_BOUNDS, after, bound
from games.engine.core.commands import Move
from games.engine.core.pieces import Piece
from games.engine.table.measures import TOUCH, between, offset
from games.engine.table.terrain import Feature, Point

#: A platoon waits so far from a wall while its commander looks in, and he goes so far to do it.
DOORSTEP, ERRAND = 2.0, 5.0


def scout_of(look: Appraisal, party: Sequence[Piece]) -> Piece | None:
    """Their commander, if he is with them or near."""
    for piece in (*party, *look.mine):
        leads = party[0].unit in piece.commands and piece.on_table and not piece.is_squad
        if leads and piece.condition == "ready" and math.dist(piece.pos, party[0].pos) < ERRAND:
            return piece
    return None


def probe(look: Appraisal, party: Sequence[Piece], contact: Point, sector: Feature) -> Move | None:
    """What to do in place of a straight charge that would end at `contact`."""
    if not (commander := scout_of(look, party)):
        return None
    if (length := math.dist(party[0].pos, contact)) > DOORSTEP + 1.5:
        return order(look, party, between(party[0].pos, contact, 1 - DOORSTEP / length))
    middle = look.table.middle(sector.id)
    inside = [offset(middle, turn, 1.2) for turn in range(0, 360, 30)]
    aims = sorted(inside, key=partial(math.dist, commander.pos))
    aim = next((aim for aim in aims if reaches(look, commander, aim, sector)), None)
    return aim and order(look, [commander], aim)


def reaches(look: Appraisal, commander: Piece, aim: Point, sector: Feature) -> bool:
    """Whether he would get to its wall under no fire."""
    for _ in range(MOST_BOUNDS):
        move = bound(look, [commander], aim)
        if not move or move.met.shots or not isinstance(move.halt.cause, Feature):
            break
        if move.halt.cause is sector:
            return look.table.distance(sector, move.halt.end) < TOUCH
        (commander,) = after(look, [commander], move.legs)
    return False

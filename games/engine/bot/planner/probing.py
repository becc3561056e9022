"""The last moves against a presumed garrison.

The commander goes to the wall first, so that his squads do not blunder in (CF-6, CF-26).
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from games.engine.bot.outlook import nearest
from games.engine.bot.parties import is_mobile, order
from games.engine.bot.planner.appraisal import Appraisal, is_presumed
from games.engine.bot.planner.peril import MOST_BOUNDS, after, bound
from games.engine.core.commands import Move
from games.engine.core.pieces import Piece
from games.engine.table.measures import TOUCH, between, offset
from games.engine.table.sight import sees
from games.engine.table.terrain import Feature, Point

#: A platoon waits so far from a wall while its commander looks in, and he goes so far to do it.
DOORSTEP, ERRAND = 3.0, 7.0


def scout_of(look: Appraisal, party: Sequence[Piece]) -> Piece | None:
    """Their commander, if he is with them or near."""
    for piece in (*party, *look.mine):
        leads = party[0].unit in piece.commands and piece.on_table and not piece.is_squad
        if leads and piece.condition == "ready" and math.dist(piece.pos, party[0].pos) < ERRAND:
            return piece
    return None


def probe(look: Appraisal, party: Sequence[Piece], sector: Feature) -> Move | None:
    """From well back, before his own squads are in his way, and where they will still see him."""
    commander, middle = scout_of(look, party), look.table.middle(sector.id)
    if not commander or look.table.distance(sector, party[0].pos) > ERRAND - 1:
        return None
    if not all(sees(look.table, piece.pos, middle) for piece in party):
        return None
    return to_the_wall(look, commander, sector)


def under_way(look: Appraisal) -> Iterator[Move]:
    """A commander who has set out under smoke, and been stopped by a wall or the like, goes on."""
    sectors = dict.fromkeys(look.table.sector_at(foe.pos) for foe in look.foes if is_presumed(foe))
    for sector in filter(None, sectors) if look.is_screened else ():
        for piece in nearest(look.mine, look.table.middle(sector.id), ERRAND):
            moving = piece.moves and is_mobile(piece, look.doctrine.stamina) and not piece.is_squad
            if moving and piece.is_commander and (move := to_the_wall(look, piece, sector)):
                yield move


def to_the_wall(look: Appraisal, commander: Piece, sector: Feature) -> Move | None:
    inside = [offset(look.table.middle(sector.id), turn, 1.2) for turn in range(0, 360, 30)]
    aims = sorted(inside, key=partial(math.dist, commander.pos))
    aim = next((aim for aim in aims if reaches(look, commander, aim, sector)), None)
    return aim and order(look, [commander], aim)


def up_to_the_door(look: Appraisal, party: Sequence[Piece], contact: Point) -> Move | None:
    """In place of a straight charge that would end at `contact`."""
    length = math.dist(party[0].pos, contact)
    if length < DOORSTEP + 1.5 or not scout_of(look, party):
        return None
    return order(look, party, between(party[0].pos, contact, 1 - DOORSTEP / length))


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

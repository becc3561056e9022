"""The plan of an attack: who feints, and who gives fire.

It is worked out afresh from the view for each command, and stays the same while the facts do.
"""

import math

from games.engine.bot.parties import parties
from games.engine.bot.planner import leading
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.core.pieces import Piece

#: One ghost in so many feints.
FEINTS = 4
#: The base of fire makes no more moves than this in an initiative, so that it settles.
FEW = 7


def teams(look: Appraisal, most_moves: int) -> list[list[Piece]]:
    """In an attack, HMGs and FOs leave their platoons to be its base of fire."""
    found = leading.attached(look, parties(look, most_moves))
    if not (look.attacks and look.guns):
        return found
    split: list[list[Piece]] = []
    for party in found:
        apart = [
            p
            for p in party
            if p is not party[0] and not (p.is_squad or p.is_officer) and party[0].fights
        ]
        split += [[piece for piece in party if piece not in apart], *([p] for p in apart)]
    return [team for team in split if team[0].is_squad or team[0].is_ghost or team[0].moves < FEW]


def feints(look: Appraisal, leader: Piece) -> bool:
    """It goes by the ghost's number, so a feint is as likely as any other to be real."""
    return look.attacks and leader.is_ghost and leader.number % FEINTS == 1


def objective_of(look: Appraisal, leader: Piece) -> str:
    """The main effort; or for a feint, the nearest other objective."""
    others = [id for id in look.wanted if id != look.main_effort] if feints(look, leader) else []
    nearest = min(others, key=lambda id: math.dist(leader.pos, look.table.middle(id)), default=None)
    return nearest or look.main_effort

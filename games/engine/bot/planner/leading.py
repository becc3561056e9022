"""A CC goes in with an assault. He adds a squad and his rating to the roll (CF-11, CF-26)."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.engine.bot import building_up
from games.engine.bot.parties import is_mobile, order, parties
from games.engine.bot.planner.appraisal import Appraisal, remembered
from games.engine.bot.planner.peril import through
from games.engine.core.commands import Move
from games.engine.core.pieces import Piece
from games.engine.mapped import surroundings
from games.engine.table.measures import WIDTH, offset

#: He comes from no farther than this, and tries so many places beside the platoon's leader.
WITHIN_CALL, PLACES_TRIED = 14.0, 4


@remembered
def champions(look: Appraisal) -> list[Piece]:
    """An attacker's commanders who fight as squads do, and are free to go."""
    most_moves = look.doctrine.most_moves_to_assault
    return [
        piece
        for piece in (look.mine if look.attacks and look.doctrine.leads else ())
        if piece.is_commander and piece.fights and is_mobile(piece, most_moves)
        if not (look.stakes.is_named(piece) or building_up.is_on_guard(look, piece))
    ]


def may_lead(champion: Piece, band: Sequence[Piece]) -> bool:
    return band[0].is_squad and not set(champion.commands).isdisjoint(band[0].chain)


def is_beside(look: Appraisal, champion: Piece, band: Sequence[Piece]) -> bool:
    return may_lead(champion, band) and surroundings.near(look.view, band[0].pos, champion.pos)


def led(look: Appraisal, band: Sequence[Piece]) -> list[Piece]:
    """With one who is beside its leader, though he may be beside another platoon too."""
    near = (piece for piece in champions(look) if is_beside(look, piece, band))
    return [*band, *(piece for piece in near if piece not in band)]


def strongest(look: Appraisal, bands: Sequence[list[Piece]]) -> list[list[Piece]]:
    """Those of several squads: the largest first, and of those the farthest forward."""
    goal = look.table.middle(look.main_effort)
    strong = [band for band in bands if sum(piece.is_squad for piece in band) > 1]
    return sorted(strong, key=lambda b: (-sum(p.is_squad for p in b), math.dist(b[0].pos, goal)))


def attached(look: Appraisal, bands: list[list[Piece]]) -> list[list[Piece]]:
    """The same parties, but each CC marches with the strongest that he is beside."""
    for champion in champions(look):
        beside = [band for band in strongest(look, bands) if is_beside(look, champion, band)]
        if beside:
            rest = ([p for p in band if p is not champion] for band in bands if band != beside[0])
            joined = beside[0] if champion in beside[0] else [*beside[0], champion]
            bands = [*filter(None, rest), joined]
    return bands


def joining(look: Appraisal, band: Sequence[Piece]) -> Iterator[Move]:
    """The first move of a way to its leader's side that draws no fire."""
    leader, able = band[0], [piece for piece in champions(look) if may_lead(piece, band)]
    if not able or any(is_beside(look, champion, band) for champion in able):
        return
    others = look.view.shown.values()
    spots = [offset(leader.pos, turn, 1.4 * WIDTH) for turn in range(0, 360, 30)]
    spots = [s for s in spots if all(math.dist(s, other.pos) >= WIDTH for other in others)]
    for champion in (piece for piece in able if math.dist(piece.pos, leader.pos) <= WITHIN_CALL):
        for spot in sorted(spots, key=lambda spot: math.dist(spot, champion.pos))[:PLACES_TRIED]:
            moves = through(look, [champion], spot)
            safe = moves and not any(move.met.shots for move in moves)
            if safe and surroundings.near(look.view, moves[-1].halt.end, leader.pos):
                yield replace(order(look, [champion], spot), retreat=moves[0].retreat)


def attachments(look: Appraisal) -> Iterator[Move]:
    """One who is with no platoon joins one of the strongest."""
    if champions(look):
        bands = strongest(look, parties(look, look.doctrine.most_moves_to_assault))
        if not any(is_beside(look, piece, band) for piece in champions(look) for band in bands):
            for band in bands[:2]:
                yield from joining(look, band)

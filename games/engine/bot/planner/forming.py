"""Making platoons that can move as one: out of ghosts, and out of strays (CF-11, GH-25, HR-2)."""

import math
import sys
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from games.engine.bot import concealment
from games.engine.bot.outlook import nearest
from games.engine.bot.parties import is_mobile, order, out_of_command, parties
from games.engine.bot.planner.appraisal import Appraisal, is_presumed
from games.engine.bot.planner.peril import bound, keeping_up
from games.engine.bot.planner.prospects import CHARGE
from games.engine.core.commands import Command, Move, Reveal, SetDrill
from games.engine.core.pieces import Piece
from games.engine.core.state import Drill
from games.engine.mapped import placing, surroundings
from games.engine.table.measures import WIDTH, offset
from games.engine.table.terrain import Point

#: An enemy this near is fought even from the open.
POINT_BLANK = 5.0
#: Until this share of the clock has gone, an attacker has time to rally a pinned ghost.
EARLY = 0.2
#: A formation with fewer flaws than this is in dead ground, and all together.
TIDY = 0.25
#: A stray that is farther than this from its platoon finds its own way.
REJOINS = 8.0


def arrivals(look: Appraisal) -> Iterator[Command]:
    """A ghost that has come to an objective or a way off: only stands count there (SE-11)."""
    for ghost in (piece for piece in look.mine if piece.is_ghost):
        if concealment.has_arrived(look, ghost):
            yield Reveal(ghost.id)


def unmaskings(look: Appraisal, marching: Collection[str]) -> Iterator[Command]:
    """A ghost with nowhere better to go, and enemies to fight or to assault."""
    stands = [foe for foe in look.foes if not foe.is_ghost]
    ghosts = [piece for piece in look.mine if piece.is_ghost and piece.id not in marching]
    # The best placed goes first, since a dummy will leave its place to another.
    for ghost in sorted(ghosts, key=lambda ghost: look.sprawl[look.waypoint_at(ghost.pos)]):
        seen = look.foes_seen_from(ghost.pos)
        if seen and all(map(is_presumed, seen)) and look.haste < EARLY:
            continue
        foe = next((f for f in seen if not f.is_ghost or math.dist(f.pos, ghost.pos) < 12), None)
        # In the open a ghost is one target, and its stands would be four.
        sheltered = any(f.terrain.direct_cover for f in look.table.features_at(ghost.pos))
        # A rally could lose the initiative for a dummy, and of its stands only one is pinned.
        stuck = look.attacks and ghost.condition == "pinned" and look.haste > EARLY
        if foe and (sheltered or math.dist(foe.pos, ghost.pos) < POINT_BLANK):
            yield from in_formation(look, ghost, Drill())
        elif stands and (stuck or (not seen and is_wanted(look, ghost, stands))):
            flaws, drill = closest_order(look, ghost)
            if stuck or flaws < TIDY or not can_wait(look):
                yield from in_formation(look, ghost, drill)


def can_wait(look: Appraisal) -> bool:
    """For a better place, while a platoon and an FO are out to make the first assault."""
    bands = parties(look, sys.maxsize)
    platoon = any(sum(piece.is_squad for piece in band) > 2 for band in bands)
    return platoon and look.haste < 0.5 and any(p.on_table and p.smoke for p in look.mine)


def is_wanted(look: Appraisal, ghost: Piece, stands: Sequence[Piece]) -> bool:
    """For an assault."""
    reach = CHARGE * (3 if look.attacks else 2)
    return not look.is_content and bool(nearest(stands, ghost.pos, reach))


def closest_order(look: Appraisal, ghost: Piece) -> tuple[float, Drill]:
    """The wedge in which five stands would be least seen, and all within reach; and its flaws."""
    *squads, commander = look.stands_of([ghost])
    stands = [commander, *squads, replace(commander, kind="fo")]

    def flaws(facing: int) -> float:
        placed = placing.form_up(look.view, stands, ghost.pos, facing, "wedge", ghost.id)
        seen = look.threat[look.atlas.cells_at(np.array([stand.pos for stand in placed]))]
        together = keeping_up(look, [*placed[1:4], placed[0]])
        return float(seen.sum()) + 0.3 * (4 - len(together))

    least, facing = min((flaws(facing), facing) for facing in range(0, 360, 60))
    return least, Drill("wedge", facing)


def in_formation(look: Appraisal, ghost: Piece, drill: Drill) -> Iterator[Command]:
    if look.doctrine.drills and look.view.drills.get(ghost.id, Drill()) != drill:
        yield SetDrill(ghost.id, drill.formation, drill.facing)
    yield Reveal(ghost.id)


def regroupings(look: Appraisal) -> Iterator[Move]:
    """An attacker's strays close up on their platoon, since only a group assaults together."""
    if look.is_content:
        return
    yield from fetchings(look)
    bands = [band for band in parties(look, look.doctrine.most_moves) if band[0].in_platoon]
    for band in bands:
        leader = next(other[0] for other in bands if other[0].unit == band[0].unit)
        ground = (f for piece in (band[0], leader) for f in look.table.features_at(piece.pos))
        posted = any(feature.id in look.objectives for feature in ground)
        astray = leader is not band[0] and math.dist(band[0].pos, leader.pos) <= REJOINS
        wanted = any(piece.is_squad or piece.is_officer for piece in band)
        # A commander may have gone ahead to look into a building.
        wanted = wanted and not any(map(is_presumed, nearest(look.foes, band[0].pos, CHARGE)))
        if astray and wanted and leader.is_squad and not posted:
            for move, end in beside(look, band, leader):
                if surroundings.near(look.view, end, leader.pos):
                    yield move


def fetchings(look: Appraisal) -> Iterator[Move]:
    """A PC goes to where more of his squads see him, since the others cannot move."""
    ready = [p for p in look.mine if p.is_squad and is_mobile(p, look.doctrine.most_moves)]
    for lost in (squad for squad in ready if out_of_command(look, squad)):
        places = [squad.pos for squad in ready if squad.unit == lost.unit]
        for pc in (p for p in look.mine if lost.unit in p.commands and p.is_commander):
            if is_mobile(pc, look.doctrine.most_moves) and math.dist(pc.pos, lost.pos) < REJOINS:
                now = len(surroundings.seen(look.view, pc.pos, places))
                for move, end in beside(look, [pc], lost):
                    if len(surroundings.seen(look.view, end, places)) > now:
                        yield move


def beside(look: Appraisal, band: Sequence[Piece], friend: Piece) -> Iterator[tuple[Move, Point]]:
    """Single moves toward his side that draw no fire, each with its end."""
    spots = [offset(friend.pos, turn, 1.2 * WIDTH) for turn in range(0, 360, 45)]
    home = look.table.feature_at(friend.pos)
    spots.sort(key=lambda s: (look.table.feature_at(s) is not home, math.dist(s, band[0].pos)))
    for spot in spots:
        if (move := bound(look, band, spot)) and not move.met.shots:
            end = move.halt.end
            if look.in_cover(end) or not look.guns_on([end]):
                yield replace(order(look, band, spot), retreat=move.retreat), end

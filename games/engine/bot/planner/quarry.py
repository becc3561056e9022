"""Whom it would assault, what that would gain, and the smoke that would blind him."""

import math
import sys
from collections.abc import Sequence

import numpy as np

from games.engine.bot.outlook import nearest
from games.engine.bot.parties import parties
from games.engine.bot.planner import danger, routes
from games.engine.bot.planner.appraisal import Appraisal, is_presumed, remembered
from games.engine.bot.planner.arrays import Floats
from games.engine.bot.planner.atlas import greatest
from games.engine.bot.planner.doctrine import worth
from games.engine.core.pieces import Piece
from games.engine.mapped import close_combat
from games.engine.odds import combat_chance
from games.engine.rules import indirect
from games.engine.table.curtains import Line
from games.engine.table.measures import WIDTH, between, offset
from games.engine.table.sight import sees
from games.engine.table.terrain import Point

#: What an enemy ghost is reckoned to add in close combat, and in a building, which holds fewer.
GHOST_MODIFIER, GHOST_INDOORS = 2, 1
#: How much more an objective is worth that wins the game.
DECISIVE = 1.3
COMBAT = {lead: float(combat_chance(lead)) for lead in range(-6, 7)}
#: How many enemies it looks for a way to, and for how many it also thinks of smoke.
MOST_TARGETS, MOST_CHIEF = 8, 2
#: One screen of smoke blinds those who are this near to the point of the assault.
SCREENED = 3.0
#: It is laid on any of so many sides. On the best few it is also tried so far ahead and to the
#: right, since the FO must see its middle, and had better not be seen.
SIDES, BEST_SIDES = 8, 3
SNUG, SHIFTS = 0.15, ((0.15, -0.9), (0.15, 0.9), (1.3, 0), (1.3, -1.1), (1.3, 1.1))
#: A screen that gives less of a chance than these is of no use, or not worth waiting for.
HOPEFUL, OPEN = 0.15, 0.55
#: An inch nearer makes an enemy as tempting as so much more worth does.
NEARNESS = 0.08
#: An objective's outposts are this near to it.
OUTPOSTS = 11.0


def bars_the_way(look: Appraisal, foe: Piece) -> bool:
    return math.dist(foe.pos, look.table.middle(look.main_effort)) < OUTPOSTS


def prize_of(look: Appraisal, foe: Piece, defenders: Sequence[Piece]) -> float:
    ground = look.table.features_at(foe.pos)
    at_stake = sum(DECISIVE if look.decides(f.id) else 1 for f in ground if f.id in look.wanted)
    in_the_way = look.doctrine.clearing * (look.attacks and foe.fights and not at_stake)
    if in_the_way and bars_the_way(look, foe):
        in_the_way *= look.doctrine.obstruction
    return (
        sum(map(look.worth_of, defenders))
        + in_the_way
        + at_stake * look.doctrine.prize * (0.9 + 1.2 * look.haste)
    )


def odds_and_gain(
    look: Appraisal,
    attackers: Sequence[Piece],
    foe: Piece,
    defenders: Sequence[Piece],
    blunders: bool = False,
) -> tuple[float, float]:
    """Of a close combat."""
    unknown = any(piece.is_ghost for piece in defenders)
    ours, theirs = (close_combat.party(look.view, each).total for each in (attackers, defenders))
    if unknown:
        theirs = max(theirs, GHOST_INDOORS if look.table.sector_at(foe.pos) else GHOST_MODIFIER)
    ours += bool(look.table.sector_at(foe.pos)) and any(stand.engineers for stand in attackers)
    wins = COMBAT[max(-6, min(6, ours - theirs - blunders))]
    if not unknown and not any(piece.fights for piece in defenders):
        wins = 1.0
    staked = sum(map(worth, attackers)) * look.doctrine.care * look.prudence
    if look.attacks and foe not in look.holders and foe not in look.stakes.prey:
        staked *= look.doctrine.thrift
    return wins, wins * prize_of(look, foe, defenders) - (1 - wins) * staked


def promise(look: Appraisal, stands: Sequence[Piece], foe: Piece) -> float:
    """What they would gain if they all got there, or nothing if the odds are too poor."""
    squads = [stand for stand in stands if stand.is_squad]
    attackers = [s for s in squads if s.unit == squads[0].unit]
    attackers += sorted(
        (s for s in stands if s.is_officer and not s.is_squad), key=lambda s: -s.combat
    )[:1]
    if foe.is_vehicle:  # One squad goes in at a time (CF-34).
        attackers = attackers[:1]
    defenders = close_combat.defenders_of(look.view, attackers, foe)
    wins, gain = odds_and_gain(look, attackers, foe, defenders)
    return gain if wins >= look.least_odds else 0.0


@remembered
def spearheads(look: Appraisal) -> list[Point]:
    """Where its ghosts and platoons are; or if it has none that can move, its squads."""
    bands = (look.stands_of(band) for band in parties(look, sys.maxsize))
    strong = [band[0].pos for band in bands if sum(stand.is_squad for stand in band) > 1]
    return strong or [piece.pos for piece in look.mine if piece.is_squad or piece.is_ghost]


@remembered
def targets(look: Appraisal) -> list[Piece]:
    """The most tempting first. One stands for a whole sector."""
    troops = spearheads(look)

    def appeal(foe: Piece) -> float:
        gap = min(math.dist(pos, foe.pos) for pos in troops)
        gap += math.dist(foe.pos, look.table.middle(look.main_effort)) if look.attacks else 0
        return (
            prize_of(look, foe, [foe])
            + (foe.condition == "suppressed")
            + foe.fights
            - NEARNESS * gap
        )

    found: dict[object, Piece] = {}
    for foe in sorted(look.foes, key=appeal, reverse=True) if troops else ():
        found.setdefault(look.table.sector_at(foe.pos) or foe.id, foe)
    return list(found.values())[:MOST_TARGETS]


@remembered
def chief(look: Appraisal) -> list[Piece]:
    """The best of those, one for each place."""
    found: list[Piece] = []
    for foe in targets(look):
        if foe.fights and not nearest(found, foe.pos, SCREENED):
            found.append(foe)
    return found[:MOST_CHIEF]


def screen(look: Appraisal, middle: Point, facing: float) -> Line:
    """As long as the shortest that it can lay."""
    observers = [p for p in look.view.of_side(look.side) if p.smoke and p.missions]
    half = min(indirect.battery(look.view, p).smoke_widths for p in observers) * WIDTH / 2
    return offset(middle, facing, -half), offset(middle, facing, half)


@remembered
def blinds(look: Appraisal, foe: Piece) -> dict[Line, float]:
    """Screens in front of him and his neighbours, each with the chance that it gives its troops."""
    guns = [gun.pos for gun in nearest(look.guns, foe.pos, SCREENED)]
    if is_presumed(foe) and (sector := look.table.sector_at(foe.pos)):
        guns = list(look.table.spots(sector.id))
    if not (look.has_smoke and guns):
        return {}
    troops = list(map(look.waypoint_at, spearheads(look)))

    def laid(turn: int, gap: float, aside: float) -> Line:
        sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        ahead, right = ((np.array(guns) - foe.pos) @ np.array([[sin, cos], [-cos, sin]])).T
        middle = offset(foe.pos, turn, float(ahead.max()) + gap, float(right.mean()) + aside)
        return screen(look, middle, turn + 90)

    def chance(line: Line) -> float:
        return float(way_in(look, foe, ((line, 0.0),))[troops].max())

    sides = sorted(range(0, 360, 360 // SIDES), key=lambda turn: -chance(laid(turn, SNUG, 0)))
    lines = [laid(turn, SNUG, 0) for turn in sides]
    hopeful = [turn for turn in sides[:BEST_SIDES] if chance(laid(turn, SNUG, 0)) > HOPEFUL]
    lines += [laid(turn, *shift) for turn in hopeful for shift in SHIFTS]
    return {line: chance(line) for line in lines}


@remembered
def way_in(look: Appraisal, foe: Piece, smoke: danger.Screens) -> Floats:
    """For a platoon that waits at each waypoint, its chance of reaching him under that smoke."""
    guns = danger.known(look.tomorrow._replace(smoke=smoke))
    dice = guns.at + routes.UNPROVEN * danger.unknown(look.tomorrow).at
    leaves = danger.passes(dice[: look.atlas.count])
    return leaves * routes.approach(look.tomorrow, foe.pos, smoke)


@remembered
def openness(look: Appraisal, foe: Piece) -> Floats:
    """Under the best smoke, or none."""
    screens = [(), *(((line, 0.0),) for line in blinds(look, foe))]
    return greatest([way_in(look, foe, smoke) for smoke in screens])


@remembered
def good_screens(look: Appraisal) -> dict[Point, float]:
    """The middle of each, with its chance as a share of the best."""
    lines = {line: chance for foe in chief(look) for line, chance in blinds(look, foe).items()}
    best = max([HOPEFUL, *lines.values()])
    return {between(*line, 0.5): each / best for line, each in lines.items() if each > best / 2}


@remembered
def vantage(look: Appraisal) -> Floats:
    """For an FO in each place, how good a screen he could lay."""
    found = [look.atlas.seen_from(middle) * share for middle, share in good_screens(look).items()]
    return greatest([np.zeros(len(look.atlas.places)), *found])


def vantage_at(look: Appraisal, pos: Point) -> float:
    shares = (share for at, share in good_screens(look).items() if sees(look.table, pos, at))
    return max(shares, default=0.0)


@remembered
def is_barred(look: Appraisal) -> bool:
    """Whether it must attack, and even smoke would get nobody in to beat those it has found."""
    bands = [look.stands_of(band) for band in parties(look, sys.maxsize)]
    bands = [band for band in bands if any(stand.is_squad for stand in band)]
    troops = list(map(look.waypoint_at, spearheads(look)))

    def is_open(foe: Piece) -> bool:
        """As far as the guns that it knows of go."""
        lines = blinds(look, foe)
        smoke = ((max(lines, key=lines.__getitem__), 0.0),) if lines else ()
        picture = look.tomorrow._replace(lurkers=())
        return bool(routes.approach(picture, foe.pos, smoke)[troops].max() > OPEN)

    hopes = (is_open(foe) for foe in chief(look) if any(promise(look, b, foe) > 0 for b in bands))
    return look.attacks and bool(chief(look)) and not any(hopes)

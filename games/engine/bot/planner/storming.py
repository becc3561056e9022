"""Assaults, each weighed as a whole: every move up to contact, and then the close combat."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from games.engine.bot import building_up
from games.engine.bot.parties import order
from games.engine.bot.planner import attack, leading, probing, quarry, routes
from games.engine.bot.planner.appraisal import Appraisal, is_presumed, remembered
from games.engine.bot.planner.doctrine import SUPPRESS, Choice
from games.engine.bot.planner.peril import (
    MOST_BOUNDS,
    Bound,
    Peril,
    after,
    keeping_up,
    peril,
    through,
    unseen,
)
from games.engine.bot.planner.prospects import CHARGE, garrison_of
from games.engine.core.commands import Move
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Refusal
from games.engine.core.state import Leg
from games.engine.mapped import close_combat, moving
from games.engine.table.measures import between
from games.engine.table.terrain import Point

#: The most move actions of an approach.
MOST_STEPS = 14
#: How many assaults it rehearses, and how many ways on from each place.
REHEARSED, STEPS_TRIED = 3, 5
#: It rehearses no further for one command, once it has tried so many moves.
MOST_TRIED = 170
#: An assault is rehearsed if it promises so much. One from close by is given this chance at least,
#: since the chart may be wrong, and guns can be silenced.
LEAST_PROMISE, CLOSE_BY = 0.3, 0.25
#: It follows no approach that is less likely than this to get there, and tries no other wall
#: from a place where a charge is this likely to be halted.
LEAST_CHANCE, HOPELESS = 0.1, 0.85
#: What is left of an approach's chance for each stand that drops out.
STRAGGLER = 0.6
#: What is left of a gain for each move that it is away, so that an assault once begun goes on.
SOONER = 0.975
#: An assault that would gain more than this is not thrown away for want of smoke.
WORTH_A_WAIT = 3.0


class Storm(NamedTuple):
    """An assault that a party might make, and what it would gain if they all got there."""

    party: list[Piece]
    foe: Piece
    gain: float
    first: routes.Openings


class Assault(NamedTuple):
    """One that has been rehearsed. The command is its first move."""

    choice: Choice
    met: Peril
    storm: Storm


class Charge(NamedTuple):
    aim: Point
    #: Each move action on the way.
    bounds: list[tuple[Leg, ...]]
    arrived: list[Piece]
    contact: Piece


def charge(look: Appraisal, party: Sequence[Piece], aim: Point) -> Charge | None:
    """Straight on, through whatever stops a move, with those who keep up."""
    bounds: list[tuple[Leg, ...]] = []
    while len(bounds) < MOST_BOUNDS and party and party[0].is_squad:
        look.tally["moves"] += 1
        try:
            legs, halt = moving.plan_move(look.view, party, aim)
        except Refusal:
            return None
        bounds.append(legs)
        party = after(look, party, legs)
        if halt.contact:
            return Charge(aim, bounds, party, halt.contact)
        if any(leg.contact for leg in legs):
            return None
        party = keeping_up(look, party)
    return None


def aims_at(look: Appraisal, foe: Piece) -> list[Point]:
    """A building can be assaulted at any wall that friends leave free."""
    sector = look.table.sector_at(foe.pos)
    if not sector:
        return [foe.pos]
    middle = look.table.middle(sector.id)
    return [foe.pos, *(between(middle, corner, 0.8) for corner in sector.points[:4])]


@remembered
def storms(look: Appraisal) -> list[Storm]:
    found = []
    for band in attack.teams(look, look.doctrine.most_moves_to_assault):
        if not band[0].is_squad or not look.foes:
            continue
        post, first = garrison_of(look, band), routes.openings(look, band)
        with_cc = leading.led(look, band)
        for foe in quarry.targets(look):
            if post and look.table.features[post] not in look.table.features_at(foe.pos):
                continue
            party = building_up.storming_party(look.view, with_cc, foe)
            gain = quarry.promise(look, party, foe)
            if gain > LEAST_PROMISE and math.dist(band[0].pos, foe.pos) < look.doctrine.reach:
                found.append(Storm(party, foe, gain, first))
    return found


def assaults(look: Appraisal) -> Iterator[Assault]:
    """The most promising."""

    def hope(storm: Storm) -> float:
        chance = routes.chances(look.picture_for(storm.party), storm.first, storm.foe.pos)
        near = math.dist(storm.party[0].pos, storm.foe.pos) < 2 * CHARGE
        under_way = SOONER ** -storm.party[0].moves
        return storm.gain * float(chance.max(initial=CLOSE_BY * near)) * under_way

    hopes = sorted(((hope(storm), storm) for storm in storms(look)), key=lambda pair: -pair[0])
    for promised, storm in hopes[:REHEARSED]:
        if promised > LEAST_PROMISE and (found := rehearse(look, storm)):
            yield probed(look, found)
            if not found.met.halt and found.choice.gain > 0:
                return


def probed(look: Appraisal, assault: Assault) -> Assault:
    party, foe, *_ = assault.storm
    sector = look.table.sector_at(foe.pos) if is_presumed(foe) else None
    if sector and assault.choice.gain > 0 and (probe := probing.probe(look, party, sector)):
        return assault._replace(choice=assault.choice._replace(command=probe))
    return assault


def rehearse(look: Appraisal, storm: Storm) -> Assault | None:
    """By the rules, along the chart's best approach, with a charge tried from each place on it."""
    party, foe = storm.party, storm.foe
    way: list[tuple[Point, Bound]] = []
    found: list[Assault] = []
    for _ in range(min(MOST_STEPS, look.doctrine.stamina)):
        gap = math.dist(party[0].pos, foe.pos)
        for aim in aims_at(look, foe) if gap < routes.LONGEST_LANE + 2 * (not way) else ():
            if not (plan := charge(look, party, aim)):
                continue
            lead = order(look, storm.party, way[0][0] if way else aim)
            lead = replace(lead, retreat=bool(way) and way[0][1].retreat)
            if not way and is_presumed(plan.contact):
                lead = probing.up_to_the_door(look, party, plan.arrived[0].pos) or lead
            whole, halt = weigh(look, storm, [each for _, each in way], plan, lead)
            found += [whole] if whole else []
            if is_complete(look, party, plan):
                if not halt:
                    return max(found, key=lambda each: each.choice.gain, default=None)
                if halt > HOPELESS:
                    break
        if look.tally["moves"] > MOST_TRIED or not (step := next_step(look, party, foe)):
            break
        way.append(step)
        party = keeping_up(look, after(look, party, step[1].legs))
        halted = sum(move.met.halt > HOPELESS for _, move in way)
        if halted or not quarry.promise(look, party, foe):
            break
    return max(found, key=lambda each: each.choice.gain, default=None)


def is_complete(look: Appraisal, party: Sequence[Piece], plan: Charge) -> bool:
    fighting = close_combat.attackers_of(look.view, plan.arrived, plan.contact)
    return sum(p.is_squad for p in fighting) == sum(p.is_squad for p in party)


def next_step(look: Appraisal, party: Sequence[Piece], foe: Piece) -> tuple[Point, Bound] | None:
    """Only ever to a better place, so that a bot with no memory does not go round in circles."""
    picture, first = look.picture_for(party), routes.openings(look, party)
    onward, chances = routes.approach(picture, foe.pos), routes.chances(picture, first, foe.pos)
    here = onward[look.waypoint_at(party[0].pos)]
    far = look.atlas.gaps(party[0].pos)[first.ends] > 1
    uphill = far & (onward[first.ends] >= here)
    best, most = None, LEAST_CHANCE * look.prudence**2
    for index in first.fanned(chances, uphill)[:STEPS_TRIED]:
        aim = look.atlas.points[first.ends[index]]
        if chances[index] <= most or not (moves := through(look, party, aim)):
            continue
        going = party
        for move in moves:
            going = keeping_up(look, after(look, going, move.legs))
        if not going or going[0].id != party[0].id:
            continue
        kept = math.prod(1 - move.met.halt for move in moves) * STRAGGLER ** (
            len(party) - len(going)
        )
        if (chance := kept * float(onward[first.ends[index]])) > most:
            best, most = (aim, moves[0]), chance
    return best


def weigh(
    look: Appraisal, storm: Storm, way: Sequence[Bound], plan: Charge, lead: Move
) -> tuple[Assault | None, float]:
    """The whole assault, if it is worth making; and the chance that its charge is halted."""
    party, doctrine = storm.party, look.doctrine
    # Others may join in, but it is slow to find out who.
    joined = not way and len(plan.bounds) == 1 and plan.aim == storm.foe.pos
    arrived = building_up.reinforced(look, plan.arrived, plan.contact) if joined else plan.arrived
    ours, theirs = close_combat.parties(look.view, arrived, plan.contact)
    attackers, defenders = ([look.view.pieces[id] for id in p.stands] for p in (ours, theirs))
    blunders = all(map(is_presumed, defenders)) and not probing.scout_of(look, party)
    wins, gain = quarry.odds_and_gain(look, attackers, plan.contact, defenders, blunders)
    gain -= doctrine.prize * 0.3 * deserts(look, party[0].pos, arrived[0].pos)
    gain -= wins * aftermath(look, arrived[0].pos, defenders, len(party))
    if gain <= LEAST_PROMISE * (1 + look.attacks) or wins < look.least_odds:
        return None, 0.0
    last = peril(look, party, *plan.bounds)
    bounds = [*(each.legs for each in way), *plan.bounds]
    risky = any(each.met.shots for each in way)
    met = peril(look, party, *bounds) if risky else last._replace(bounds=bounds)
    gain *= SOONER ** len(bounds)
    gets_there = 1 - met.halt
    # A charge that is stopped leaves its troops under the enemy's guns.
    cut_off = doctrine.stranded * look.prudence * math.sqrt(len(party))
    net = gets_there * gain - met.loss - met.halt * cut_off
    ambushed = routes.UNPROVEN * unseen(look, bounds)
    net -= ambushed * (gets_there * gain + cut_off)
    if look.attacks and look.has_smoke and gain > WORTH_A_WAIT and met.halt > look.nerve:
        net = min(net, 0.0)
    choice = Choice(net, min(1.0, met.suppress + gets_there * (1 - wins) + ambushed / 3), lead)
    return Assault(choice, met._replace(unopposed=gain), storm), last.halt


def aftermath(look: Appraisal, pos: Point, beaten: Sequence[Piece], stands: int) -> float:
    """What the winners may lose there, to the fire of those who are left."""
    cell = look.atlas.cells_at(np.array(pos))
    dice = sum(float(field.at[cell]) for gun, field in look.fields if gun not in beaten)
    return look.prudence * SUPPRESS * math.sqrt(stands) * min(1.0, dice / 10)


def deserts(look: Appraisal, start: Point, end: Point) -> bool:
    """Whether it would leave an objective that it is guarding."""
    left = set(look.table.features_at(start)) - set(look.table.features_at(end))
    return any(feature.id in look.held for feature in left)

"""Moving: the best route for each party, and what its first move really risks."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from games.engine.bot import fording, goals, sallying
from games.engine.bot.parties import order
from games.engine.bot.planner import attack, danger, quarry, routes
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.arrays import Floats, Mask
from games.engine.bot.planner.doctrine import Choice, worth
from games.engine.bot.planner.peril import Peril, peril, through
from games.engine.bot.planner.prospects import CHARGE, garrison_of, prospects
from games.engine.core.commands import Pivot, Reveal
from games.engine.core.pieces import Piece
from games.engine.mapped import lines_of_fire, moving, surroundings
from games.engine.mapped.derelicts import REACH
from games.engine.rules import fire
from games.engine.table.measures import WIDTH, bearing, off_front, rounded
from games.engine.table.terrain import Point

#: What every move costs, so that it takes the short way and does not fidget.
STEP = 0.02
LEAST_GAIN = 0.08
TRIED, GAMBLES_WEIGHED = 6, 3
LOOKS_SAFE = 0.1
ABOUT_TURN = 140
#: What each move that it has made adds to the least gain, so that it settles.
WEARINESS = 0.03
#: To be halted by hidden troops is mostly a delay, and they must be found some time. So only this
#: share of their dice counts against getting there.
DELAY = 0.25
#: A ghost may be let by, as a dummy.
LET_BY = 0.3


class Step(NamedTuple):
    aim: Point
    #: Over staying put, before the cost of this first move.
    gain: float
    risk: float
    net: float
    #: The part of the risk that is from enemies who are not revealed.
    blind: float = 0.0
    #: The waypoints that are better than where it stands, if it must end at one of those.
    uphill: Mask | None = None


def stake(look: Appraisal, party: Sequence[Piece]) -> float:
    """What it costs to be suppressed on the move."""
    return look.doctrine.tempo + 0.55 * look.prudence * math.sqrt(len(look.stands_of(party)))


def steps(look: Appraisal, party: Sequence[Piece]) -> list[Step]:
    """The first moves of the routes that beat staying put, best first."""
    atlas, picture, here = look.atlas, look.picture_for(party), look.waypoint_at(party[0].pos)
    reward, size = prospects(look, party), math.sqrt(len(party))
    least = LEAST_GAIN * size + WEARINESS * party[0].moves
    exact = last_steps(look, party) + peeps(look, party)
    if reward.max() - reward[here] < least:
        return exact
    guns, hidden, ground = danger.known(picture), danger.unknown(picture), danger.obstacles(picture)
    doubt, price = LET_BY if party[0].is_ghost else 1.0, stake(look, party)
    # Groups come apart on a long march.
    stride = STEP * size
    # A mover that is hit stays about where it was.
    stuck = np.minimum(reward[:, None], reward[atlas.next]) - setback(look, party)
    onward = danger.passes(guns.along + ground.along + DELAY * doubt * hidden.along)
    costs = (1 - onward) * stuck - price * danger.tells(guns.along) - stride * atlas.effort
    costs -= ambush(look, party, doubt * hidden.along)
    onward, costs = np.ascontiguousarray(onward.T), np.ascontiguousarray(costs.T)
    value = reward
    for _ in range(look.doctrine.foresight):
        value, before = np.maximum(reward, (onward * value[atlas.onward] + costs).max(0)), value
        if (value - before).max() < STEP / 4:
            break
    first = routes.openings(look, party)
    ends, seen, unseen = first.ends, first.fire(guns), doubt * first.surprise(hidden, party[0])
    clear = danger.passes(DELAY * unseen + first.more(ground))
    gain = clear * (value[ends] - reward[here]) - stride * first.effort
    gain -= ambush(look, party, unseen)
    net = danger.passes(seen) * (gain + setback(look, party)) - setback(look, party)
    net -= price * danger.tells(seen)
    # Only ever uphill, or it would step aside for the sake of a route that leads back.
    uphill = value > value[here] + STEP / 2
    useful = (gain > least) & uphill[ends] & (net > -price)
    if party[0].moves:  # Nor does it turn back, when the chart has promised too much.
        turned = np.array([off_front(party[0].facing, party[0].pos, atlas.points[e]) for e in ends])
        useful &= (turned < ABOUT_TURN) | (first.exposed.min(0) == 0) | (seen.min(initial=9) > 0)
    if post := garrison_of(look, party):
        useful &= look.inside(post)[ends]
    figures = np.array([gain, danger.tells(seen + unseen), net, danger.tells(unseen)]).T.tolist()
    best = first.fanned(net, useful)[:TRIED]
    return exact + [Step(atlas.points[ends[i]], *figures[i])._replace(uphill=uphill) for i in best]


def ambush(look: Appraisal, party: Sequence[Piece], dice: Floats) -> Floats:
    """The cost of moving under so many dice from enemies who are not revealed."""
    pinned, suppressed = 1 - danger.passes(dice), danger.tells(danger.SURPRISE * dice)
    cost: Floats = pinned * setback(look, party) + suppressed * stake(look, party)
    return cost


def setback(look: Appraisal, party: Sequence[Piece]) -> float:
    """What it costs to be pinned on the move."""
    return look.doctrine.hindrance * look.prudence * math.sqrt(len(look.stands_of(party)))


def peeps(look: Appraisal, party: Sequence[Piece]) -> list[Step]:
    """An FO's last move. To see where smoke is wanted, and not be seen, takes an exact spot."""
    fo, atlas = party[0], look.atlas
    if not (fo.is_observer and fo.missions and look.has_smoke) or look.is_content:
        return []
    here, gaps = atlas.cells_at(np.array(fo.pos)), np.hypot(*(atlas.places - fo.pos).T)
    gain = look.doctrine.vantage * (quarry.vantage(look) - quarry.vantage_at(look, fo.pos))
    gain -= look.doctrine.caution * (look.threat - look.threat[here]) + STEP * gaps
    gain[gaps > CHARGE] = 0
    for other in (p for p in look.view.shown.values() if p.id != fo.id):
        gain[np.hypot(*(atlas.places - other.pos).T) < WIDTH] = 0
    found: list[Step] = []
    while len(found) < TRIED // 2 and gain[best := int(gain.argmax())] > 4 * LEAST_GAIN:
        aim, risk = rounded(tuple(atlas.places[best].tolist())), min(1.0, float(look.threat[best]))
        blind = float(danger.tells(danger.unknown(look.picture).at[best]))
        found.append(Step(aim, float(gain[best]), risk, float(gain[best]) - risk, blind))
        gain[np.hypot(*(atlas.places - aim).T) < WIDTH] = 0
    return found


def last_steps(look: Appraisal, party: Sequence[Piece]) -> list[Step]:
    """Onto an abandoned vehicle or gun, which is on no waypoint."""
    goal = goals.errand(look, party[0]) if look.view.battle.derelicts else None
    if not goal or not goal.exact or not REACH < math.dist(goal.pos, party[0].pos) < 1.5 * CHARGE:
        return []
    risk, gain = min(1.0, float(look.exposure[look.waypoint_at(goal.pos)])), look.doctrine.prize
    return [Step(goal.pos, gain, risk, gain * (1 - risk) - stake(look, party) * risk)]


def is_busy(look: Appraisal, party: Sequence[Piece]) -> bool:
    """Looking for a ford, or keeping out of the way of those who may have been sent for it."""
    hunted = party[0] in look.stakes.wards and not look.stakes.way_off(party[0])
    return hunted or fording.step_for(look, party) is not None


def is_at_the_door(look: Appraisal, piece: Piece) -> bool:
    return any(math.dist(piece.pos, look.table.middle(id)) < CHARGE for id in look.wanted)


def marches(look: Appraisal, engaged: Collection[str]) -> Iterator[tuple[Choice, Peril]]:
    """The safe ones first, from whoever has moved least. Then the best gambles."""
    doctrine, risky = look.doctrine, []
    # Those who have fought their way to an objective still walk into it.
    waiting = [
        party
        for party in attack.teams(look, doctrine.most_moves_to_assault + 2)
        if party[0].moves < doctrine.most_moves * (1.5 if party[0].is_ghost else 1)
        or is_at_the_door(look, party[0])
    ]
    for party in sorted(waiting, key=lambda party: party[0].moves):
        found = [] if party[0].id in engaged or is_busy(look, party) else steps(look, party)
        if found and found[0].risk < LOOKS_SAFE:
            yield from march(look, party, found)
        elif found:
            risky.append((party, found))
    risky.sort(key=lambda pair: -pair[1][0].net / pair[1][0].risk)
    for party, found in risky[:GAMBLES_WEIGHED]:
        yield from march(look, party, found)


def march(
    look: Appraisal, party: Sequence[Piece], found: Sequence[Step]
) -> Iterator[tuple[Choice, Peril]]:
    """The first of the steps that is legal, and others if that is worse than it looked."""
    start = party[0].pos
    for step in found:
        if not (moves := through(look, party, step.aim)):
            continue
        move, there = moves[0], look.waypoint_at(moves[-1].halt.end)
        if step.uphill is None and party[0].is_observer and moves[-1].halt.cause:
            continue
        if step.uphill is not None and (there == look.waypoint_at(start) or not step.uphill[there]):
            continue
        met = peril(look, party, *(each.legs for each in moves)) if moves[1:] else move.met
        met = met._replace(unopposed=step.gain)
        gain = step.gain * (1 - met.halt) - met.halt * setback(look, party)
        gain -= met.loss * look.doctrine.dread
        command = replace(order(look, party, step.aim), retreat=move.retreat)
        yield Choice(gain, max(met.suppress, step.blind), command), met
        if met.suppress < step.risk + 0.1 and gain > 0:
            return


def pivots(look: Appraisal) -> Iterator[Choice]:
    for gun in look.mine:
        facing = lines_of_fire.arc(look.view, gun)
        if facing is None or not gun.on_table or gun.condition != "ready" or gun.moves > 12:
            continue
        seen = look.foes_seen_from(gun.pos) if fire.has_fire(look.view, gun) else []
        if seen and all(off_front(facing, gun.pos, foe.pos) > surroundings.HMG_ARC for foe in seen):
            turned = bearing(gun.pos, seen[0].pos)
            met = peril(look, [gun], moving.on_the_spot(gun, turned))
            pivot = Pivot(gun.id, turned, initiative=look.initiative)
            yield Choice(0.25 - met.loss, met.suppress, pivot)


def sorties(look: Appraisal) -> Iterator[Choice]:
    """Hidden troops give up their concealment only for something better (GH-15)."""
    posts: dict[tuple[str, str | None], list[Piece]] = {}
    for stand in look.mine:
        if stand.hideout and stand.condition == "ready" and stand.kind != "sniper":
            posts.setdefault((stand.hideout, stand.unit), []).append(stand)
    for (hideout, _), stands in posts.items():
        stands.sort(key=lambda stand: not stand.is_squad)
        free = stands[0].fights and not (look.is_content and hideout in look.held)
        free = free and stands[0] not in look.stakes.wards and not look.stakes.intent.lies_low
        for step in steps(look, stands)[:1] if free else ():
            stealth = look.doctrine.stealth * (2 if look.is_content else look.prudence)
            stealth *= not look.stakes.way_off(stands[0])
            gain = step.gain - stealth * sum(map(worth, stands)) - step.risk
            if gain <= 0:
                continue
            together = set(sallying.load_at(look, hideout)) == set(stands)
            ghost = sallying.first_of_pair(look, hideout) if together else None
            yield Choice(gain, step.risk, ghost or Reveal(stands[0].id))

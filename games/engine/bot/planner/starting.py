"""Where its ghosts start: in dead ground, with a way forward. What they hold has no bearing."""

import math
import random

import numpy as np

from games.engine import book
from games.engine.bot.planner import danger
from games.engine.bot.planner.arrays import Floats
from games.engine.bot.planner.atlas import Atlas, atlas_of, front_first, hardness, least
from games.engine.bot.planner.danger import Gun
from games.engine.core.commands import Deploy
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.mapped import deployment
from games.engine.rules import allocation, objectives, starting_ground, terms
from games.engine.sides import Side, enemy_of

#: Costs are in dice. A ghost is moved only from a place that is so much worse than the best, to
#: one by lot that is within half of that.
SLACK = 0.5
#: To start within so many inches of another costs so much: platoons get in each other's way.
APART, CROWDED = 5.0, 0.5
#: From an objective that the enemy holds, and less from cover up to so many inches from it.
GARRISON, OUTPOSTS = 2.0, 10.0
#: From all the ground where his ghosts may start.
GHOSTS = 8.0
#: For each link of the way, until it is so near to an objective.
EACH_LINK, THERE = 0.05, 14.0
MOST_GHOSTS, MOST_EYES, MOST_LINKS, TRIED = 12, 24, 30, 6


def next_ghost(view: TableView, seat: Seat, rng: random.Random) -> Deploy | None:
    """After Allocate. Special terms, and secret missions, leave the ghosts where they are."""
    side, battle = seat.side, view.battle
    ghosts = [p for p in view.of_side(side) if p.is_ghost and p.on_table and not p.is_vehicle]
    goals = [id for id in objectives.prizes(view) if id not in battle[side].holds]
    plain = battle.teams.form == "committee" and not battle.missions_differ
    plain = plain and not (terms.setups(view, side) or view.table.survey.has_closed_ground)
    if not (plain and goals and 0 < len(ghosts) <= MOST_GHOSTS) or allocation.undeployed(
        view, side
    ):
        return None
    atlas = atlas_of(battle.table, ())
    if defended := [id for id in goals if id in battle[enemy_of(side)].holds]:
        goals = [min(defended, key=lambda id: hardness(atlas, id, defended))]
    costs = outlay(view, atlas, side, goals)
    ghosts.sort(key=lambda ghost: ghost.number)
    for number, ghost in enumerate(ghosts):
        inside = set(deployment.in_zone(view, ghost, atlas.points))
        allowed = np.array([point in inside for point in atlas.points])
        # Only those before it count, so that it all settles.
        cost = costs + CROWDED * sum(atlas.gaps(other.pos) < APART for other in ghosts[:number])
        best = cost[allowed].min(initial=np.inf)
        if cost[atlas.gaps(ghost.pos).argmin()] > best + SLACK:
            good = np.flatnonzero(allowed & (cost < best + SLACK / 2)).tolist()
            for index in rng.sample(good, min(len(good), TRIED)):
                if not book.objection(view, seat, command := Deploy(ghost.id, atlas.points[index])):
                    return command
    return None


def outlay(view: TableView, atlas: Atlas, side: Side, goals: list[str]) -> Floats:
    """The fire that it may draw at each waypoint, and on the best way on from there."""
    hazard = danger.together(
        atlas, danger.each_of(atlas, eyes(view, atlas, enemy_of(side)), (), True)
    )
    gaps = least([atlas.gaps(view.table.middle(id)) for id in goals])
    onward = np.where(gaps < max(THERE, gaps.min() + 1), 0.0, 10 * GHOSTS)
    for _ in range(MOST_LINKS):
        onward = np.minimum(onward, (onward[atlas.next] + hazard.along + EACH_LINK).min(-1))
    found: Floats = hazard.at[: atlas.count] + onward
    return found


def eyes(view: TableView, atlas: Atlas, enemy: Side) -> tuple[Gun, ...]:
    """Where he may start, by the scenario."""
    start, table = view.battle[enemy], view.table
    ground = starting_ground.of_side(start, "sneaking")
    sneaking = starting_ground.within(ground, atlas.points) if "sneaking" in start.modes else []
    cover = starting_ground.hiding_places(view, enemy) if "hidden" in start.modes else []
    some = sneaking[:: len(sneaking) // MOST_EYES + 1]
    found = [Gun(pos, GHOSTS / len(some)) for pos in some]
    held = [table.middle(id) for id in start.holds if id in table.features]
    for feature in cover:
        gap = min((math.dist(table.middle(feature.id), at) for at in held), default=math.inf)
        if gap < OUTPOSTS:
            eye = front_first(table, feature.id, start.facing)[0]
            found.append(Gun(eye, GARRISON * (1 - gap / OUTPOSTS)))
    return tuple(found)

"""Ways over the chart: the first moves that a party could make, and the approaches to an enemy."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.bot.planner import danger
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.arrays import Floats, Ints, Mask
from games.engine.bot.planner.atlas import NOWHERE, Atlas
from games.engine.bot.planner.danger import Picture
from games.engine.core.pieces import Piece
from games.engine.table.measures import WIDTH
from games.engine.table.terrain import Point

#: How many waypoints it weighs for a first move, and at how many points it looks at a long line.
OPENINGS, LONG_SAMPLES = 56, 20
#: No straight charge is planned from farther off than this.
LONGEST_LANE = 12.0
#: What is left of a chance after each move of an approach, and each move and inch of a charge.
#: Groups come apart on the way, and the short way is the one to take.
EACH_MOVE, EACH_BOUND, EACH_INCH = 0.992, 0.95, 0.99
MOST_LINKS, FAN = 30, 12
#: An enemy who is not known to be there counts for so much against an assault.
UNPROVEN = 0.6


class Openings(NamedTuple):
    """Straight lines from where a party stands to the waypoints round it."""

    ends: Ints
    trail: Ints
    effort: Floats
    #: Which places of the trail can be fired at: a retreat is safe until it leaves (CF-13).
    exposed: Floats
    #: Which way each leads, as one of so many.
    ways: Ints

    def fanned(self, worth: Floats, useful: Mask) -> list[int]:
        """The best first, but only two in each direction: what stops those would stop the rest."""
        tried, found = Counter[int](), []
        for index in np.flatnonzero(useful)[np.argsort(-worth[useful], kind="stable")].tolist():
            tried[self.ways[index]] += 1
            found += [index] * (tried[self.ways[index]] <= 2)
        return found

    def fire(self, hazard: danger.Hazard) -> Floats:
        dice: Floats = (hazard.at[self.trail] * self.exposed).max(0)
        return dice

    def surprise(self, hazard: danger.Hazard, leader: Piece) -> Floats:
        """Hidden troops who have let a ghost or a move go by are unlikely to be there."""
        return self.more(hazard) if leader.is_ghost or leader.moves else self.fire(hazard)

    def more(self, hazard: danger.Hazard) -> Floats:
        """Over what it has run already."""
        dice: Floats = hazard.at[self.trail].max(0) - hazard.at[self.trail[0]]
        return dice


def openings(look: Appraisal, party: Sequence[Piece]) -> Openings:
    atlas, leader = look.atlas, party[0]
    start = np.array(leader.pos)
    ends = np.argsort(atlas.gaps(leader.pos), kind="stable")[:OPENINGS]
    trail, effort = atlas.trace(start, ends, LONG_SAMPLES)
    if ways := look.ways(leader):
        effort[np.isinf(ways.straight(start, atlas.places[ends], leader.pos))] = np.inf
    exposed, home = np.ones(trail.shape), atlas.read(atlas.areas, start)
    if home != NOWHERE and all(piece.is_infantry for piece in party):
        facings = np.radians([piece.facing for piece in party])
        ahead = (atlas.places[ends] - start) @ np.array([np.sin(facings), -np.cos(facings)])
        exposed[(ahead < 0).all(-1) & (atlas.areas_at[trail] == home)] = 0
    dx, dy = (atlas.places[ends] - start).T
    turns = (np.arctan2(dy, dx) / math.tau * FAN // 1).astype(np.intp)
    others = [p.pos for p in look.view.shown.values() if all(p.id != q.id for q in party)]
    gaps = np.linalg.norm(atlas.places[ends, None] - np.array(others).reshape(-1, 2), axis=-1)
    able = np.isfinite(effort) & (gaps > 0.9 * WIDTH).all(-1)
    return Openings(ends[able], trail[:, able], effort[able], exposed[:, able], turns[able])


@lru_cache(64)
def lanes(atlas: Atlas, point: Point) -> tuple[Ints, Ints, Floats, Floats]:
    """The waypoints near an enemy, the charge from each, which of that is run, and its chance."""
    gaps = atlas.gaps(point)
    starts = np.flatnonzero((gaps < LONGEST_LANE) & (gaps > 1.5 * WIDTH))
    trail, bounds = atlas.trace_to(atlas.places[starts], np.array(point), LONG_SAMPLES)
    # A charge ends at the enemy's wall, or against his base.
    run = np.linalg.norm(atlas.places[trail] - point, axis=-1) > WIDTH
    if (sector := atlas.table.sector_at(point)) and sector.id in atlas.index:
        run &= atlas.areas_at[trail] != atlas.index[sector.id]
    chance = EACH_BOUND ** (bounds - 1) * EACH_INCH ** gaps[starts] * run[0]
    return starts, trail, run, chance


@lru_cache(256)
def approach(picture: Picture, point: Point, screen: danger.Screens = ()) -> Floats:
    """For each waypoint, the chance of getting from there into contact, with that smoke laid."""
    atlas, smoke = picture.atlas, picture.smoke + screen
    guns = danger.each_of(atlas, picture.guns, smoke, picture.wide)
    hidden, ground = danger.unknown(picture), danger.obstacles(picture)
    starts, trail, run, chance = lanes(atlas, point)

    def on_the_charge(hazard: danger.Hazard) -> Floats:
        added: Floats = np.maximum((hazard.at[trail] * run).max(0) - hazard.at[starts], 0)
        return added

    dice = sum(map(on_the_charge, [*guns, ground]), UNPROVEN * on_the_charge(hidden))
    if picture.ways:
        chance = chance * np.isfinite(picture.ways.straight(atlas.places[starts], np.array(point)))
    found = np.zeros(atlas.count, np.float32)
    found[starts] = chance * danger.passes(dice)
    along = sum((gun.along for gun in guns), UNPROVEN * hidden.along + ground.along)
    links = np.ascontiguousarray((danger.passes(along) * EACH_MOVE**atlas.effort).T, np.float32)
    for _ in range(MOST_LINKS):
        found, before = np.maximum(found, (links * found[atlas.onward]).max(0)), found
        if (found - before).max() < 0.005:
            break
    return found


def chances(picture: Picture, first: Openings, point: Point, screen: danger.Screens = ()) -> Floats:
    """Of getting into contact by each of those first moves."""
    guns = danger.known(picture._replace(smoke=picture.smoke + screen))
    dice = first.fire(guns) + first.more(danger.obstacles(picture))
    dice += UNPROVEN * first.more(danger.unknown(picture))
    onward = approach(picture, point, screen)[first.ends]
    found: Floats = danger.passes(dice) * EACH_MOVE**first.effort * onward
    return found

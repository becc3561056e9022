"""The fire that a mover would draw, counted in dice, at each place and along each link.

A gun that misses cannot react again (CF-20). So a link costs only the dice that it adds to those
at its start, and a route costs each gun once for each time that it comes into its sight.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.bot.planner.arrays import Floats, Mask
from games.engine.bot.planner.atlas import Atlas
from games.engine.bot.planner.skyline import behind
from games.engine.bot.ways import Ways
from games.engine.mapped.surroundings import HMG_ARC
from games.engine.table.curtains import Line
from games.engine.table.terrain import Point

#: For each die, the logarithms of the chances of no hit, and roughly of no suppress.
UNHIT, UNSHAKEN = math.log(2 / 3), -0.095
#: In dice: ground that the enemy stands on, and one that he is surely hidden in, and a building,
#: which has no room for a platoon. A hedge, which parts one, is half as bad.
TAKEN, OCCUPIED, CRAMPED = 8.0, 2.5, 1.0
#: An enemy stands on the ground this near to his centre.
FOOTING = 0.9
#: Guns that only may be there fire together if at all, so their dice tell as so many more would.
SURPRISE = 2.0

#: Each screen of smoke, with its radius if it is a disc.
Screens = tuple[tuple[Line, float], ...]


class Gun(NamedTuple):
    """Or a place where one may be, with a share of its dice."""

    pos: Point
    dice: float
    #: The middle of its arc, if it has one.
    facing: float | None = None


class Hazard(NamedTuple):
    at: Floats
    along: Floats


class Picture(NamedTuple):
    """All that bears on a route. It seldom changes in an initiative, so it keys the caches."""

    atlas: Atlas
    ways: Ways | None
    guns: tuple[Gun, ...]
    lurkers: tuple[Gun, ...]
    #: Where each enemy is, and the dice that it costs to walk into each feature.
    foes: tuple[Point, ...]
    pitfalls: tuple[tuple[str, float], ...]
    smoke: Screens
    #: Whether the mover is a group.
    wide: bool = False


def passes(dice: Floats) -> Floats:
    chance: Floats = np.exp(UNHIT * dice)
    return chance


def tells(dice: Floats) -> Floats:
    chance: Floats = 1 - np.exp(UNSHAKEN * dice)
    return chance


def field_of_fire(atlas: Atlas, gun: Gun, smoke: Screens) -> Mask:
    return atlas.seen_from(gun.pos) & is_open_to(gun, smoke, atlas.places)


def bears_on(atlas: Atlas, gun: Gun, smoke: Screens, points: Floats, on_hills: Mask) -> Mask:
    return atlas.skyline.seen(gun.pos, points, on_hills) & is_open_to(gun, smoke, points)


def is_open_to(gun: Gun, smoke: Screens, points: Floats) -> Mask:
    """Within its arc, and not behind smoke."""
    seen = np.ones(len(points), bool)
    for line, radius in smoke:
        seen &= ~behind(points, gun.pos, line, radius)
    if gun.facing is None:
        return seen
    (dx, dy), facing = (points - gun.pos).T, math.radians(gun.facing)
    ahead = dx * math.sin(facing) - dy * math.cos(facing)
    within: Mask = ahead >= np.hypot(dx, dy) * math.cos(math.radians(HMG_ARC))
    return seen & within


def hazard_of(atlas: Atlas, dice: Floats) -> Hazard:
    at = dice.astype(np.float32)
    return Hazard(at, np.maximum(at[atlas.trail].max(0) - at[: atlas.count, None], 0))


@lru_cache(384)
def watched(atlas: Atlas, gun: Gun, smoke: Screens, wide: bool) -> Hazard:
    seen = field_of_fire(atlas, gun, smoke)
    share = np.maximum(seen, seen[atlas.around].mean(0)) if wide else 1.0 * seen
    return hazard_of(
        atlas, share * np.where(atlas.cover, max(gun.dice - 1, gun.dice / 2), gun.dice)
    )


def each_of(atlas: Atlas, guns: tuple[Gun, ...], smoke: Screens, wide: bool) -> list[Hazard]:
    def in_view(gun: Gun) -> Screens:
        seen = atlas.seen_from(gun.pos)
        return tuple(each for each in smoke if each[1] or seen[atlas.cells_on(each[0])].any())

    return [watched(atlas, gun, in_view(gun), wide) for gun in guns]


def together(atlas: Atlas, hazards: list[Hazard]) -> Hazard:
    at, along = np.zeros(len(atlas.places), np.float32), np.zeros(atlas.next.shape, np.float32)
    for each in hazards:
        at += each.at
        along += each.along
    return Hazard(at, along)


@lru_cache(64)
def known(picture: Picture) -> Hazard:
    """From the guns that are revealed."""
    atlas = picture.atlas
    return together(atlas, each_of(atlas, picture.guns, picture.smoke, picture.wide))


@lru_cache(16)
def lurking(atlas: Atlas, lurkers: tuple[Gun, ...], smoke: Screens, wide: bool) -> Hazard:
    """From ghosts, and from features that may hide troops."""
    return together(atlas, each_of(atlas, lurkers, smoke, wide))


@lru_cache(16)
def going(
    atlas: Atlas,
    ways: Ways | None,
    foes: tuple[Point, ...],
    pitfalls: tuple[tuple[str, float], ...],
    wide: bool,
) -> Hazard:
    """What is in the way."""
    dice = CRAMPED * wide * (atlas.indoors + 0.5 * atlas.hedged)
    for feature, cost in pitfalls:
        dice[atlas.areas_at == atlas.index[feature]] += cost
    for pos in foes:
        dice[np.hypot(*(atlas.places - pos).T) < FOOTING] = TAKEN
    at, along = hazard_of(atlas, dice)
    closed = np.isinf(atlas.links(ways) + atlas.effort if ways else atlas.effort)
    return Hazard(at, along + 10 * TAKEN * closed)


def obstacles(picture: Picture) -> Hazard:
    return going(picture.atlas, picture.ways, picture.foes, picture.pitfalls, picture.wide)


def unknown(picture: Picture) -> Hazard:
    return lurking(picture.atlas, picture.lurkers, picture.smoke, picture.wide)

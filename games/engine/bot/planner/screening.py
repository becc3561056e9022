"""Smoke, laid only where the move that it is for would then get through (CF-28)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice

import numpy as np

from games.engine.bot.planner import danger, quarry, routes, storming
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.arrays import Floats
from games.engine.bot.planner.atlas import greatest
from games.engine.bot.planner.danger import Gun
from games.engine.bot.planner.fighting import callers
from games.engine.bot.planner.peril import Peril, peril
from games.engine.bot.planner.storming import Assault, Storm
from games.engine.core.commands import CallSmoke
from games.engine.core.state import Smoke
from games.engine.table.curtains import Line
from games.engine.table.measures import bearing, between, rounded

#: Smoke is laid only for a move that is this likely to be halted.
NEEDS_SMOKE = 0.5
MOVES_TRIED, SCREENS_REHEARSED = 2, 3
#: A screen is fitted to a route at so many angles, at so many places, this near to a gun.
ANGLES, MOST_MIDDLES, NEARBY = 12, 150, 4.5
MOST_GUNS, POINTS_TRIED = 12, 8


def sight_lines(look: Appraisal, met: Peril) -> Iterator[tuple[Gun, Floats]]:
    """Each gun that bears on the moves, or may, with some of the points that it sees."""
    legs = [leg for each in met.bounds for leg in each]
    points = np.concatenate(
        [np.linspace(g.start, g.end, 2 + int(math.dist(g.start, g.end) / 0.6)) for g in legs]
    )
    guns = [look.gun(gun) for gun in look.guns if not gun.no_fire]
    high = look.atlas.are_on_hills(points)
    for gun in (*guns, *look.lurkers):
        seen = points[danger.bears_on(look.atlas, gun, look.smoke, points, high)]
        if len(seen):
            # Those to the farthest left and right are the hardest to hide.
            (dx, dy), (x, y) = (seen - gun.pos).T, seen[0] - gun.pos
            turns = np.arctan2(x * dy - y * dx, x * dx + y * dy)
            ends = [turns.argmin(), turns.argmax(), np.hypot(dx, dy).argmin()]
            yield gun, np.concatenate([seen[:: len(seen) // POINTS_TRIED + 1], seen[ends]])


def best_screen(look: Appraisal, met: Peril) -> Line | None:
    """Of all that an FO could lay near the worst guns, that which blinds the most dice."""
    atlas, sighted = look.atlas, sorted(sight_lines(look, met), key=lambda pair: -pair[0].dice)
    if not sighted:
        return None
    near = greatest([-np.hypot(*(atlas.places - gun.pos).T) for gun, _ in sighted[:3]]) > -NEARBY
    able = np.any([atlas.seen_from(caller.pos) for caller, _ in callers(look)], axis=0)
    middles = atlas.places[near & able]
    middles = middles[:: len(middles) // MOST_MIDDLES + 1]
    if not len(middles):
        return None
    facings = np.arange(0, 180, 180 // ANGLES)
    halves = np.array([quarry.screen(look, (0, 0), float(facing))[1] for facing in facings])
    blinded = np.zeros((len(middles), ANGLES))
    for gun, points in sighted[:MOST_GUNS]:
        a, b = ((middles[:, None] + hand * halves - gun.pos)[..., None] for hand in (-1, 1))
        x, y = (points - gun.pos).T
        first, last = (end[:, :, 0] * y - end[:, :, 1] * x for end in (a, b))
        span = a[:, :, 0] * b[:, :, 1] - a[:, :, 1] * b[:, :, 0]
        hidden = (first * last < 0) & ((first - last - span) * span > 0)
        blinded += gun.dice * (hidden.all(-1) + 0.1 * hidden.mean(-1))
    # Of those that are as good, it takes one from the midst, since nothing is quite exact.
    best = np.argwhere(blinded > blinded.max() - 0.01)
    middle, angle = best[len(best) // 2]
    return quarry.screen(look, rounded(tuple(middles[middle].tolist())), float(facings[angle]))


def supposing(look: Appraisal, screen: Line) -> Appraisal:
    view = copy(look.view)
    view.smoke = [*view.smoke, Smoke(look.side, look.battlegroup, screen)]
    return look.supposing(view)


def for_assaults(look: Appraisal, assaults: Sequence[Assault]) -> Iterator[CallSmoke]:
    """The screen under which an assault gains most, if that is enough more than without one."""
    if not any(callers(look)):
        return
    look.tally.clear()
    least = max([0, *(each.choice.gain for each in assaults)]) + least_gain(look)
    hopes = []
    for storm in storming.storms(look):
        picture = look.picture_for(storm.party)
        for line in quarry.blinds(look, storm.foe) if storm.foe in quarry.chief(look) else ():
            chances = routes.chances(picture, storm.first, storm.foe.pos, ((line, 0.0),))
            hopes.append((storm.gain * float(chances.max(initial=0)), storm, line))
    hopes.sort(key=lambda each: -each[0])
    found: list[tuple[Assault, Line]] = []
    for storm, line in islice(worth_trying(look, hopes, least), SCREENS_REHEARSED):
        if plan := storming.rehearse(supposing(look, line), storm):
            found.append((plan, line))
    # A screen made for the very route may also blind a flank.
    plans = sorted((plan for plan, _ in found), key=lambda plan: -plan.choice.gain)[:2]
    plans = [plan for plan in plans if plan.choice.gain < 0.85 * plan.met.unopposed]
    plans += [plan for plan in assaults if plan.met.halt >= NEEDS_SMOKE][:1]
    for _, met, storm in plans:
        fitted = best_screen(look, met) if met.unopposed > least else None
        if fitted and (plan := storming.rehearse(supposing(look, fitted), storm)):
            found.append((plan, fitted))
    for plan, line in sorted(found, key=lambda pair: -pair[0].choice.gain):
        if plan.choice.gain > least and (call := call_for(look, line)):
            yield call


def worth_trying(
    look: Appraisal, hopes: Sequence[tuple[float, Storm, Line]], least: float
) -> Iterator[tuple[Storm, Line]]:
    """For each party in turn, the best screen; and then the best that an FO can lay."""
    tried: set[object] = set()
    for hope, storm, line in hopes:
        key = storm.party[0].id, hope > least / 2 and call_for(look, line) is not None
        if hope > least / 2 and key not in tried and (key[0], True) not in tried:
            tried.add(key)
            yield storm, line


def call_for(look: Appraisal, line: Line) -> CallSmoke | None:
    middle, facing = between(*line, 0.5), round(bearing(*line)) % 360
    calls = (CallSmoke(c.id, middle, facing, initiative=look.initiative) for c, _ in callers(look))
    return next(filter(look.allows, calls), None)


def least_gain(look: Appraisal) -> float:
    """For which it spends a mission on an assault."""
    return look.doctrine.screening * (1 - look.haste) * (0.3 if look.has_plenty else 0.5)


def for_marches(look: Appraisal, moves: Iterable[Peril]) -> Iterator[CallSmoke]:
    """Its last few missions are for assaults alone."""

    def deserves(met: Peril) -> bool:
        needed = met.halt >= NEEDS_SMOKE and met.unopposed >= look.doctrine.screening
        return needed and len(look.stands_of(met.party)) > 2

    needy = filter(deserves, moves) if look.has_plenty and any(callers(look)) else ()
    for met in sorted(needy, key=lambda met: -met.unopposed)[:MOVES_TRIED]:
        line = best_screen(look, met)
        clear = line and not peril(supposing(look, line), met.party, *met.bounds).halt
        if line and clear and (call := call_for(look, line)):
            yield call

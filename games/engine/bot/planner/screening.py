"""Smoke, laid only where the move that it is for would then get through (CF-28)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, islice, product

from games.engine.bot.planner import quarry, routes, storming
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.fighting import callers
from games.engine.bot.planner.peril import Peril, peril
from games.engine.bot.planner.storming import Assault, Storm
from games.engine.core.commands import CallSmoke
from games.engine.core.state import Smoke
from games.engine.table.curtains import Line
from games.engine.table.measures import bearing, between, crosses, offset

#: Smoke is laid only for a move that is this likely to be halted.
NEEDS_SMOKE = 0.5
MOVES_TRIED, SCREENS_TRIED, SCREENS_REHEARSED = 2, 4, 3


def cuts(look: Appraisal, met: Peril) -> list[Line]:
    """Screens across the lines of fire at a move. Those that cut the most come first."""
    guns, found = {gun for gun, _ in met.lines}, []
    for gun in sorted(guns):
        closest = min((at for eye, at in met.lines if eye == gun), key=partial(math.dist, gun))
        toward, gap = bearing(gun, closest), math.dist(gun, closest)
        for ahead, turn in product(sorted({gap - 0.25, gap / 2, min(gap / 2, 0.9)}), (90, 45, 135)):
            screen = quarry.screen(look, offset(gun, toward, ahead), round(toward + turn))
            left = [line[0] for line in met.lines if not crosses(*line, *screen)]
            if len(set(left)) <= len(guns) // 2:
                found.append(((len(set(left)), len(left)), screen))
    return [screen for _, screen in sorted(found, key=lambda each: each[0])]


def supposing(look: Appraisal, screen: Line) -> Appraisal:
    view = copy(look.view)
    view.smoke = [*view.smoke, Smoke(look.side, look.battlegroup, screen)]
    return look.supposing(view)


def for_assaults(look: Appraisal, assaults: Sequence[Assault]) -> Iterator[CallSmoke]:
    """The screen under which an assault gains most, if that is enough more than without one."""
    if not any(callers(look)):
        return
    least = max([0, *(each.choice.gain for each in assaults)]) + least_gain(look)
    hopes = []
    for storm in storming.storms(look):
        picture = look.picture_for(storm.party)
        for line in quarry.blinds(look, storm.foe) if storm.foe in quarry.chief(look) else ():
            chances = routes.chances(picture, storm.first, storm.foe.pos, ((line, 0.0),))
            hopes.append((storm.gain * float(chances.max(initial=0)), storm, line))
    hopes.sort(key=lambda each: -each[0])
    plans = [callable_of(look, ((s, line) for hope, s, line in hopes if hope > least / 2))]
    for _, met, storm in assaults:
        if met.halt >= NEEDS_SMOKE and met.unopposed > least:
            plans.append(islice(callable_of(look, product([storm], cuts(look, met))), 1))
    found = []
    for storm, line, call in chain(islice(plans[0], SCREENS_REHEARSED), *plans[1:]):
        plan = storming.rehearse(supposing(look, line), storm)
        if plan and plan.choice.gain > least:
            found.append((plan.choice.gain, call))
            if not plan.met.halt:
                break
    if found:
        yield max(found, key=lambda each: each[0])[1]


def callable_of(
    look: Appraisal, plans: Iterable[tuple[Storm, Line]]
) -> Iterator[tuple[Storm, Line, CallSmoke]]:
    return ((storm, line, call) for storm, line in plans if (call := call_for(look, line)))


def call_for(look: Appraisal, line: Line) -> CallSmoke | None:
    middle, facing = between(*line, 0.5), round(bearing(*line)) % 360
    calls = (CallSmoke(c.id, middle, facing, initiative=look.initiative) for c, _ in callers(look))
    return next(filter(look.allows, calls), None)


def least_gain(look: Appraisal) -> float:
    """For which it spends a mission on an assault."""
    return look.doctrine.screening * (0.3 if look.has_plenty else 0.5)


def for_marches(look: Appraisal, moves: Iterable[Peril]) -> Iterator[CallSmoke]:
    """Its last few missions are for assaults alone."""

    def deserves(met: Peril) -> bool:
        needed = met.halt >= NEEDS_SMOKE and met.unopposed >= look.doctrine.screening
        return needed and len(look.stands_of(met.party)) > 2

    needy = filter(deserves, moves) if look.has_plenty else ()
    for met in sorted(needy, key=lambda met: -met.unopposed)[:MOVES_TRIED]:
        calls = ((line, call) for line in cuts(look, met) if (call := call_for(look, line)))
        for line, call in islice(calls, SCREENS_TRIED):
            if not peril(supposing(look, line), met.party, *met.bounds).halt:
                yield call

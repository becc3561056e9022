"""What moves risk from revealed enemies: the chart finds each shot, and the rules try it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from games.engine.bot.planner import danger
from games.engine.bot.planner.appraisal import Appraisal, is_presumed
from games.engine.bot.planner.doctrine import harm
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Refusal
from games.engine.core.state import Advance, Leg
from games.engine.mapped import moving, reactions, steps, surroundings
from games.engine.mapped.legs import Halt
from games.engine.mapped.reactions import Reaction
from games.engine.rules.shots import odds_of
from games.engine.table.curtains import Line
from games.engine.table.measures import WIDTH, between
from games.engine.table.terrain import Feature, Point

#: To have a follower halted is so much as bad as to have the leader halted.
FOLLOWER = 0.75
#: At how many of the points that a gun seems to see it is tried.
POINTS_TRIED = 5
#: The most move actions that it takes along one straight line.
MOST_BOUNDS = 4


class Peril(NamedTuple):
    """What the best reaction to a move would do."""

    suppress: float = 0.0
    halt: float = 0.0
    loss: float = 0.0
    #: Each gun's best shot.
    shots: tuple[Reaction, ...] = ()
    #: Some lines along which the movers could be fired at.
    lines: tuple[Line, ...] = ()
    #: What the move would gain if there were none.
    unopposed: float = 0.0
    #: Who would move, and each of their move actions.
    party: Sequence[Piece] = ()
    bounds: Sequence[Sequence[Leg]] = ()

    @property
    def is_assault(self) -> bool:
        return bool(self.bounds and self.bounds[-1][0].contact)


class Bound(NamedTuple):
    """One move action that is legal."""

    legs: tuple[Leg, ...]
    halt: Halt
    met: Peril
    retreat: bool = False


def sightings(
    look: Appraisal, party: Sequence[Piece], bounds: Sequence[Sequence[Leg]]
) -> Iterator[tuple[Reaction, list[Line]]]:
    """For each gun that could fire, its shot: at the leader and in the open, if it can be."""
    marks = [(leg, at) for legs in bounds for leg in legs for at in reactions.samples(leg)]
    if not marks or not look.fields:
        return
    starts, ends = np.array([(leg.start, leg.end) for leg, _ in marks]).transpose(1, 0, 2)
    points = starts + (ends - starts) * np.array([at for _, at in marks])[:, None]
    cells, high = look.atlas.cells_at(points), look.atlas.are_on_hills(points)
    flaws = look.atlas.cover[cells] + 2 * np.array([leg.piece != party[0].id for leg, _ in marks])
    move = Advance("", look.side, look.battlegroup, "move", tuple(bounds[0]))
    for gun, field in look.fields:
        if gun.no_fire or (is_presumed(gun) and party[0].is_ghost) or not field.at[cells].any():
            continue
        seen = np.flatnonzero(danger.bears_on(look.atlas, look.gun(gun), look.smoke, points, high))
        spread = seen[:: len(seen) // POINTS_TRIED + 1].tolist()
        spread += seen[np.argsort(flaws[seen], kind="stable")[:1]].tolist()
        places = {i: between(marks[i][0].start, marks[i][0].end, marks[i][1]) for i in spread}
        for index in sorted(places, key=flaws.__getitem__):
            (leg, along), pos = marks[index], places[index]
            clear = reactions.has_shot(look.view, move, gun, leg, pos)
            if clear and surroundings.in_sight(look.view, gun.pos, pos):
                shot = reactions.react_with(look.view, [gun], leg, along)
                yield shot, [(gun.pos, each) for each in places.values()]
                break


def peril(look: Appraisal, party: Sequence[Piece], *bounds: Sequence[Leg]) -> Peril:
    """One unit may answer a move, and those who miss cannot fire again (CF-19, CF-20)."""
    found = list(sightings(look, party, bounds))
    units: dict[str | None, list[Reaction]] = {}
    for shot, _ in found:
        units.setdefault(shot.firers[0].unit, []).append(shot)
    volleys = sorted((volley(look, party, shots) for shots in units.values()), reverse=True)
    suppress, halt, loss = 0.0, 0.0, 0.0
    for each in volleys[: len(bounds)]:
        loss += (1 - halt) * each.loss
        suppress, halt = suppress + (1 - halt) * each.suppress, halt + (1 - halt) * each.halt
    lines = tuple(line for _, lines in found for line in lines)
    return Peril(suppress, halt, loss, tuple(shot for shot, _ in found), lines, 0.0, party, bounds)


def unseen(look: Appraisal, bounds: Sequence[Sequence[Leg]]) -> float:
    """The chance of being halted by enemies who are not revealed."""
    lines = np.array([(leg.start, leg.end) for legs in bounds for leg in legs])
    cells = look.atlas.cells_at(np.linspace(lines[:, 0], lines[:, 1], 16))
    lurkers = danger.each_of(look.atlas, look.lurkers, look.smoke, False)
    return 1 - math.exp(danger.UNHIT * sum(float(each.at[cells].max()) for each in lurkers))


def volley(look: Appraisal, party: Sequence[Piece], shots: Sequence[Reaction]) -> Peril:
    pin, suppress, kill = map(float, odds_of([each for shot in shots for each in shot.shots]))
    leader = any(shot.leg.piece == party[0].id for shot in shots)
    # Firers who hit go on to the next mover.
    rounds = sum(0.6**n for n in range(len(party) if leader else 1))
    loss = harm(pin, suppress, kill, party[0])
    if not all(look.in_cover(shot.pos) for shot in shots):
        # Those who are pinned there will be shot at until they rally.
        loss += pin * look.doctrine.halted
    halt = pin if leader else FOLLOWER * pin
    return Peril(1 - (1 - suppress) ** rounds, halt, look.prudence * rounds * loss)


def after(look: Appraisal, party: Sequence[Piece], legs: Sequence[Leg]) -> list[Piece]:
    return [steps.having_moved(look.view, *pair) for pair in zip(party, legs, strict=True)]


def keeping_up(look: Appraisal, party: Sequence[Piece]) -> list[Piece]:
    """Those who could go on with the leader (CF-11, HR-2)."""
    near = [p for p in party if surroundings.near(look.view, party[0].pos, p.pos)]
    commanders = sorted((p for p in party if p.is_commander), key=lambda p: not p.in_platoon)
    eyes = [p.pos for p in commanders if look.view.command[look.side] != "good"]
    return [p for p in near if not eyes or surroundings.in_sight(look.view, p.pos, eyes[0])]


def through(look: Appraisal, party: Sequence[Piece], aim: Point) -> list[Bound]:
    """The moves that it takes to get there, past whatever ground stops them; or none."""
    found: list[Bound] = []
    for _ in range(MOST_BOUNDS):
        if not (party and (move := bound(look, party, aim))):
            break
        found.append(move)
        if not isinstance(move.halt.cause, Feature) or math.dist(move.halt.end, aim) < WIDTH:
            return found
        party = keeping_up(look, after(look, party, move.legs))
    return []


def bound(look: Appraisal, party: Sequence[Piece], aim: Point) -> Bound | None:
    """A move that is no assault. It is a retreat if it may be one, and that is safer (CF-13)."""
    found: list[Bound] = []
    look.tally["moves"] += 1
    for retreat in (False, True):
        try:
            legs, halt = moving.plan_move(look.view, party, aim, retreat)
        except Refusal:
            break
        if any(leg.contact for leg in legs):
            break
        found.append(Bound(legs, halt, peril(look, party, legs), retreat))
        if not found[0].met.shots:
            break
    return min(found, key=lambda each: each.met.halt, default=None)

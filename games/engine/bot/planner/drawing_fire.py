"""Stirring in cover to draw the fire of guns that bar an assault: a miss silences them (CF-20)."""

import math
from collections.abc import Iterable, Iterator

from games.engine.bot.outlook import nearest
from games.engine.bot.parties import is_mobile
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.doctrine import Choice
from games.engine.bot.planner.peril import Peril, peril
from games.engine.bot.planner.quarry import SCREENED
from games.engine.core.commands import Pivot
from games.engine.mapped import moving
from games.engine.table.measures import bearing
from games.engine.table.terrain import Point

#: Of an assault's worth, the share that is gained by silencing all who bar it.
OPENED = 0.6
#: What a gun counts for, if smoke could blind it instead.
BLINDED = 0.2
#: It turns so far to one side of the gun, and to the other in its next initiative. So a piece
#: that has tried already, and drawn nothing, is known by its facing.
ASKEW = 10
BAITS_TRIED = 6
#: More guns than this, besides those that smoke could blind, will not all miss.
MOST_GUNS = 2
#: The greatest chance of losing the initiative that a bait may run.
MOST_RISK = 0.3


def barred(look: Appraisal, moves: Iterable[Peril]) -> Peril | None:
    """The best assault that it would make but for the enemy's guns."""
    found = (m for m in moves if m.is_assault and m.unopposed >= look.doctrine.screening)
    found = (met for met in found if len(met.shots) <= MOST_GUNS + 2 * look.has_smoke)
    best = max(found, key=lambda met: met.unopposed * (1.2 - met.halt), default=None)
    return best if best and look.attacks and best.shots else None


def baits(look: Appraisal, assault: Peril) -> Iterator[Choice]:
    """By a ghost, whatever it holds, or by any stand that has no part in the assault."""
    point = assault.bounds[-1][0].end

    def weight(gun: Point) -> float:
        return BLINDED if look.has_smoke and math.dist(gun, point) <= 2 * SCREENED else 1.0

    guns = {gun: weight(gun) for gun, _ in assault.lines}
    chief = max(guns, key=guns.__getitem__)
    able = (p for p in look.mine if is_mobile(p, look.doctrine.most_moves + 1))
    spare = (
        p
        for p in able
        if p not in assault.party
        and (p.is_ghost or p.fights)
        and not p.is_officer
        and not p.is_vehicle
    )
    for bait in [p for p in nearest(spare, chief) if look.in_cover(p.pos)][:BAITS_TRIED]:
        askew = ASKEW if look.initiative // 2 % 2 else -ASKEW
        facing = round(bearing(bait.pos, point) + askew) % 360
        if abs(facing - bait.facing) < ASKEW:
            continue
        met = peril(look, [bait], moving.on_the_spot(bait, facing))
        shots = [s for each in met.shots for s in each.shots] if met.suppress <= MOST_RISK else []
        missing = (guns.get(look.view.pieces[s.firer].pos, 0) * (2 / 3) ** s.dice for s in shots)
        gain = OPENED * assault.unopposed * sum(missing) / max(1, sum(guns.values()))
        yield Choice(
            gain - met.loss, met.suppress, Pivot(bait.id, facing, initiative=look.initiative)
        )

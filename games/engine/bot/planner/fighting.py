"""Fire, smoke, RBF and rallies, each with its gain and its risk."""

from collections.abc import Iterator

from games.engine.bot import scouting, shooting
from games.engine.bot.planner import ambushing
from games.engine.bot.planner.appraisal import Appraisal, is_presumed
from games.engine.bot.planner.doctrine import PIN, SUPPRESS, Choice, harm, worth
from games.engine.core.commands import CallFire, Command, Fire, Rally
from games.engine.core.pieces import Piece
from games.engine.mapped import (
    aiming,
    lines_of_fire,
    rallying,
)
from games.engine.odds import chance_of
from games.engine.rules import fire
from games.engine.rules.shots import odds_of

#: The missions that each of an attacker's FOs saves for smoke.
EACH_KEEPS = 2
#: What a ghost is worth to an attacker beside a platoon, since it may be a dummy.
DOUBT = 0.35


def importance(look: Appraisal, foe: Piece) -> float:
    if foe in look.stakes.prey:
        return look.worth_of(foe) / worth(foe)
    return 1.4 if any(f.id in look.objectives for f in look.table.features_at(foe.pos)) else 1.0


def shots(look: Appraisal) -> Iterator[Choice]:
    view = look.view
    able: dict[str, list[Piece]] = {}
    ready = (piece for piece in look.mine if piece.on_table or not look.stakes.intent.is_opening)
    for firer in (piece for piece in ready if fire.has_fire(view, piece)):
        real = (foe for foe in look.foes_seen_from(firer.pos) if not is_presumed(foe))
        seen = [foe for foe in real if lines_of_fire.can_hit(view, firer, foe)]
        for foe in seen[:3]:
            able.setdefault(foe.id, []).append(firer)
    for id, firers in able.items():
        target = view.pieces[id]
        if target.is_ghost and look.doctrine.lies_low:
            firers = [firer for firer in firers if not ambushing.is_outpost(view, firer)]
        for group in shooting.fire_groups(view, firers, target):
            pin, suppress, kill = map(float, odds_of(aiming.shots_at(view, group, target)))
            gain = harm(pin, suppress, kill, target) * importance(look, target)
            gain -= (
                (1 if look.is_content else 0.4)
                * look.doctrine.stealth
                * any(firer.hideout for firer in group)
            )
            command = Fire(tuple(firer.id for firer in group), id, initiative=look.initiative)
            yield Choice(gain, 1 - suppress, command)


def callers(look: Appraisal) -> Iterator[tuple[Piece, int]]:
    """Each FO, or his ghost, with the missions that he has left."""
    for caller in () if look.stakes.intent.is_opening else look.mine:
        inside = look.view.contents(caller.id) or [caller]
        left = max((s.missions for s in inside if s.is_observer and not s.called), default=0)
        if left and caller.condition != "suppressed":
            yield caller, left


def missions(look: Appraisal) -> Iterator[Command]:
    saving = look.has_smoke and not look.is_content and look.haste < 0.85
    for caller, left in callers(look):
        if saving and (left <= EACH_KEEPS or not look.has_plenty):
            continue

        def appeal(foe: Piece) -> float:
            exposed = 1.0 if look.in_cover(foe.pos) else 1.6
            shaken = 1.6 if foe.condition == "suppressed" else 1.0
            return worth(foe) * importance(look, foe) * exposed * shaken * (1 + foe.fights)

        for foe in sorted(look.foes_seen_from(caller.pos), key=appeal, reverse=True)[:2]:
            if not foe.is_ghost or left > 4:
                yield CallFire(caller.id, foe.id, initiative=look.initiative)
        if left > 5 and look.wanted and look.suspicion(look.main_effort) > 0.4:
            yield CallFire(caller.id, feature=look.main_effort, initiative=look.initiative)


def searches(look: Appraisal) -> Iterator[Choice]:
    """RBF, on the places that its troops are about to walk into or past."""
    for chance, command in scouting.probes(look):
        yield Choice(chance * look.doctrine.discovery, 1 - chance, command)
    units: dict[str, list[Piece]] = {}
    for scout in look.scouts if look.suspects and look.unaccounted else ():
        units.setdefault(scout.unit or scout.id, []).append(scout)
    for party in units.values():
        prizes = {look.table.middle(id): id for id in look.wanted if id in look.suspects}
        seen = [prizes[at] for at in prizes if any(look.sees(p.pos, at) for p in party)]
        for feature in [*seen, *scouting.suspects_in_sight(look, party[0])][:2]:
            for chance, command in scouting.search(look, party, feature, 1.0):
                yield Choice(
                    chance * (0.05 + look.doctrine.curiosity * look.suspicions.get(feature, 1)),
                    1 - chance,
                    command,
                )


def rallies(look: Appraisal) -> Iterator[Choice]:
    for piece in look.mine:
        if piece.condition != "ready":
            chance = float(chance_of(rallying.attempt(look.view, piece).needs))
            stands = look.stands_of([piece])
            # To an attacker a pinned stand is little better than a suppressed one.
            share = (
                1.3 * SUPPRESS
                if piece.condition == "suppressed"
                else PIN * (1 + 2 * bool(look.wanted or look.stakes.presses))
            )
            gain = look.doctrine.recovery * chance * share * sum(map(worth, stands))
            gain *= 1 if look.is_content else look.doctrine.impatience
            gain *= DOUBT if piece.is_ghost and look.attacks else 1
            yield Choice(gain, 1 - chance, Rally(piece.id, initiative=look.initiative))

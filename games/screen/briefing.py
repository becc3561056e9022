"""The terms of a game in progress, as far as a viewer knows them."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.core.events.terms import Terms
from games.engine.core.view import Facts
from games.engine.rules import terms
from games.engine.rules.works import Works
from games.engine.scenarios.format import Battle, Deployment
from games.engine.sides import SIDES, Side
from games.screen import missions, sentences


class Briefing(NamedTuple):
    public: list[str]
    #: Where both sides are dealt from one list, each mission's own terms, under its name.
    missions: dict[str, list[str]]
    #: Once the game is over, both sides'.
    secret: list[str]


def on_mission(battle: Battle, mission: str) -> Iterator[str]:
    """What is the same for both sides is said once, with no name."""
    aims = [(o.side, sentences.aim(battle, o)) for o in battle.objectives if o.mission == mission]
    setups = [
        (side, sentences.demands(each))
        for side in SIDES
        for each in battle[side].setups
        if mission in each.missions
    ]
    said: dict[str, dict[Side, None]] = {}
    for side, line in aims + setups:
        said.setdefault(line, {})[side] = None
    for line, (side, *both) in said.items():
        yield f"{line[:1].upper()}{line[1:]}." if both else f"{battle[side].name}: {line}."


def dealing(battle: Battle) -> Iterator[str]:
    alike = battle.red.mission_pick == battle.blue.mission_pick
    for side in SIDES[:1] if alike else SIDES:
        who = "Each side has" if alike else f"The {battle[side].name} have"
        pick = battle[side].mission_pick
        count = pick.count if pick.count > 1 else "one"
        yield f"{who} {count} of the missions below, {sentences.manner(pick)}."


def public_briefing(battle: Battle) -> Briefing:
    """Six missions for each of two sides are too many for one list."""
    if not battle.missions_differ:
        return Briefing(list(sentences.public(battle)), {}, [])

    def general(side: Deployment) -> Deployment:
        return replace(side, setups=tuple(each for each in side.setups if not each.missions))

    aims = tuple(each for each in battle.objectives if not each.mission)
    rest = replace(battle, red=general(battle.red), blue=general(battle.blue), objectives=aims)
    names = [each.mission for each in battle.objectives if each.mission]
    names += [name for side in SIDES for each in battle[side].setups for name in each.missions]
    listed = {name: list(on_mission(battle, name)) for name in dict.fromkeys(names)}
    return Briefing([*dealing(battle), *sentences.public(rest)], listed, [])


def answers(facts: Facts, side: Side, secret: bool, mission: bool = True) -> Iterator[str]:
    """What a player chooses openly is told when his side is ready."""
    for answer in facts.of(Terms).answers.values():
        told = not answer.secret and (answer.by_lot or side in facts.ready)
        if answer.side == side and told != secret and (mission or answer.subject != "mission"):
            asked = answer.labels if answer.subject == "mission" else ()
            aims = (missions.aims(facts, side, mission) for mission in asked)
            yield " ".join(
                [f"{facts.battle[side].name}.", sentences.answer(facts.battle, answer), *aims]
            )


def secrets(facts: Facts, side: Side, mission: bool) -> Iterator[str]:
    yield from answers(facts, side, secret=True, mission=mission)
    yield from sentences.secret(facts.battle, side, terms.secrets_of(facts, side))
    works = facts.of(Works)
    if facts.phase == "setup" and side in works.allowed:
        given = sentences.works(works.allowed[side], works.may_hide[side])
        yield f"{facts.battle[side].name} have {given} to place."


def briefing_of(facts: Facts, mission: bool = True) -> Briefing:
    """A page that shows the viewer's secret `mission` anyway can do without it here."""
    told = (line for side in SIDES for line in answers(facts, side, secret=False))
    known = public_briefing(facts.battle)
    return Briefing(
        [*known.public, *told],
        known.missions,
        [line for side in SIDES for line in secrets(facts, side, mission)],
    )

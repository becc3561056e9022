"""Arranging a scenario for the form of team game that the host picks."""

from msgspec.structs import replace

from games.engine.forces.orbat import Force, Unit
from games.engine.scenarios.format import Battlegroup, Scenario, Teams
from games.engine.sides import SIDES, Side


def formations(force: Force) -> list[Unit]:
    """What battlegroups are made of: the force's companies, or a lone company's platoons."""
    units = [unit for unit in force.units if not unit.reinforcement]
    while len(units) == 1 and units[0].units:
        units = [unit for unit in units[0].units if not unit.reinforcement]
    return units


def strength(unit: Force | Unit) -> int:
    """How many stands it starts with."""
    present = (each for each in unit.units if not each.reinforcement)
    return sum(entry.count for entry in unit.stands) + sum(map(strength, present))


def most_battlegroups(scenario: Scenario) -> int:
    if given := scenario.battle.red.battlegroups:
        return len(given)
    return max(1, min(len(formations(scenario[side].force)) for side in SIDES))


def dealt(force: Force, side: Side, count: int) -> tuple[Force, tuple[Battlegroup, ...]]:
    """Battlegroups are public, so they are not named after units, which may be secret."""
    groups = tuple(Battlegroup(f"{side}-{n}", f"{side.title()} {n}") for n in range(1, count + 1))
    units, places = formations(force), {}
    # The first battlegroup also has the headquarters: whatever is in no formation.
    sizes = [strength(force) - sum(map(strength, units))] + [0] * (count - 1)
    for n, unit in enumerate(units):
        to = n if n < count else sizes.index(min(sizes))
        places[id(unit)] = groups[to].id
        sizes[to] += strength(unit)

    def mark(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(replace(u, battlegroup=places.get(id(u)), units=mark(u.units)) for u in units)

    return replace(force, units=mark(force.units)), groups


def arranged(scenario: Scenario, teams: Teams, players: int) -> Scenario:
    """Both sides get the same number of battlegroups (TM-5); a committee is one (TM-1).

    Raises ValueError if the forces cannot be divided.
    """
    count = min(players, most_battlegroups(scenario))
    if teams.form != "committee" and scenario.battle.red.battlegroups:
        return replace(scenario, battle=replace(scenario.battle, teams=teams))
    if teams.form != "committee" and count < min(players, 2):
        raise ValueError(
            "These forces are too small for zones or sub-tables: each side needs two platoons "
            "or more. Play as a committee, or choose a larger scenario."
        )
    if teams.form == "committee" or count == 1:
        plain = {side: replace(scenario.battle[side], battlegroups=()) for side in SIDES}
        return replace(scenario, battle=replace(scenario.battle, teams=Teams(), **plain))
    for side in SIDES:
        force, groups = dealt(scenario[side].force, side, count)
        deployment = {side: replace(scenario.battle[side], battlegroups=groups)}
        battle = replace(scenario.battle, teams=teams, **deployment)
        scenario = replace(scenario, battle=battle, **{side: replace(scenario[side], force=force)})
    return scenario

"""Small team games: the intro with two battlegroups a side, and scenes with two or three."""

from msgspec.structs import replace

from games.engine.forces.orbat import Entry, Unit
from games.engine.rules import zoning
from games.engine.scenarios.format import Battlegroup, Teams
from games.engine.scenarios.shelf import shipped
from games.engine.scenarios.teams import arranged
from games.engine.sides import SIDES
from tests.scenes import rifle, scene

SECRET, DECLARED, SUB_TABLES = Teams("zones", secret=True), Teams("zones"), Teams("sub-tables")


def skirmish(teams):
    intro = shipped()["intro"]
    second = Unit("2. Zug", "platoon", (Entry("pc"), Entry("rifle", 2)))
    gun = Unit("Guns", "platoon", (Entry("hmg"),))
    force = replace(intro.blue.force, units=(*intro.blue.force.units, second, gun))
    return arranged(replace(intro, blue=replace(intro.blue, force=force)), teams, 2)


TEAM_SCENARIOS = {
    "secret-zones": skirmish(SECRET),
    "declared-zones": skirmish(DECLARED),
    "sub-tables": skirmish(SUB_TABLES),
}


def team_scene(red=(), blue=(), teams=SECRET, groups=2, **terms):
    """A seat for each battlegroup, "red-1" and so on, in equal strips from west to east."""
    sides = {}
    for side in SIDES:
        listed = tuple(Battlegroup(f"{side}-{n}", f"{side} {n}") for n in range(1, groups + 1))
        sides[f"{side}_side"] = {"battlegroups": listed} | terms.pop(f"{side}_side", {})
    table = scene(red, blue, teams=teams, **{"players": groups} | sides | terms)
    for side in SIDES:
        zoning.deal_drafts(table.umpire(), side)
        if table.game.truth.phase == "play":
            zoning.adopt(table.umpire(), side)
    return table


def two_by_two(red=(), blue=(), **terms):
    """The game and its players, red's first. The boundaries run down x = 20.

    Squads r1 and b1 face each other across open ground in the west, and r2 and b2 in the east.
    """

    def squads(side, y):
        places = {"1": (14, y), "2": (26, y)}
        return [
            rifle(side[0] + n, at, unit=n, battlegroup=f"{side}-{n}") for n, at in places.items()
        ]

    game = team_scene([*squads("red", 34), *red], [*squads("blue", 6), *blue], **terms)
    return game, game.players

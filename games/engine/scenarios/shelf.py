"""The scenarios that ship with the package."""

from functools import cache
from importlib.resources import files

import msgspec

from games.engine.scenarios.format import Scenario


@cache
def shipped() -> dict[str, Scenario]:
    """By id, smallest table first."""
    folder = files("games.engine.scenarios") / "shipped"
    found = [msgspec.toml.decode(file.read_bytes(), type=Scenario) for file in folder.iterdir()]
    found.sort(key=lambda each: (each.battle.table.width * each.battle.table.depth, each.id))
    return {scenario.id: scenario for scenario in found}

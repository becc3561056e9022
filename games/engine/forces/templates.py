"""Ready-made forces, kept as the lists that a player would type."""

from functools import cache
from importlib.resources import files

from games.engine.forces.orbat import Force
from games.engine.forces.reading import read_force


@cache
def templates() -> dict[str, Force]:
    """By id, in alphabetical order."""
    lists = sorted((files("games.engine.forces") / "lists").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".txt"): read_force(file.read_text(encoding="utf-8")).force
        for file in lists
    }

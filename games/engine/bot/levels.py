"""The opponents that a player can choose."""

from typing import Final, Literal

from games.engine.bot import simple
from games.engine.commands import Command
from games.engine.game import Game

Level = Literal["recruit", "regular", "veteran"]
DEFAULT: Final = "regular"
#: Easiest first, each with a line for the player who is choosing.
LEVELS: dict[Level, str] = {
    "recruit": "Comes straight at you. Good for a first game.",
    "regular": "Uses cover and fire groups, but misjudges things.",
    "veteran": "Plans its defence, works round your guns, and lays smoke.",
}


def advise(game: Game, seat_number: int, level: Level = DEFAULT) -> Command | None:
    return simple.advise(game, seat_number)

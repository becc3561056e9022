"""The opponents that a player can choose."""

from functools import partial
from typing import Final, Literal

from games.engine.bot import simple
from games.engine.bot.arena import Bot
from games.engine.bot.planner import player
from games.engine.bot.planner.doctrine import Doctrine
from games.engine.core.commands import Command
from games.engine.core.game import Game

Level = Literal["recruit", "regular", "veteran"]
DEFAULT: Final = "regular"
#: Easiest first, each with a line for the player who is choosing.
LEVELS: dict[Level, str] = {
    "recruit": "Comes straight at you. Good for a first game.",
    "regular": "Uses cover and fire groups, but misjudges things.",
    "veteran": "Plans its defence, works round your guns, and lays smoke.",
}
REGULAR = Doctrine(
    whim=0.8,
    foresight=8,
    sites=False,
    smoke=False,
    plans=False,
    drills=False,
    ambushes=False,
    most_moves=5,
    stamina=5,
    reach=16,
)
BOTS: dict[Level, Bot] = {
    "recruit": simple.suggest,
    "regular": partial(player.suggest, doctrine=REGULAR),
    "veteran": partial(player.suggest, doctrine=Doctrine()),
}


def advise(game: Game, seat_number: int, level: Level = DEFAULT) -> Command | None:
    return simple.advise(game, seat_number, BOTS[level])

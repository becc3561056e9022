"""The opponents that a player can choose."""

import random
from functools import partial
from typing import Final, Literal

from games.engine.bot import simple
from games.engine.bot.arena import Bot
from games.engine.bot.planner import player
from games.engine.bot.planner.doctrine import Doctrine
from games.engine.core.commands import Command
from games.engine.core.game import Game
from games.engine.core.state import Seat
from games.engine.core.view import TableView

Level = Literal["recruit", "regular", "veteran"]
DEFAULT: Final = "regular"
#: Easiest first, each with a line for the player who is choosing.
LEVELS: dict[Level, str] = {
    "recruit": "Comes straight at you. Good for a first game.",
    "regular": "Uses cover, fire groups and smoke, but makes mistakes.",
    "veteran": "Plans its defence, works round your guns, and strikes from afar.",
}
REGULAR = Doctrine(
    whim=0.8,
    presumes=False,
    drills=False,
    leads=False,
    lies_low=False,
    sites=False,
    stamina=8,
    reach=20,
)
#: The share of the regular's commands in play that it gives as a recruit would.
LAPSES = 1 / 3


def regular(view: TableView, seat: Seat, rng: random.Random) -> Command | None:
    """Its lapses keep it between the recruit and the veteran."""
    if view.phase == "play" and rng.random() < LAPSES:
        return simple.suggest(view, seat, rng)
    return player.suggest(view, seat, rng, REGULAR)


BOTS: dict[Level, Bot] = {
    "recruit": simple.suggest,
    "regular": regular,
    "veteran": partial(player.suggest, doctrine=Doctrine()),
}


def advise(game: Game, seat_number: int, level: Level = DEFAULT) -> Command | None:
    return simple.advise(game, seat_number, BOTS[level])

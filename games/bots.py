"""The computer's seats. It thinks in processes of its own.

A thread would hold the game's lock, and share the interpreter with every other game's commands.
"""

import asyncio
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import NamedTuple

import msgspec
from django.conf import settings

from games import delivery, folds, models, service, store
from games.engine.bot import levels
from games.engine.commands import Command, LetPass, ProposeZones, React, Ready
from games.engine.game import Game
from games.engine.rules import seating
from games.engine.state import Seat
from umpire.setup import start_helper


class Thought(NamedTuple):
    #: How many events the game had.
    position: int
    commands: list[tuple[int, bytes]]


def defers(game: Game, bot: Seat, wishes: dict[int, Command | None]) -> bool:
    """A bot does not speak for its whole side over a person, or over a bot that would fire.

    Beside a person it never lets a move pass, so that its timing tells nothing (SE-8).
    """
    if not isinstance(wishes[bot.number], Ready | LetPass | ProposeZones):
        return False
    others = [seat for seat in seating.team(game.truth, bot.side) if seat.number != bot.number]
    if any(not seat.bot and seat.name for seat in others):
        return True
    return any(isinstance(wishes[seat.number], React) for seat in others if seat.bot)


def think(id: str) -> Thought:
    """What each bot would do now. It changes nothing."""
    chosen = dict(models.Player.objects.filter(game_id=id).values_list("number", "level"))

    def level(seat: Seat) -> levels.Level:
        return next((n for n in levels.LEVELS if n == chosen.get(seat.number)), levels.DEFAULT)

    with store.reading(id) as game:
        bots = [seat for seat in game.truth.seats.values() if seat.bot]
        wishes = {seat.number: levels.advise(game, seat.number, level(seat)) for seat in bots}
        acting = [s.number for s in bots if wishes[s.number] and not defers(game, s, wishes)]
        return Thought(len(game.log), [(n, msgspec.json.encode(wishes[n])) for n in acting])


def act(id: str, thought: Thought) -> None:
    """The game may have moved on, so each command is checked like anybody's."""
    for number, command in thought.commands:
        player = models.Player.objects.get(game_id=id, number=number)
        with store.reading(id) as game:
            if not game.truth.seats[number].bot:  # A person has just taken the seat.
                continue
            if service.submit(player, f"bot-{thought.position}", command).status == 503:
                return  # The game stays due.
    store.rest(id, thought.position)


def think_apart(id: str) -> Thought:
    folds.forget_idle()
    return delivery.tidily(think, id)


class Thinkers:
    """Started when a bot first has to think, and again if one of them is killed."""

    def __init__(self) -> None:
        self.pool: ProcessPoolExecutor | None = None

    async def think(self, id: str) -> Thought:
        fresh = multiprocessing.get_context("spawn")
        pool = self.pool = self.pool or ProcessPoolExecutor(settings.THINKERS, fresh, start_helper)
        try:
            return await asyncio.wrap_future(pool.submit(think_apart, id))
        except BrokenExecutor:
            if self.pool is pool:
                self.stop()
            raise

    def stop(self) -> None:
        if self.pool:
            self.pool.shutdown(wait=False, cancel_futures=True)
        self.pool = None

"""Games that the bot has played beforehand, so that a client can replay them at full speed."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from games.engine import book
from games.engine.bot.simple import advise
from games.engine.core.events.setup import SeatTaken
from games.engine.core.game import Umpire
from games.engine.core.state import Pace
from games.engine.rules import muster, timing
from games.engine.scenarios.shelf import shipped
from games.engine.sides import EVERYONE, SIDES

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".benchmark_cache"


class Order(NamedTuple):
    """The body of `POST /games`."""

    scenario: str
    players: int
    seed: int
    pace: Pace = "standing-orders"


class Step(msgspec.Struct):
    #: Counted from 0, in the order of the invitations.
    seat: int
    kind: str
    command: str
    #: How many events it tells to each side, and how many the game then has.
    told: dict[str, int]
    events: int
    #: How many it waits for (SE-21).
    beats: int = 0


class Script(msgspec.Struct):
    order: Order
    set_up: list[Step]
    play: list[Step]
    pieces: int


def record(order: Order, commands: int) -> Script:
    game, script = book.new_game(), Script(order, [], [], 0)

    def umpire() -> Umpire:
        return Umpire(game, 1.0, lambda: "salt")

    scenario = shipped()[order.scenario]
    muster.create(umpire(), scenario, order.pace, str(order.seed), True, order.players)
    seats, turn = sorted(game.truth.seats), 0
    for number in seats:
        umpire().tell(EVERYONE, SeatTaken(number, f"Player {number}"))
    script.pieces = len(game.truth.pieces)
    while len(script.play) < commands and game.truth.phase != "over":
        for index in [(turn + n) % len(seats) for n in range(1, len(seats) + 1)]:
            if command := advise(game, seats[index]):
                break
        assert command, "some seat always has a suggestion"
        turn, before = index, {side: game.views[side].seq for side in SIDES}
        steps = script.set_up if game.truth.phase == "setup" else script.play
        sender, start = game.truth.seats[seats[index]], len(game.log)
        book.resolve(umpire(), sender, command)
        beats = timing.beats(game.views[EVERYONE], sender, game.log[start:])
        told: dict[str, int] = {side: game.views[side].seq - before[side] for side in SIDES}
        kind, text = str(command.__struct_config__.tag), msgspec.json.encode(command).decode()
        steps.append(Step(index, kind, text, told, len(game.log), beats))
    return script


def script_for(order: Order, commands: int) -> Script:
    """Recorded once for each version of the engine."""
    sources = sorted((ROOT / "games/engine").rglob("*"))
    version = hashlib.sha256(repr((order, commands)).encode())
    for path in (path for path in sources if path.suffix in (".py", ".toml", ".txt")):
        version.update(path.read_bytes())
    saved = CACHE / f"{version.hexdigest()[:20]}.json"
    if not saved.exists():
        CACHE.mkdir(exist_ok=True)
        saved.write_bytes(msgspec.json.encode(record(order, commands)))
    return msgspec.json.decode(saved.read_bytes(), type=Script)

"""How often a bot beats a random player, a level or the release's veteran, and how long it thinks.

python -m benchmarks.bots [--level veteran] [--against recruit] [--games 200]
    [--scenarios intro] [--sides red] [--jobs 2]
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks import release_bot
from games.engine import book
from games.engine.bot import arena, simple
from games.engine.bot.balance import share_of
from games.engine.bot.levels import BOTS, LEVELS
from games.engine.core import commands as c
from games.engine.core.state import Pace, Seat
from games.engine.core.view import TableView
from games.engine.mapped import windows
from games.engine.scenarios.shelf import shipped
from games.engine.sides import SIDES, Side, enemy_of
from tests.random_player import random_command

SCENARIOS = ("intro", "company", "meeting")
PACES: tuple[Pace, ...] = ("standing-orders", "live")
ACTIONS = (
    *(c.Move, c.Pivot, c.StandUp, c.HugGround, c.StartGhost, c.Reveal, c.Fire, c.Rbf),
    *(c.CallFire, c.CallSmoke, c.Rally, c.ReplaceCommander, c.BringOn, c.Pass),
    c.ResolveAssault,
)
TRIES = 200
#: The scenario, the pace, the seed, and the side that is measured.
Fixture = tuple[str, Pace, str, Side]
draw: Callable[..., c.Command] = random_command


def at_random(view: TableView, seat: Seat, rng: random.Random) -> c.Command | None:
    """A legal action or reaction, by lot. Its set-up is allocated, and it never concedes."""
    if view.phase == "setup":
        return simple.set_up(view, seat, rng)
    moves = windows.open_to(view, seat)
    if not moves and not simple.next_to_act(view, seat):
        return None
    drawn = (draw(view, seat, rng, (c.React,) if moves else ACTIONS) for _ in range(TRIES))
    legal = (command for command in drawn if not book.objection(view, seat, command))
    otherwise = c.ResolveAssault() if view.assaults else c.Pass()
    return next(legal, c.LetPass(moves[0].id) if moves else otherwise)


def fixtures(
    games: int, first: int, names: Sequence[str] = SCENARIOS, sides: Sequence[Side] = SIDES
) -> Iterator[Fixture]:
    """Each seed is played once from each of the sides."""
    for number in range(games):
        seed, side = first + number // len(sides), sides[number % len(sides)]
        yield names[seed % len(names)], PACES[seed // len(names) % 2], f"benchmark-{seed}", side


def player(name: str) -> arena.Bot:
    others: dict[str, arena.Bot] = {"random": at_random, "release": release_bot.veteran}
    return (others | {str(level): bot for level, bot in BOTS.items()})[name]


def play(level: str, opponent: str, fixture: Fixture) -> tuple[bool, list[float]]:
    """Whether the level won, and the CPU seconds of each of its commands."""
    (name, pace, seed, side), bot = fixture, player(level)
    thoughts: list[float] = []

    def timed(view: TableView, seat: Seat, rng: random.Random) -> c.Command | None:
        began = time.process_time()
        command = bot(view, seat, rng)
        thoughts.extend([time.process_time() - began] if command else [])
        return command

    game = arena.play(shipped()[name], {side: timed, enemy_of(side): player(opponent)}, seed, pace)
    print(seed, name, pace, side, "won" if game.winner == side else "lost", file=sys.stderr)
    return game.winner == side, thoughts


def match(level: str, opponent: str, games: Sequence[Fixture], jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        results = list(pool.map(partial(play, level, opponent), games))
    thoughts = [seconds for _, each in results for seconds in each]
    wins, played = Counter[str](), Counter[str]()
    for (name, pace, _, side), (won, _) in zip(games, results, strict=True):
        for row in ("all", f"{name} as {side}", pace):
            played[row] += 1
            wins[row] += won
    for row in sorted(played):
        share = share_of(wins[row], played[row])
        interval = f"{share.low:.0%} to {share.high:.0%}"
        print(f"  {row:<18}{wins[row]:>4} of {played[row]:<4}{share.share:>7.1%}  ({interval})")
    thoughts.sort()
    median, slow, most = (1000 * thoughts[int(q * (len(thoughts) - 1))] for q in (0.5, 0.99, 1))
    print(f"  CPU ms a command: median {median:.0f}, 99% {slow:.0f}, most {most:.0f}", flush=True)


def main() -> None:
    opponents = (*LEVELS, "random", "release")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="veteran")
    parser.add_argument("--against", nargs="+", choices=opponents, default=["recruit"])
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=200, help="the first seed; tune from 1000 up")
    parser.add_argument("--jobs", type=int, default=1, help="how many games to play at once")
    args = parser.parse_args()
    for name in args.against:
        print(f"{args.level} against {name}", flush=True)
        games = fixtures(args.games, args.first, args.scenarios, args.sides)
        match(args.level, name, list(games), args.jobs)


if __name__ == "__main__":
    main()

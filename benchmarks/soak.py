"""Hold many games and sockets, and watch for errors and growing memory. It prints Markdown.

python -m benchmarks.soak [--games 200] [--minutes 10] [--write]
"""

import argparse
import asyncio
import json
import random
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from itertools import count
from statistics import median
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import manual, servers
from benchmarks.release import RELEASE, checkout, scripts_in
from benchmarks.scripts import ROOT, Order, Script, Step
from benchmarks.servers import Ours
from benchmarks.speed import percentile
from umpire.commands.serve import allow_many_sockets

#: Whose each of a game's five sockets is. The first two give the commands.
DEVICES = (0, 1, 0, 1, 0)
#: A game is this long, and then a new one takes its place.
COMMANDS = 80
PAUSE_SECONDS = 2
PATIENCE_SECONDS = 60
RAMP_SECONDS = 30
#: The server's default.
BEAT_MS = 50
#: Memory is flat if the second half of the run ends within this share of where it began.
FLAT = 0.05
#: Of the release's 99th percentile.
MOST_SHARE = 0.1
#: The community that the figures are scaled up to, and the pace at which its people play.
COMMUNITY, HUMAN_SECONDS = 10_000, 20


class Minute(NamedTuple):
    commands: int
    cpu: float
    megabytes: float
    #: The 99th percentile, in milliseconds.
    slow: float
    #: The same, with each command's beats taken off. An overrun of its beats counts in full.
    late: float


class Device:
    def __init__(self, side: str, socket: ClientConnection) -> None:
        self.side, self.socket = side, socket
        self.seq = self.wanted = 0

    async def greet(self, token: str) -> None:
        await self.socket.send(json.dumps({"token": token, "after": 0}))
        self.seq = self.wanted = json.loads(await self.socket.recv())["seq"]

    async def hear(self, step: Step, sender: bool) -> None:
        self.wanted += step.told[self.side]
        while sender or self.seq < self.wanted:
            message = json.loads(await self.socket.recv())
            if "answer" in message and message["status"] == 200:
                sender = False
            elif "answer" not in message and message.get("after") == self.seq:
                self.seq = message["seq"]
            elif "heartbeat" not in message:
                raise RuntimeError(f"A refusal, or a push out of order: {message}")


class Soak:
    def __init__(self, server: Ours, scripts: list[Script]) -> None:
        self.server, self.scripts = server, scripts
        #: For each command, its milliseconds, and those of them that its beats take.
        self.latencies: list[tuple[float, float]] = []
        self.errors: list[str] = []
        self.lines: list[str] = []
        self.sockets = 0

    async def play(self, script: Script, commands: int) -> None:
        table = await asyncio.to_thread(self.server.set_up, script)
        url = f"ws://127.0.0.1:{self.server.port}/api/v1/stream"
        async with AsyncExitStack() as stack:
            devices = []
            for seat in DEVICES:
                opening = connect(url, proxy=None, max_queue=None, open_timeout=PATIENCE_SECONDS)
                devices.append(Device(table.sides[seat], await stack.enter_async_context(opening)))
                await devices[-1].greet(table.tokens[seat])
            self.sockets += len(devices)
            try:
                for key, step in enumerate(script.play[:commands]):
                    await asyncio.sleep(random.uniform(0, 2 * PAUSE_SECONDS))
                    await self.command(devices, key, step)
            finally:
                self.sockets -= len(devices)

    async def command(self, devices: list[Device], key: int, step: Step) -> None:
        sender, sent = devices[step.seat], time.perf_counter()
        async with asyncio.timeout(PATIENCE_SECONDS):
            await sender.socket.send(f'{{"key": "soak-{key}", "command": {step.command}}}')
            for device in devices:
                await device.hear(step, device is sender)
        self.latencies.append((1000 * (time.perf_counter() - sent), step.beats * BEAT_MS))

    async def keep_a_table_busy(self) -> None:
        await asyncio.sleep(random.uniform(0, RAMP_SECONDS))
        for game in count():
            try:
                # First games are cut short at random, so that tables do not all end together.
                commands = COMMANDS if game else random.randint(1, COMMANDS)
                await self.play(random.choice(self.scripts), commands)
            except Exception as error:
                self.errors.append(repr(error))
                await asyncio.sleep(1)

    def show(self, line: str) -> None:
        self.lines.append(line)
        print(line, flush=True)

    async def run(self, games: int, minutes: int) -> list[Minute]:
        tables = [asyncio.create_task(self.keep_a_table_busy()) for _ in range(games)]
        await asyncio.sleep(RAMP_SECONDS)
        self.show(
            "| Minute | Sockets | Commands a second | Median | 99th | 99th, less beats"
            " | Of a core | Memory | Errors |"
        )
        self.show("|" + " --- |" * 9)
        passed = []
        for number in range(1, minutes + 1):
            self.latencies, cpu = [], self.server.cpu
            await asyncio.sleep(60)
            times = [took for took, _ in self.latencies]
            late = percentile([took - beats for took, beats in self.latencies], 99)
            used, slow = self.server.cpu - cpu, percentile(times, 99)
            passed.append(m := Minute(len(times), used, self.server.megabytes, slow, late))
            self.show(
                f"| {number} | {self.sockets:,} | {m.commands / 60:.0f} | {median(times):.1f} ms"
                f" | {slow:.0f} ms | {late:.0f} ms | {m.cpu / 60:.0%}"
                f" | {m.megabytes:.0f} MB | {len(self.errors)} |"
            )
        for table in tables:
            table.cancel()
        await asyncio.wait(tables)
        return passed


def sizing(command: float, megabytes: float, stored: float) -> str:
    """From seconds for a command, megabytes for a game and bytes for a command."""
    rate = COMMUNITY / HUMAN_SECONDS
    return (
        f"Suppose that {COMMUNITY:,} company games are all being played at once, each in two"
        f" browsers and with a command every {HUMAN_SECONDS} seconds. That is {rate:,.0f} commands"
        " a second.\n\n"
        f"| | Measured | For {COMMUNITY:,} games |\n| --- | --- | --- |\n"
        f"| Processor, commands | {1000 * command:.1f} ms each, with heartbeats and set-up"
        f" | {rate * command:.1f} cores |\n"
        f"| Memory | {megabytes:.2f} MB for a game and its five sockets"
        f" | {COMMUNITY * megabytes / 1000:.1f} GB, for each worker that a game is open on |\n"
        f"| Disk | {stored / 1000:.1f} kB for a command, with its share of set-up"
        f" | {rate * 3600 * stored / 1e9:.1f} GB an hour |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200, help="each has five sockets")
    parser.add_argument("--minutes", type=int, default=10)
    manual.add_flag(parser)
    args = parser.parse_args()
    allow_many_sockets()
    orders, old = [Order("company", 1, seed) for seed in range(20)], checkout(RELEASE)
    with servers.ours(old) as server:
        earlier = Soak(server, scripts_in(old, orders, COMMANDS))
        before = asyncio.run(earlier.run(args.games, args.minutes))
    with servers.ours() as server:
        empty, soak = server.megabytes, Soak(server, scripts_in(ROOT, orders, COMMANDS))
        minutes = asyncio.run(soak.run(args.games, args.minutes))
        errors = soak.errors + server.errors.splitlines()
        with closing(sqlite3.connect(file := server.data / "games.sqlite3")) as database:
            (commands,) = database.execute("SELECT count(*) FROM games_command").fetchone()
            stored = file.stat().st_size / commands
    last = minutes[-1].megabytes
    growth = last / minutes[(len(minutes) - 1) // 2].megabytes - 1
    soak.show(
        f"\n{args.games} games, and {len(errors)} errors. Memory changed by {growth:+.1%} over the"
        f" second half, and was {empty:.0f} MB with one game. {manual.machine()}"
    )
    worst, its_worst = (max(m.slow for m in each) for each in (minutes, before))
    late = max(m.late for m in minutes)
    soak.show(
        f"\nThe 99th percentile of the worst minute is {worst:,.0f} ms, against {its_worst:,.0f} ms"
        f" for release {RELEASE} just before. That is {worst / its_worst:.2f} times, and the target"
        f" of {MOST_SHARE} is {'met' if worst <= MOST_SHARE * its_worst else 'missed'}."
        f" Less the beats, which the release did not have, it is {late:,.0f} ms:"
        f" {late / its_worst:.2f} times."
    )
    cost = sum(m.cpu for m in minutes) / sum(m.commands for m in minutes)
    needs = sizing(cost, (last - empty) / args.games, stored)
    print(f"\n{needs}")
    if args.write:
        manual.write("soak", "\n".join(soak.lines))
        manual.write("sizing", needs)
    print(*errors[:20], sep="\n", file=sys.stderr)
    return 1 if errors or growth > FLAT else 0


if __name__ == "__main__":
    sys.exit(main())

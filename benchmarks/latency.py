"""Time from sending a command to every seat having its push, on a real server.

python -m benchmarks.latency [--scenario company] [--players N]
"""

import argparse
import asyncio
import json
import os
import platform
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

START_SECONDS = 60


class Sample(NamedTuple):
    kind: str
    seconds: float
    #: For each seat that was told anything, the bytes that it got.
    sizes: list[int]


class Seat:
    """It reads its socket all the time, and notes when each push came."""

    def __init__(self, token: str, side: str, stream: ClientConnection) -> None:
        self.token, self.side, self.stream = token, side, stream
        self.headers = {"Authorization": f"Bearer {token}"}
        self.seq = 0
        self.pushes: list[tuple[float, int]] = []
        self.answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self.news = asyncio.Event()
        self.reader = asyncio.create_task(self.read())

    async def read(self) -> None:
        async for frame in self.stream:
            arrived, message = time.perf_counter(), json.loads(frame)
            if "answer" in message:
                self.answers.put_nowait(message)
            elif "seq" in message:
                self.seq = message["seq"]
                self.pushes.append(
                    (arrived, len(frame.encode() if isinstance(frame, str) else frame))
                )
                self.news.set()

    async def reach(self, seq: int) -> None:
        while self.seq < seq:
            self.news.clear()
            await asyncio.wait_for(self.news.wait(), START_SECONDS)


@contextmanager
def server() -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "umpire.cli", "serve", "--port", str(port), "--data", data]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_up(f"127.0.0.1:{port}"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit("The server did not start.")
                time.sleep(0.1)
            yield f"127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def is_up(address: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"http://{address}/healthz", trust_env=False).is_success
    return False


async def timed(
    http: httpx.AsyncClient, seats: list[Seat], sender: Seat, key: int, command: Any
) -> Sample:
    for seat in seats:
        seat.pushes.clear()
    text = json.dumps({"key": key, "command": command})
    sent = time.perf_counter()
    await sender.stream.send(text)
    answer = await sender.answers.get()
    if answer["status"] != 200:
        raise SystemExit(f"{command} was refused: {answer}")
    await sender.reach(answer["seq"])
    # Which seats are told is known only afterwards; asking at once would hold up their pushes.
    await asyncio.sleep(0.005)
    for seat in {seat.side: seat for seat in seats}.values():
        seq = (await http.get("view", headers=seat.headers)).json()["seq"]
        await asyncio.gather(*(each.reach(seq) for each in seats if each.side == seat.side))
    told = [seat.pushes for seat in seats if seat.pushes]
    last = max(pushes[-1][0] for pushes in told)
    return Sample(command["type"], last - sent, [sum(size for _, size in p) for p in told])


async def play(address: str, game: dict[str, Any], most: int) -> list[Sample]:
    """One game by the bot's suggestions, to its end or for `most` commands."""
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(
            base_url=f"http://{address}/api/v1/", trust_env=False, timeout=60
        )
        http = await stack.enter_async_context(client)
        created = await http.post("games", json=game)
        if created.is_error:
            raise SystemExit(created.json()["message"])
        seats = []
        for invite in created.json()["invites"]:
            token = (await http.post("join", json={"code": invite["code"]})).json()["token"]
            stream = connect(f"ws://{address}/api/v1/stream", proxy=None, max_size=None)
            seats.append(Seat(token, invite["side"], await stack.enter_async_context(stream)))
        for seat in seats:
            await seat.stream.send(json.dumps({"token": seat.token, "after": 0}))
            await seat.reach(1)
        samples: list[Sample] = []
        while len(samples) < most:
            for seat in seats:
                if command := (await http.get("suggestion", headers=seat.headers)).json()[
                    "command"
                ]:
                    samples.append(await timed(http, seats, seat, len(samples), command))
                    break
            else:
                break
        return samples


def report(label: str, samples: list[Sample]) -> None:
    if len(samples) < 2:
        return
    times = [sample.seconds * 1000 for sample in samples]
    slow = statistics.quantiles(times, n=100, method="inclusive")[98]
    size = statistics.median(size for sample in samples for size in sample.sizes)
    print(
        f"{label:<13}{len(samples):6}{statistics.median(times):9.1f} ms{slow:9.1f} ms{size:17.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenario", default="company")
    parser.add_argument("--players", type=int, default=1, help="seats for each side")
    parser.add_argument("--pace", choices=("live", "standing-orders"), default="live")
    parser.add_argument("--commands", type=int, default=600, help="how many to time")
    args = parser.parse_args()
    samples: list[Sample] = []
    with server() as (address, process):
        seeds = count(1)
        while len(samples) < args.commands:
            game = {"scenario": args.scenario, "pace": args.pace, "players": args.players}
            samples += asyncio.run(
                play(address, game | {"seed": next(seeds)}, args.commands - len(samples))
            )
        resident = process.memory_info().rss
    print(f"{args.scenario}, {args.players} a side, {args.pace}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{'':<13}{'count':>6}{'median':>12}{'99th':>12}{'bytes to a seat':>17}")
    report("all commands", samples)
    report("moves", [sample for sample in samples if sample.kind == "move"])
    print(f"The server is resident in {resident / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()

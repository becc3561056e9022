"""Ghost Umpire beside boardgame.io, under the same load. It prints a Markdown table.

python -m benchmarks.speed [--rounds N] [--quick] [--write]
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from statistics import median, quantiles
from typing import Any, NamedTuple
from urllib.parse import urljoin

import httpx
import msgspec

from benchmarks import manual, servers
from benchmarks.scripts import ROOT, Order, Script, Step, script_for
from benchmarks.servers import Ours, Peer, Plan
from benchmarks.targets import rows, table
from games.engine.sides import SIDES

Figures = dict[str, float]
GAMES, CHATS = 20, 300
COLD_EVENTS = 5000
#: An event that changes nothing in the game, so that a history can be made longer.
FILLER = Step(0, "wave", '{"type": "wave", "on": false}', {}, 0)
#: All that a command costs besides the rules: it is committed, and pushed to every seat.
CHAT = Step(
    0, "say", '{"type": "say", "text": "Hello", "to": "everyone"}', dict.fromkeys(SIDES, 1), 0
)
LINKED = re.compile(r"""(?:src=|href=|from |import |import\(|url\()["']?([^"' )]+\.\w+)["')]""")


class Run(NamedTuple):
    latencies: list[float]
    seconds: float
    #: The mean bytes that a seat gets for a command.
    size: float
    client_cpu: float
    server_cpu: float

    @property
    def cost(self) -> float:
        """The server's processor time for a command, in milliseconds."""
        return 1000 * self.server_cpu / len(self.latencies)

    def moves(self, script: Script) -> list[float]:
        timed = zip(self.latencies, script.play, strict=True)
        return [ms for ms, step in timed if step.kind == "move"]


class Client:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            ["node", "client.js"], cwd=servers.PEER, stdin=pipe, stdout=pipe, text=True
        )

    def ask(self, **job: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(job), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or sys.exit("The client failed."))

    def play(self, server: Ours | Peer, plans: list[Plan]) -> Run:
        self.ask(do="open", server=server.name, games=plans)
        before = server.cpu
        return Run(**self.ask(do="play"), server_cpu=server.cpu - before)


class Scripts:
    """Every timed game has a seed of its own, so that none finds its sight lines in a cache."""

    def __init__(self, share: float, peer_rows_only: bool) -> None:
        def some(commands: int) -> int:
            return round(commands * share)

        self.warm = script_for(Order("battalion", 4, 100, "live"), some(300))
        self.long = script_for(Order("battalion", 4, 101, "live"), some(1500))
        self.many = [script_for(Order("battalion", 4, n, "live"), some(150)) for n in range(GAMES)]
        self.intro = [script_for(Order("intro", 1, n, "live"), some(150)) for n in range(8)]
        self.short = some(300)
        if peer_rows_only:
            return
        self.by_orders = script_for(Order("battalion", 4, 102), some(500))
        self.company = [script_for(Order("company", 1, n, "live"), some(300)) for n in range(3)]
        # With no windows, which would run out while a hundred games took their turns.
        self.few = [script_for(Order("battalion", 4, 200 + n), some(50)) for n in range(10)]


def percentile(times: list[float], which: int) -> float:
    return quantiles(times, n=100, method="inclusive")[which - 1]


def side_by_side(client: Client, server: Ours | Peer, scripts: Scripts) -> Figures:
    # The peer's compiler needs some seconds of work to reach its full speed.
    for _ in range(1 if isinstance(server, Ours) else 5):
        client.play(server, [server.replay(scripts.warm)])
    many = client.play(server, [server.replay(script) for script in scripts.many])
    memory = server.megabytes
    one = client.play(server, [server.replay(scripts.long)])
    moves = one.moves(scripts.long) if isinstance(server, Ours) else one.latencies
    chat = one
    if isinstance(server, Ours):
        chat = client.play(server, [server.plan(server.set_up(scripts.warm), [CHAT] * CHATS)])
    return {
        "chat": median(chat.latencies),
        "median": median(moves),
        "99th": percentile(moves, 99),
        "any median": median(one.latencies),
        "rate": len(many.latencies) / many.seconds,
        "size": one.size,
        "memory": memory,
        "cost": many.cost,
        "client": 100 * many.client_cpu / many.seconds,
    }


def one_by_one(client: Client, server: Ours, scripts: list[Script]) -> Run:
    runs = [client.play(server, [server.replay(script)]) for script in scripts]
    latencies = [ms for run in runs for ms in run.latencies]
    return Run(latencies, 0, 0, 0, sum(run.server_cpu for run in runs))


def small_games(client: Client, scripts: Scripts) -> Figures:
    with servers.ours() as server:
        company = one_by_one(client, server, scripts.company)
        memory = server.megabytes
        intro = one_by_one(client, server, scripts.intro)
        battalion = one_by_one(client, server, scripts.many[:4])
        by_orders = client.play(server, [server.replay(scripts.by_orders)])
    return {
        "company": median(company.latencies),
        "company memory": memory,
        "few pieces": intro.cost,
        "many pieces": battalion.cost,
        "by orders": median(by_orders.moves(scripts.by_orders)),
    }


def scaling(client: Client, server: Ours, scripts: Scripts) -> Figures:
    """Each pair plays the same commands, which this server has played once before."""
    figures = {}
    for name, times in ("warm-up", 1), ("few games", 1), ("many games", 10):
        plans = [server.replay(script) for script in scripts.few * times]
        figures[name] = client.play(server, plans).cost
    steps = scripts.long.play[: scripts.short]
    for name, times in ("warm-up", 1), ("short history", 1), ("long history", 10):
        game = server.set_up(scripts.long)
        server.send(game, [FILLER] * (times - 1) * steps[len(steps) // 2].events)
        figures[name] = client.play(server, [server.plan(game, steps)]).cost
    return figures


def from_cold(server: Ours, script: Script) -> Figures:
    game = server.set_up(script)
    steps = [step for step in script.play if step.events <= COLD_EVENTS]
    server.send(game, [FILLER] * (COLD_EVENTS - steps[-1].events) + steps)
    server.stop()
    server.start()
    start = time.perf_counter()
    server.call("view", token=game.tokens[0])
    return {"cold": 1000 * (time.perf_counter() - start), "load": first_load(server, game)}


def first_load(server: Ours, game: servers.Table) -> float:
    """The kilobytes of a table's page, and of every static file that it leads to."""
    headers = {"Accept-Encoding": "gzip", "Cookie": f"ghost-umpire-device={game.tokens[0]}"}
    urls, total = [f"{server.url}/play/{game.game}/1/"], 0
    for url in urls:
        answer = httpx.get(url, headers=headers, trust_env=False).raise_for_status()
        total += answer.num_bytes_downloaded
        for link in (urljoin(url, link) for link in LINKED.findall(answer.text)):
            if link.startswith(f"{server.url}/static/") and link not in urls:
                urls.append(link)
    return total / 1000


def install_peer() -> None:
    if not shutil.which("npm"):
        raise SystemExit("The peer and the client need Node.js 20 or later, with npm.")
    if not (servers.PEER / "node_modules").is_dir():
        flags = "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"
        subprocess.run(["npm", "install", *flags], cwd=servers.PEER, stdout=sys.stderr, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="turns that each server takes")
    parser.add_argument("--quick", action="store_true", help="a fifth of the commands")
    parser.add_argument("--only-peer-rows", action="store_true", help="skip the other rows")
    manual.add_flag(parser)
    args = parser.parse_args()
    install_peer()
    print("Recording games, unless this engine has been recorded before.", file=sys.stderr)
    scripts, client = Scripts(0.2 if args.quick else 1, args.only_peer_rows), Client()
    found: dict[str, list[float]] = defaultdict(list)

    def note(figures: Figures, prefix: str = "") -> None:
        print(prefix, msgspec.json.encode(figures).decode(), file=sys.stderr)
        for name, value in figures.items():
            found[prefix + name].append(value)

    for _ in range(args.rounds):
        with servers.peer(scripts.long.pieces) as peer:
            note(side_by_side(client, peer, scripts), "peer ")
        with servers.ours(ROOT, ROOT / "benchmarks/patient.py") as server:
            note(side_by_side(client, server, scripts))
            if not args.only_peer_rows:
                note(scaling(client, server, scripts) | from_cold(server, scripts.long))
            if server.errors:
                raise SystemExit(server.errors)
        if not args.only_peer_rows:
            note(small_games(client, scripts))
    client.process.communicate()
    report = (
        f"{table(rows(scripts.intro[0].pieces, scripts.long.pieces), found)}\n\n"
        f"The median of {args.rounds} rounds{' (quick)' * args.quick}, with ranges in brackets."
        f" {manual.machine()}"
    )
    print(report)
    if args.write:
        manual.write("speed", report)


if __name__ == "__main__":
    main()

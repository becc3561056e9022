"""The release's veteran, read from git history and run on today's engine.

Its source is unchanged. Each name that it imports is looked up in today's modules.
"""

import ast
import builtins
import importlib
import random
import subprocess
from copy import copy
from functools import cache
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from benchmarks.release import RELEASE
from benchmarks.scripts import ROOT
from games.engine.core.commands import Command, LetPass, React
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.mapped import searching, steps, windows

BOT = "games.engine.bot"
#: The release's packages, of which it imports whole modules.
PACKAGES = ("games.engine.rules", "games.engine.options")
#: Where today's engine has several of a name, and none in a module that is called as before.
MOVED = {"pool": "options.contacts.cloaks", "groups": "mapped.aiming"}
RENAMED = {"dice_for": lambda view, firers: len(searching.rolls_for(view, firers))}


@cache
def homes() -> dict[str, list[str]]:
    """The modules of today's engine that define each name."""
    found: dict[str, list[str]] = {}
    for file in sorted((ROOT / "games/engine").rglob("*.py")):
        module = file.relative_to(ROOT).with_suffix("").parts[2:]
        for node in (
            ast.parse(file.read_text()).body if module[0] not in ("bot", "declared") else ()
        ):
            targets = getattr(node, "targets", [getattr(node, "target", node)])
            for target in (each for t in targets for each in getattr(t, "elts", [t])):
                name = getattr(target, "id", None) or getattr(target, "name", "")
                found.setdefault(str(name), []).append(".".join(module))
    return found


class Former:
    """Stands in for one of the release's modules."""

    def __init__(self, module: str) -> None:
        self.module = module

    def __getattr__(self, name: str) -> Any:
        if self.module in PACKAGES or self.module == f"{BOT}.planner" or self.module == BOT:
            return module_of(f"{self.module}.{name}")
        if name in RENAMED:
            return RENAMED[name]
        alike = [m for m in homes()[name] if m.split(".")[-1] == self.module.split(".")[-1]]
        (home,) = alike or ([MOVED[name]] if name in MOVED else homes()[name])
        found = getattr(importlib.import_module(f"games.engine.{home}"), name)
        setattr(self, name, found)
        return found


@cache
def module_of(name: str) -> Any:
    if name in (BOT, f"{BOT}.planner") or not name.startswith(BOT):
        return Former(name)
    file = f"{RELEASE}:{name.replace('.', '/')}.py"
    source = subprocess.check_output(["git", "show", file], cwd=ROOT)
    module = ModuleType(name)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
    exec(compile(source, file, "exec"), vars(module))
    return module


def importer(name: str, *rest: Any) -> Any:
    return module_of(name) if name.startswith("games.") else __import__(name, *rest)


def veteran(view: TableView, seat: Seat, rng: random.Random) -> Command | None:
    """The release announced a route a move at a time, so that is how its bot is shown one."""
    bot = module_of(f"{BOT}.levels").BOTS["veteran"]
    for move in windows.open_to(view, seat):
        for number, (then, step) in enumerate(steps.foreseen(view, move)):
            alone = copy(then)
            alone.pending = {step.id: step}
            if isinstance(answer := bot(alone, seat, rng), React):
                return replace(answer, move=move.id, step=number)
        return LetPass(move.id)
    command: Command | None = bot(view, seat, rng)
    return command

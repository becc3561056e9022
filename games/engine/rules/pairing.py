"""A rule is a check and a resolution, for the same type of command."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from games.engine.commands import Command
from games.engine.game import Umpire
from games.engine.state import Seat
from games.engine.view import TableView

C = TypeVar("C", bound=Command)


class Rule(NamedTuple):
    check: Callable[[TableView, Seat, Any], object]
    resolve: Callable[[Umpire, Seat, Any], None]


def rule(
    kind: type[C],
    check: Callable[[TableView, Seat, C], object],
    resolve: Callable[[Umpire, Seat, C], None],
) -> dict[type[Command], Rule]:
    return {kind: Rule(check, resolve)}

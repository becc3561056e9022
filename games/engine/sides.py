"""The two sides, and who may be told what."""

from typing import Final, Generic, Literal, TypeVar

from games.engine.values import Value

Side = Literal["red", "blue"]
RED: Final = "red"
BLUE: Final = "blue"
SIDES: Final[tuple[Side, Side]] = (RED, BLUE)

Audience = Literal["everyone", "red", "blue", "umpire"]
EVERYONE: Final = "everyone"
UMPIRE: Final = "umpire"

T = TypeVar("T")


def enemy_of(side: Side) -> Side:
    return BLUE if side == RED else RED


class BySide(Value, Generic[T], frozen=True):
    red: T
    blue: T

    def __getitem__(self, side: Side) -> T:
        return self.red if side == RED else self.blue

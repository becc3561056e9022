"""The two sides, and who may be told what."""

from typing import Final, Literal

Side = Literal["red", "blue"]
RED: Final = "red"
BLUE: Final = "blue"
SIDES: Final[tuple[Side, Side]] = (RED, BLUE)

Audience = Literal["everyone", "red", "blue", "umpire"]
EVERYONE: Final = "everyone"
UMPIRE: Final = "umpire"


def enemy_of(side: Side) -> Side:
    return BLUE if side == RED else RED

"""The two sides, and who may be told what."""

from typing import Final, Literal

Side = Literal["red", "blue"]
RED: Final = "red"
BLUE: Final = "blue"
SIDES: Final[tuple[Side, Side]] = (RED, BLUE)

Audience = Literal["everyone", "red", "blue", "umpire"]
EVERYONE: Final = "everyone"
UMPIRE: Final = "umpire"

#: Those who have a view. "Everyone" has what both sides know, and a referee what either does.
Viewer = Literal["everyone", "red", "blue", "referee"]
REFEREE: Final = "referee"
VIEWERS: dict[str, Viewer] = {REFEREE: REFEREE, RED: RED, BLUE: BLUE, EVERYONE: EVERYONE}


def enemy_of(side: Side) -> Side:
    return BLUE if side == RED else RED

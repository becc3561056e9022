"""The draft of a force: what each phrase said, before anything is implied or multiplied."""

from dataclasses import dataclass, field
from typing import Any, Literal

from games.engine.forces.orbat import COMMANDERS, SQUADS, Level
from games.engine.forces.reading.report import NOT_UNDERSTOOD
from games.engine.forces.reading.words import LEVELS

#: A `section` is the force, a player's part of it, or its reinforcements. A `remark` describes
#: what came before it ("one with IAT"). A `label` is a heading that changes nothing ("Support").
Role = Literal["unit", "stand", "section", "remark", "lack", "label", "note", "unread"]


@dataclass(eq=False)
class Item:
    role: Role
    line: int
    text: str
    #: What joined it to the phrase before: ":", ",", ";", ".", "and", "with", "each" or "of".
    link: str = ""
    count: int | None = None
    level: Level | None = None
    #: A stand's kind, or the kind that a unit is made of. Empty where the list does not say.
    kind: str = ""
    name: str = ""
    #: Fields of the `Entry` or `Unit` to be. A unit also holds some for its stands.
    traits: dict[str, Any] = field(default_factory=dict)
    children: list["Item"] = field(default_factory=list)
    #: The phrases in its brackets, until the outline places them.
    inner: list["Item"] = field(default_factory=list)
    #: Parts of the phrase that were not understood, and what was assumed about the rest.
    asides: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    reason: str = NOT_UNDERSTOOD
    #: The words around a figure that may be a name ("2 Platoon") and not a count.
    stem: str = ""
    quoted: bool = False
    #: Has words that we do not know, so it may not be infantry.
    strange: bool = False
    #: May be only a heading over the real stands: "Company HQ", "Mortar section".
    heading: bool = False
    #: Follows its unit with no indent, bullet or colon to say that it is inside.
    loose: bool = False
    lacks: set[str] = field(default_factory=set)

    @property
    def number(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def height(self) -> int:
        """A platoon is 0, and anything without a level is above a battalion."""
        if self.level == "section":
            return -1
        return LEVELS.index(self.level) if self.level else len(LEVELS)

    @property
    def is_squad(self) -> bool:
        return self.role == "stand" and (self.kind in SQUADS or self.kind == "squad")

    @property
    def is_commander(self) -> bool:
        return self.role == "stand" and (self.kind in COMMANDERS or self.kind == "commander")

    @property
    def is_support(self) -> bool:
        return self.role == "stand" and not self.is_squad and not self.is_commander

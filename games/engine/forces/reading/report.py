"""What a reading tells the player beside the force, and when it refuses."""

import re
from dataclasses import dataclass, field

from games.engine.forces import garage
from games.engine.forces.orbat import Force
from games.engine.values import Value

MAX_BYTES = 200_000
MAX_STANDS = 2_000
MAX_DEPTH = 12
#: Reading is slow, so a list may have only so many words and signs beyond what its stands need.
SPARE_WORDS, WORDS_FOR_A_STAND = 5_000, 24

NOT_UNDERSTOOD = "not understood"
UNKNOWN_MODEL = "not a vehicle or gun that we know"
#: Looking for the nearest names is slow, so only so many unread lines get them.
MOST_HINTS = 40


class ForceError(ValueError):
    """The list is refused as a whole. The message is for the player."""


class Unread(Value, frozen=True):
    """A line, or a part of one, that added nothing to the force but a note."""

    line: int
    text: str
    reason: str = NOT_UNDERSTOOD

    def __str__(self) -> str:
        return f"Line {self.line}, {self.reason}: {self.text}"


class Assumption(Value, frozen=True):
    """Something that a line left open, and what we made of it."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"


class Reading(Value, frozen=True):
    force: Force
    unread: tuple[Unread, ...] = ()
    assumptions: tuple[Assumption, ...] = ()


@dataclass
class Report:
    """Collects the remarks of every stage of one reading."""

    unread: list[Unread] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    def note(self, line: int, text: str) -> None:
        self.notes.append((line, text))

    def skip(self, line: int, text: str, reason: str = NOT_UNDERSTOOD) -> None:
        if reason in (NOT_UNDERSTOOD, UNKNOWN_MODEL) and len(self.unread) < MOST_HINTS:
            name, likeness = (
                re.sub(r"^\d+ ?[x×]? ", "", text),
                0.4 if reason == UNKNOWN_MODEL else 0.8,
            )
            if close := garage.nearest(name, garage.catalogue(), likeness):
                reason += f" (nearest: {', '.join(close)})"
        self.unread.append(Unread(line, text, reason))
        self.note(line, text)

    def assume(self, line: int, text: str) -> None:
        self.assumptions.append(Assumption(line, text))


def check_stands(total: int, line: int, text: str) -> None:
    if total > MAX_STANDS:
        raise ForceError(
            f"The list has over {MAX_STANDS:,} stands by the end of “{text[:60]}” (line {line}). "
            "Check its counts."
        )


def check_words(words: int, stands: int, line: int) -> None:
    if words > SPARE_WORDS + WORDS_FOR_A_STAND * stands:
        raise ForceError(
            f"By line {line} there are over {SPARE_WORDS:,} words and signs that list no troops. "
            "Send only the order of battle, with a unit or a stand on each line."
        )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ForceError(f"The list is over {MAX_BYTES // 1000} kB. Send only the order of battle.")

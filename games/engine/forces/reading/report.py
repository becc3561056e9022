"""What a reading tells the player beside the force, and when it refuses."""

from dataclasses import dataclass, field

from games.engine.forces.orbat import Force
from games.engine.values import Value

MAX_BYTES = 200_000
MAX_STANDS = 2_000
MAX_DEPTH = 12
#: Reading is slow, so a list may have only so many words and signs beyond what its stands need.
SPARE_WORDS, WORDS_FOR_A_STAND = 5_000, 24

NOT_UNDERSTOOD = "not understood"
UNKNOWN_MODEL = "not a vehicle or gun that we know"


class ForceError(ValueError):
    """The list is refused as a whole. The message is for the player."""


class Unread(Value, frozen=True):
    """A line, or a part of one, that added nothing to the force but a note."""

    line: int
    text: str
    reason: str = NOT_UNDERSTOOD
    #: What may have been meant, without its count.
    nearest: tuple[str, ...] = ()

    def __str__(self) -> str:
        hint = f" (nearest: {', '.join(self.nearest)})" if self.nearest else ""
        return f"Line {self.line}, {self.reason}{hint}: {self.text}"


class NoStands(ForceError):
    """Nothing in it could be read, though some of it may be only misspelt."""

    def __init__(self, unread: tuple[Unread, ...]) -> None:
        advice = "No stands were found. Write lines such as “3 x Rifle Platoon” or “2 x HMG”."
        super().__init__(advice + (f" {str(unread[0])[:120]}" if unread else ""))
        self.unread = unread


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
    #: The cells of a Notes column, by line. They are there for words that are not ours.
    comments: dict[int, str] = field(default_factory=dict)

    def note(self, line: int, text: str) -> None:
        self.notes.append((line, text))

    def skip(self, line: int, text: str, reason: str = NOT_UNDERSTOOD) -> None:
        if reason == NOT_UNDERSTOOD and text in self.comments.get(line, ""):
            self.assume(line, f"kept “{text}” as a note, with no effect on play.")
        else:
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

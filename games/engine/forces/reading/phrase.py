"""A phrase while it is being read, and the families of roles that its words have."""

import re
from dataclasses import dataclass, field
from typing import Any

from games.engine.forces.orbat import OBSERVERS
from games.engine.forces.reading.items import Item
from games.engine.forces.reading.lines import Line
from games.engine.forces.reading.tokens import Token, span

COUNTS = frozenset({"times", "number", "spelled"})
NOUNS = frozenset({"level", "commander", "hq", "support", "squad", "arm", "model"})
FLAGS = frozenset(
    {"quality", "engineers", "anti_tank", "smoke", "missions", "reinforcement", "recon", "cloaked"}
)
TRAITS = FLAGS | {"rating", "armed", "battlegroup"}
WEAPON_WORDS = frozenset({"calibre", "weight", "battery", "gun", "off_table", "for"})
IDLE = frozenset({"filler", "each", "points", "the", "link"})
NAMING = frozenset({"word", "ordinal", "possessive", "number_sign", "number", "article"})
DESCRIBING = frozenset({"troops", "nation", "label", "quoted"})
#: All that a bracket may hold and still only describe the phrase around it.
IN_BRACKETS = TRAITS | WEAPON_WORDS | IDLE | DESCRIBING | NOUNS | {"after"}
IN_LABELS = IDLE | {"label", "off_table", "battery", "weight", "troops"}
#: Left over once the count is taken, these make a phrase too doubtful to read.
SPARE_COUNTS = frozenset({"times", "after", "spelled", "range"})
OBSERVER_TRAITS = frozenset({"missions", "smoke"})
UNIT_TRAITS = frozenset({"reinforcement", "battlegroup"})
PLURAL = re.compile(r"(?:(?<!vicker)(?<!quarter)s\.?|züge|kompanien|gruppen)$", re.IGNORECASE)


@dataclass
class Phrase:
    line: Line
    item: Item
    #: Its words outside brackets, and those with the words of its describing brackets.
    head: list[Token]
    words: list[Token] = field(default_factory=list)
    counted_by: Token | None = None

    def first(self, *wanted: str) -> Token | None:
        return next((token for token in self.words if token.role in wanted), None)

    def values(self, *wanted: str) -> set[Any]:
        return {token.value for token in self.words if token.role in wanted}

    def has(self, *wanted: str) -> bool:
        return self.first(*wanted) is not None

    def set_aside(self, tokens: list[Token]) -> None:
        if tokens:
            self.item.asides.append(span(self.line, tokens))


def drop_trailing_words(phrase: Phrase, noun: Token, may_be_named: bool) -> None:
    """After the noun, only a capitalised name belongs: "PC Winters", but not "HMG hidden"."""
    tail = [t for t in phrase.words if t.start > noun.start and t.role in NAMING | {"for"}]
    tail = [t for t in tail if t.role != "for" or not phrase.values("support") & OBSERVERS]
    if tail and not (may_be_named and all(not token.text[0].islower() for token in tail)):
        phrase.set_aside(tail)
        gone = {token.start for token in tail}
        phrase.words = [token for token in phrase.words if token.start not in gone]


def wording(phrase: Phrase, wanted: frozenset[str], with_count: bool = False) -> str:
    kept = {token.start for token in phrase.words if token.role in wanted}
    if with_count and phrase.counted_by:
        kept.add(phrase.counted_by.start)
    return " ".join(token.text.strip() for token in phrase.head if token.start in kept)


def is_plural(noun: Token) -> bool:
    return bool(PLURAL.search(noun.text))

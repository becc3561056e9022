"""A phrase that names a unit: "2 x veteran Rifle Platoons", "B Coy"."""

from games.engine.forces.reading.phrase import (
    NAMING,
    NOUNS,
    OBSERVER_TRAITS,
    Phrase,
    drop_trailing_words,
    is_plural,
    wording,
)
from games.engine.forces.reading.tokens import Token, unquote


def read_unit(phrase: Phrase, following: str) -> None:
    item, noun = phrase.item, phrase.first("level")
    assert noun
    if len(phrase.values("level")) > 1 or phrase.has("commander", "hq", "squad", "battery"):
        return
    plural = is_plural(noun)
    if plural and item.count is None:
        item.role = "label" if following == ":" else "unread"
        return
    drop_trailing_words(phrase, noun, may_be_named=True)
    item.role, item.level = "unit", noun.value
    arm = phrase.first("support", "arm")
    item.kind = item.traits.pop("kind", arm.value if arm else "")
    if not item.kind and phrase.has("label", "weight"):
        item.kind = "weapons"
    elif not item.kind and phrase.has("troops", "engineers"):
        item.kind = "squad"
    item.strange = any(token.role == "word" and len(token.text) > 1 for token in phrase.words)
    if stray := [token for token in phrase.words if token.role in OBSERVER_TRAITS]:
        phrase.set_aside(stray)
    name_unit(phrase, noun, countable=plural or following == "each" or phrase.has("each"))


def name_unit(phrase: Phrase, noun: Token, countable: bool) -> None:
    item, count = phrase.item, phrase.counted_by
    spoken = (
        NAMING
        | NOUNS
        | {"troops", "nation", "label", "engineers", "weight", "calibre", "vehicle", "recon"}
    )
    words = wording(phrase, spoken)
    plain = set(words.lower().split()) <= {noun.text.lower(), "rifle", "infantry", "inf", "leg"}
    if quoted := phrase.first("quoted"):
        item.name, item.quoted = unquote(quoted.text), True
        item.strange = False
    elif count and count.text == "A" and words == noun.text and not words.islower():
        item.name, item.count = f"A {words}", None
    elif (
        count
        and count.role == "number"
        and not countable
        and (count.value, words) != (1, item.level)
    ):
        item.name, item.stem = wording(phrase, spoken, with_count=True), words
    elif not plain:
        singular = noun.value.title() if is_plural(noun) else noun.text
        item.name = words.replace(noun.text, singular)

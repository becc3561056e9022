"""A phrase that names stands: "3 Rifle Sqds", "FO for 81mm mortar (6 FM)"."""

import re

from games.engine.forces.orbat import OBSERVERS
from games.engine.forces.reading.phrase import (
    NAMING,
    NOUNS,
    OBSERVER_TRAITS,
    Phrase,
    drop_trailing_words,
    is_plural,
    wording,
)
from games.engine.forces.reading.spelling import respelt
from games.engine.forces.reading.tokens import Token, unquote
from games.engine.forces.reading.weapons import classify, singular
from games.engine.forces.reading.words import LEVEL_OF, WITH


def stand_kind(phrase: Phrase) -> str | None:
    """None where the nouns disagree, as in "squad leader"."""
    commanders, supports = phrase.values("commander", "hq"), phrase.values("support")
    if commanders:
        clash = (
            supports
            or len(commanders - {None}) > 1
            or (phrase.has("squad") and not phrase.has("hq"))
        )
        return None if clash else next(iter(commanders - {None}), "commander")
    if supports <= OBSERVERS and ("fo" in supports or phrase.has("off_table", "battery")):
        return None if phrase.has("arm") else "fo"
    kinds = supports or phrase.values("arm") or {"squad"}
    if len(kinds) > 1 or (not supports and phrase.has("weight", "label") and not phrase.has("arm")):
        return None
    return str(kinds.pop())


def read_stand(phrase: Phrase, following: str) -> None:
    item, kind = phrase.item, stand_kind(phrase)
    nouns = [token for token in phrase.head if token.role in NOUNS]
    if kind is None or (kind in ("squad", "rifle") and is_anti_tank_team(phrase)):
        return
    plural = bool(nouns) and is_plural(nouns[-1])
    if plural and item.count is None:
        if following == ":":
            item.role = "label"
            return
        item.assumed.append(f"took “{item.text}” for one stand, as it has no count")
    item.role, item.kind, item.level = "stand", kind, LEVEL_OF.get(kind)
    if not item.is_squad and "weapon" not in item.traits:
        item.traits.pop("model", None)
    if item.is_squad:
        item.kind = item.traits.pop("kind", kind)
    item.traits.pop("kind", None)
    item.heading = phrase.has("hq") or (
        item.is_support and phrase.has("squad") and item.number == 1
    )
    if nouns:
        drop_trailing_words(phrase, nouns[-1] if kind != "fo" else nouns[0], item.is_commander)
    drop_stray_traits(phrase)
    name_stand(phrase, nouns)
    if kind in OBSERVERS and "weapon" not in item.traits:
        arm_observer(phrase)
    count = phrase.counted_by
    if item.is_squad and count and count.role == "spelled" and not phrase.has("arm"):
        # "One squad with IAT" picks out a squad of those that the platoon already has.
        item.heading = count.value == 1 and phrase.has("anti_tank", "armed")


def is_anti_tank_team(phrase: Phrase) -> bool:
    """A "bazooka section", or "2 x PIAT", is not a squad with a bazooka."""
    weapon = phrase.first("anti_tank")
    if weapon is None or re.match(WITH, weapon.text, re.IGNORECASE):
        return False
    noun = phrase.first("squad", "arm", "filler")
    return weapon.start < noun.start if noun else phrase.counted_by is not None


def drop_stray_traits(phrase: Phrase) -> None:
    item = phrase.item
    stray = set() if item.kind in OBSERVERS else set(OBSERVER_TRAITS)
    stray |= set() if item.is_commander else {"rating", "rally", "combat"}
    stray |= set() if item.is_squad else {"armed"}
    for token in phrase.words:
        if token.role in stray:
            phrase.set_aside([token])
    item.traits = {key: value for key, value in item.traits.items() if key not in stray}


def name_stand(phrase: Phrase, nouns: list[Token]) -> None:
    item, count = phrase.item, phrase.counted_by
    spoken = NAMING | NOUNS | {"troops", "nation"}
    if quoted := phrase.first("quoted"):
        item.name, item.quoted = unquote(quoted.text), True
    if phrase.has(*NAMING):
        item.strange = phrase.has("word") and not item.is_commander
        if not (item.is_squad and is_only_misspelt(phrase)):
            item.name = item.name or wording(phrase, NAMING if item.is_commander else spoken)
    elif count and count.role == "number" and nouns and not quoted:
        noun = nouns[-1]
        if not is_plural(noun) and (noun.role == "squad" or count.start > noun.start):
            item.name, item.stem = wording(phrase, spoken, with_count=True), wording(phrase, spoken)


def is_only_misspelt(phrase: Phrase) -> bool:
    """The "rifel" of "3 rifel sections" is no name to call them by all evening."""
    names = (token for token in phrase.words if token.role in NAMING)
    return all(respelt(token).lower() in ("rifle", "rifles", "infantry") for token in names)


def arm_observer(phrase: Phrase) -> None:
    item, calibre = phrase.item, phrase.first("calibre")
    family = "artillery" if phrase.has("gun", "battery") else None
    family = "mortar" if "mortar" in phrase.values("support") else family
    weight = min(phrase.values("weight"), default=None)
    row, certain = classify(family, calibre.text if calibre else None, weight)
    item.traits["weapon"] = row.weapon
    if not certain:
        item.assumed.append(f"took the weapon of “{item.text}” for {row.wording}")
    if item.kind == "fo" and "fo" not in phrase.values("support"):
        item.assumed.append(f"gave “{item.text}” an FO")
    if calibre and not item.name:
        weapon = f"{singular(calibre.text)} {row.family}"
        item.name = f"FO for {weapon}" if item.kind == "fo" else weapon

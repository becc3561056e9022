"""Phrases that describe what came before them: "one with IAT", "12 FM", "all veteran"."""

from dataclasses import replace

from games.engine.forces.orbat import OBSERVERS
from games.engine.forces.reading.items import Item
from games.engine.forces.reading.report import Report

UNIT_WIDE = frozenset({"quality", "rally", "combat", "reinforcement", "battlegroup"})
#: A remark looks back over this many stands at most.
REACH = 8


def apply_remarks(parent: Item, report: Report) -> None:
    kept: list[Item] = []
    for item in parent.children:
        if item.is_squad and item.heading:
            picks_out(item, kept, report)
        if item.role != "remark":
            kept.append(item)
        elif describes_unit(item, parent, kept) or describes_stand(item, kept):
            continue
        elif is_lone_weapon(item):
            item.role, item.kind = "stand", "at"
            item.assumed.append(f"took “{item.text}” for a team of its own")
            del item.traits["anti_tank"]
            kept.append(item)
        else:
            report.skip(item.line, item.text, "not clear what this describes")
    parent.children = kept


def is_lone_weapon(remark: Item) -> bool:
    """A bare "PIAT", with no squad to carry it."""
    return remark.traits.keys() == {"anti_tank", "model"} and " " not in remark.text


def picks_out(squad: Item, before: list[Item], report: Report) -> None:
    if any(item.is_squad and item.number > 1 for item in before[-REACH:]):
        squad.role = "remark"
        squad.traits |= {"kind": "smg"} if squad.kind == "smg" else {}
        report.assume(squad.line, f"took “{squad.text}” for one of the squads, not another.")


def describes_unit(remark: Item, unit: Item, before: list[Item]) -> bool:
    if remark.count is not None or not remark.traits.keys() <= UNIT_WIDE:
        return False
    if "rally" in remark.traits:
        if unit.role != "unit" or any(item.is_commander for item in before[-REACH:]):
            return False
    else:
        # Implied squads have their unit's text, and a platoon is as good as its PC.
        listed = [item for item in before[-1:] if item.text != unit.text]
        if listed and not remark.heading and not (listed[0].kind == "pc" and unit.role == "unit"):
            return False
    unit.traits |= remark.traits
    return True


def describes_stand(remark: Item, before: list[Item]) -> bool:
    for index in reversed(range(max(0, len(before) - REACH), len(before))):
        stand = before[index]
        if stand.role == "stand" and suits(remark, stand):
            break
        if stand.role == "unit" and remark.count is None and remark.traits.keys() <= UNIT_WIDE:
            stand.traits |= remark.traits
            return True
        if stand.role != "stand":
            return False
    else:
        return False
    if remark.count is not None and not 0 < remark.count <= stand.number:
        return False
    if remark.count is not None and remark.count < stand.number:
        rest = replace(stand, count=stand.number - remark.count, traits=dict(stand.traits))
        stand.count = remark.count
        # The rest come last, so that a further remark picks from them.
        before.insert(index + 1, rest)
    stand.traits |= remark.traits
    stand.kind = stand.traits.pop("kind", stand.kind)
    stand.assumed = stand.assumed + remark.assumed
    return True


def suits(remark: Item, stand: Item) -> bool:
    needs = {
        "missions": stand.kind in OBSERVERS,
        "smoke": stand.kind in OBSERVERS,
        "rally": stand.is_commander,
        "kind": stand.is_squad,
        "anti_tank": stand.is_squad,
        "engineers": stand.is_squad,
        "model": stand.is_squad,
    }
    return all(needs.get(trait, True) for trait in remark.traits)

"""What a roll to hit does (CF-16, LL-1), and its exact chances."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

import icepool

Result = Literal["miss", "pin", "suppress", "kill"]
RESULTS: tuple[Result, ...] = ("miss", "pin", "suppress", "kill")
MOST_DICE = 30
MOST_ROLLS = 30
ROLL = re.compile(r"(\d{1,4})d6(?:\(([2-6])\+?\))?(?:\+(\d{1,4})p)?(?:\(([2-6])\+?\))?")


class Roll(NamedTuple):
    dice: int
    penalty: int = 0
    hits_on: int = 5


class Odds(NamedTuple):
    """The chance of each result or better."""

    pin: Fraction
    suppress: Fraction
    kill: Fraction


def result_of(faces: Sequence[int], penalty: int = 0, hits_on: int = 5) -> Result:
    kept = sorted(faces)[: len(faces) - penalty]
    return RESULTS[min(3, sum(face >= hits_on for face in kept))]


def worst(*results: Result) -> Result:
    return max(results, key=RESULTS.index)


def combined(before: Result, result: Result) -> Result:
    """Pins never add up, and a suppress on a suppressed stand kills it."""
    return "kill" if before == result == "suppress" else worst(before, result)


@lru_cache(1024)
def odds(rolls: tuple[Roll, ...], suppressed: bool = False) -> Odds:
    """The chances of a group's rolls, applied in turn (CF-17); its target may be `suppressed`."""
    chances: dict[Result, Fraction] = {"miss": Fraction(1)}
    for roll in rolls:
        hit = icepool.Die([int(face >= roll.hits_on) for face in range(1, 7)])
        hits = hit.pool(roll.dice + roll.penalty).lowest(roll.dice).sum()
        after: dict[Result, Fraction] = defaultdict(Fraction)
        for before, chance in chances.items():
            for count, ways in hits.items():
                result = combined(before, RESULTS[min(3, count)])
                after[result] += chance * Fraction(ways, hits.denominator())
        chances = after
    pin, suppress, kill = (
        sum((chances.get(result, Fraction()) for result in RESULTS[least:]), Fraction())
        for least in (1, 2, 3)
    )
    return Odds(pin, suppress, suppress if suppressed else kill)


def chance_of(needs: int, dice: int = 1) -> Fraction:
    """That at least one of the dice shows `needs` or more."""
    return 1 - Fraction(min(max(needs - 1, 0), 6), 6) ** dice


def combat_chance(lead: float) -> Fraction:
    """Of winning a close combat with a `lead` in modifiers (CF-25); winning ties is half a pip."""
    margins = [a + lead - b for a in range(6) for b in range(6)]
    return Fraction(sum(m > 0 for m in margins), sum(m != 0 for m in margins))


def parse_rolls(text: str) -> tuple[Roll, ...]:
    """Read `3d6`, `3d6+1p`, `4d6(6)` or a group such as `2d6,3d6`; raise ValueError otherwise."""
    parts = "".join(text.lower().split()).split(",")
    if len(parts) > MOST_ROLLS:
        raise ValueError(f"A group can have at most {MOST_ROLLS} rolls.")
    rolls = []
    for part in parts:
        match = ROLL.fullmatch(part)
        if not match:
            raise ValueError(
                f"Cannot read the roll {part[:40]!r}. Write 3d6, 3d6+1p (a penalty die), "
                "4d6(6) (sixes only) or 2d6,3d6 (a group)."
            )
        roll = Roll(int(match[1]), int(match[3] or 0), int(match[2] or match[4] or 5))
        if not roll.dice or roll.dice + roll.penalty > MOST_DICE:
            raise ValueError(f"A roll has from 1 to {MOST_DICE} dice, and {part!r} does not.")
        rolls.append(roll)
    return tuple(rolls)

"""Dice and lots, as a function of the hidden seed: nothing here has a state of its own."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def digest(seed: str, *labels: object) -> bytes:
    return hashlib.sha256("/".join(map(str, (seed, *labels))).encode()).digest()


def commitment(seed: str) -> str:
    """Told to everyone before any roll, so that the seed cannot be changed afterwards (SE-16)."""
    return digest(seed).hex()


def source(seed: str, *labels: object) -> random.Random:
    """Randomness for a purpose of its own, which consumes no dice."""
    return random.Random(digest(seed, "source", *labels))


class Dice:
    """One numbered stream of rolls. Each side's private rolls have their own (SE-9).

    Faces in `entered` are used first: real dice, or a test's.
    """

    def __init__(self, seed: str, stream: str, drawn: int) -> None:
        self.seed, self.stream, self.drawn = seed, stream, drawn
        self.entered: list[int] = []

    def _below(self, bound: int) -> int:
        self.drawn += 1
        return int.from_bytes(digest(self.seed, "dice", self.stream, self.drawn)) % bound

    def d6(self) -> int:
        return self.entered.pop(0) if self.entered else 1 + self._below(6)

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(self.d6() for _ in range(count))

    def lot(self, among: Sequence[T]) -> T:
        return among[self._below(len(among))]

"""The twin-game test, on the bare engine."""

from collections import Counter

import pytest

from tests.secrecy.leaks import LEAKS
from tests.secrecy.twins import EngineTable, Leak, play_pairs
from tests.secrecy.variations import SECRETS

PAIRS = 25
#: Which pairs are drawn shifts as the code does, so more are played until enough has been seen.
MOST_BATCHES = 12
#: The least that must have been compared, for the test to mean anything.
REACHED = {
    "Moved": 500,
    "window": 100,
    "Fired": 100,
    "Searched": 15,
    "found by RBF": 5,
    "GhostRevealed": 10,
    "HiddenRevealed": 10,
    "Shelled": 10,
    "blind fire on one twin only": 2,
    "refused": 200,
    "probes": 100,
} | dict.fromkeys(SECRETS, 1)


@pytest.mark.rule("SE-1", "SE-2", "SE-4", "SE-5", "SE-6", "SE-7", "SE-8", "SE-9", "SE-10", "GH-16")
def test_twin_games_look_the_same_until_a_rule_discloses_a_difference():
    tally = Counter()
    for batch in range(MOST_BATCHES):
        tally += play_pairs(EngineTable, PAIRS, batch=batch)
        if not (short := {name for name, least in REACHED.items() if tally[name] < least}):
            break
    assert not short


@pytest.mark.rule("SE-1")
@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
def test_a_planted_leak_is_found(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        for batch in range(MOST_BATCHES):
            play_pairs(EngineTable, PAIRS, batch=batch)

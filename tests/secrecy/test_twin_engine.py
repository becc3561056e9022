"""The twin-game test, on the bare engine."""

import pytest

from tests.secrecy.disclosures import DISCLOSURES
from tests.secrecy.leaks import LEAKS
from tests.secrecy.twins import EngineTable, Leak, play_pairs
from tests.secrecy.variations import SECRETS

PAIRS = 60
#: The least that must have been compared, for the test to mean anything.
REACHED = {
    "Moved": 500,
    "window": 100,
    "Fired": 100,
    "Searched": 20,
    "found by RBF": 5,
    "GhostRevealed": 10,
    "HiddenRevealed": 10,
    "Shelled": 10,
    "blind fire on one twin only": 2,
    "refused": 200,
    "probes": 100,
}


@pytest.mark.rule("SE-1", "SE-2", "SE-4", "SE-5", "SE-6", "SE-7", "SE-8", "SE-9", "SE-10", "GH-16")
def test_twin_games_look_the_same_until_a_rule_discloses_a_difference():
    tally = play_pairs(EngineTable, PAIRS)
    wanted = REACHED | dict.fromkeys([*SECRETS, *(f"ended by {r}" for r in DISCLOSURES)], 1)
    assert not {name: tally[name] for name, least in wanted.items() if tally[name] < least}


@pytest.mark.rule("SE-1")
@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
def test_a_planted_leak_is_found(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        play_pairs(EngineTable, PAIRS)

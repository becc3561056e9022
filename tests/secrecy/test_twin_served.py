"""The twin-game test, on the bytes that are served."""

from collections import Counter

import pytest

from games import delivery, store, wire
from games.engine.sides import SIDES
from tests.secrecy.leaks import LEAKS
from tests.secrecy.served import serving
from tests.secrecy.twins import EngineTable, Leak, Plan, play_pair
from tests.secrecy.variations import SECRETS

pytestmark = pytest.mark.django_db(transaction=True)
STEPS = 25
MOST_PAIRS = 150
#: The least that must have been compared, for the test to mean anything.
REACHED = {"pairs": 4, "Moved": 15, "window": 3, "Fired": 2, "refused": 8, "probes": 4}


@pytest.fixture
def open_table(monkeypatch, settings):
    with serving(monkeypatch, settings) as opener:
        yield opener


def plans():
    for n in range(MOST_PAIRS):
        scenario = "meeting" if n % 5 == 3 else "intro"
        pace = "standing-orders" if n % 3 == 1 else "live"
        yield Plan(scenario, pace, SIDES[n % 2], tuple(SECRETS), seed=n)


def shows_in_the_engine(plan):
    try:
        play_pair(EngineTable, plan, STEPS)
    except Leak:
        return True
    return False


@pytest.mark.rule("SE-1", "SE-3", "SE-4", "SE-5", "SE-6", "SE-7", "SE-12")
def test_twin_games_are_served_alike_until_a_rule_discloses_a_difference(open_table):
    tally = Counter()
    for plan in plans():
        tally += play_pair(open_table, plan, STEPS)
        if not (short := {name for name, least in REACHED.items() if tally[name] < least}):
            break
    assert not short


@pytest.mark.rule("SE-1")
@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
def test_a_leak_planted_in_the_engine_is_found(monkeypatch, open_table, plant):
    plant(monkeypatch)
    # Serving is slow, so the bare engine picks the pairs in which the leak has a chance to show.
    with pytest.raises(Leak):
        for plan in filter(shows_in_the_engine, plans()):
            play_pair(open_table, plan, STEPS)


def empty_push(monkeypatch):
    """Everyone gets a push for every command, though with nothing in it (SE-4)."""
    publish = delivery.publish

    def to_all(game, messages):
        told = {viewer for viewer, message in messages if message["type"] == "push"}
        with store.reading(game) as folded:
            quiet = [(v, view.seq) for v, view in folded.views.items() if told and v not in told]
        empty = [(v, {"type": "push", "after": n, "seq": n, "text": "{}"}) for v, n in quiet]
        publish(game, [*messages, *empty])

    monkeypatch.setattr(delivery, "publish", to_all)


def log_length(monkeypatch):
    """The record says how many events the whole game has (SE-4)."""
    record_json = wire.record_json

    def with_length(game, *more):
        with store.reading(game) as folded:
            return record_json(game, *more) | {"of": len(folded.log)}

    monkeypatch.setattr(wire, "record_json", with_length)


@pytest.mark.rule("SE-1", "SE-4")
@pytest.mark.parametrize("plant", [empty_push, log_length], ids=lambda plant: plant.__name__)
def test_a_leak_planted_in_delivery_is_found(monkeypatch, open_table, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        for plan in plans():
            play_pair(open_table, plan, STEPS)

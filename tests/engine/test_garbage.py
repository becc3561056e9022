"""A server seldom looks for cycles, so a game that it drops must be in none."""

import gc

import pytest

from benchmarks.scripts import Order, record
from games.engine.core.view import Facts
from games.engine.table.ground import Table
from games.engine.table.heights import Heights

pytestmark = pytest.mark.fuzz


@pytest.mark.parametrize("order", [Order("company", 1, 3), Order("meeting", 1, 3, "live")])
def test_a_game_is_freed_without_the_collector(order):
    gc.collect()
    gc.disable()
    try:
        # The later games push the first out of the engine's small caches.
        for commands in 200, 80, 80:
            record(order, commands)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        kept = [type(each) for each in gc.garbage if isinstance(each, Facts | Table | Heights)]
        assert kept == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()

"""The threads that do the games' work, without a server."""

import asyncio
import gc
import threading
from weakref import WeakSet

import pytest

from games.transport.delivery import Crew


def run(scene, threads):
    return asyncio.run(asyncio.wait_for(scene(Crew(threads, "test").run), 20))


def test_a_busy_queue_takes_one_thread_and_keeps_its_order():
    async def scene(do):
        gate, done = threading.Event(), []
        jobs = [do("busy", gate.wait), *(do("busy", done.append, n) for n in range(5))]
        busy = asyncio.gather(*jobs)
        await asyncio.sleep(0)
        assert await do("other", len, done) == 0
        gate.set()
        await busy
        assert done == [0, 1, 2, 3, 4]

    run(scene, 2)


def test_jobs_wait_for_a_thread_and_one_that_is_cancelled_meanwhile_is_never_done():
    async def scene(do):
        gate, done = threading.Event(), []
        first = asyncio.create_task(do("a", gate.wait))
        waiting = [asyncio.create_task(do(q, done.append, n)) for n, q in enumerate("abbc")]
        await asyncio.sleep(0)
        waiting[1].cancel()
        gate.set()
        await asyncio.wait([first, *waiting])
        assert sorted(done) == [0, 2, 3]

    run(scene, 1)


def test_a_job_that_fails_frees_its_thread_and_its_queue():
    async def scene(do):
        with pytest.raises(ValueError, match="seven"):
            await do("a", int, "seven")
        assert await do("a", int, "7") == 7

    run(scene, 1)


def test_one_game_at_a_time_stays_on_one_thread_after_a_rush():
    async def scene(do):
        together = threading.Barrier(4)
        await asyncio.gather(*(do(game, together.wait) for game in range(4)))
        assert len({await do("a", threading.get_ident) for _ in range(8)}) == 1

    run(scene, 4)


def test_a_job_leaves_nothing_for_the_collector():
    class Load:
        pass

    async def scene(do):
        gc.disable()
        try:
            alive = WeakSet()
            for _ in range(20):
                await do("a", alive.add, Load())
            # A thread may still be letting go of the last few.
            assert len(alive) < 10
        finally:
            gc.enable()

    run(scene, 1)

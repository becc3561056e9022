"""Between the event loop, where sockets live, and the threads that do a game's work."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar, cast

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

from games.transport.layer import DirectLayer, Message

P = ParamSpec("P")
T = TypeVar("T")

#: The database is down, or its disk is full.
OUTAGES = (OperationalError, InterfaceError)
#: Set while a server is running. Without one there are no sockets to tell.
loop: asyncio.AbstractEventLoop | None = None


def with_connection(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Keep the thread's connection, unless it has failed or belongs to a pool."""
    try:
        return work(*args, **kwargs)
    except Error:
        connection.close()
        raise
    finally:
        if settings.POOLED:
            connection.close()


class Crew:
    """Threads that keep their connections. Django and Channels would reopen one for each job.

    Jobs of one queue run in order, and wait without a thread. So a busy game takes only one.
    """

    def __init__(self, most: int, name: str) -> None:
        #: The one that worked last goes next, since its caches are warm: SQLite's above all.
        self.idle: list[Executor] = [ThreadPoolExecutor(1, name) for _ in range(most)]
        self.waiting = deque[Callable[[], None]]()
        #: The last job of each queue that has any. Only the event loop uses it.
        self.last: dict[Hashable, asyncio.Future[None]] = {}

    async def run(
        self, queue: Hashable, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A job that is cancelled before its turn is never done."""
        running, before = asyncio.get_running_loop(), self.last.get(queue)
        done = self.last[queue] = running.create_future()
        outcome: asyncio.Future[T] = running.create_future()

        def let_next(_: object = None) -> None:
            done.set_result(None)
            if self.last[queue] is done:
                del self.last[queue]

        def finish(thread: Executor, settle: Callable[[Any], None], value: object) -> None:
            self.idle.append(thread)
            while self.idle and self.waiting:
                self.waiting.popleft()()
            let_next()
            if not outcome.cancelled():
                settle(value)

        def do(thread: Executor) -> None:
            try:
                value = with_connection(work, *args, **kwargs)
            except BaseException as error:
                running.call_soon_threadsafe(finish, thread, outcome.set_exception, error)
            else:
                running.call_soon_threadsafe(finish, thread, outcome.set_result, value)

        def begin(_: object = None) -> None:
            if outcome.cancelled():
                let_next()
            elif self.idle:
                (thread := self.idle.pop()).submit(do, thread)
            else:
                self.waiting.append(begin)

        before.add_done_callback(begin) if before else begin()
        return await outcome


#: A thread is started only when none is idle. Most that are in use are waiting for a beat (SE-21).
MOST_THREADS = 100
off_loop = Crew(MOST_THREADS, "sockets").run
for_pages = Crew(MOST_THREADS, "pages").run
for_ticker = Crew(MOST_THREADS, "ticker").run


def layer() -> DirectLayer:
    return cast(DirectLayer, get_channel_layer())


def group_of(game: str, viewer: str) -> str:
    return f"{game}.{viewer}"


def publish(game: str, messages: Sequence[tuple[str, Message]]) -> None:
    """Send each message to the sockets of its viewer, from any thread, without waiting."""
    if loop and messages:
        post = [(group_of(game, viewer), message) for viewer, message in messages]
        loop.call_soon_threadsafe(layer().post, post)

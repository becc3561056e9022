"""Between the event loop, where sockets live, and the threads that do a game's work."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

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


class Job(NamedTuple):
    queue: Hashable
    work: Callable[[], object]
    outcome: "asyncio.Future[Any]"


class Crew:
    """Threads that keep their connections. Django and Channels would reopen one for each job.

    Jobs of one queue run in order, and wait without a thread. So a busy game takes only one.
    Only the event loop changes a crew.
    """

    def __init__(self, most: int, name: str) -> None:
        #: The thread that worked last goes next, since its caches are warm: SQLite's above all.
        self.idle = [ThreadPoolExecutor(1, name) for _ in range(most)]
        #: Each queue that has any jobs. The first is being done, or is `ready` for a thread.
        self.queues: dict[Hashable, deque[Job]] = {}
        self.ready = deque[Job]()

    async def run(
        self, queue: Hashable, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A job that is cancelled before its turn is never done."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        jobs = self.queues.setdefault(queue, deque())
        jobs.append(Job(queue, partial(with_connection, work, *args, **kwargs), outcome))
        if len(jobs) == 1:
            self.ready.append(jobs[0])
            self.hand_out()
        return await outcome

    def hand_out(self) -> None:
        while self.ready and self.idle:
            if (job := self.ready.popleft()).outcome.cancelled():
                self.let_next(job)
            else:
                (thread := self.idle.pop()).submit(self.do, job, thread)

    def let_next(self, job: Job) -> None:
        (jobs := self.queues[job.queue]).popleft()
        if jobs:
            self.ready.append(jobs[0])
        else:
            del self.queues[job.queue]

    def do(self, job: Job, thread: ThreadPoolExecutor) -> None:
        on_loop = job.outcome.get_loop().call_soon_threadsafe
        try:
            value = job.work()
        except BaseException as error:
            on_loop(self.finish, job, thread, job.outcome.set_exception, error)
        else:
            on_loop(self.finish, job, thread, job.outcome.set_result, value)

    def finish(
        self, job: Job, thread: ThreadPoolExecutor, settle: Callable[[Any], None], value: object
    ) -> None:
        self.idle.append(thread)
        self.let_next(job)
        self.hand_out()
        if not job.outcome.cancelled():
            settle(value)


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

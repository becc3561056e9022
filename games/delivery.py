"""Between the event loop, where sockets live, and the threads that do a game's work."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.layers import get_channel_layer
from django.db import DatabaseError, connection

P = ParamSpec("P")
T = TypeVar("T")

# Channels' own helpers share one thread between all sockets, and reopen the database each time.
_workers = ThreadPoolExecutor(4, "umpire")
#: Set while a server is running. Without one there are no sockets to tell.
loop: asyncio.AbstractEventLoop | None = None


async def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        except DatabaseError:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_workers, run)


def group_of(game: str, viewer: str) -> str:
    return f"{game}.{viewer}"


def publish(game: str, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
    """Send each message to the sockets of its viewer, from any thread, without waiting."""

    async def send() -> None:
        if layer := get_channel_layer():
            for viewer, message in messages:
                await layer.group_send(group_of(game, viewer), message)

    if loop and messages:
        asyncio.run_coroutine_threadsafe(send(), loop)

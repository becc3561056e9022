"""The one loop that ends overdue windows and runs bots. All that it needs is in the database."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from games import delivery, models, service
from games.delivery import off_loop

TICK_SECONDS = 0.1
RETRY_SECONDS = 5
log = logging.getLogger(__name__)


def overdue() -> list[str]:
    return list(models.Game.objects.filter(due__lte=time.time()).values_list("id", flat=True))


def resume() -> None:
    for id in list(models.Game.objects.filter(due__isnull=False).values_list("id", flat=True)):
        try:
            service.reopen_windows(id)
        except Exception:
            log.exception("A saved game cannot be opened. The others are served.")


async def tick() -> None:
    """Each game is attended by a task of its own, so that a slow one holds up no other."""
    busy: dict[str, asyncio.Task[None]] = {}

    async def attend(id: str) -> None:
        try:
            await off_loop(service.attend, id)
        except Exception:
            log.exception("A game could not be attended to, and will be tried again.")
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            del busy[id]

    while True:
        try:
            for id in set(await off_loop(overdue)) - set(busy):
                busy[id] = asyncio.create_task(attend(id))
        except Exception:
            log.exception("The database cannot be read.")
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(TICK_SECONDS)


async def lifespan(
    scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
) -> None:
    await receive()
    delivery.loop = asyncio.get_running_loop()
    await off_loop(resume)
    ticking = asyncio.create_task(tick())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    ticking.cancel()
    delivery.loop = None
    await send({"type": "lifespan.shutdown.complete"})

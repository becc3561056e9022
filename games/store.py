"""Games in the database, with the folds of those in use kept in memory."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import msgspec
from django.conf import settings
from django.db import transaction

from games import delivery, models, wire
from games.engine.events import codec
from games.engine.events.base import VERSION, Told
from games.engine.events.setup import SealKept, SeatAdded
from games.engine.game import Game, Umpire, hears
from games.engine.sides import Audience, Viewer

MOST_IN_MEMORY = 256
SEALED: dict[str, type[models.GhostAssignment | models.ZoneMap]] = {
    "ghosts": models.GhostAssignment,
    "zones": models.ZoneMap,
}


class Kept:
    """A game's fold, and the lock that serialises everything done with it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.game = Game()


_kept: OrderedDict[str, Kept] = OrderedDict()
_kept_lock = threading.Lock()


def _keep(id: str) -> Kept:
    with _kept_lock:
        kept = _kept[id] = _kept.pop(id) if id in _kept else Kept()
        if len(_kept) > MOST_IN_MEMORY:
            _kept.popitem(last=False)
        return kept


def _catch_up(id: str, game: Game) -> None:
    stored = models.Event.objects.filter(game_id=id, position__gt=len(game.log))
    for audience, body in stored.order_by("position").values_list("audience", "body"):
        game.add(Told(cast(Audience, audience), codec.decode(body)))


@contextmanager
def reading(id: str) -> Iterator[Game]:
    """The game as last committed. Nothing changes it until the block ends."""
    kept = _keep(id)
    with kept.lock:
        _catch_up(id, kept.game)
        yield kept.game


@contextmanager
def writing(id: str) -> Iterator[Umpire]:
    """All that the umpire tells in the block is committed and then pushed, or none of it is."""
    kept = _keep(id)
    with kept.lock:
        game, start = kept.game, len(kept.game.log)
        try:
            with transaction.atomic():
                row = models.Game.objects.select_for_update().filter(id=id)
                if row.values_list("position", flat=True).get() > start:
                    _catch_up(id, game)
                    start = len(game.log)
                before = {v: (view.seq, wire.state_json(view)) for v, view in game.views.items()}
                for view in game.views.values():
                    view.touched.clear()
                umpire = Umpire(game, time.time(), lambda: secrets.token_hex(16))
                yield umpire
                if news := game.log[start:]:
                    _save(id, start, news)
                    row.update(position=len(game.log), due=next_due(game, umpire.now))
        except BaseException:
            if len(game.log) != start:  # The fold has run ahead of the database.
                kept.game = Game()
            raise
        delivery.publish(id, _pushes(game, before, news))


def _save(id: str, start: int, news: Sequence[Told]) -> None:
    models.Event.objects.bulk_create(
        models.Event(game_id=id, position=n, audience=to, version=VERSION, body=codec.encode(event))
        for n, (to, event) in enumerate(news, start + 1)
    )
    for _, event in news:
        if isinstance(event, SeatAdded):
            seat = event.seat
            models.Player.objects.get_or_create(game_id=id, number=seat.number, side=seat.side)
        elif isinstance(event, SealKept):
            fields = msgspec.structs.asdict(event)
            for covered in fields.pop("covers"):
                SEALED[covered].objects.create(game_id=id, **fields)


def _pushes(
    game: Game, before: dict[Viewer, tuple[int, wire.Json]], news: Sequence[Told]
) -> list[tuple[str, dict[str, Any]]]:
    """One for each viewer who was told anything, and nothing at all for the others (SE-4)."""
    pushes: list[tuple[str, dict[str, Any]]] = []
    for viewer, (after, state) in before.items():
        view = game.views[viewer]
        if view.seq != after:
            heard = [event for audience, event in news if hears(viewer, audience)]
            text = msgspec.json.encode(wire.changes(view, after, state, heard)).decode()
            pushes.append((viewer, {"type": "push", "after": after, "seq": view.seq, "text": text}))
    return pushes


def next_due(game: Game, now: float, bots: bool = True) -> float | None:
    truth = game.truth
    times = [move.deadline for move in truth.pending.values() if move.deadline]
    if bots and truth.phase != "over" and any(seat.bot for seat in truth.seats.values()):
        times.append(now + settings.BOT_SECONDS)
    return min(times, default=None)

"""Reading and writing games in the database.

A fold is checked against the database each time that it is used, so any worker can serve any game.
What every command runs is plain SQL: the ORM takes several times as long to build it as it runs.
"""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from games import delivery, models, pushes
from games.engine.events import codec
from games.engine.events.base import VERSION, Told
from games.engine.events.setup import SealKept, SeatAdded
from games.engine.game import Game, Umpire
from games.engine.proof.causes import Act, AnyCause, Coming, Opening
from games.engine.scenarios.format import Scenario
from games.folds import Kept, catch_up, keep

#: The share of a bot's time that it waits before it thinks, in case more is about to happen.
BOT_WAITS = 0.3
COMING = Coming()
SEALED: dict[str, type[models.GhostAssignment | models.ZoneMap]] = {
    "ghosts": models.GhostAssignment,
    "zones": models.ZoneMap,
}


#: SQLite has one writer at a time, and the others would poll for their turn with long sleeps.
_pen = threading.Lock()


@contextmanager
def reading(id: str) -> Iterator[Game]:
    """The game as last committed. Nothing changes it until the block ends."""
    kept = keep(id)
    with kept.lock:
        catch_up(id, kept)
        yield kept.game


@contextmanager
def _holding(id: str, kept: Kept) -> Iterator[CursorWrapper]:
    """A transaction in which the fold is up to date, and no other worker can change the game."""
    if not kept.game.log:
        catch_up(id, kept)  # A long history is folded before other games are made to wait.
    sqlite = connection.vendor == "sqlite"
    turn = _pen if sqlite and not connection.in_atomic_block else nullcontext()
    with turn, transaction.atomic(), connection.cursor() as cursor:
        lock = "" if sqlite else " FOR NO KEY UPDATE"
        cursor.execute(f"SELECT position FROM games_game WHERE id = %s{lock}", [id])
        if not (row := cursor.fetchone()):
            raise models.Game.DoesNotExist
        if row[0] > len(kept.game.log):
            catch_up(id, kept)
        yield cursor


@contextmanager
def writing(id: str, cause: AnyCause = COMING) -> Iterator[Umpire]:
    """All that the umpire tells in the block is committed and then pushed, or none of it is."""
    kept = keep(id)
    with kept.lock:
        start = None
        try:
            with _holding(id, kept) as cursor:
                game, start = kept.game, len(kept.game.log)
                before = pushes.mark(game)
                umpire = Umpire(game, round(time.time(), 3), lambda: secrets.token_hex(16))
                yield umpire
                if news := game.log[start:]:
                    _save(cursor, id, start, umpire, Act(umpire.now, cause, len(news)))
        except BaseException:
            if start not in (None, len(kept.game.log)):  # The fold has run ahead of the database.
                kept.game = Game()
            raise
        delivery.publish(id, pushes.since(before, game, news))


def _insert(cursor: CursorWrapper, id: str, start: int, news: Sequence[Told], act: Act) -> None:
    first = {start + 1: msgspec.json.encode(act).decode()}
    cursor.executemany(
        "INSERT INTO games_event (game_id, position, audience, version, body, act)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        [
            (id, n, to, VERSION, codec.encode(event), first.get(n, ""))
            for n, (to, event) in enumerate(news, start + 1)
        ],
    )


def _save(cursor: CursorWrapper, id: str, start: int, umpire: Umpire, act: Act) -> None:
    game, news = umpire.game, umpire.game.log[start:]
    _insert(cursor, id, start, news, act)
    cursor.execute(
        "UPDATE games_game SET position = %s, due = %s, touched = %s, finished = %s WHERE id = %s",
        [len(game.log), next_due(game, umpire.now), umpire.now, game.truth.phase == "over", id],
    )
    for _, event in news:
        if isinstance(event, SeatAdded):
            seat = event.seat
            models.Player.objects.get_or_create(game_id=id, number=seat.number, side=seat.side)
        elif isinstance(event, SealKept):
            fields = msgspec.structs.asdict(event)
            for covered in fields.pop("covers"):
                SEALED[covered].objects.create(game_id=id, **fields)


def answered(player: int, key: str) -> tuple[str, int] | None:
    """The command that the seat has sent under that key, and the `seq` that it was given."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT body, seq FROM games_command WHERE player_id = %s AND key = %s", [player, key]
        )
        row: tuple[str, int] | None = cursor.fetchone()
        return row


def note_answer(player: int, key: str, body: str, seq: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_command (player_id, key, body, seq) VALUES (%s, %s, %s, %s)",
            [player, key, body, seq],
        )


def acts(id: str, until: int | None = None) -> list[Act]:
    stored = models.Event.objects.filter(game_id=id).exclude(act="").order_by("position")
    stored = stored if until is None else stored.filter(position__lte=until)
    return [msgspec.json.decode(text, type=Act) for text in stored.values_list("act", flat=True)]


def scenario_of(id: str) -> Scenario | None:
    """What the game was made from, both sides' secrets included. A real table has none."""
    first = models.Event.objects.filter(game_id=id, position=1).values_list("act", flat=True)
    cause = msgspec.json.decode(first.get(), type=Act).cause
    return cause.scenario if isinstance(cause, Opening) else None


def shelve(title: str, log: Sequence[Told], acts: Sequence[Act]) -> models.Game:
    """Keep a finished game that was played somewhere else."""
    with transaction.atomic(), connection.cursor() as cursor:
        row = models.Game.objects.create(
            title=title, position=len(log), finished=True, imported=True
        )
        start = 0
        for act in acts:
            _insert(cursor, row.id, start, log[start : start + act.events], act)
            start += act.events
    return row


def rest(id: str, position: int) -> None:
    """If nothing has happened since `position`, the bots sleep until something does."""
    with reading(id) as game:
        due = next_due(game, time.time(), bots=False)
        models.Game.objects.filter(id=id, position=position).update(due=due)


def next_due(game: Game, now: float, bots: bool = True) -> float | None:
    truth = game.truth
    times = [move.deadline for move in truth.pending.values() if move.deadline]
    if bots and truth.phase != "over" and any(seat.bot for seat in truth.seats.values()):
        times.append(now + settings.BOT_SECONDS * BOT_WAITS)
    return min(times, default=None)

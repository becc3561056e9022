"""Reading and writing games in the database.

A fold is checked against the database each time that it is used, so any worker can serve any game.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import connection, transaction

from games import clock, models
from games.engine import book
from games.engine.core.events.base import Told
from games.engine.core.game import Game, Umpire
from games.engine.proof.causes import Act, AnyCause, Deadline, NoRuling, Opening, Order
from games.engine.proof.record import transactions
from games.engine.rules import timepiece, timing
from games.engine.scenarios.format import Scenario
from games.engine.sides import Side
from games.service import commits
from games.service.edition import edition
from games.service.folds import Kept, catch_up, held
from games.transport import delivery, pushes

#: The share of a bot's time that it waits before it thinks, in case more is about to happen.
BOT_WAITS = 0.3
NO_RULING = NoRuling()
#: How long a command waits for a game that another worker holds, before it gets a 503.
LOCK_WAIT = "5s"


class Writer(Umpire):
    #: It is committed with the events.
    receipt: commits.Receipt | None = None


@contextmanager
def reading(id: str) -> Iterator[Game]:
    """The game as last committed. Nothing changes it until the block ends."""
    with held(id) as kept:
        catch_up(id, kept)
        yield kept.game


@contextmanager
def _transaction(id: str, kept: Kept) -> Iterator[None]:
    """One in which the fold is up to date, and no other worker can change the game."""
    sqlite = connection.vendor == "sqlite"
    turn = commits.one_writer if sqlite and not connection.in_atomic_block else nullcontext()
    lock = f" AND set_config('lock_timeout', '{LOCK_WAIT}', true) > '' FOR NO KEY UPDATE"
    with turn, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"SELECT position FROM games_game WHERE id = %s{lock * (not sqlite)}", [id])
        if not (row := cursor.fetchone()):
            raise models.Game.DoesNotExist
        if row[0] > len(kept.game.log):
            catch_up(id, kept)
        yield


@contextmanager
def writing(id: str, cause: AnyCause = NO_RULING) -> Iterator[Writer]:
    """All that the umpire tells in the block is committed and then pushed, or none of it is.

    With a `cause`, the block may take long, and must not write to the database. SQLite has one
    lock for all games and one worker, so such a ruling is worked out before that lock is taken.
    PostgreSQL locks only this game's row, and shares its waits for the disk by itself.

    Nobody can read the game until its beat is over (SE-21). Other workers would see a commit, so
    with PostgreSQL that waits too.
    """
    with held(id) as kept:
        start, shared = None, connection.vendor != "sqlite"
        apart = not (shared or cause is NO_RULING or connection.in_atomic_block)
        if not kept.game.log:
            catch_up(id, kept)  # A long history is folded before anything else is made to wait.
        try:
            with nullcontext() if apart else _transaction(id, kept):
                game, start = kept.game, len(kept.game.log)
                umpire = Writer(game, round(began := clock.now(), 3), lambda: secrets.token_hex(16))
                before = pushes.mark(game)
                yield umpire
                news = game.log[start:]
                beat = _beat(umpire, cause, news)
                side = _side_of(game, cause)
                messages = pushes.since(before, game, news, umpire.now + beat, side)
                if news or umpire.receipt:
                    entry = _entry(id, umpire, cause, news)
                    commits.commit(entry) if apart else commits.save([entry])
                if beat and shared:
                    clock.sleep(clock.to_next_beat(began, beat))
        except BaseException:
            if start not in (None, len(kept.game.log)):  # The fold has run ahead of the database.
                kept.game = book.new_game()
            raise
        if beat and not shared:
            clock.sleep(clock.to_next_beat(began, beat))
        delivery.publish(id, messages)


def _side_of(game: Game, cause: AnyCause) -> Side:
    return game.truth.seats[cause.seat].side if isinstance(cause, Order) else "red"


def _beat(umpire: Umpire, cause: AnyCause, news: Sequence[Told]) -> float:
    if not isinstance(cause, Order | Deadline):
        return 0.0
    sender = umpire.public.seats[cause.seat] if isinstance(cause, Order) else None
    return float(settings.ANSWER_SECONDS * timing.beats(umpire.public, sender, news))


def _entry(id: str, umpire: Writer, cause: AnyCause, news: Sequence[Told]) -> commits.Entry:
    game, now, position = umpire.game, umpire.now, len(umpire.game.log)
    rows = commits.rows_of(id, position - len(news), news, Act(now, cause, len(news), edition()))
    due, over = next_due(game, now), game.truth.phase == "over"
    return commits.Entry(id, news, rows, umpire.receipt, position, due, now, over)


def answered(player: int, key: str) -> tuple[str, int] | None:
    """The command that the seat has sent under that key, and the `seq` that it was given."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT body, seq FROM games_command WHERE player_id = %s AND key = %s", [player, key]
        )
        row: tuple[str, int] | None = cursor.fetchone()
        return row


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
    row = models.Game(title=title, position=len(log), finished=True, imported=True)
    rows: list[commits.Row] = []
    for act, news in transactions(log, acts):
        rows += commits.rows_of(row.id, len(rows), news, act)
    # A piece at a time, so that other games can commit in between. Nobody knows its id till then.
    row.save(force_insert=True)
    try:
        for start in range(0, len(rows), commits.MOST_ROWS):
            with commits.one_writer, connection.cursor() as cursor:
                commits.insert_events(cursor, rows[start : start + commits.MOST_ROWS])
            clock.sleep(0.001)  # A lock is not handed to whoever has waited longest.
    except Exception:
        row.delete()
        raise
    return row


class Claim(NamedTuple):
    """One worker's turn to attend to a game."""

    game: str
    #: When it fell due, which public events fixed; and what stands in `due` meanwhile.
    due: float
    until: float


def claim(id: str, seconds: float) -> Claim | None:
    now = clock.now()
    overdue = models.Game.objects.filter(id=id, due__lte=now)
    due = overdue.values_list("due", flat=True).first()
    won = due is not None and overdue.filter(due=due).update(due=now + seconds)
    return Claim(id, due, now + seconds) if due is not None and won else None


def rest(claim: Claim, position: int | None = None) -> None:
    """Any bots sleep, if `position` is all that has happened; or else think again at once.

    Anything public that has happened since the claim has set `due` anew, and that stands.
    """
    with reading(claim.game) as game:
        seen = len(game.log)
        due = next_due(game, clock.now(), bots=False) if position in (None, seen) else claim.due
        claimed = models.Game.objects.filter(id=claim.game, due=claim.until)
        if not claimed.filter(position=seen).update(due=due):
            claimed.update(due=claim.due)


def next_due(game: Game, now: float, bots: bool = True) -> float | None:
    truth = game.truth
    times = [move.deadline for move in truth.pending.values() if move.deadline]
    times += filter(None, [timepiece.due(truth)])
    if bots and truth.phase != "over" and any(seat.bot for seat in truth.seats.values()):
        times.append(now + settings.BOT_SECONDS * BOT_WAITS)
    return min(times, default=None)

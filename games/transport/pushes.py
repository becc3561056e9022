"""What each viewer is sent after a transaction: only what has changed for it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from django.conf import settings

from games.engine.core.events.base import Told
from games.engine.core.game import Game, hears
from games.engine.core.pieces import Piece
from games.engine.core.view import TableView
from games.engine.sides import EVERYONE, REFEREE, Side, Viewer, enemy_of
from games.transport import wire
from games.transport.layer import Message

#: In beats after a push. Drawing a side's pages rests on its secrets, so each viewer has a turn of
#: its own, and nobody's frame or answer waits behind that work (SE-21).
HEAD_START, ONLOOKERS_TURN, SEATS_TURN = 0.03, 0.05, 0.12


class Before(NamedTuple):
    seq: int
    state: wire.Json
    pieces: dict[str, Piece]


def mark_of(view: TableView) -> Before:
    return Before(view.seq, wire.state_json(view), view.pieces.copy())


def mark(game: Game) -> dict[Viewer, Before]:
    for view in game.views.values():
        view.touched.clear()
    return {viewer: mark_of(view) for viewer, view in game.views.items()}


def looks_the_same(old: Piece | None, new: Piece | None) -> bool:
    """Much about a piece is never sent, such as how often it has moved."""
    if not old or not new or (old.on_table and old.pos != new.pos):
        return False
    return wire.piece_json(old) == wire.piece_json(new)


def changes(view: TableView, before: Before, ids: Iterable[str], news: Iterable[Told]) -> wire.Json:
    old, new = before.pieces, view.pieces
    changed = [id for id in ids if not looks_the_same(old.get(id), new.get(id))]
    heard = [event for audience, event in news if hears(view.viewer, audience)]
    return wire.changes(view, before.seq, before.state, changed, heard)


def difference(view: TableView, before: Before, news: Iterable[Told]) -> wire.Json:
    """One push for any number of transactions."""
    old, new = before.pieces, view.pieces
    return changes(view, before, (id for id in new | old if old.get(id) is not new.get(id)), news)


def turns(public: TableView, sender: Side) -> dict[Viewer, float]:
    """Working out who can react is by far the longest job, so nobody follows that side closely."""
    first = next((move.side for move in public.pending.values()), enemy_of(sender))
    seats = sum(seat.side == first for seat in public.seats.values())
    start = HEAD_START + ONLOOKERS_TURN
    second = start + SEATS_TURN * seats
    return {EVERYONE: HEAD_START, first: start, enemy_of(first): second, REFEREE: second + 1}


def push(view: TableView, before: Before, news: Sequence[Told], at: float, turn: float) -> Message:
    pushed = changes(view, before, view.touched, news)
    # For the window's countdown. It is when the push is meant to leave, and so times no work.
    text = msgspec.json.encode(pushed | {"at": at} if view.pending else pushed).decode()
    wait = turn * settings.ANSWER_SECONDS
    return {"type": "push", "after": before.seq, "seq": view.seq, "text": text, "turn": wait}


def since(
    marked: dict[Viewer, Before], game: Game, news: Sequence[Told], at: float, sender: Side
) -> list[tuple[str, Message]]:
    """One for each viewer who was told anything, and nothing at all for the others (SE-4)."""
    turn = turns(game.views[EVERYONE], sender)
    told = (game.views[v] for v, before in marked.items() if game.views[v].seq != before.seq)
    return [(v.viewer, push(v, marked[v.viewer], news, at, turn[v.viewer])) for v in told]

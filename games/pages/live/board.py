"""The parts that a seat's map and an onlooker's have in common."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.engine.core.state import Phase, Seat
from games.engine.core.view import TableView
from games.engine.table.terrain import Point
from games.pages.live.sketchbook import Sketchbook
from games.screen import controls, zoning
from games.screen.afterwards.replay import Track, true_tracks
from games.screen.extras import Thing
from games.screen.mapped import markings
from games.screen.panel import Panel
from games.screen.words.phrases import Line

#: A longer game's tracks are left to its report and its replay.
MOST_TRACKED_EVENTS = 5000


class Marked(NamedTuple):
    markings: dict[str, Any]
    things: list[Thing]
    seat: Seat | None
    phase: Phase


class Overlay(NamedTuple):
    size: Point
    marked: SafeString
    tracks: Sequence[Track] = ()
    shapes: Sequence[tuple[str, str]] = ()
    lines: Sequence[tuple[str, tuple[Point, ...]]] = ()
    rings: Sequence[tuple[str, Point]] = ()


class Log(NamedTuple):
    lines: list[Line]


def tracks(book: Sketchbook, view: TableView) -> list[Track]:
    """A pick-up game ends with where the ghosts really went."""
    if book.tracks is None and view.result and view.battle.missions_differ:
        record = book.journal.record
        book.tracks = true_tracks(record) if len(record) <= MOST_TRACKED_EVENTS else []
    return book.tracks or []


def overlay(book: Sketchbook, view: TableView, panel: Panel | None = None) -> SafeString:
    seat, editing = (panel.seat, panel.selection.zones) if panel else (None, False)

    def mark() -> SafeString:
        marks = markings.fixtures(view, seat, editing) | zoning.opened(view, book.journal.record)
        marks["strays"] = book.once("strays", lambda: markings.strays(view))
        things = book.once("things", lambda: controls.things(view))
        return book.draw("table/markings.html", Marked(marks, things, seat, view.phase))

    aims = (panel.shapes, panel.lines, panel.rings) if panel else ()
    marked = book.once(("marked", seat, editing), mark)
    return book.draw(
        "table/overlay.html", Overlay(view.battle.size, marked, tracks(book, view), *aims)
    )

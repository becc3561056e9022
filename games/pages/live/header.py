"""The bar over any page of a game in progress, which says whose move it is."""

import math
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine.core.events.terms import Timepiece
from games.engine.core.state import Phase, Seat
from games.engine.core.view import TableView
from games.engine.rules import timepiece
from games.engine.sides import SIDES, Side, Viewer
from games.pages.live.sketchbook import Sketchbook
from games.screen.panel import Offer
from games.screen.status import Status, Tone
from games.screen.team import Chip


class Face(NamedTuple):
    """A limit in real time, which the page counts down."""

    side: Side | None
    name: str
    left: float
    #: Since when it has been running, if it is.
    since: float | None

    @property
    def shown(self) -> str:
        return "{}:{:02}".format(*divmod(math.ceil(self.left), 60))


def faces(view: TableView) -> list[Face]:
    if not timepiece.is_timed(view):
        return []
    watch = view.of(Timepiece).watch
    running = (*watch.running, None) if watch.running and view.phase == "play" else ()
    return [
        Face(
            side,
            view.battle[side].name if side else "Time",
            left,
            watch.at if side in running else None,
        )
        for side in (*SIDES, None)
        if (left := timepiece.left(view, side)) < math.inf
    ]


class Bar(NamedTuple):
    headline: str
    tone: Tone
    clock: str
    phase: Phase
    viewer: Viewer
    #: An onlooker has none.
    army: str
    fixed_seed: bool
    referee: str | None
    passing: Offer | None
    faces: list[Face]


class Strip(NamedTuple):
    heading: str
    #: A battlegroup's name, side, style, and what it is doing.
    chips: list[tuple[str, str, str, str]]


def doing(view: TableView, chip: Chip) -> str:
    awaited = "an answer" if view.battle.real_table else "reaction"
    states = {"pending": f"awaits {awaited}", "queued": "waits its turn", "ready": "✓ ready"}
    acting = "▶ " * (view.phase == "play") + chip.players
    return "done" if chip.state == "done" else states.get(chip.state, acting)


def header(
    book: Sketchbook,
    view: TableView,
    status: Status,
    seat: Seat | None = None,
    passing: Offer | None = None,
    held: str = "",
) -> dict[str, SafeString]:
    """`held` names the seat's battlegroups."""
    bar = Bar(
        status.headline,
        status.tone,
        " · ".join(filter(None, [held, status.clock])),
        view.phase,
        view.viewer,
        view.battle[seat.side].name if seat else "",
        view.fixed_seed,
        view.teams.referee,
        passing,
        faces(view),
    )
    strip = Strip(
        "Battlegroups" if view.phase == "setup" else "Who has the initiative",
        [(c.name, c.side, c.state + " mine" * c.mine, doing(view, c)) for c in status.strip],
    )
    return {
        "status": book.draw("frame/status.html", bar),
        "strip": book.draw("frame/strip.html", strip),
    }

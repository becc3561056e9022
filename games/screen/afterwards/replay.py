"""A game as frames: one viewer's events folded again, with a pause at each move and shot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import book
from games.engine.core.events.agreements import ActionBegan, TakenBack
from games.engine.core.events.base import Event, Told
from games.engine.core.events.combat import Fired
from games.engine.core.events.moves import MoveAnnounced
from games.engine.core.events.setup import GameCreated, PlayBegan
from games.engine.core.events.turns import GameEnded
from games.engine.core.game import hears, rewind
from games.engine.core.history import struck
from games.engine.core.view import TableView
from games.engine.mapped.gunnery import Pierced
from games.engine.sides import EVERYONE, REFEREE, Side, Viewer
from games.engine.table.ground import Table
from games.engine.table.terrain import Point
from games.screen import describe, log
from games.screen.words.phrases import Line, say

NEW_SCENES = (ActionBegan, MoveAnnounced, Fired, Pierced, TakenBack, GameEnded)


class Track(NamedTuple):
    """Where a ghost or a contact has been, and what the viewer knows it to have held."""

    ghost: str
    side: Side
    name: str
    points: tuple[Point, ...]
    #: "real", "dummy" or "unknown".
    kind: str = "unknown"
    holds: str = ""
    #: Whether the ghost has left the table. Its number may be used again.
    ended: bool = False


@dataclass
class Frame:
    #: How many events both sides had been told by its end, which is the same from any viewpoint.
    public: int = 0
    events: list[Event] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Reel:
    """While a frame is being looked at, `view` and `tracks` stand as they were at its end."""

    def __init__(self, log: Sequence[Told], viewer: Viewer) -> None:
        self.told = [each for each in log if hears(viewer, each.audience)]
        self.view = TableView(viewer)
        self.tracks: list[Track] = []
        self.tracks_at: dict[int, list[Track]] = {}

    def frames(self, since: int = 0) -> Iterator[Frame]:
        """The first shows the table as play began, or as it was after `since` events."""
        frame, started, void = Frame(), False, struck(self.told)
        for place, (audience, event) in enumerate(self.told):
            first = not started and self.view.turns and place >= since
            if first or (started and frame.lines and isinstance(event, NEW_SCENES)):
                yield frame
                frame, started = Frame(frame.public), True
                self.view.touched.clear()
            self.apply(place, event)
            frame.public += audience == EVERYONE
            if started:
                frame.events.append(event)
                if (line := log.line_for(self.view, self.told, place)) and not line.chat:
                    if place in void:
                        line = say("<i>Later taken back:</i> <s>{}</s>", line.html)
                    frame.lines.append(line._replace(secret=audience != EVERYONE, number=place))
        yield frame

    def apply(self, place: int, event: Event) -> None:
        view = self.view
        if isinstance(event, GameCreated):
            view.table, view.refined = Table(event.battle.table), book.refined_for(event.battle)
        earlier, view.touched = view.touched, {}
        view.seq += 1
        event.apply(view)
        if isinstance(event, TakenBack):
            rewind(self.told[: place + 1], view)
            self.tracks = list(self.tracks_at[event.action])
        elif isinstance(event, ActionBegan):
            self.tracks_at[event.number] = list(self.tracks)
        elif view.phase == "play":
            # A stand that changes its marker changes what two of them are (CT-8).
            swapped = any(id in view.pieces and view.pieces[id].ghost for id in view.touched)
            everyone = swapped or isinstance(event, PlayBegan)
            for id in [*view.touched, *(view.shown if everyone else ())]:
                self.follow(id)
        earlier.update(view.touched)
        view.touched = earlier

    def follow(self, id: str) -> None:
        view, ghost = self.view, self.view.shown.get(id)
        at = next((n for n, t in enumerate(self.tracks) if t.ghost == id and not t.ended), None)
        if not (ghost and ghost.is_marker):
            if at is not None:
                self.tracks[at] = self.tracks[at]._replace(ended=True)
            return
        if at is None:
            at = len(self.tracks)
            self.tracks.append(Track(id, ghost.side, ghost.title, (ghost.pos,)))
        track = self.tracks[at]
        if track.points[-1] != ghost.pos:
            track = track._replace(points=(*track.points, ghost.pos))
        if view.viewer in (ghost.side, REFEREE):
            held = view.contents(id)
            track = track._replace(kind="real" if held else "dummy", holds=describe.roster(held))
        self.tracks[at] = track


def true_tracks(record: Sequence[Told]) -> list[Track]:
    """Of a game that is over, whose record is open to all. It words no lines, so it is quick."""
    reel = Reel(record, REFEREE)
    for place, told in enumerate(reel.told):
        reel.apply(place, told.event)
    return [track for track in reel.tracks if track.points[1:]]

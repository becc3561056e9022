"""What has been drawn for one viewer of a game, which all of that viewer's pages share."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.engine.core.game import Game
from games.engine.sides import Viewer
from games.pages.live.journal import Journal
from games.screen.afterwards.replay import Track
from games.service import folds

T = TypeVar("T")
#: Of each template. The seats of a side may each need their own.
MOST_KEPT = 6


class Context(Protocol):
    """A named tuple of values. One that holds a view must hold its `seq` too."""

    def _asdict(self) -> dict[str, Any]: ...


class Sketchbook:
    def __init__(self) -> None:
        self.journal, self.seq = Journal(), 0
        #: Worked out once the game is over, and kept, since chat does not change them.
        self.tracks: list[Track] | None = None
        self.known: dict[Hashable, Any] = {}
        self.drawn = defaultdict[str, deque[tuple[Context, SafeString]]](
            lambda: deque(maxlen=MOST_KEPT)
        )

    def once(self, name: Hashable, work: Callable[[], T]) -> T:
        """For what depends on the view alone. It is kept until that changes."""
        if name not in self.known:
            self.known[name] = work()
        return cast(T, self.known[name])

    def draw(self, template: str, context: Context) -> SafeString:
        """A template is rendered only for a context that it has not lately had."""
        kept = self.drawn[template]
        found = next((each for each in kept if each[0] == context), None)
        if found:
            kept.remove(found)
        else:
            found = context, mark_safe(render_to_string(template, context._asdict()).strip())
        kept.appendleft(found)
        return found[1]


def sketchbook(id: str, game: Game, viewer: Viewer) -> Sketchbook:
    """Use it only while reading the game."""
    shelf, view = folds.keep(id).drawn, game.views[viewer]
    book = cast(Sketchbook, shelf.get(viewer) or shelf.setdefault(viewer, Sketchbook()))
    if book.seq != view.seq:
        book.journal.follow(game, view)
        book.seq, book.known = view.seq, {}
    return book

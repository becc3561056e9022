"""Opening the seals at the end of a game (SE-15)."""

from typing import NamedTuple

import msgspec

from games.engine.game import seal_of
from games.engine.rules.allocation import SealedEntry
from games.engine.view import TableView
from games.models import GhostAssignment


class Opened(NamedTuple):
    row: GhostAssignment
    entries: list[SealedEntry]
    #: Whether what is stored now still gives the seal that both sides were shown at the time.
    intact: bool


def open_seals(game: str, view: TableView) -> list[Opened]:
    if view.phase != "over":
        return []
    rows = GhostAssignment.objects.filter(game_id=game).order_by("id")
    return [
        Opened(
            row,
            msgspec.json.decode(row.text, type=list[SealedEntry]),
            (row.side, seal_of(row.salt, row.text)) in view.seals,
        )
        for row in rows
    ]

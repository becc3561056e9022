"""What a seat is shown besides the game: who is at the door, whom to invite, and the ending."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest

from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.sides import SIDES
from games.models import Applicant
from games.pages.afterwards import rematches, reports
from games.pages.sharing import Share, share, share_lobby
from games.service import lobby, seats


class Knock(NamedTuple):
    id: int
    name: str
    wish: str
    #: What the applicant's own screen shows.
    number: object


class Invitations(NamedTuple):
    #: Each under its army's name.
    seats: list[tuple[str, Share]]
    #: The armies that have yet to come, by a code that no player is shown.
    awaited: list[str]
    lobby: Share | None
    lobby_unfolded: bool
    #: Whether the others can come by a button in the last game.
    to_rematch: bool
    real_table: bool


class Ending(NamedTuple):
    report: str
    #: Whether somebody has arranged one.
    rematch: bool
    choices: list[rematches.Choice]
    real_table: bool


class Surroundings(NamedTuple):
    applicants: list[Knock]
    invitations: Invitations | None
    ending: Ending | None


def knock(view: TableView, applicant: Applicant) -> Knock:
    ousted = f" in place of {view.teams.referee}" if view.teams.referee else ""
    wish = f"be the referee{ousted}, and to see every secret"
    if applicant.side:
        wish = "move their seat to a new device" if applicant.seat else "join your side"
    return Knock(applicant.id, applicant.name or "Somebody", wish, applicant.number)


def invitations(request: HttpRequest, game: str, view: TableView, seat: Seat) -> Invitations | None:
    empty, real = sum(not each.name for each in view.seats.values()), view.battle.real_table
    if view.phase != "setup" or not empty:
        return None
    invited = seats.to_invite(game, view)
    awaited = [s for s in SIDES if lobby.is_kept(game, view, s)] if seats.is_prepared(game) else []
    return Invitations(
        [(view.battle[player.side].name, share(request, player)) for player in invited],
        [view.battle[side].name for side in awaited],
        share_lobby(request, game) if empty > len(invited) + len(awaited) else None,
        seat.number == 1 or not view.seats[1].name or real,
        not real and rematches.is_one(game),
        real,
    )


def ending(game: str, view: TableView) -> Ending | None:
    if not view.result:
        return None
    offered = rematches.is_offered(game)
    choices = [rematches.joining(view)] if offered else rematches.choices(view)
    return Ending(reports.link(game), offered, choices, view.battle.real_table)


def surroundings(
    request: HttpRequest, game: str, view: TableView, seat: Seat, door: Sequence[Applicant]
) -> Surroundings:
    """In play it asks the database nothing."""
    waiting = lobby.waiting_on(view, seat.number, door)
    return Surroundings(
        [knock(view, applicant) for applicant in waiting],
        invitations(request, game, view, seat),
        ending(game, view),
    )

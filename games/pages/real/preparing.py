"""A game that its host prepares and does not play, with an invitation for each side (RT-6)."""

from typing import NamedTuple

from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.engine.core.view import TableView
from games.engine.rules import seating
from games.engine.sides import EVERYONE, SIDES, Side
from games.models import Game, Invitation
from games.pages.access import COOKIE_SECONDS, device_key, with_key
from games.pages.sharing import Share, shared
from games.service import lobby, seats, store

#: The games that this browser has prepared, newest first. It is signed, so it proves that.
COOKIE = "ghost-umpire-prepared"
MOST_KEPT = 30


class Army(NamedTuple):
    side: Side
    name: str
    players: list[str]
    #: Until somebody has joined it.
    share: Share | None


class Prepared(NamedTuple):
    game: str
    view: TableView
    armies: list[Army]


def prepared_by(request: HttpRequest) -> list[str]:
    try:
        return list(signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE))
    except signing.BadSignature:
        return []


def hand_over(request: HttpRequest, game: Game) -> HttpResponse:
    """The host gets the invitations, and a spectator's view."""
    key = device_key(request) or seats.new_key()
    seats.prepare(game.id)
    lobby.watch(game.id, key)
    for side in SIDES:
        seats.invitation_for(game.players.filter(side=side).earliest("number"), "seat")
    response = with_key(redirect("prepared", game.id), key)
    kept = signing.dumps([game.id, *prepared_by(request)][:MOST_KEPT], salt=COOKIE)
    response.set_cookie(
        COOKIE, kept, COOKIE_SECONDS, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


@never_cache
def page(request: HttpRequest, game: str) -> HttpResponse:
    if game not in prepared_by(request) or not lobby.may_watch(game, device_key(request), EVERYONE):
        raise PermissionDenied
    unused = Invitation.objects.filter(player__game_id=game, purpose="seat", claimed_by="")
    codes = dict(unused.values_list("player__side", "code"))

    def army(view: TableView, side: Side) -> Army:
        names = [seat.name for seat in seating.team(view, side) if seat.name]
        share = shared(request, "join", codes[side]) if side in codes and not names else None
        return Army(side, view.battle[side].name, names, share)

    with store.reading(game) as folded:
        view = folded.views[EVERYONE]
        shown = Prepared(game, view, [army(view, side) for side in SIDES])
        return render(request, "tabletop/prepared.html", shown._asdict())

"""A seat's own codes: for a second device, and for getting the seat back (SE-13)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games import lobby, seats, store
from games.models import Player
from games.pages.access import on_loopback, seat_for, shareable
from games.screen.team import is_team_game


def shared(request: HttpRequest, page: str, code: str) -> dict[str, object]:
    """What `share.html` needs to hand a code to somebody."""
    links = shareable(request, reverse(page, args=[code]))
    local = on_loopback(request) and links[0].startswith(request.build_absolute_uri("/"))
    once = page == "join"
    return {"code": code, "link": links[0], "others": links[1:], "local": local, "once": once}


def share(request: HttpRequest, player: Player, purpose: str = "seat") -> dict[str, object]:
    return shared(request, "join", seats.invitation_for(player, purpose).code)


def share_lobby(request: HttpRequest, game: str) -> dict[str, object]:
    return shared(request, "lobby", lobby.lobby_of(game).code)


@never_cache
def page(request: HttpRequest, game: str, number: int) -> HttpResponse:
    player = seat_for(request, game, number)
    context: dict[str, object] = {"player": player}
    if request.method == "POST" and (purpose := request.POST.get("show")) in ("device", "recovery"):
        context[purpose] = share(request, player, purpose)
    if "lobby" in request.GET or request.POST.get("show") == "lobby":
        context["lobby"] = share_lobby(request, game)
    with store.reading(game) as folded:
        view = folded.views[player.side]
        return render(request, "seat.html", context | {"view": view, "teams": is_team_game(view)})

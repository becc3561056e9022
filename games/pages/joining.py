"""Taking a seat by its link or code. Chat apps fetch links, so only a POST uses one up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games import seats, store
from games.engine.remote.events import Dealings
from games.models import Invitation, Lobby
from games.pages.access import address, device_key, take_seat, with_key
from games.screen.remote.wording import span
from games.service import Rejected


def find(request: HttpRequest, code: str) -> Invitation:
    return seats.find(code, address(request))


def lobby_page(request: HttpRequest, code: str) -> HttpResponse | None:
    if not Lobby.objects.filter(code=seats.plain_code(code)).exists():
        return None
    return redirect("lobby", seats.look_up(Lobby, code, address(request)).code)


def refused(request: HttpRequest, rejected: Rejected, code: str = "") -> HttpResponse:
    context = {"error": str(rejected), "code": code}
    return render(request, "enter_code.html", context, status=rejected.answer.status)


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "enter_code.html")
    code = request.POST.get("code", "")
    # People paste the whole link, too.
    plain = seats.plain_code(code.strip().rstrip("/").rpartition("/")[2])
    try:
        return lobby_page(request, plain) or redirect("join", find(request, plain).code)
    except Rejected as rejected:
        return refused(request, rejected, code)


@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    try:
        if lobby := lobby_page(request, code):
            return lobby
        found = find(request, code)
    except Rejected as rejected:
        return refused(request, rejected)
    player, error = found.player, None
    if found.claimed_by and seats.opens(player.id, device_key(request)):
        return redirect(player)
    if found.claimed_by:
        return refused(request, seats.used())
    if request.method == "POST":
        try:
            return take_seat(request, found, request.POST.get("name", ""))
        except Rejected as rejected:
            error = rejected
    with store.reading(player.game_id) as game:
        public = game.views["everyone"]
        context = {
            "invitation": found,
            "view": public,
            "side": public.battle[player.side],
            "hosts": [seat.name for seat in public.seats.values() if seat.name],
            "absence": (minutes := public.of(Dealings).absence_minutes) and span(minutes),
            "error": error,
            "name": request.POST.get("name", ""),
        }
        response = render(
            request, "join.html", context, status=error.answer.status if error else 200
        )
    # With its key in hand already, a browser whose answer is lost can simply ask again.
    return with_key(response, device_key(request) or seats.new_key())

"""The front page, and starting a game."""

from functools import lru_cache

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page

from games import lobby, seats, service
from games.drawing.terrain import terrain_svg
from games.editor.shelf import scenario_named
from games.engine.rules import seating
from games.engine.scenarios.format import Teams
from games.engine.scenarios.shelf import shipped
from games.engine.scenarios.teams import arranged
from games.engine.sides import REFEREE, SIDES
from games.engine.table.terrain import Layout
from games.models import Player
from games.pages.access import device_key, take_seat, with_key

RECENT_GAMES = 6
TEAM_FORMS = {
    "committee": Teams(),
    "secret-zones": Teams("zones", secret=True),
    "declared-zones": Teams("zones"),
    "sub-tables": Teams("sub-tables"),
}


class NewGame(forms.Form):
    name = forms.CharField(required=False, max_length=seats.MOST_NAME)
    side = forms.ChoiceField(choices=[(side, side) for side in (*SIDES, REFEREE)])
    pace = forms.ChoiceField(choices=[("live", ""), ("standing-orders", "")])
    opponent = forms.ChoiceField(choices=[("friend", ""), ("computer", "")])
    seed = forms.IntegerField(required=False)
    players = forms.IntegerField(required=False, min_value=1, max_value=seating.MOST_SEATS)
    teams = forms.ChoiceField(required=False, choices=[(name, name) for name in TEAM_FORMS])


@lru_cache(16)
def terrain(layout: Layout) -> SafeString:
    return mark_safe(terrain_svg(layout))


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    held = Player.objects.filter(keys__digest=service.digest(device_key(request)))
    recent = held.select_related("game").order_by("-game__created")[:RECENT_GAMES]
    return render(request, "front.html", {"scenarios": shipped().values(), "recent": recent})


@gzip_page
@cache_control(max_age=3600)
def map_image(request: HttpRequest, scenario: str) -> HttpResponse:
    layout = scenario_named(scenario).battle.table
    context = {"layout": layout, "terrain": terrain(layout)}
    return render(request, "map.svg", context, content_type="image/svg+xml")


@never_cache
def new_game(request: HttpRequest, scenario: str) -> HttpResponse:
    chosen, form = scenario_named(scenario), NewGame(request.POST or None)
    if not form.is_valid():
        opponent = "computer" if request.GET.get("opponent") == "computer" else "friend"
        form.initial = {"side": "red", "pace": "live", "opponent": opponent}
        form.initial["players"] = len(chosen.battle.battlegroups("red"))
        form.initial["teams"] = next(n for n, t in TEAM_FORMS.items() if t == chosen.battle.teams)
        context = {
            "scenario": chosen,
            "form": form,
            "sides": [(s, chosen.battle[s]) for s in SIDES],
        }
        return render(request, "new.html", context, status=422 if form.errors else 200)
    choice = form.cleaned_data
    players = choice["players"] or 1
    chosen = arranged(chosen, TEAM_FORMS.get(choice["teams"], chosen.battle.teams), players)
    game = service.create_game(chosen, choice["pace"], choice["seed"], players)
    if choice["side"] == REFEREE:  # Before any secret is entered (SE-14).
        key = device_key(request) or seats.new_key()
        lobby.apply(game.id, key, choice["name"], None)
        return with_key(redirect("watch", game.id, REFEREE), key)
    if choice["opponent"] == "computer":
        for player in game.players.exclude(side=choice["side"]):
            seats.seat_bot(player)
    mine = game.players.filter(side=choice["side"]).earliest("number")
    return take_seat(request, seats.invitation_for(mine, "seat"), choice["name"])

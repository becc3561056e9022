"""Things to print: markers, feature labels, the scenario's map, and a side's own allocation."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.engine.core.miniatures import Landmark
from games.engine.core.view import TableView
from games.engine.declared import features
from games.engine.options.reconceal import FIRST_NUMBER, Cover
from games.engine.sides import EVERYONE, SIDES, Side
from games.models import Player
from games.pages.real.access import real_seat
from games.pages.seat.visits import count_in
from games.pages.watch.table import viewer_for
from games.screen.briefing import Briefing, public_briefing
from games.screen.declared import charts, sheets
from games.screen.declared.parts import Part, flat
from games.screen.declared.phone import Phone
from games.service import store

#: Markers lie where the enemy can count them, so they come in sets, alike for both sides.
GHOSTS, VEHICLES, CONTACTS, SPOORS = 12, 4, 8, 4
MOST_SETS = 10
#: For a table that has no list of features.
USUAL_LABELS = 80
TITLES = {
    "markers": "Ghost markers",
    "labels": "Feature labels",
    "map": "Laying out the table",
    "allocation": "Allocation sheet",
}


class Printed(NamedTuple):
    name: str
    title: str
    player: Player | None
    home: str
    view: TableView
    army: str
    #: What is drawn on the allocation sheet, or the map.
    parts: list[Part]
    landmarks: list[Landmark]
    sets: int
    numbers: list[str]
    spoors: range
    terms: Briefing
    sides: Sequence[Side] = SIDES
    most_sets: int = MOST_SETS


def sets_needed(view: TableView) -> int:
    """Enough for every marker that this side knows of, the enemy's too."""
    markers = [p for p in (*view.pieces.values(), *view.gone.values()) if p.is_marker]
    extra = {ghost.id for ghost in markers if "-extra-" in ghost.id}
    shares = [
        p.number / (CONTACTS if p.family else VEHICLES if p.is_vehicle else GHOSTS)
        for p in markers
        if p.id not in extra
    ]
    return max(1, *(ceil(share) for share in (view.of(Cover).laid / SPOORS, *shares)))


def markers(view: TableView, sets: int) -> list[str]:
    options = view.rules.options
    extra = range(FIRST_NUMBER, FIRST_NUMBER + 2 * SPOORS * sets * ("reconceal" in options))
    return [
        *map(str, sorted({*range(1, GHOSTS * sets + 1), *extra})),
        *(f"V{n}" for n in range(1, VEHICLES * sets + 1)),
        *(f"C{n}" for n in range(1, CONTACTS * sets + 1) if "contacts" in options),
    ]


def printed(
    request: HttpRequest, view: TableView, name: str, home: str, player: Player | None = None
) -> HttpResponse:
    if name not in TITLES or (name == "map" and not features.has_map(view)):
        raise Http404
    parts = flat(name == "map" and charts.chart(view))
    if name == "allocation":
        if not player:
            raise Http404
        parts = flat(sheets.allocation(Phone(view, view.seats[player.number])))
    sets = max(sets_needed(view), min(count_in(request.GET, "sets") or 0, MOST_SETS))
    landmarks = sorted(view.tabletop.landmarks.values(), key=lambda each: each.number)
    shown = Printed(
        name,
        TITLES[name],
        player,
        home,
        view,
        view.battle[player.side].name if player else "",
        parts,
        landmarks or [Landmark(n) for n in range(1, USUAL_LABELS + 1)],
        sets,
        markers(view, sets),
        range(1, SPOORS * sets * ("reconceal" in view.rules.options) + 1),
        public_briefing(view.battle),
    )
    return render(request, "tabletop/print.html", shown._asdict())


@never_cache
def page(request: HttpRequest, game: str, number: int, name: str) -> HttpResponse:
    player = real_seat(request, game, number)
    with store.reading(game) as folded:
        return printed(request, folded.views[player.side], name, player.get_absolute_url(), player)


@never_cache
def for_anyone(request: HttpRequest, game: str, viewer: str, name: str) -> HttpResponse:
    """For a host who has no seat: all but a side's own sheet."""
    viewer_for(request, game, viewer)
    with store.reading(game) as folded:
        if not (view := folded.views[EVERYONE]).battle.real_table:
            raise Http404
        return printed(request, view, name, reverse("watch", args=[game, viewer]))

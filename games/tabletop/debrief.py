"""The log; and at the end every question and answer, beside the sealed entries (SE-12)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games import store
from games.engine.events.base import Told
from games.engine.forces.reading import write_force
from games.engine.game import Game
from games.engine.sides import SIDES, enemy_of
from games.engine.tabletop.events import Answered, PlacesMeant
from games.engine.view import Facts
from games.pages.access import seat_for
from games.screen import seals
from games.screen.log import Line
from games.tabletop import lines, outlines
from games.tabletop.table import basics
from games.tabletop.tags import Mark


class Exchange(NamedTuple):
    number: int
    question: Line
    answer: Line | None
    #: What was said in private, and the entries that were still sealed at that moment.
    meant: PlacesMeant | None
    owner: str
    marks: list[Mark]


def exchanges(truth: Facts, record: Sequence[Told]) -> list[Exchange]:
    answers = {event.deed: event for _, event in record if isinstance(event, Answered)}
    private = {event.deed: event for _, event in record if isinstance(event, PlacesMeant)}
    found = []
    for deed in truth.tabletop.deeds.values():
        if not deed.asks:
            continue
        meant, answer = private.get(deed.number), answers.get(deed.number)
        owner = deed.side if deed.kind == "halt" else enemy_of(deed.side)
        marks = [Mark(deed.spot.pin, "?", "asked")] if deed.spot else []
        for place in (*meant.places, *meant.others) if meant else ():
            marks.append(Mark(place.spot.pin, truth.tabletop.letters[place.id], owner))
        said = lines.words(answer, truth) if answer else None
        question = lines.deed_line(truth, deed)
        found.append(Exchange(deed.number, question, said, meant, truth.battle[owner].name, marks))
    return found


def opened(id: str, game: Game) -> dict[str, Any]:
    truth, public = game.truth, game.views["everyone"]
    assert truth.result
    places = [*truth.tabletop.places.values(), *truth.tabletop.found.values()]
    return {
        "outcome": lines.outcome(truth, truth.result),
        "seals": [(truth.battle[s.row.side].name, s) for s in seals.open_seals(id, public)],
        "maps": outlines.versions(truth, game.log),
        "exchanges": exchanges(truth, game.log),
        "marks": [Mark(p.spot.pin, truth.tabletop.letters[p.id], p.side) for p in places],
        "forces": [
            (truth.battle[side].name, write_force(truth.forces[side]))
            for side in SIDES
            if side in truth.forces
        ],
        "lines": lines.all_lines(truth, game.log),
    }


@never_cache
def page(request: HttpRequest, game: str, number: int) -> HttpResponse:
    player = seat_for(request, game, number)
    with store.reading(game) as folded:
        view = folded.views[player.side]
        context = basics(request, player, view)
        if view.phase == "over":
            context |= opened(game, folded)
        else:
            context["lines"] = lines.all_lines(view, folded.record("everyone"))
        return render(request, "tabletop/debrief.html", context)

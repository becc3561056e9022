"""A finished game's report. Whoever has its link may read it, and watch the replay."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from games.engine.core.events.base import Told
from games.engine.proof.causes import Order
from games.engine.proof.record import transactions
from games.models import Game
from games.pages.access import device_key, shareable
from games.screen.afterwards.report import report
from games.service import seats, store

CODE_LENGTH = 20


def code_for(game: str) -> str:
    return salted_hmac("report", game, algorithm="sha256").hexdigest()[:CODE_LENGTH]


def link(game: str) -> str:
    return reverse("report", args=[game, code_for(game)])


def opened(game: str, code: str) -> list[Told]:
    """The whole log, if the link is good and the game is over (SE-12)."""
    finished = Game.objects.filter(id=game, finished=True)
    if not (constant_time_compare(code, code_for(game)) and finished.exists()):
        raise Http404
    with store.reading(game) as folded:
        return folded.record("everyone")


def scripted(game: str) -> list[Told]:
    """What came of the orders whose dice the guide chose."""
    with store.reading(game) as folded:
        acts = store.acts(game) if folded.truth.fixed_seed else []
        return [
            told
            for act, news in transactions(folded.log, acts)
            if isinstance(act.cause, Order) and act.cause.faces
            for told in news
        ]


@never_cache
@gzip_page
def page(request: HttpRequest, game: str, code: str) -> HttpResponse:
    made, link = report(opened(game, code), scripted(game)), shareable(request, request.path)[0]
    mine = (each for each in seats.opened_by(device_key(request)) if each.game_id == game)
    context = {"report": made, "view": made.view, "link": link, "player": next(mine, None)}
    return render(request, "afterwards/report.html", context)

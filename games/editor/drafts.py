"""A scenario while it is being made, and who may see it."""

from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta

from games import limits, seats
from games.editor.models import Design, Reader
from games.engine.forces.reading import MAX_BYTES
from games.engine.scenarios.format import Scenario
from games.engine.sides import Side
from games.pages.access import COOKIE, address, device_key, with_key
from games.service import Rejected, digest

MOST_DESIGNS, MOST_QUICK = 100, 10
#: New scenarios, generated tables, pictures and balance checks, from one address in an hour.
CHORES = limits.Quota("editor", 600, 3600)
Inches = Annotated[float, Meta(ge=-2000, le=2000)]


class Placing(msgspec.Struct, frozen=True):
    """Where the picture lies on the table."""

    x: Inches
    y: Inches
    width: Inches
    depth: Inches


class Draft(msgspec.Struct, frozen=True):
    scenario: Scenario
    #: Each force as its author typed it, if he did.
    lists: dict[Side, Annotated[str, Meta(max_length=MAX_BYTES)]] = {}
    picture: Placing | None = None


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def draft_of(design: Design) -> Draft:
    return msgspec.json.decode(design.draft, type=Draft)


def device(request: HttpRequest) -> str:
    """A browser with no key is given one, which `keyed` then hands over."""
    request.COOKIES[COOKIE] = device_key(request) or seats.new_key()
    return digest(device_key(request))


def keyed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    device(request)
    return with_key(response, device_key(request))


def owned(request: HttpRequest, id: str) -> Design:
    design = get_object_or_404(Design, id=id)
    if design.owner != device(request):
        raise Rejected(
            403, "Only the browser that made this scenario can change it. Copy it first."
        )
    return design


def note_reader(request: HttpRequest, id: str) -> None:
    Reader.objects.bulk_create([Reader(scenario=id, device=device(request))], ignore_conflicts=True)


def chore(request: HttpRequest) -> None:
    if not limits.is_host(address(request)):
        if CHORES.is_spent(address(request)):
            raise Rejected(429, "The editor has been asked for too much from here. Try in an hour.")
        CHORES.spend(address(request))


def create(request: HttpRequest, draft: Draft, quick: bool = False) -> Design:
    mine = Design.objects.filter(owner=device(request))
    if not quick and mine.filter(quick=False).count() >= MOST_DESIGNS:
        raise Rejected(422, f"A browser can keep {MOST_DESIGNS} scenarios. Delete one first.")
    old = mine.filter(quick=True).order_by("-touched").values_list("id", flat=True)[MOST_QUICK:]
    mine.filter(id__in=list(old)).delete()
    return Design.objects.create(
        owner=device(request),
        title=draft.scenario.battle.title[:200],
        draft=encode(draft),
        saved=encode(draft.scenario) if quick else "",
        quick=quick,
    )

"""The forces that are a tap away: the templates, and those that a browser has saved."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from games import service
from games.engine.forces.reading import ForceError, read_force, write_force
from games.engine.forces.templates import templates
from games.engine.tabletop.commands import Enlist
from games.pages.access import device_key
from games.tabletop.models import SavedForce

MOST_SAVED = 30


class Choice(NamedTuple):
    title: str
    command: Enlist
    saved: bool = False


def saved_by(request: HttpRequest) -> QuerySet[SavedForce]:
    return SavedForce.objects.filter(owner=service.digest(device_key(request)))


def ready_made(request: HttpRequest) -> list[Choice]:
    saved = [Choice(row.title, Enlist(row.text), True) for row in saved_by(request).order_by("-id")]
    return saved + [Choice(f.title, Enlist(write_force(f))) for f in templates().values()]


def save(request: HttpRequest, text: str) -> str:
    title = (request.POST.get("title", "").strip() or read_force(text).force.title)[:80]
    title = title.replace("\0", "") or "My force"
    if saved_by(request).exclude(title=title).count() >= MOST_SAVED:
        raise ForceError(f"You can keep {MOST_SAVED} forces. Forget one first.")
    owner = service.digest(device_key(request))
    tidy = write_force(read_force(text).force)
    SavedForce.objects.update_or_create(owner=owner, title=title, defaults={"text": tidy})
    return f"Saved as “{title}”, for any game on this phone."

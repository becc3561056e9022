"""Pasting, uploading, building and saving a force."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games import service, store
from games.engine.forces import editing
from games.engine.forces.orbat import KIND_NAMES, Force, Unit
from games.engine.forces.reading import MAX_BYTES, ForceError, read_force, write_force
from games.engine.forces.reading.files import text_of
from games.engine.forces.reading.writer import stand_line
from games.engine.forces.templates import templates
from games.engine.tabletop.commands import Enlist
from games.models import Player
from games.pages.access import device_key
from games.tabletop.access import real_seat
from games.tabletop.models import SavedForce

MOST_SAVED = 30
ADDITIONS = {kind: KIND_NAMES[kind] for kind in editing.STANDS}
SUB_UNITS = {
    "battalion": {"platoon": "Rifle platoon", "company": "Company"},
    "company": {"platoon": "Rifle platoon"},
    "platoon": {},
}


class Choice(NamedTuple):
    title: str
    command: Enlist
    saved: bool = False


class Branch(NamedTuple):
    path: str
    unit: Unit
    stands: list[str]
    additions: dict[str, str]
    branches: list["Branch"]


def saved_by(request: HttpRequest) -> QuerySet[SavedForce]:
    return SavedForce.objects.filter(owner=service.digest(device_key(request)))


def ready_made(request: HttpRequest) -> list[Choice]:
    saved = [Choice(row.title, Enlist(row.text), True) for row in saved_by(request).order_by("-id")]
    return saved + [Choice(f.title, Enlist(write_force(f))) for f in templates().values()]


def branch(unit: Unit, path: Sequence[int] = ()) -> Branch:
    below = [branch(each, (*path, index)) for index, each in enumerate(unit.units)]
    stands = [stand_line(entry).replace(" x ", " × ", 1) for entry in unit.stands]
    return Branch(".".join(map(str, path)), unit, stands, SUB_UNITS[unit.level] | ADDITIONS, below)


def edited(text: str, edit: str) -> str:
    """`edit` is a verb, a path and an argument, as the tree's buttons send them."""
    force = read_force(text).force if text.strip() else Force()
    try:
        verb, dotted, argument = edit.split(":")
        path = [int(index) for index in dotted.split(".") if index]
        if verb == "add":
            force = editing.add(force, path, argument)
        elif verb == "disband":
            force = editing.disband(force, path)
        else:
            force = editing.recount(force, path, int(argument), {"more": 1, "fewer": -1}[verb])
    except (ValueError, LookupError) as error:
        raise ForceError("The list had changed since that tree was drawn. Try again.") from error
    return write_force(force) if force.stands or force.units else ""


def save(request: HttpRequest, text: str) -> str:
    title = (request.POST.get("title", "").strip() or read_force(text).force.title)[:80]
    title = title.replace("\0", "") or "My force"
    if saved_by(request).exclude(title=title).count() >= MOST_SAVED:
        raise ForceError(f"You can keep {MOST_SAVED} forces. Forget one first.")
    owner = service.digest(device_key(request))
    tidy = write_force(read_force(text).force)
    SavedForce.objects.update_or_create(owner=owner, title=title, defaults={"text": tidy})
    return f"Saved as “{title}”, for any game on this phone."


def enlist(player: Player, text: str) -> None:
    read_force(text)
    answer = service.submit(player, secrets.token_hex(8), msgspec.json.encode(Enlist(text)))
    if answer.status != 200:
        raise ForceError(answer.body["message"])


def understood(text: str) -> dict[str, Any]:
    if not text.strip():
        return {"tree": branch(Unit("", "battalion"))}
    reading = read_force(text)
    chains = list(reading.force.walk())
    return {
        "force": reading.force,
        "tree": branch(chains[0][0]),
        "total": sum(entry.count for chain in chains for entry in chain[0].stands),
        "unread": reading.unread,
        "assumptions": reading.assumptions,
    }


@never_cache
def page(request: HttpRequest, game: str, number: int) -> HttpResponse:
    """One form. Whatever is pressed, the answer is the same form with the list in it."""
    player, post = real_seat(request, game, number), request.POST
    with store.reading(game) as folded:
        view = folded.views[player.side]
        sealed, force = player.side in view.ready, view.forces.get(player.side)
    if sealed and request.method != "POST":
        return redirect(player)
    text = post.get("text", write_force(force) if force else "")
    context: dict[str, Any] = {"player": player}
    try:
        if file := request.FILES.get("file"):
            text = text_of(file.read(MAX_BYTES + 1))
        elif edit := post.get("edit") or next(filter(None, post.getlist("addition")), ""):
            text = edited(text, edit)
        elif "load" in post:
            lists = {choice.title: choice.command.text for choice in ready_made(request)[::-1]}
            text = lists.get(post["load"], text)
        elif "forget" in post:
            saved_by(request).filter(title=post["forget"].replace("\0", "")).delete()
        elif "save" in post:
            context["done"] = save(request, text)
        elif "use" in post:
            enlist(player, text)
            return redirect(player)
    except ForceError as error:
        context["error"] = error
    try:
        context |= understood(text)
    except ForceError as error:
        context.setdefault("error", error)
    context |= {"text": text, "ready_made": ready_made(request)}
    return render(
        request, "tabletop/force.html", context, status=422 if "error" in context else 200
    )

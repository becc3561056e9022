"""Template tags for a real table."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import template

from games.engine.tabletop.state import Photo, Pin
from games.engine.view import Facts
from games.models import Game
from games.pages.access import device_key
from games.service import digest

register = template.Library()
#: A photo is drawn this many units wide, whatever its pixels.
WIDTH = 1000
RECENT_GAMES = 4


class Mark(NamedTuple):
    pin: Pin | None
    label: str
    #: "red", "blue", "asked" or "mine".
    style: str


@register.inclusion_tag("tabletop/photo.html", takes_context=True)
def photos(context: Any, marks: Iterable[Mark] = (), pick: bool = False) -> dict[str, Any]:
    """The photos that have any of these marks on them; or all of them, to `pick` a pin."""

    def drawn(photo: Photo) -> dict[str, Any]:
        height = round(WIDTH * photo.height / photo.width)
        dots = [
            (round(mark.pin.x * WIDTH), round(mark.pin.y * height), mark)
            for mark in marks
            if mark.pin and mark.pin.photo == photo.number
        ]
        return {"number": photo.number, "width": WIDTH, "height": height, "dots": dots}

    every = map(drawn, reversed(context["view"].tabletop.photos.values()))
    shown = [photo for photo in every if pick or photo["dots"]]
    return {"shown": shown, "pick": pick, "home": context["home"]}


@register.filter
def group_name(view: Facts, id: str) -> str:
    return view.battle.group_name(id)


@register.simple_tag(takes_context=True)
def shared_games(context: Any) -> list[Game]:
    """The games that this phone holds under PINs. Locked, it has no key to list them by."""
    games = Game.objects.filter(players__lock__phone=digest(device_key(context.request)))
    return list(games.distinct().order_by("-created")[:RECENT_GAMES])

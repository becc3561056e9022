"""A crewed mortar is a stand that fires, and so is seen (HR-26, GH-17)."""

from games.engine.commands import Action
from games.engine.decisions import Usual
from games.engine.game import Umpire
from games.engine.options.crewed_mortars import STILL_SNEAKING
from games.engine.pieces import Piece
from games.engine.rules import indirect
from games.engine.sides import EVERYONE
from games.engine.state import Seat
from games.engine.table.terrain import Point
from games.engine.tabletop import asking
from games.engine.tabletop.events import PlaceShown
from games.engine.view import TableView


@asking.caller.refined("crewed-mortars")
def from_the_table(
    mortar: Piece, view: TableView, seat: Seat, action: Action, id: str, smoke: bool = False
) -> Piece:
    if "crewed" in mortar.traits and mortar.ghost:
        raise STILL_SNEAKING()
    return mortar


@indirect.announce.wrapped("crewed-mortars")
def say_where(usual: Usual[None], umpire: Umpire, observer: Piece, pos: Point) -> None:
    place = umpire.truth.tabletop.places.get(observer.hideout or "")
    if place and "crewed" in observer.traits:
        umpire.tell(EVERYONE, PlaceShown(place, "opened-fire"))
    usual(umpire, observer, pos)

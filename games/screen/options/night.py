"""Night."""

from games.engine.view import TableView
from games.screen import extras
from games.screen.extras import Thing


@extras.things.refined("night")
def darken(usual: list[Thing], view: TableView) -> list[Thing]:
    width, depth = view.battle.size
    return [Thing("night", "", ((0, 0), (width, 0), (width, depth), (0, depth))), *usual]

"""Solo play."""

from games.engine.tabletop.options.solo import BlankDrawn
from games.engine.view import Facts
from games.screen.log import Line, army, say
from games.tabletop.lines import words


@words.register
def _(event: BlankDrawn, facts: Facts) -> Line:
    return say(
        "The draw is a blank: the {} have nobody there.", army(facts, event.side), rule="GH-35"
    )

"""What an attacker tries when it finds nothing worth doing. An idle initiative costs time too."""

from collections.abc import Iterator, Sequence

from games.engine.bot.planner import attack, manoeuvre
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.doctrine import Choice

#: With no gamble that would gain so much, it is stuck.
PALTRY = 0.2
#: The share of its fear of hidden troops that an FO then keeps.
WARINESS = 0.3


def second_thoughts(look: Appraisal, gambles: Sequence[Choice]) -> list[Choice]:
    stuck = look.attacks and look.has_smoke and all(choice.gain < PALTRY for choice in gambles)
    return list(observers(look)) or list(scouts(look)) if stuck else []


def observers(look: Appraisal) -> Iterator[Choice]:
    """They cross ground that hidden troops might see, to where they could lay smoke."""
    doctrine = look.doctrine._replace(wariness=WARINESS * look.doctrine.wariness, tempo=0)
    bolder = look.supposing(look.view, doctrine)
    for party in attack.teams(look, doctrine.most_moves):
        if party[0].is_observer and party[0].missions:
            found = manoeuvre.march(bolder, party, manoeuvre.steps(bolder, party))
            yield from (choice for choice, _ in found if choice.gain > PALTRY)


def scouts(look: Appraisal) -> Iterator[Choice]:
    """It stops presuming, so that somebody goes to look for the garrison."""
    if look.view is not look.facts:
        yield from (choice for choice, _ in manoeuvre.marches(look.supposing(look.facts), ()))

"""Squads armed only with assault rifles (HR-7)."""

from games.engine.rules import fire, reactions, situation
from games.engine.rules.fire import Aim
from games.engine.rules.hits import Factors
from games.engine.view import TableView

CHARGED_DICE = 1


@fire.weapon.refined()
def meet_a_charge(usual: Factors, view: TableView, aim: Aim) -> Factors:
    firer, leg = aim.firer, aim.leg
    charged = firer.kind == "assault" and leg and reactions.is_charged(view, firer, leg)
    if charged and situation.point_blank(view, firer.pos, aim.pos):
        return usual._replace(dice=(*usual.dice, ("point-blank", CHARGED_DICE)))
    return usual

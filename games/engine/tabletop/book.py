"""Every command that can be given at a real table."""

from games.engine import commands as c
from games.engine.rules import victory
from games.engine.rules.pairing import Rule, rule

TABLETOP: dict[type[c.Command], Rule] = {
    **rule(c.OfferDraw, victory.check_draw, victory.offer_draw),
    **rule(c.Concede, victory.check_concede, victory.concede),
}

"""Planning as if a garrison were seen, in each building that it wants and that probably has one.

Under smoke it can then be stormed at once, where RBF would take three initiatives to find it.
"""

from games.engine.bot.planner.appraisal import PRESUMED, Appraisal
from games.engine.core.pieces import Piece
from games.engine.mapped import steps, surroundings
from games.engine.sides import enemy_of

LIKELY = 0.5


def garrisoned(look: Appraisal) -> Appraisal:
    able = look.doctrine.presumes and look.attacks and look.has_smoke
    if not able or look.stakes.intent.is_opening:
        return look
    squads = [squad for id in look.wanted for squad in garrison(look, id)]
    return look.supposing(steps.supposing(look.view, squads)) if squads else look


def garrison(look: Appraisal, id: str) -> list[Piece]:
    """As many squads as there is room for, at the front."""
    feature, enemy = look.table.features[id], enemy_of(look.side)
    if feature.kind != "building" or look.suspicion(id) < LIKELY:
        return []
    seen = surroundings.occupants(look.view, feature)
    room = look.view.rules.capacity(feature) - sum(p.takes_room and not p.is_ghost for p in seen)
    spots = look.front_first(id)
    return [
        Piece(f"{PRESUMED}{id}-{n}", enemy, "rifle", "", enemy, "revealed", spot, chain=(id,))
        for n, spot in enumerate(spots[: max(room, 0)])
    ]

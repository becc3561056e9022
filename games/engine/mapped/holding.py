"""Who holds a map's features and complexes (CF-37, SC-6)."""

from collections.abc import Iterable, Sequence

from games.engine.core.events.terms import ComplexLeft
from games.engine.core.events.turns import FeatureHeld
from games.engine.core.game import Umpire
from games.engine.core.pieces import Piece
from games.engine.core.view import Facts
from games.engine.rules import objectives, terms, victory
from games.engine.sides import EVERYONE, SIDES, Side, Viewer


def contested(truth: Facts) -> dict[tuple[str, Side | None], None]:
    """Each place that counts; with a side, if that alone knows that it does."""
    drops = (truth.battle[side].command_drop for side in SIDES)
    public = [place for objective in truth.battle.objectives for place in objective.features]
    public += [drop.feature for drop in drops if drop]
    secret = [
        (place, side)
        for side in SIDES
        for objective in terms.secrets_of(truth, side).objectives
        for place in objective.features
        if place not in public
    ]
    return dict.fromkeys([*((place, None) for place in public), *secret])


def alone_in(there: Sequence[Piece]) -> Side | None:
    sides = {stand.side for stand in there}
    return there[0].side if len(sides) == 1 and any(stand.fights for stand in there) else None


@victory.take_features.refined
def by_standing_in_them(_: None, umpire: Umpire, pieces: Iterable[Piece]) -> None:
    """A feature is held by the side that was last alone in it with a fighting stand.

    A complex is held only while a side is.
    """
    truth = umpire.truth
    places = contested(truth)
    inside: dict[str, list[Piece]] = {
        id: [] for place, _ in places for id in objectives.parts(truth, place)
    }
    features_at = truth.table.features_at
    for piece in pieces if places else ():
        for feature in features_at(piece.pos):
            if feature.id in inside and not piece.is_marker:
                inside[feature.id].append(piece)
    for place, side in places:
        holder = alone_in([s for id in objectives.parts(truth, place) for s in inside[id]])
        viewer: Viewer = side or EVERYONE
        known = umpire.game.views[viewer].holders.get(place)
        if holder and holder != known:
            umpire.tell(side or EVERYONE, FeatureHeld(place, holder))
        elif known and not holder and place in truth.table.survey.complexes:
            umpire.tell(side or EVERYONE, ComplexLeft(place))

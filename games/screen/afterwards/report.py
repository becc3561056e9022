"""A finished battle in brief: its key moments, its losses, and the luck of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.core.events.agreements import Overruled, TakenBack
from games.engine.core.events.base import Event, Told
from games.engine.core.events.combat import Fought, Killed
from games.engine.core.events.ghosts import GhostRevealed, HiddenRevealed
from games.engine.core.events.turns import FeatureHeld
from games.engine.core.history import standing
from games.engine.core.miniatures import Place
from games.engine.core.pieces import Piece
from games.engine.core.view import TableView
from games.engine.declared import features
from games.engine.rules import terms
from games.engine.sides import REFEREE, SIDES, Side
from games.screen import describe, sentences, status
from games.screen.afterwards import luck, zone_maps
from games.screen.afterwards.replay import Frame, Reel, Track
from games.screen.missions import Reckoning, reckonings
from games.screen.words.phrases import Line

#: Besides the deployment, first contact and the end.
MOST_TURNING_POINTS = 3


class Moment(NamedTuple):
    title: str
    clock: str
    #: Where it is in the replay.
    at: int
    lines: list[Line]
    #: Each with how many stands it holds, if it is a ghost.
    pieces: list[tuple[Piece, int]]
    tracks: list[Track]
    weight: int = 0


class Army(NamedTuple):
    side: Side
    name: str
    players: str
    stands: int
    lost: list[Piece]
    roster: str
    luck: luck.Luck


class Report(NamedTuple):
    view: TableView
    outcome: tuple[str, str]
    goals: list[str]
    missions: list[Reckoning]
    moments: list[Moment]
    armies: list[Army]
    tracks: list[Track]
    take_backs: int
    overrules: int
    maps: list[zone_maps.Version]
    #: A real table's sealed places as play began: whose, where, and what was there.
    places: list[tuple[Side, str, str]]


def significance(event: Event) -> tuple[int, str]:
    match event:
        case FeatureHeld():
            return 5, "An objective changes hands"
        case Fought():
            return 3, "Close combat"
        case Killed():
            return 2, "Casualties"
        case GhostRevealed():
            return 1, "A ghost is unmasked"
        case HiddenRevealed():
            return 1, "Hidden troops show themselves"
    return 0, ""


def moment(reel: Reel, frame: Frame, title: str, weight: int = 0) -> Moment:
    view = reel.view
    placed = [piece for piece in view.pieces.values() if piece.on_table or piece.hideout]
    pieces = [(piece, len(view.contents(piece.id)) if piece.is_marker else 0) for piece in placed]
    clock = status.clock(view, None).partition(" of ")[0]
    public = [line for line in frame.lines if not line.secret]
    return Moment(title, clock, frame.public, public, pieces, list(reel.tracks), weight)


def sealed_places(view: TableView) -> list[tuple[Side, str, str]]:
    def held(place: Place) -> str:
        return "mines" if place.mines else describe.roster(view.hidden_in(place.id, place.side))

    return [
        (side, f"{view.battle[side].name}, {features.label_of(view, place.spot)}", held(place))
        for side in SIDES
        for place in view.tabletop.places_of(side)
        if held(place)
    ] + [
        (
            side,
            f"{view.battle[side].name}, {view.tabletop.landmarks[n].label}",
            sentences.works(Counter(kinds), ()),
        )
        for side in SIDES
        for n, kinds in sorted(view.tabletop.works[side].items())
    ]


def report(log: Sequence[Told], scripted: Iterable[Told] = ()) -> Report:
    """What was taken back is left out: it is in the replay. `scripted` rolls are nobody's luck."""
    reel = Reel(log, REFEREE)
    kept = {id(event) for _, event in standing(reel.told)}
    staged = {id(event) for _, event in scripted}
    moments: list[Moment] = []
    trials: list[luck.Trial] = []
    places: list[tuple[Side, str, str]] = []
    for frame in reel.frames():
        places = places if moments else sealed_places(reel.view)
        events = [event for event in frame.events if id(event) in kept]
        trials += luck.trials((each for each in events if id(each) not in staged), reel.view)
        scores = [significance(event) for event in events]
        if reel.view.result:
            moments.append(moment(reel, frame, "The end"))
        elif not moments:
            moments.append(moment(reel, frame, "The deployment"))
        elif weight := sum(score for score, _ in scores):
            title = max(scores)[1] if moments[1:] else "First contact"
            moments.append(moment(reel, frame, title, weight))
    weighty = sorted(moments[2:-1], key=lambda each: -each.weight)[:MOST_TURNING_POINTS]
    chosen = {each.at: each for each in (*moments[:2], *weighty, moments[-1])}
    # A real table's maps may be drawn on photos, which only its own people are shown.
    maps = [] if reel.view.battle.real_table else zone_maps.versions(reel.view, reel.told)
    assert reel.view.result
    return Report(
        reel.view,
        describe.outcome(reel.view, reel.view.result),
        sentences.goals(
            reel.view.battle, [o for o in terms.objectives(reel.view).values() if not o.mission]
        ),
        reckonings(reel.view),
        [chosen[at] for at in sorted(chosen)],
        [army(reel.view, side, trials) for side in SIDES],
        sorted(reel.tracks, key=lambda each: (SIDES.index(each.side), len(each.name), each.name)),
        sum(isinstance(event, TakenBack) for _, event in log),
        sum(isinstance(event, Overruled) and id(event) in kept for _, event in log),
        [each for each in maps if not each.taken_back],
        places,
    )


def army(view: TableView, side: Side, trials: list[luck.Trial]) -> Army:
    listed = {**view.gone, **view.pieces}.values()
    everyone = (piece for piece in listed if not terms.bound(view, piece).absent)
    lost = [view.gone[id] for id in view.fallen if view.gone[id].side == side]
    names = [seat.name for seat in view.seats.values() if seat.side == side and seat.name]
    return Army(
        side,
        view.battle[side].name,
        describe.listed(list(dict.fromkeys(names))),
        sum(piece.side == side and not piece.is_marker for piece in everyone),
        lost,
        describe.roster(lost),
        luck.luck_of(side, trials),
    )

"""A scenario at a real table: its map as a list of features, and what its terms allow (RT-1)."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from games.engine.core import refusals as why
from games.engine.core.decisions import Usual
from games.engine.core.events.declarations import LimitSet, MapLaidOut
from games.engine.core.game import Umpire
from games.engine.core.miniatures import MAP, Landmark, Pin, Spot
from games.engine.core.pieces import Piece
from games.engine.core.view import Facts, TableView
from games.engine.declared import features
from games.engine.declared import refusals as why_not
from games.engine.declared.commands import MOST_NAME
from games.engine.rules import allocation, muster, starting_ground, terms
from games.engine.rules.works import Works
from games.engine.scenarios.format import Envelope, Scenario
from games.engine.sides import EVERYONE, SIDES, Side
from games.engine.table.terrain import Point


def for_miniatures(scenario: Scenario) -> Scenario:
    return replace(scenario, battle=replace(scenario.battle, real_table=True))


def pin_at(facts: Facts, pos: Point) -> Pin:
    x, y = (
        min(1, max(0, round(at / most, 4))) for at, most in zip(pos, facts.battle.size, strict=True)
    )
    return Pin(MAP, x, y)


def pos_of(facts: Facts, pin: Pin) -> Point:
    return pin.x * facts.battle.table.width, pin.y * facts.battle.table.depth


def landmarks_of(facts: Facts) -> list[Landmark]:
    """Its areas, under their ids where those are numbers. Lines are not numbered."""
    ids = {feature.id for feature in facts.battle.table.features}
    spare, listed = (n for n in count(1) if str(n) not in ids), []
    for each in (f for f in facts.battle.table.features if not f.terrain.linear):
        own = each.id.isascii() and each.id.isdecimal() and len(each.id) < 4 and each.id[0] != "0"
        kind = (each.fort.kind if each.fort else each.kind).replace("-", " ").capitalize()
        pin, number = (
            pin_at(facts, facts.table.middle(each.id)),
            int(each.id) if own else next(spare),
        )
        listed.append(Landmark(number, each.name[:MOST_NAME], pin, each.id, kind))
    return listed


@muster.muster.wrapped
def from_the_scenario(usual: Usual[None], umpire: Umpire, side: Side, envelope: Envelope) -> None:
    """With no scenario, a side has a limit before it has a force."""
    public = umpire.public
    if side not in umpire.truth.tabletop.limits:
        if not public.tabletop.given:
            listed = landmarks_of(public)
            ids = {s: {f.id for f in starting_ground.hiding_places(public, s)} for s in SIDES}
            cover = {
                s: tuple(each.number for each in listed if each.feature in ids[s]) for s in ids
            }
            umpire.tell(EVERYONE, MapLaidOut(tuple(listed), cover))
        umpire.tell(side, LimitSet(side, envelope.ghosts, envelope.vehicle_ghosts))
    usual(umpire, side, envelope)


def cover_of(facts: Facts, side: Side) -> list[Landmark]:
    """Where the scenario lets it hide, as the enemy knows."""
    barred = facts.tabletop.findings[side]
    return [each for n, each in facts.tabletop.landmarks.items() if barred.get(n) != "barred"]


def is_in_zone(facts: Facts, side: Side, landmark: Landmark) -> bool:
    ground = starting_ground.of_side(facts.battle[side])
    return bool(starting_ground.within(ground, facts.table.spots(landmark.feature)))


def require_cover(view: TableView, side: Side, landmark: Landmark) -> None:
    if landmark not in cover_of(view, side):
        covers = view.table.features[landmark.feature].terrain.direct_cover
        raise why.OUTSIDE_ZONE() if covers else why.NO_COVER_TO_HIDE()


def require_hiding(view: TableView, side: Side, stands: Sequence[Piece], spot: Spot) -> None:
    allocation.require_setting_up(view, side, "hidden")
    allocation.require_mode(view, stands, "hidden")
    if not (view.tabletop.given and (landmark := features.landmark_at(view, spot))):
        return
    require_cover(view, side, landmark)
    feature = view.table.features[landmark.feature]
    for stand in stands:
        ground = starting_ground.of_stand(view, stand)
        if not starting_ground.within(ground, view.table.spots(feature.id)):
            raise why.OUTSIDE_ITS_ZONE(stand.title)
        if stand.is_vehicle and feature.closed:
            raise why.IS_CLOSED(stand.title)
    place = features.hideout_in(view, side, landmark.number)
    there = {s.id: s for s in (*(view.hidden_in(place.id, side) if place else ()), *stands)}
    crowded = sum(stand.takes_room for stand in there.values()) > view.rules.capacity(feature)
    if crowded and (feature.kind == "building" or feature.squads):
        raise why_not.ROOM_FOR(view.rules.capacity(feature))


def has_ghost_ground(view: TableView, side: Side) -> bool:
    ground = starting_ground.of_side(view.battle[side], "sneaking")
    return not view.tabletop.given or not ground.is_empty


def may_start_ghosts(view: TableView, side: Side) -> bool:
    return "sneaking" in terms.all_modes(view.battle[side]) and has_ghost_ground(view, side)


def require_ghost_ground(view: TableView, side: Side) -> None:
    allocation.require_setting_up(view, side, "sneaking")
    if not has_ghost_ground(view, side):
        raise why_not.NO_GHOST_GROUND()


def require_showing(view: TableView, piece: Piece) -> None:
    """A stand that can neither hide nor sneak may always start in view (GH-8)."""
    if piece.is_ghost:
        require_ghost_ground(view, piece.side)
    elif "revealed" not in terms.modes_of(view, piece) and starting_ground.could_be_concealed(
        view, piece
    ):
        allocation.require_mode(view, [piece], "revealed")


def mines_left(view: TableView, side: Side) -> int:
    laid = sum(place.mines for place in view.tabletop.places_of(side))
    return view.of(Works).allowed.get(side, {}).get("mines", 0) - laid


def require_mines(view: TableView, side: Side, spot: Spot) -> None:
    """Each of the scenario's sections is one minefield."""
    if not view.tabletop.given:
        return
    if mines_left(view, side) < 1:
        raise why_not.NONE_LEFT("no more mines")
    if landmark := features.landmark_at(view, spot):
        inside = is_in_zone(view, side, landmark)
    else:
        ground, pin = starting_ground.of_side(view.battle[side]), spot.pin
        inside = (
            not pin or pin.photo != MAP or bool(starting_ground.within(ground, [pos_of(view, pin)]))
        )
    if not inside:
        raise why.OUTSIDE_ZONE()

"""Laying out a hidden defence, one stand at a time, each in the light of those already placed."""

import math
import random

import numpy as np

from games.engine import book
from games.engine.bot.planner.arrays import Floats
from games.engine.bot.planner.atlas import approaches, atlas_of, hardness
from games.engine.core.commands import Attach, Deploy
from games.engine.core.pieces import Piece
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.mapped import deployment, surroundings
from games.engine.rules import (
    allocation,
    attachments,
    ghost_plans,
    lookup,
    objectives,
    starting_ground,
    terms,
)
from games.engine.sides import Side
from games.engine.table.measures import bearing, offset
from games.engine.table.terrain import Feature, Point

MOST_PLACES = 60
#: What ground counts for that a gun already covers.
COVERED = 0.35


def next_post(view: TableView, seat: Seat, rng: random.Random) -> Deploy | None:
    """None if it has nothing to defend, or nobody left who can be hidden."""
    side, table = seat.side, view.table
    held = {id for place in view.battle[side].holds for id in objectives.parts(view, place)}
    prizes = [id for id in objectives.prizes(view) if id in held]
    left = [s for s in allocation.undeployed(view, side) if s.battlegroup in seat.battlegroups]
    left = [
        stand for stand in left if stand.is_infantry and "hidden" in terms.modes_of(view, stand)
    ]
    # Where its ghosts must be put down as on any mission, the last stand is left for Allocate.
    if (
        not prizes
        or len(left) <= ghost_plans.bluffs(view, side)
        or view.battle.teams.form != "committee"
    ):
        return None
    stand = min(left, key=lambda s: (not s.in_platoon, s.chain, not s.is_commander, not s.is_squad))
    places = starting_ground.hiding_places(view, side)
    places.sort(key=lambda f: min(math.dist(table.middle(f.id), table.middle(p)) for p in prizes))
    atlas, likely = atlas_of(view.battle.table, ()), prizes
    if len(prizes) > 2:  # The hardest is the last that he will try.
        likely = sorted(prizes, key=lambda id: hardness(atlas, id, prizes))[:-1]
    ground = approaches(atlas, tuple(map(table.middle, likely)), view.battle[side].facing)
    ground = uncovered(view, side, prizes, ground)
    merits = {
        place: merit(view, stand, place, prizes, ground) * rng.uniform(0.8, 1.2)
        for place in places[:MOST_PLACES]
    }
    for place in merits:
        merits[place] += stiffening(view, stand, place) * (place.id in prizes)
    for place in sorted(merits, key=lambda place: -merits[place]):
        taken = [piece.pos for piece in view.hidden_in(place.id, side)]
        free = [spot for spot in deployment.spots_for(view, stand, place) if spot not in taken]
        if free:
            command = post(view, stand, place, free, ground)
            if not book.objection(view, seat, command):
                return command
    return None


def next_attachment(view: TableView, seat: Seat) -> Attach | None:
    """An HMG that is sited joins the nearest platoon whose PC it sees, for a crossfire (CF-17)."""
    for hmg in view.of_side(seat.side):
        mine = hmg.kind == "hmg" and hmg.hideout and hmg.battlegroup in seat.battlegroups
        if mine and attachments.is_undecided(view, hmg):
            sited = [pc for pc in attachments.rifle_platoons(view, hmg) if pc.hideout]
            seen = [pc for pc in sited if surroundings.in_sight(view, hmg.pos, pc.pos)]
            if seen:
                return Attach(hmg.id, min(seen, key=lambda pc: math.dist(pc.pos, hmg.pos)).id)
    return None


def uncovered(view: TableView, side: Side, prizes: list[str], ground: Floats) -> Floats:
    """Smoke will blind the garrison, so each side of an objective needs a gun from outside it."""
    atlas = atlas_of(view.battle.table, ())
    for stand in view.of_side(side):
        if stand.hideout and stand.hideout not in prizes and stand.fights:
            ground = ground * np.where(atlas.seen_from(stand.pos), COVERED, 1.0)
    return ground


def stiffening(view: TableView, stand: Piece, prize: Feature) -> float:
    """What it adds in close combat there. A building holds few squads, and so needs commanders."""
    there, indoors = view.hidden_in(prize.id, stand.side), prize.kind == "building"
    if stand.is_officer:
        led = [piece.combat for piece in there if piece.is_officer]
        if stand.in_platoon:
            return 0.0 if led else 12.0 * indoors + 2 * stand.combat
        return (6.0 + 6 * indoors) * max(0, stand.combat - max(led, default=0))
    return 2.0 * (stand.is_squad and sum(p.is_squad for p in there) == 1)


def merit(
    view: TableView, stand: Piece, place: Feature, prizes: list[str], ground: Floats
) -> float:
    middle, there = view.table.middle(place.id), view.hidden_in(place.id, stand.side)
    covered = float(ground[atlas_of(view.battle.table, ()).seen_from(middle)].sum())
    guards = sum(piece.fights or piece.is_commander for piece in there)
    if stand.is_observer:
        return (0.1 + covered) / (1 + len(there) + (place.id in prizes))
    if place.id in prizes and not guards:
        return 10 if stand.is_commander else 3
    leader = lookup.commander_of(view, stand.unit)
    if leader and leader.hideout and stand.is_squad:
        if leader.hideout == place.id:
            return 6
        led = surroundings.in_sight(view, middle, leader.pos)
        return (0.3 + covered) * (1 + led) / (1 + math.dist(middle, leader.pos) / 5)
    room = min(4, len(view.table.spots(place.id))) / 4 if stand.is_commander else 1
    return (0.1 + covered) * room / (1 + len(there))


def post(
    view: TableView, stand: Piece, place: Feature, free: list[Point], ground: Floats
) -> Deploy:
    """In line across the front, so that nobody masks a neighbour, with the commander behind."""
    atlas, middle = atlas_of(view.battle.table, ()), view.table.middle(place.id)
    weights = ground * atlas.seen_from(middle) + 1e-12
    x, y = (atlas.places * weights[:, None]).sum(0) / weights.sum()
    facing = bearing(middle, (float(x), float(y)))
    wish = offset(middle, facing, 1.0 if stand.fights and not stand.is_commander else -1.0)
    return Deploy(stand.id, min(free, key=lambda spot: math.dist(spot, wish)), facing, hidden=True)

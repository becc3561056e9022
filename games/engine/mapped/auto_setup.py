"""Allocating for the player: at random, from the hidden seed and the side's own view (SE-7)."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray

from games.engine.core.commands import Allocate, Deploy
from games.engine.core.events.setup import Assigned, Deployed
from games.engine.core.game import Umpire
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Refusal
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.dice import source
from games.engine.mapped import (
    bombarding,
    deployment,
    formations,
    laying,
    surroundings,
)
from games.engine.rules import (
    allocation,
    attachments,
    ghost_plans,
    objectives,
    starting_ground,
    terms,
)
from games.engine.scenarios.terms import StartMode
from games.engine.sides import Side
from games.engine.table.measures import offset
from games.engine.table.terrain import Point

#: More than this in one feature makes too good a target.
MOST_TOGETHER = 4


def check_allocate(view: TableView, seat: Seat, command: Allocate) -> None:
    allocation.require_setting_up(view, seat.side)


def allocate(umpire: Umpire, seat: Seat, command: Allocate) -> None:
    view = umpire.view(seat.side)
    rng = source(umpire.truth.seed, seat.side, "allocate", view.seq)
    labels = (view.seq,) if command.afresh else ()
    for piece in view.of_side(seat.side) if command.afresh else ():
        if piece.battlegroup in seat.battlegroups and piece.mode != "undeployed":
            umpire.tell(seat.side, Deployed(piece.id, "undeployed"))
    free = [s.id for s in allocation.undeployed(view, seat.side)]
    for group in seat.battlegroups:
        allocate_group(umpire, seat, group, rng, labels)
    laying.lay_the_rest(umpire, seat, command, free)
    bombarding.aim_the_rest(umpire, seat, command)


def allocate_group(
    umpire: Umpire, seat: Seat, group: str, rng: random.Random, labels: tuple[object, ...]
) -> None:
    side, view = seat.side, umpire.view(seat.side)

    def left(mode: StartMode | None = None) -> list[Piece]:
        stands = (s for s in allocation.undeployed(view, side) if s.battlegroup == group)
        return [stand for stand in stands if not mode or mode in terms.modes_of(view, stand)]

    attachments.share_out(umpire, seat, [s for s in left() if not terms.bound(view, s).spot], rng)
    for stand in left():
        if spot := deployment.fixed_spot(view, stand):
            with suppress(Refusal):
                umpire.tell(side, deployment.check_deploy(view, seat, Deploy(stand.id, spot)))
    stands = [stand for stand in left("hidden") if "cloaked" not in stand.traits]
    for _, units in groupby(alike(view, stands), lambda unit: terms.bound(view, unit[0])):
        hide_units(umpire, list(units), rng)
    post_guards(umpire, side, [stand.id for stand in stands])
    if ghost_plans.starts_ghosts(view, side, left("sneaking")):
        fill_ghosts(umpire, seat, group, left("sneaking"), rng, labels)
    shown = {stand.id for stand in left("revealed")}
    bare = [s for s in left() if s.id in shown or not starting_ground.could_be_concealed(view, s)]
    for unit in alike(view, bare):
        place_unit(umpire, unit, labels)


def alike(view: TableView, stands: Sequence[Piece]) -> list[list[Piece]]:
    """By unit, and within a unit by the terms on which they start."""
    sorts = dict.fromkeys(terms.bound(view, stand) for stand in stands)
    groups = ([s for s in stands if terms.bound(view, s) == sort] for sort in sorts)
    return [unit for group in groups for unit in allocation.by_unit(group)]


def fill_ghosts(
    umpire: Umpire,
    seat: Seat,
    group: str,
    stands: Sequence[Piece],
    rng: random.Random,
    labels: tuple[object, ...],
) -> None:
    """Some are kept back for the waves, and one more to come on as a dummy."""
    side, view = seat.side, umpire.view(seat.side)
    ghosts = [p for p in view.of_side(side) if p.is_ghost and p.battlegroup == group]
    ghosts = ghost_plans.to_put_down(view, side, ghosts)
    for ground in dict.fromkeys(terms.bound(view, stand).zone for stand in stands):
        there = [stand for stand in stands if terms.bound(view, stand).zone == ground]
        for ghost, load in allocation.fill_ghosts(view, ghosts, there, rng).items():
            if starting_ground.of_load(view, view.pieces[ghost], load).area:
                umpire.tell(side, Assigned(ghost, tuple(stand.id for stand in load)))
    kept = ghost_plans.kept_for_waves(view, side)
    if kept:
        rng.shuffle(ghosts)
    for piece in (view.pieces[each.id] for each in ghosts):
        if piece.mode != "undeployed" or not starting_ground.of_piece(view, piece).area:
            continue
        if kept[piece.is_vehicle] and not view.contents(piece.id):
            kept[piece.is_vehicle] -= 1
        else:
            deployment.place_anywhere(umpire, piece.id, *labels)


def place_unit(umpire: Umpire, unit: list[Piece], labels: tuple[object, ...]) -> None:
    """A platoon with its commander forms up. Any other stands go each to a place of its own."""
    side, view = unit[0].side, umpire.view(unit[0].side)
    if unit[0].in_platoon and any(stand.is_commander for stand in unit):
        pos = deployment.starting_spot(view, unit[0], umpire.truth.seed, *labels)
        with suppress(Refusal):
            for placed in formations.revealed(view, unit, pos, view.battle[side].facing):
                umpire.tell(side, placed)
            return
    for stand in unit:
        deployment.place_anywhere(umpire, stand.id, *labels)


class Cover:
    """Where stands of one battlegroup, on the same terms, can hide, and who is there so far."""

    def __init__(self, view: TableView, stand: Piece) -> None:
        table, share = view.table, deployment.share_of(view, stand)
        self.places = starting_ground.hiding_places(view, stand.side)
        if terms.setups(view, stand.side):
            self.places = [f for f in self.places if deployment.spots_for(view, stand, f)]
        self.middles = np.array([table.middle(f.id) for f in self.places]).reshape(-1, 2)
        self.ours = shapely.intersects_xy(share, self.middles)
        goals = [table.middle(id) for id in objectives.prizes(view)]
        gaps = (self.gaps(goal) for goal in dict.fromkeys(goals))
        self.to_goal = reduce(np.minimum, gaps) if goals else np.zeros(len(self.places))
        places = self.places  # A cycle through `self` would keep the view after its game.
        self.spots = cache(lambda n: deployment.spots_for(view, stand, places[n]))
        self.crowd, self.there = np.zeros(len(self.places)), defaultdict[str, list[Piece]](list)
        for piece in view.of_side(stand.side):
            self.note(piece)

    def gaps(self, point: Point) -> NDArray[np.float64]:
        return np.hypot(self.middles[:, 0] - point[0], self.middles[:, 1] - point[1])

    def note(self, piece: Piece) -> None:
        if piece.hideout:
            self.there[piece.hideout].append(piece)
            self.crowd += self.gaps(piece.pos) < 7

    def draw(self, facing: float, rng: random.Random) -> list[int]:
        """One at random, most likely near an objective that has no guard; then the nearest."""
        among = np.flatnonzero(self.ours) if self.ours.any() else np.arange(len(self.places))
        weights = 1 / (4 + self.to_goal) ** 3 / (1 + self.crowd) ** 2
        (anchor,) = rng.choices(among.tolist(), weights[among].tolist())
        gaps = self.gaps(offset(self.middles[anchor], facing, 2))
        gaps += [rng.random() for _ in self.places]
        return [anchor, *np.lexsort((gaps, ~self.ours)).tolist()]


def hide_units(umpire: Umpire, units: list[list[Piece]], rng: random.Random) -> None:
    side, view = units[0][0].side, umpire.view(units[0][0].side)
    cover, facing = Cover(view, units[0][0]), view.battle[side].facing
    for unit in units if cover.places else ():
        order = cover.draw(facing, rng)
        for stand in sorted(unit, key=lambda stand: not stand.is_commander):
            for n in order if terms.room_to_hide(view, side) >= 1 else ():
                id, spots = cover.places[n].id, cover.spots(n)
                there, middle = cover.there[id], view.table.middle(id)
                room = min(MOST_TOGETHER, len(spots))
                if len(there) < room and not surroundings.sector_is_full(
                    view, stand, middle, there
                ):
                    depth = -1 if stand.is_commander else 3
                    toward = offset(middle, facing, depth, rng.uniform(-2, 2))
                    free = [spot for spot in spots if all(spot != other.pos for other in there)]
                    free.sort(key=partial(math.dist, toward))
                    roomy = (
                        s for s in free if not surroundings.sector_is_full(view, stand, s, there)
                    )
                    if not (spot := next(roomy, None)):
                        continue
                    umpire.tell(side, Deployed(stand.id, "hidden", spot, facing, id))
                    cover.note(view.pieces[stand.id])
                    break


def post_guards(umpire: Umpire, side: Side, ids: Sequence[str]) -> None:
    """Bring the nearest of those stands that can fight into each objective that has none."""
    view = umpire.view(side)
    counted = set(objectives.prizes(view))
    held = (objectives.parts(view, place)[0] for place in view.battle[side].holds)
    prizes = [view.table.features[id] for id in held if id in counted]
    for prize in prizes:
        there = view.hidden_in(prize.id, side)
        if any(stand.fights for stand in there):
            continue
        middle = view.table.middle(prize.id)
        fighters = [piece for piece in view.of_side(side) if piece.fights and piece.hideout]
        posts = [piece.hideout for piece in fighters]
        spare = [
            piece
            for piece in fighters
            if piece.id in ids
            and (piece.hideout not in counted or posts.count(piece.hideout) > 1)
            and deployment.spots_for(view, piece, prize)
            and not (piece.is_vehicle and prize.kind == "building")
        ]
        if not spare:
            continue
        guard = min(spare, key=lambda piece: (not piece.is_squad, math.dist(piece.pos, middle)))
        if not surroundings.sector_is_full(view, guard, middle, there):
            umpire.tell(side, deployment.hide(view, guard, middle, guard.facing))
        elif other := next((s for s in there if s.id in ids and s.takes_room), None):
            if terms.bound(view, guard) != terms.bound(view, other):
                continue
            for stand, place in ((guard, other), (other, guard)):
                umpire.tell(
                    side, Deployed(stand.id, "hidden", place.pos, stand.facing, place.hideout)
                )

"""What the other side could fire at a move, and what its standing orders choose (CF-19 to 21)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.core.commands import React
from games.engine.core.decisions import decision
from games.engine.core.pieces import Piece
from games.engine.core.state import Advance, Leg, Orders
from games.engine.core.view import TableView
from games.engine.mapped import aiming, charges, legs, lines_of_fire, surroundings
from games.engine.odds import Odds
from games.engine.rules import fire
from games.engine.rules.shots import Shot, odds_of
from games.engine.sides import enemy_of
from games.engine.table import paths
from games.engine.table.measures import TOUCH, between
from games.engine.table.sight import clear_lines, lines_to_path, might_see
from games.engine.table.terrain import Point

#: A path is looked at every so many inches, at no more than so many points.
SAMPLE_STEP = 0.5
MOST_SAMPLES = 32
#: Lines that are traced to a move before the search for any that might be clear.
GLANCES = 8


class Reaction(NamedTuple):
    firers: tuple[Piece, ...]
    leg: Leg
    along: float
    shots: tuple[Shot, ...]
    #: Which move of a route it answers (CF-41).
    step: int = 0

    def order(self, move: Advance) -> React:
        firers = tuple(firer.id for firer in self.firers)
        return React(move.id, firers, self.along, self.leg.piece, self.step)

    @property
    def pos(self) -> Point:
        return between(self.leg.start, self.leg.end, self.along)

    @property
    def odds(self) -> Odds:
        return odds_of(self.shots)


def samples(leg: Leg, until: float = 1.0) -> list[float]:
    """Shares of the leg at which it can be fired on, last first."""
    if leg.safe >= until > 0 or leg.safe > until:
        return []
    count = min(MOST_SAMPLES, math.ceil(math.dist(leg.start, leg.end) / SAMPLE_STEP))
    shares = (1 - step / max(count, 1) for step in range(1, count + 1))
    return [until, *(share for share in shares if leg.safe <= share < until)]


@lru_cache(64)
def points_of(leg: Leg) -> tuple[Point, ...]:
    return tuple([between(leg.start, leg.end, share) for share in samples(leg)])


def path_of(move: Advance) -> list[Point]:
    return [point for leg in move.legs for point in points_of(leg)]


def limit(view: TableView, leg: Leg) -> float:
    found = charges.discovery(view, view.pieces[leg.piece], leg)
    return found.along if found and found.halts else 1.0


@decision
def can_react(view: TableView, piece: Piece) -> bool:
    return fire.has_fire(view, piece) and not piece.no_fire


def react_with(view: TableView, firers: Sequence[Piece], leg: Leg, along: float) -> Reaction:
    pos = between(leg.start, leg.end, along)
    aims = (lines_of_fire.Aim(firer, view.known(leg.piece), pos, leg) for firer in firers)
    shots = tuple(shot for aim in aims for shot in aiming.shots(view, aim))
    return Reaction(tuple(firers), leg, along, shots)


def has_shot(view: TableView, move: Advance, firer: Piece, leg: Leg, pos: Point) -> bool:
    """Given that it sees that point of the leg."""
    movers = [each.piece for each in move.legs]
    blocked = lines_of_fire.obstruction(view, firer, pos, movers)
    return not blocked and not lines_of_fire.immunity(view, firer, view.known(leg.piece), pos)


def firing_points(
    view: TableView, move: Advance, leg: Leg, firers: Sequence[Piece]
) -> dict[float, list[Piece]]:
    """For each point of a leg, which of the pieces have a line of fire to it."""
    if not firers:
        return {}
    tried = samples(leg, limit(view, leg))
    # The samples of a long move could step over the place for an ambush.
    if (found_at := charges.discovery(view, view.pieces[leg.piece], leg)) and not found_at.halts:
        edge = legs.at_edge(leg.start, leg.end, found_at.along)
        tried = sorted({*tried, edge}, reverse=True) if edge >= leg.safe else tried
    shares = {between(leg.start, leg.end, share): share for share in tried}
    clear = lines_to_path(view.table, [f.pos for f in firers], tuple(shares), view.curtains)
    eyes = {eye for eye, _ in clear}
    firers = [firer for firer in firers if firer.pos in eyes]
    found = {
        share: [
            firer
            for firer in firers
            if (firer.pos, pos) in clear and has_shot(view, move, firer, leg, pos)
        ]
        for pos, share in shares.items()
    }
    return {share: able for share, able in found.items() if able}


def merit(reaction: Reaction) -> tuple[float, int]:
    """The likeliest to suppress, and then the one that gives the fewest hidden stands away."""
    return float(reaction.odds.suppress), -sum(f.mode == "hidden" for f in reaction.firers)


def chances(
    view: TableView, move: Advance, firers: Sequence[Piece], obeying: bool = False
) -> list[Reaction]:
    """The best shot of each stand and each group, best first; `obeying` heeds standing orders."""
    best: dict[tuple[str, ...], Reaction] = {}
    for leg in move.legs:
        if leg.piece not in view.shown:
            continue
        tried = set()
        points = firing_points(view, move, leg, firers)
        units = {f.unit: f for able in points.values() if len(able) > 1 for f in able}
        commanders = [c for stand in units.values() if (c := aiming.director(view, stand))]
        lines = [(c.pos, between(leg.start, leg.end, at)) for c in commanders for at in points]
        watched = set(clear_lines(view.table, lines, view.curtains))
        for along, able in points.items():
            pos = between(leg.start, leg.end, along)
            if obeying:
                able = [firer for firer in able if ordered_to_fire(view, firer, leg, along)]
            shots = react_with(view, able, leg, along).shots
            # The same dice may allow a crossfire at one point, and not at another.
            watching = tuple(c.id for c in commanders if (c.pos, pos) in watched)
            if (shots, watching) in tried:
                continue
            tried.add((shots, watching))
            for group in aiming.groups(view, able, [pos]):
                key = tuple(firer.id for firer in group)
                option = Reaction(
                    tuple(group), leg, along, tuple(s for s in shots if s.firer in key)
                )
                if key not in best or merit(option) > merit(best[key]):
                    best[key] = option
    return sorted(best.values(), key=merit, reverse=True)


def stands_able(view: TableView, move: Advance) -> list[Piece]:
    able = [p for p in view.pieces.values() if p.side != move.side and can_react(view, p)]
    return [piece for piece in able if (move.id, piece.id) not in view.teams.barred]


def ghosts_able(view: TableView, move: Advance) -> list[Piece]:
    """The ghosts that see the move, and hold something that could fire if revealed (GH-20)."""
    armed = [
        ghost
        for ghost in view.shown.values()
        if ghost.is_ghost
        and ghost.side != move.side
        and (move.id, ghost.id) not in view.teams.barred
        and any(fire.is_armed(view, stand) for stand in view.contents(ghost.id))
    ]
    if not armed or move.legs[0].piece not in view.shown:
        return []
    points = firing_points(view, move, move.legs[0], armed)
    return [ghost for ghost in armed if any(ghost in able for able in points.values())]


def orders_for(view: TableView, piece: Piece) -> Orders:
    default = Orders("never" if view.pace == "live" else "always")
    orders = view.orders.get(piece.id) or view.orders.get(piece.side) or default
    if orders.at_ghosts is None:
        return replace(orders, at_ghosts=piece.mode == "revealed")
    return orders


def ordered_to_fire(view: TableView, firer: Piece, leg: Leg, along: float) -> bool:
    orders, mover = orders_for(view, firer), view.pieces[leg.piece]
    pos = between(leg.start, leg.end, along)
    if mover.is_ghost and not orders.at_ghosts:
        return False
    match orders.when:
        case "in-the-open":
            return not surroundings.cover(view, firer.pos, pos)
        case "at-feature":
            feature = view.table.features[orders.feature or ""]
            return view.table.distance(feature, pos) <= TOUCH
        case "assaulted":
            return charges.is_assaulted(view, firer, leg)
        case when:
            return when == "always"


def by_orders(view: TableView, move: Advance) -> Reaction | Piece | None:
    """The shot that the standing orders call for, or else a ghost that may reveal itself."""
    willing = [p for p in stands_able(view, move) if orders_for(view, p).when != "never"]
    if options := chances(view, move, willing, obeying=True):
        return options[0]
    if not any(orders.may_reveal for orders in view.orders.values()):
        return None
    leg = move.legs[0]
    for ghost in ghosts_able(view, move):
        points = firing_points(view, move, leg, [ghost])
        eager = any(ordered_to_fire(view, ghost, leg, along) for along in points)
        if eager and orders_for(view, ghost).may_reveal:
            return ghost
    return None


@decision
def could_be_seen(view: TableView, move: Advance) -> bool:
    """Whether, as far as the mover knows, anybody could fire at the move (SE-8)."""
    if any(leg.contact and view.pieces[leg.contact].is_vehicle for leg in move.legs):
        return True  # Its crew may defend it (AR-12).
    enemy = enemy_of(move.side)
    path = path_of(move)
    # Hidden troops may halt it at the edge of what it enters, and fire at it there.
    path += [
        between(leg.start, leg.end, legs.at_edge(leg.start, leg.end, entry))
        for leg in move.legs
        for entry, _, feature in paths.entries(view.table, leg.start, leg.end)
        if feature.id in view.suspects[enemy]
    ]
    if not path:
        return False
    table, curtains = view.table, view.curtains
    foes = [piece for piece in view.shown.values() if piece.side == enemy]
    foes.sort(key=lambda foe: math.dist(foe.pos, path[0]))
    watchers = ((foe.pos,) for foe in foes if foe.is_ghost or can_react(view, foe))
    hideouts = [table.spots(id) for id in table.survey.outlooks.over(view.suspects[enemy], path)]
    # Usually the nearest see it, and most often where it ends, so they are asked first.
    posts = [*islice(watchers, GLANCES), *hideouts]
    posts.sort(key=lambda spots: math.dist(spots[0], path[0]))
    glances = ((spots[0], path[0]) for spots in posts[:GLANCES])
    return any(clear_lines(table, glances, curtains)) or might_see(
        table, [*posts, *watchers], path, curtains
    )

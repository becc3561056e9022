"""Who may join an assault, and by what move (CF-25, HR-9)."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.core.commands import Move
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Reason, Refusal
from games.engine.core.state import Assault, Leg
from games.engine.core.view import TableView
from games.engine.mapped import close_combat, legs, mobility
from games.engine.rules import activation
from games.engine.table.measures import RADIUS, WIDTH, between, offset
from games.engine.table.terrain import Point

#: How many places round an enemy, or along the walls of its sector, are tried.
WAYS_IN = 16
#: Centre to centre. A mover stops a little short of a friend.
SHOULDER_TO_SHOULDER = WIDTH + 2 * legs.MARGIN

IS_IN = Reason("CF-25", "{} is already in the assault.")
OUTSIDER = Reason("HR-9", "{} cannot join: an assault is squads of one platoon, and one commander.")
ONE_MOVE = Reason("CF-25", "A stand joins an assault by one move, into contact.")
FALLS_SHORT = Reason("CF-25", "{} would not reach the assault with that move.")
NO_WAY_IN = Reason("CF-25", "{} has no way into contact in one move.")
ASTRAY = Reason("TM-15", "{} is outside its zone, and cannot join an assault.")


class Melee(NamedTuple):
    """A close combat as it would be now. The squad that made contact is the first of `arrived`."""

    arrived: list[Piece]
    foe: Piece
    blundered: bool = False

    def attackers(self, view: TableView) -> list[Piece]:
        return close_combat.attackers_of(view, self.arrived, self.foe)

    def joined_by(self, movers: Sequence[Piece], planned: Sequence[Leg]) -> "Melee":
        ends = {leg.piece: leg.end for leg in planned}
        others = [piece for piece in self.arrived if piece.id not in ends]
        return self._replace(arrived=others + [replace(p, pos=ends[p.id]) for p in movers])


def melee_of(view: TableView, assault: Assault) -> Melee | None:
    """The first of its close combats that still has both sides."""
    arrived = [view.shown[id] for id in assault.stands if id in view.shown]
    for contact in assault.contacts:
        lead = view.shown.get(contact.squad)
        if lead and (foe := close_combat.opponent(view, lead.side, lead.pos, contact.foe)):
            return Melee(sorted(arrived, key=lambda p: p is not lead), foe, contact.blundered)
    return None


def require_belonging(view: TableView, melee: Melee, stand: Piece) -> None:
    """That it would add to the attackers, if only it were there."""
    lead, attackers = melee.arrived[0], melee.attackers(view)
    if any(each.id == stand.id for each in attackers):
        raise IS_IN(stand.title)
    ours = stand.unit == lead.unit or not set(stand.commands).isdisjoint(lead.chain)
    beside = melee.joined_by([stand], [Leg(stand.id, stand.pos, lead.pos, 0)])
    if stand.is_marker or not ours or len(beside.attackers(view)) <= len(attackers):
        raise OUTSIDER(stand.title)


def require_joiners(
    view: TableView, assault: Assault, movers: Sequence[Piece], command: Move
) -> None:
    for mover in movers:
        if melee := melee_of(view, assault):
            require_belonging(view, melee, mover)
        # A failed roll must look like a pass, and nobody can pass now.
        if activation.is_outside(view, mover):
            raise ASTRAY(mover.title)
    if command.path[1:] or command.retreat:
        raise ONE_MOVE()


def require_arrival(
    view: TableView, assault: Assault, movers: Sequence[Piece], planned: Sequence[Leg]
) -> None:
    if melee := melee_of(view, assault):
        require_reach(view, melee, movers, planned)


def require_reach(
    view: TableView, melee: Melee, movers: Sequence[Piece], planned: Sequence[Leg]
) -> None:
    """A squad goes into contact. The rest of its group, or a commander, need only come up."""
    squads = [mover for mover in movers if mover.is_squad]
    if squads and not any(presses_home(view, melee, leg) for leg in planned):
        raise FALLS_SHORT(squads[0].title)
    after = melee.joined_by(movers, planned)
    up = {piece.id for piece in close_combat.came_up(view, after.arrived, melee.foe)}
    if short := next((mover for mover in movers if mover.id not in up), None):
        raise FALLS_SHORT(short.title)
    if len(after.attackers(view)) < len(melee.attackers(view)) + len(movers):
        raise OUTSIDER(max(movers, key=lambda mover: mover.is_officer).title)


def presses_home(view: TableView, melee: Melee, leg: Leg) -> bool:
    """Whether it ends touching the enemy, or a squad in contact, which may be in its way."""
    if not leg.contact:
        front = close_combat.front_rank(view, melee.arrived, melee.foe)
        return any(math.dist(leg.end, squad.pos) <= SHOULDER_TO_SHOULDER for squad in front)
    sector = view.table.sector_at(melee.foe.pos)
    met = view.pieces[leg.contact]
    return view.table.sector_at(met.pos) is sector if sector else met.id == melee.foe.id


def aims(view: TableView, melee: Melee, stand: Piece) -> list[Point]:
    """Points to head for, the best first."""
    foe, turns = melee.foe, [n / WAYS_IN for n in range(WAYS_IN)]
    if sector := view.table.sector_at(foe.pos):
        middle, walls = view.table.middle(sector.id), view.table.shapes[sector.id].boundary
        on_walls = (walls.interpolate(turn, normalized=True) for turn in turns)
        found = [between(middle, (point.x, point.y), 0.9) for point in on_walls]
    else:
        found = [offset(foe.pos, 360 * turn, 1.8 * RADIUS) for turn in turns]
    beside = [offset(melee.arrived[0].pos, 360 * turn, WIDTH + legs.MARGIN) for turn in turns[::2]]
    nearest = partial(sorted, key=partial(math.dist, stand.pos))
    return nearest(found) + nearest(beside) if stand.is_squad else nearest(found + beside)


def way_in(view: TableView, melee: Melee, stand: Piece) -> tuple[Point, tuple[Leg, ...]]:
    """Where a stand that is free to move should head for, and its move; or a refusal."""
    require_belonging(view, melee, stand)
    # Its words are kept, since a refusal that has been raised would hold this frame in a cycle.
    objection = NO_WAY_IN.rule, NO_WAY_IN(stand.title).message
    for aim in aims(view, melee, stand):
        planned, halt = legs.plan(view, [stand], aim)
        if math.dist(stand.pos, halt.end) < legs.LEAST and not halt.contact:
            continue
        try:
            require_reach(view, melee, [stand], planned)
        except Refusal:
            continue
        try:
            mobility.require_free(view, [stand], "move", planned)
        except Refusal as refusal:
            objection = refusal.rule, refusal.message
        else:
            return aim, planned
    raise Refusal(*objection)


def ways_in(
    view: TableView, melee: Melee, among: Sequence[Piece] = ()
) -> Iterator[tuple[Piece, Point, tuple[Leg, ...]]]:
    """Each stand on the table that could join, the nearest first."""
    group = melee.arrived[0].battlegroup
    free = [
        piece
        for piece in among or view.shown.values()
        if piece.battlegroup == group and piece.on_table and piece.condition == "ready"
        if not piece.prone
    ]
    for stand in sorted(free, key=lambda piece: math.dist(piece.pos, melee.foe.pos)):
        try:
            yield stand, *way_in(view, melee, stand)
        except Refusal:
            continue


def anyone_could(public: TableView, melee: Melee) -> bool:
    """The enemy sees the combat wait, so concealed stands, zones and command do not count."""
    view = copy(public)
    view.command = {melee.arrived[0].side: "good"}
    return any(ways_in(view, melee))

"""Offers to move, with the path and where it will stop."""

import math
from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from games.engine.commands import Move, Pivot, ReplaceCommander, StartGhost
from games.engine.decisions import decision
from games.engine.odds import combat_chance
from games.engine.pieces import Piece
from games.engine.refusals import NO_PC, Refusal
from games.engine.rules import activation, close_combat, legs, moving, rally, situation
from games.engine.state import Leg
from games.engine.table.measures import bearing
from games.engine.table.terrain import Feature, Point
from games.screen import describe
from games.screen.panel import Offer, Panel

MOST_MOVES = 12


def companions(panel: Panel, leader: Piece) -> list[Piece]:
    """Those who can join the leader in a group move."""
    return [
        piece
        for piece in panel.view.shown.values()
        if piece.id != leader.id
        and not (piece.is_marker or piece.is_vehicle or piece.handling)
        and piece.battlegroup == leader.battlegroup
        and (piece.unit == leader.unit or leader.unit in piece.commands)
        and piece.condition == "ready"
        and not piece.prone
        and situation.near(panel.view, leader.pos, piece.pos)
    ]


@decision
def moves_allowed(panel: Panel, leader: Piece) -> int:
    """How many moves of a route to show."""
    return MOST_MOVES


def route(
    panel: Panel, movers: Sequence[Piece], path: Sequence[Point]
) -> list[tuple[Point, tuple[Leg, ...]]]:
    """Each move action that it would take to reach the points in turn, with its aim."""
    steps: list[tuple[Point, tuple[Leg, ...]]] = []
    most = moves_allowed(panel, movers[0])
    for aim in path:
        while len(steps) < most:
            planned, halt = legs.plan(panel.view, movers, aim)
            if math.dist(movers[0].pos, halt.end) < moving.LEAST and not halt.contact:
                break
            steps.append((aim, planned))
            if halt.contact:
                return steps
            movers = [
                replace(mover, pos=leg.end) for mover, leg in zip(movers, planned, strict=True)
            ]
            if not isinstance(halt.cause, Feature):
                break
    return steps


def cut_short(
    panel: Panel, movers: Sequence[Piece], steps: list[tuple[Point, tuple[Leg, ...]]]
) -> str:
    """Drop the steps from the first that would be refused, and say why it would be."""
    for index, (_, planned) in enumerate(steps[1:], 1):
        there = [replace(mover, pos=leg.start) for mover, leg in zip(movers, planned, strict=True)]
        try:
            if there[1:]:
                moving.require_group(panel.view, there[0], there[1:])
            moving.require_free(panel.view, there, "move", planned)
        except Refusal as refusal:
            del steps[index:]
            return f"No further: {refusal.message}"
    return ""


def draw(panel: Panel, steps: Sequence[tuple[Point, tuple[Leg, ...]]], faint: bool = False) -> None:
    for index, (_, planned) in enumerate(steps[:1] if faint else steps):
        for leg in planned[faint:]:
            style = "follower" if faint else "later" if index else "path"
            panel.lines.append((style, (leg.start, leg.end)))
            panel.rings.append((style, leg.end))


def assault(panel: Panel, offer: Offer, movers: Sequence[Piece], planned: Sequence[Leg]) -> None:
    foe = panel.view.pieces[planned[0].contact or ""]
    arrived = [replace(mover, pos=leg.end) for mover, leg in zip(movers, planned, strict=True)]
    sector = panel.view.table.sector_at(foe.pos)  # All who are in it defend it (CF-25).
    party = f" with {len(movers)} stands" if movers[1:] else ""
    offer.label = f"Assault {sector.label if sector else foe.name}{party}"
    attackers, defenders = close_combat.parties(panel.view, arrived, foe)
    defending = [panel.view.pieces[id] for id in defenders.stands]
    if any(piece.is_ghost for piece in defending):
        offer.note = "Contact reveals the ghost. If it is real, close combat follows."
    elif any(piece.fights or piece.is_vehicle for piece in defending):
        ours, theirs = map(describe.modifiers, (attackers, defenders))
        offer.note = f"{ours} against {theirs}. The losers are killed"
        ties = (attackers.wins_ties - defenders.wins_ties) / 2
        offer.chance = combat_chance(attackers.total - defenders.total + ties)
    else:
        offer.note = "Caught alone, he is removed with no roll."


def warn_of_leaving(
    panel: Panel,
    offer: Offer,
    movers: Sequence[Piece],
    steps: Sequence[tuple[Point, tuple[Leg, ...]]],
) -> None:
    ends = ((mover, leg.end) for _, legs in steps for mover, leg in zip(movers, legs, strict=True))
    if not offer.warning and any(activation.is_outside(panel.view, *end) for end in ends):
        offer.warning = f"Leaves its zone: every action out there needs a {activation.NEEDS}+"


@decision
def party_offers(panel: Panel, movers: Sequence[Piece], path: Sequence[Point]) -> list[Offer]:
    leader, followers = movers[0], tuple(mover.id for mover in movers[1:])
    verb = f"Move {len(movers)} stands together" if followers else "Move"
    first = panel.offer(verb, Move(leader.id, (path[0],), followers))
    if first.refusal:
        return [first]
    steps = route(panel, movers, path)
    obstacle = cut_short(panel, movers, steps)
    draw(panel, steps, faint=bool(followers))
    first.note = f"Stops {describe.place(panel.view, steps[0][1][0].end)}"
    if steps[0][1][0].contact:
        assault(panel, first, movers, steps[0][1])
    offers = [first]
    warn_of_leaving(panel, first, movers, steps[:1])
    if len(steps) > 1:
        last = steps[-1][1][0]
        whole = Move(leader.id, tuple(aim for aim, _ in steps), followers)
        end = "in an assault" if last.contact else describe.place(panel.view, last.end)
        reach = "part of the way" if obstacle else "all the way"
        label = f"{'Together' if followers else 'Move'}, {reach}"
        offers.append(panel.offer(label, whole, note=f"{len(steps)} moves, ending {end}"))
        warn_of_leaving(panel, offers[-1], movers, steps)
    offers[-1].warning = offers[-1].warning or obstacle
    retreat = Move(leader.id, (path[0],), followers, retreat=True)
    label, note = (
        "Retreat together" if followers else "Retreat",
        "Draws no fire inside this feature",
    )
    return offers + [o for o in [panel.offer(label, retreat, note=note)] if not o.refusal]


def succession(panel: Panel, piece: Piece) -> list[Offer]:
    """The platoons with no commander that it may take over now (CF-24)."""
    note = "This squad is given up for a new PC" if piece.is_squad else ""
    offers = (
        panel.offer(f"Take command of {name}", ReplaceCommander(piece.id, unit), note=note)
        for unit, name in rally.leaderless_platoons(panel.view, piece).items()
    )
    return [offer for offer in offers if not offer.refusal]


@decision
def move_offers(panel: Panel, piece: Piece, path: Sequence[Point]) -> None:
    offers = party_offers(panel, [piece], path)
    if not offers[0].refusal:
        offers[0].style = "primary"
    if not piece.is_marker and piece.is_infantry and (others := companions(panel, piece)):
        offers += party_offers(panel, [piece, *others], path)
    if offers[0].refusal and offers[0].refusal.rule == NO_PC.rule:
        offers += succession(panel, piece)
    panel.add("", offers, "pairs")


def steering(panel: Panel, piece: Piece, path: Sequence[Point]) -> None:
    turn = panel.offer("Pivot to face it", Pivot(piece.id, bearing(piece.pos, path[0])))
    if not turn.refusal:
        more = replace(panel.selection, extend=not panel.selection.extend)
        chosen = "chosen" if panel.selection.extend else ""
        panel.add("", [Offer("Add a waypoint", select=more, style=chosen), turn], "chips")
        if panel.selection.extend:
            panel.hint = "Tap the next point of the route."


def loads(panel: Panel, stand: Piece) -> list[list[Piece]]:
    """What a ghost could take from this stand's hiding place, with it: the most first."""
    there = [
        s for s in panel.view.hidden_in(stand.hideout or "", stand.side) if s.condition == "ready"
    ]
    commanders = [each for each in there if each.is_commander]
    led = [
        [
            *chosen,
            *(s for s in there if not s.is_commander and any(s.unit in c.commands for c in chosen)),
        ]
        for count in (2, 1)
        for chosen in combinations(commanders, count)
    ]
    return [load for load in led if stand in load and len(load) > 1] + [[stand]]


def ghost_offers(panel: Panel, feature: str, stand: Piece | None, path: Sequence[Point]) -> None:
    """Sneaking out of a hiding place (GH-15), or pretending to (GH-16)."""
    offers = []
    for load in [*(loads(panel, stand) if stand else []), []]:
        ids, driven = tuple(s.id for s in load), bool(stand and stand.is_vehicle)
        command = StartGhost(feature, ids, (path[0],), panel.battlegroup, driven)
        label = "Sneak there in a ghost" if load else "Send a dummy ghost there"
        offer = panel.offer(label, command, note=describe.roster(load))
        if not offer.refusal and not panel.lines:
            draw(panel, route(panel, [moving.new_ghost(panel.view, panel.seat, command)], path)[:1])
        offers.append(offer)
    panel.add("", offers)
    if not stand:
        command = StartGhost(feature, (), (path[0],), panel.battlegroup, vehicle=True)
        panel.add_legal("", [panel.offer("Send a dummy vehicle ghost there", command)])

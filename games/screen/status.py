"""The strip that says whose move it is, and what is marked on the table for everyone."""

from statistics import fmean
from typing import Any

from games.engine.rules import lookup
from games.engine.sides import enemy_of
from games.engine.state import Seat
from games.engine.table.terrain import Point
from games.engine.view import TableView
from games.screen import describe


def headline(view: TableView, seat: Seat) -> tuple[str, str]:
    """Its words, and its tone: "act", "react", "wait" or "over"."""
    enemy = view.battle[enemy_of(seat.side)].name
    if view.result:
        return describe.outcome(view, view.result)[0], "over"
    if view.phase == "setup":
        if seat.side in view.ready:
            return f"Waiting for the {enemy} to deploy", "wait"
        return "Deploy your troops", "act"
    moves = list(view.pending.values())
    if any(move.side != seat.side and move.claimed_by in (None, seat.number) for move in moves):
        return "React?", "react"
    if any(move.battlegroup in seat.battlegroups for move in moves):
        return f"The {enemy} may react…", "wait"
    if any(lookup.has_initiative(view, group) for group in seat.battlegroups):
        return "Your initiative", "act"
    turn = view.turn_of(next(iter(seat.battlegroups), ""))
    if turn.side == seat.side:
        return "Your team-mates still have the initiative", "wait"
    return f"The {enemy} have the initiative", "wait"


def clock(view: TableView, seat: Seat) -> str:
    if not (terms := view.battle.clock):
        return ""
    now = view.turn_of(next(iter(seat.battlegroups), "")).time if view.turns else terms.start
    return f"{describe.time(terms, now)} of {describe.time(terms, terms.end)}"


def home(view: TableView, seat: Seat) -> Point:
    """Where a page first looks: at the seat's troops, or else at its deployment zone."""
    mine = [piece for piece in view.pieces.values() if piece.battlegroup in seat.battlegroups]
    places = [piece.pos for piece in mine if piece.on_table or piece.hideout]
    xs, ys = zip(*(places or view.battle[seat.side].zone), strict=True)
    return fmean(xs), fmean(ys)


def markings(view: TableView, seat: Seat) -> dict[str, Any]:
    table, battle = view.table, view.battle
    goals = dict.fromkeys(id for objective in battle.objectives for id in objective.features)
    suspects = view.suspects[enemy_of(seat.side)] if view.phase == "play" else {}
    return {
        "zones": [(s, battle[s].zone) for s in ("red", "blue")] if view.phase == "setup" else [],
        "goals": [
            (
                view.holders.get(id, "nobody"),
                min(table.features[id].points, key=lambda p: p[1] - p[0]),
            )
            for id in goals
        ],
        "suspects": [table.middle(id) for id in suspects],
        "shelled": [(result, table.middle(id)) for id, result in view.marks.items()],
    }

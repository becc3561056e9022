"""A seat's page at a real table. Once its side has sealed, it has no secret on it at all."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games import lobby, store
from games.engine.events.teams import Said
from games.engine.game import Game
from games.engine.options import solo
from games.engine.rules import allocation, lookup, reinforcements
from games.engine.sides import enemy_of
from games.engine.state import Seat
from games.engine.tabletop import activating, declaring
from games.engine.tabletop.setting_up import ASIDE, TABLE
from games.engine.tabletop.state import Deed
from games.engine.view import TableView
from games.models import Player
from games.pages.access import device_key, seat_for
from games.pages.seat import share, share_lobby
from games.screen import describe, status, team
from games.screen.log import Line
from games.tabletop import forces, holdings, lines, locks, options
from games.tabletop.holdings import Holding

LOG_LINES = 40


def basics(request: HttpRequest, player: Player, view: TableView) -> dict[str, Any]:
    """What every page of a seat needs."""
    seat = view.seats[player.number]
    turn = declaring.turn(view) if view.turns else None
    held = [group for group in view.battle.battlegroups(seat.side) if group.id in seat.battlegroups]
    acting = [group for group in held if lookup.has_initiative(view, group.id)]
    cleared = [group for group in held if turn and activating.is_cleared(view, group.id)]
    markers = [piece for piece in view.shown.values() if piece.is_marker]
    markers.sort(key=lambda marker: (not marker.is_ghost, marker.number))
    return {
        "own_ghosts": [ghost for ghost in markers if ghost.side == seat.side],
        "enemy_ghosts": [ghost for ghost in markers if ghost.side != seat.side],
        "player": player,
        "home": player.get_absolute_url(),
        "view": view,
        "seat": seat,
        "army": view.battle[seat.side].name,
        "enemy": view.battle[enemy_of(seat.side)].name,
        "initiative": turn.number if turn else 0,
        "phasing": turn and turn.side == seat.side,
        "held": held,
        "acting": sorted(acting, key=lambda group: group not in cleared),
        "cleared": cleared,
        "teams": team.is_team_game(view),
        "zoned": seat.side in view.teams.drafts,
        "rules": view.rules,
        "absent": solo.is_absent(view, seat.side),
        "shared": locks.held_by(device_key(request)).filter(player=player).exists(),
    }


def held_up(view: TableView) -> set[str]:
    holders = declaring.turn(view).holders if view.turns else ()
    return {id for id in holders if declaring.is_held_up(view, id)}


def strip(view: TableView, seat: Seat | None) -> list[team.Chip]:
    waiting = {view.battle.group_name(id) for id in held_up(view)}
    chips = team.strip(view, seat) if view.turns and view.battle.red.battlegroups else []
    return [chip._replace(state="pending") if chip.name in waiting else chip for chip in chips]


def headline(view: TableView, seat: Seat) -> tuple[str, str]:
    """Its words, and its tone."""
    enemy = view.battle[enemy_of(seat.side)].name
    if view.result:
        return lines.outcome(view, view.result)[0], "over"
    if view.phase == "setup":
        duty = lines.duty(view, seat.side)
        return (duty, "act") if duty else (f"Sealed. Waiting for the {enemy}", "wait")
    questions, turn = view.tabletop.questions.values(), declaring.turn(view)
    if any(deed.side != seat.side for deed in questions):
        return "A question for you", "react"
    mine = set(turn.holders) & set(seat.battlegroups)
    if questions and (turn.side != seat.side or (mine and mine <= held_up(view))):
        return f"Waiting for the {enemy} to answer", "wait"
    if mine:
        return "Your initiative", "act"
    if turn.side == seat.side:
        return "Your team-mates have the initiative", "wait"
    return f"The {enemy} have the initiative", "wait"


def drafting(request: HttpRequest, view: TableView, seat: Seat) -> dict[str, Any]:
    side = seat.side
    if side not in view.forces:
        return {"ready_made": forces.ready_made(request)}
    revealed = [piece for piece in view.of_side(side) if piece.mode == "revealed"]
    places = holdings.places(view, side)
    return {
        "force": view.forces[side],
        "limit": lines.limit_words(view, side),
        "aside": Holding(ASIDE, "", "Still to place", allocation.undeployed(view, side)),
        "ghosts": holdings.ghosts(view, side),
        "places": places,
        "marks": holdings.marks(places),
        "exposed": describe.roster([stand for stand in revealed if "cloaked" not in stand.traits]),
        "needs_vehicle_ghosts": not view.tabletop.vehicles[side]
        and any(piece.is_vehicle for piece in view.of_side(side)),
        "in_view": Holding(TABLE, "", "On the table, in plain view", revealed),
        "awaited": [unit[0].unit_name for unit in reinforcements.awaited(view, side).values()],
    }


def questions(view: TableView, latest: lines.Latest) -> list[tuple[Deed, Line | None]]:
    """Each with its words, unless it is the only one and the umpire has just said them."""
    asked = [(deed, lines.deed_line(view, deed)) for deed in view.tabletop.questions.values()]
    fresh = {line.html for line in latest.lines} if len(asked) == 1 else set()
    return [(deed, None if line.html in fresh else line) for deed, line in asked]


def context_of(request: HttpRequest, player: Player, game: Game) -> dict[str, Any]:
    view = game.views[player.side]
    seat, record = view.seats[player.number], game.record("everyone")
    empty = [number for number, each in view.seats.items() if not each.name]
    teams = team.is_team_game(view)
    waiting = player.game.players.filter(number__in=empty) if not (teams or view.result) else []
    in_draft = view.phase == "setup" and seat.side not in view.ready
    latest = lines.latest(view, record)
    context = basics(request, player, view) | {
        "headline": headline(view, seat),
        "clock": status.clock(view, seat),
        "invitations": [(view.battle[p.side].name, share(request, p)) for p in waiting],
        "in_draft": in_draft,
        "latest": latest,
        "lines": lines.all_lines(view, record)[: -LOG_LINES - 1 : -1],
        "questions": questions(view, latest),
        "door": share_lobby(request, player.game_id) if teams and empty and in_draft else None,
        "applicants": lobby.waiting_on(view, player),
        "strip": strip(view, seat),
        "said": sum(isinstance(event, Said) for _, event in game.record(seat.side)),
        # Only those allowed are counted: a gap would show that a pass had been a failure.
        "taps": sum(tap.allowed for tap in view.tabletop.taps),
        "other_seat": "solo" in view.rules.options and player.game.players.exclude(id=player.id)[0],
        **options.on_show(view, seat),
        "outcome": view.result and lines.outcome(view, view.result),
    }
    return context | (drafting(request, view, seat) if in_draft else {})


def shown(request: HttpRequest, game: str, number: int, template: str) -> HttpResponse:
    player = seat_for(request, game, number)
    with store.reading(game) as folded:
        return render(request, template, context_of(request, player, folded))


@never_cache
def page(request: HttpRequest, game: str, number: int) -> HttpResponse:
    return shown(request, game, number, "tabletop/page.html")


@never_cache
def panels(request: HttpRequest, game: str, number: int) -> HttpResponse:
    return shown(request, game, number, "tabletop/screen.html")

"""The same battle again, with the sides swapped. Each player takes a seat by asking for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import lobby, seats, service, store
from games.engine.remote.absence import SetAbsence
from games.engine.remote.events import Dealings
from games.engine.rules import seating
from games.engine.sides import SIDES, enemy_of
from games.engine.view import TableView
from games.models import Game, Player
from games.pages.access import device_key, seat_for, take_seat
from games.remote.models import Rematch
from games.service import Rejected


def is_offered(game: str) -> bool:
    return Rematch.objects.filter(game_id=game).exists()


def is_one(game: str) -> bool:
    return Rematch.objects.filter(sequel_id=game).exists()


def counterpart(view: TableView, number: int, sequel: Game) -> Player:
    """The seat in the same place on the other side."""
    seat = view.seats[number]
    place = seating.team(view, seat.side).index(seat)
    return sequel.players.filter(side=enemy_of(seat.side)).order_by("number")[place]


def arrange(game: str, view: TableView, asker: int) -> Game:
    scenario = store.scenario_of(game)
    if not (scenario and view.result):
        raise Rejected(409, "A rematch needs a finished game on a mapped table.")
    players = max(len(seating.team(view, side)) for side in SIDES)
    sequel = service.create_game(scenario, view.pace, players=players)
    if minutes := view.of(Dealings).absence_minutes:
        seats.order(counterpart(view, asker, sequel), SetAbsence(minutes))
    rematch, first = Rematch.objects.get_or_create(game_id=game, defaults={"sequel": sequel})
    if not first:  # Both asked in the same instant.
        sequel.delete()
        return rematch.sequel
    for old in Player.objects.filter(game_id=game):
        if view.seats[old.number].bot:
            seats.seat_bot(counterpart(view, old.number, sequel), old.level)
    lobby.nudge(game)
    return sequel


@require_POST
def play(request: HttpRequest, game: str, number: int) -> HttpResponse:
    player = seat_for(request, game, number)
    with store.reading(game) as folded:
        view = folded.fold(player.side)
    known = Rematch.objects.filter(game_id=game).first()
    mine = counterpart(view, number, known.sequel if known else arrange(game, view, number))
    if seats.opens(mine.id, device_key(request)):
        return redirect(mine)
    with store.reading(mine.game_id) as folded:
        if folded.truth.seats[mine.number].name:
            advice = "If that was you, add this device from the one that has the seat."
            raise Rejected(409, f"Your seat in the rematch has been taken. {advice}")
    return take_seat(request, seats.invitation_for(mine, "seat"), view.seats[number].name)

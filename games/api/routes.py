"""The JSON API under /api/v1, for bots and other clients."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, TypeVar

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games import models
from games.engine.bot.simple import advise
from games.engine.core.state import Pace
from games.engine.rules.seating import MOST_SEATS
from games.engine.scenarios.format import Scenario
from games.engine.scenarios.ruleset import PRESETS
from games.engine.scenarios.shelf import shipped
from games.engine.vetting.choices import with_options
from games.service import gateway, seats, store
from games.service.gateway import Answer, Key, Rejected
from games.service.records import record_for
from games.service.shelf import scenario_named
from games.transport import delivery, wire

T = TypeVar("T")


class NewGame(msgspec.Struct):
    scenario: str
    pace: Pace = "live"
    seed: int | None = None
    players: Annotated[int, msgspec.Meta(ge=1, le=MOST_SEATS)] | None = None
    #: These two come on top of the scenario's own options.
    preset: str = "balagan"
    options: tuple[str, ...] = ()


class Joining(msgspec.Struct):
    code: str
    name: str = ""
    key: Key | None = None


def respond(answer: Answer) -> HttpResponse:
    content = msgspec.json.encode(answer.body)
    return HttpResponse(content, status=answer.status, content_type="application/json")


def route(
    method: str,
) -> Callable[[Callable[[HttpRequest], Answer]], Callable[[HttpRequest], HttpResponse]]:
    def decorate(answer: Callable[[HttpRequest], Answer]) -> Callable[[HttpRequest], HttpResponse]:
        @csrf_exempt
        @never_cache
        @wraps(answer)
        def handle(request: HttpRequest) -> HttpResponse:
            try:
                if request.method != method:
                    raise Rejected(405, f"This route takes {method}.")
                return respond(answer(request))
            except Rejected as rejected:
                return respond(rejected.answer)
            except RequestDataTooBig:
                return respond(gateway.too_large().answer)

        return handle

    return decorate


def body(request: HttpRequest, kind: type[T]) -> T:
    return gateway.read(request.body, msgspec.json.Decoder(kind).decode)


def player_for(request: HttpRequest) -> models.Player:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Rejected(401, "Send your seat's token as 'Authorization: Bearer TOKEN'.")
    return seats.by_token(token.strip())


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Without Redis it still serves, so that is reported and does not fail the check."""
    models.Game.objects.exists()
    return respond(Answer(200, {"ok": True, "linked": delivery.layer().linked}))


@route("GET")
def scenarios(request: HttpRequest) -> Answer:
    listed = [{"id": id, "title": each.battle.title} for id, each in shipped().items()]
    return Answer(200, {"scenarios": listed})


def scenario_for(new: NewGame) -> Scenario:
    try:
        scenario = scenario_named(new.scenario)
    except Http404:
        known = f"Give the id of a saved one, or choose from: {', '.join(shipped())}."
        raise Rejected(422, f"There is no such scenario. {known}") from None
    if new.preset not in PRESETS:
        raise Rejected(422, f"There is no such preset. Choose from: {', '.join(PRESETS)}.")
    try:
        options = (*scenario.battle.rules.options, *PRESETS[new.preset], *new.options)
        return with_options(scenario, options)
    except ValueError as error:
        raise Rejected(422, str(error)) from error


@route("POST")
def games(request: HttpRequest) -> Answer:
    new = body(request, NewGame)
    game = gateway.create_game(scenario_for(new), new.pace, new.seed, new.players or 1)
    seats.prepare(game.id)
    invites = [
        {"side": player.side, "code": seats.invitation_for(player, "seat").code}
        for player in game.players.order_by("number")
    ]
    return Answer(201, {"game": game.id, "invites": invites})


@route("POST")
def join(request: HttpRequest) -> Answer:
    joining = body(request, Joining)
    invitation = seats.find(joining.code, request.META.get("REMOTE_ADDR", ""))
    token = seats.token_for(invitation, joining.key)
    player = seats.claim(invitation, token, joining.name)
    joined = {"token": token, "side": player.side, "seat": player.number}
    if invitation.purpose == models.Invitation.Purpose.RECOVERY:
        joined["recovery"] = seats.invitation_for(player, "recovery").code
    return Answer(200, joined)


@route("GET")
def view(request: HttpRequest) -> Answer:
    player = player_for(request)
    with store.reading(player.game_id) as game:
        return Answer(200, wire.whole(game.views[player.side]))


@route("POST")
def commands(request: HttpRequest) -> Answer:
    player, sending = player_for(request), body(request, gateway.Sending)
    return gateway.submit(player, sending.key, bytes(sending.command))


@route("GET")
def suggestion(request: HttpRequest) -> Answer:
    player = player_for(request)
    with store.reading(player.game_id) as game:
        return Answer(200, {"command": advise(game, player.number)})


@route("GET")
def record(request: HttpRequest) -> Answer:
    player = player_for(request)
    return Answer(200, record_for(player.game_id, player.side))

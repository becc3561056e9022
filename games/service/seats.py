"""Invitations and keys: who may sit where (SE-13)."""

import re
import secrets
import unicodedata
from itertools import chain, count
from typing import TypeVar

import msgspec
from django.db import connection
from django.utils.crypto import get_random_string, salted_hmac

from games import clock
from games.bookmarks.models import Preparation
from games.engine.bot import levels
from games.engine.core.commands import Command
from games.engine.core.events.setup import SeatMoved, SeatTaken
from games.engine.core.game import Umpire
from games.engine.core.view import TableView
from games.engine.rules.seating import BOT_NAME, is_team_game, team
from games.engine.sides import EVERYONE
from games.models import Invitation, Lobby, Player, RefereeCode, SeatLock
from games.service import insight, store
from games.service.gateway import Answer, Rejected, digest, submit
from games.service.limits import GUESSES
from games.transport import delivery

Coded = TypeVar("Coded", Invitation, Lobby, RefereeCode)

#: No letters or digits that are mistaken for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTHS = {"seat": 8, "device": 8, "recovery": 16}
MOST_NAME = 40
#: Where a browser keeps its key.
COOKIE = "ghost-umpire-device"
#: The seats that a key's digest opens at a moment.
OPENED = (
    "FROM games_player"
    " JOIN games_devicekey k ON k.player_id = games_player.id"
    " LEFT JOIN games_seatlock l ON l.player_id = k.player_id AND l.phone = k.digest"
    " WHERE k.digest = %s AND (l.id IS NULL OR l.open_until >= %s)"
)


def invitation_for(player: Player, purpose: str) -> Invitation:
    """The seat's unused code for that purpose, made if it has none."""
    unused = player.invitations.filter(purpose=purpose, claimed_by="").first()
    code = get_random_string(LENGTHS[purpose], ALPHABET)
    return unused or player.invitations.create(code=code, purpose=purpose)


def invited(game: str, view: TableView) -> set[int]:
    """The empty seats that only an invitation opens. A referee's players come by the lobby."""
    empty = {number for number, seat in view.seats.items() if not seat.name}
    if not empty or not (is_team_game(view) or view.teams.referee):
        return empty
    unused = Invitation.objects.filter(player__game_id=game, purpose="seat", claimed_by="")
    return empty & set(unused.values_list("player__number", flat=True))


def prepare(game: str) -> None:
    """Its maker takes no seat, and hands out the invitations: so no player is shown any."""
    Preparation.objects.create(game_id=game)


def is_prepared(game: str) -> bool:
    return Preparation.objects.filter(game_id=game).exists()


def to_invite(game: str, view: TableView) -> list[Player]:
    """Those whose invitations the players are shown. Never a way into a side that has others."""
    if is_prepared(game):
        return []
    alone = [n for n in invited(game, view) if len(team(view, view.seats[n].side)) == 1]
    return list(Player.objects.filter(game_id=game, number__in=alone).order_by("number"))


def look_up(kind: type[Coded], code: str, address: str) -> Coded:
    """Case, spaces and dashes do not matter."""
    if GUESSES.is_spent(address):
        raise Rejected(429, "Too many wrong codes have come from here. Try again in ten minutes.")
    found = kind.objects.filter(code=plain_code(code)).first()
    if not found:
        GUESSES.spend(address)
        raise Rejected(404, "There is no such code. Check it, or ask for the link again.")
    return found


def plain_code(code: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", code.upper())


def find(code: str, address: str) -> Invitation:
    return look_up(Invitation, code, address)


def used(purpose: str) -> Rejected:
    if purpose == Invitation.Purpose.RECOVERY:
        return Rejected(410, "That recovery code has been used. Enter the one that replaced it.")
    return Rejected(410, "That invitation has been used. Each one works only once.")


def tidy_name(name: str) -> str:
    plain = "".join(
        c for c in " ".join(name.split()) if unicodedata.category(c) not in ("Cc", "Cs")
    )
    if len(plain) > MOST_NAME:
        raise Rejected(422, f"A name can have at most {MOST_NAME} characters.")
    return plain


def new_key() -> str:
    return secrets.token_urlsafe(32)


def token_for(invitation: Invitation, key: str | int | None) -> str:
    """A client that repeats its own `key` gets the same token, which is never stored."""
    if key is None:
        return new_key()
    return salted_hmac("token", f"{invitation.code}/{key}", algorithm="sha256").hexdigest()


def claim(invitation: Invitation, key: str, name: str = "") -> Player:
    """Exchange a code for the right to open its seat with `key`."""
    player, name = invitation.player, tidy_name(name)
    with store.writing(player.game_id) as umpire:
        claimed_by = (
            Invitation.objects.filter(code=invitation.code).values_list("claimed_by").first()
        )
        if claimed_by != ("",):
            if claimed_by == (digest(key),) and opens(player.id, key):
                return player
            raise used(invitation.purpose)
        Invitation.objects.filter(code=invitation.code).update(claimed_by=digest(key))
        if invitation.purpose == Invitation.Purpose.SEAT:
            sit(umpire, player, name)
        elif invitation.purpose == Invitation.Purpose.RECOVERY:
            move(umpire, player)
            # On the shared phone itself, it is the way to choose a forgotten PIN anew.
            forgotten = SeatLock.objects.filter(player=player, phone=digest(key))
            forgotten.update(pin="", open_until=None)
        player.keys.get_or_create(digest=digest(key))
        insight.disclose(umpire, player, digest(key))
    if invitation.purpose == Invitation.Purpose.RECOVERY:
        hang_up_old_keys(player)
    return player


def move(umpire: Umpire, player: Player) -> None:
    """End a seat's keys and codes, and tell every seat."""
    player.keys.all().delete()
    player.invitations.filter(claimed_by="").delete()
    umpire.tell(EVERYONE, SeatMoved(player.number))


def hang_up_old_keys(player: Player) -> None:
    delivery.publish(player.game_id, [(player.side, {"type": "keys.changed"})])


def sit(umpire: Umpire, player: Player, name: str) -> None:
    name_seat(umpire, player.number, name)


def name_seat(umpire: Umpire, number: int, name: str) -> None:
    """Of two players with one name, the later is told apart by a number."""
    others = (seat for seat in umpire.public.seats.values() if seat.number != number)
    taken, wanted = {seat.name.casefold() for seat in others}, name or f"Player {number}"
    names = chain([wanted], (f"{wanted[: MOST_NAME - 5]} ({n})" for n in count(2)))
    free = next(each for each in names if each.casefold() not in taken)
    umpire.tell(EVERYONE, SeatTaken(number, free))


def seat_bot(player: Player, level: str = levels.DEFAULT) -> None:
    Player.objects.filter(id=player.id).update(level=level)
    with store.writing(player.game_id) as umpire:
        umpire.tell(EVERYONE, SeatTaken(player.number, BOT_NAME, bot=True))


def order(player: Player, command: Command) -> Answer:
    """Give a command in a seat's name, such as a choice made on the form that began its game."""
    return submit(player, new_key(), msgspec.json.encode(command))


def opened_by(key: str) -> list[Player]:
    """Asked for every request, and every socket's heartbeat: too often to build with the ORM.

    A shared phone's key opens a seat only while that is unlocked, and has not lain idle.
    """
    query = f"SELECT games_player.* {OPENED} ORDER BY k.player_id"
    return list(Player.objects.raw(query, [digest(key), clock.now()]))


def opens(player: int, key: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT 1 {OPENED} AND k.player_id = %s", [digest(key), clock.now(), player]
        )
        return cursor.fetchone() is not None


def by_token(token: str) -> Player:
    player = next(iter(opened_by(token)), None)
    if not player:
        raise Rejected(401, "That token opens no seat.")
    return player


def by_device(key: str, game: str, number: int) -> Player | None:
    """One browser may hold several seats, so its address says which is meant."""
    return next((p for p in opened_by(key) if (p.game_id, p.number) == (game, number)), None)

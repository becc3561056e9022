"""One shared code for a club: who is let into which team, and who may watch (SE-13, SE-14)."""

import secrets
from collections.abc import Iterable

from django.utils.crypto import get_random_string

from games.engine.core.events.teams import RefereeSeated
from games.engine.core.game import Umpire
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.rules import seating
from games.engine.sides import EVERYONE, SIDES, Side
from games.models import Applicant, Lobby, Onlooker, Player
from games.service import insight, referees, seats, store
from games.service.gateway import Rejected, digest
from games.transport import delivery

MOST_WAITING = 24


class NameTaken(Rejected):
    """It may well be that same player, on another phone."""

    def __init__(self, seat: Seat) -> None:
        advice = "If that is not you, add an initial to your name."
        super().__init__(409, f"{seat.name} is already on that side. {advice}")
        self.seat = seat


def lobby_of(game: str) -> Lobby:
    code = get_random_string(seats.LENGTHS["seat"], seats.ALPHABET)
    return Lobby.objects.get_or_create(game_id=game, defaults={"code": code})[0]


def seat_held(game: str, key: str) -> Player | None:
    return next((player for player in seats.opened_by(key) if player.game_id == game), None)


def is_referee(game: str, key: str) -> bool:
    return referees.keys(game).filter(digest=digest(key)).exists()


def may_watch(game: str, key: str, viewer: str) -> bool:
    if viewer != EVERYONE:
        return is_referee(game, key)
    looking = Onlooker.objects.filter(game_id=game, digest=digest(key))
    return looking.exists() or seat_held(game, key) is not None


def watch(game: str, key: str) -> None:
    Onlooker.objects.get_or_create(game_id=game, digest=digest(key))


def apply(game: str, key: str, name: str, side: Side | None, seat: int | None = None) -> None:
    """Ask for a place on a side, for a lost seat on it, or with no side to be the referee.

    Whoever has nobody to ask is let in at once.
    """
    name = seats.tidy_name(name)
    with store.writing(game) as umpire:
        view = umpire.public
        if seat_held(game, key) or is_referee(game, key):
            raise Rejected(409, "This browser already has a place in the game.")
        if Applicant.objects.filter(game_id=game, refused=False).count() >= MOST_WAITING:
            raise Rejected(429, "Too many people are waiting to be let in. Try again shortly.")
        applicant = Applicant(game_id=game, digest=digest(key), side=side or "", seat=seat)
        applicant.name, applicant.number = name, 10 + secrets.randbelow(90)
        require_place(view, applicant)
        if side and seat is None:
            require_new_name(view, side, name)
        Applicant.objects.filter(game_id=game, digest=applicant.digest).delete()
        applicant.save()
        if not judges(view, applicant):
            let_in(umpire, applicant)
    nudge(game)


def require_new_name(view: TableView, side: Side, name: str) -> None:
    for seat in seating.people(view, side):
        if seat.name.casefold() == name.casefold():
            raise NameTaken(seat)


def require_place(view: TableView, applicant: Applicant) -> None:
    side = applicant.side
    if not side:
        seated = {seat.side for seat in view.seats.values() if seat.name}
        if view.teams.referee and len(seated) < len(SIDES):
            advice = "Only his recovery code, or the players of both sides, can change that."
            raise Rejected(409, f"{view.teams.referee} is already the referee. {advice}")
        if len(seated) == 1 and seats.is_prepared(applicant.game_id):
            raise Rejected(409, "Both sides must agree to a referee, and one has yet to join.")
    elif applicant.seat is not None:
        if all(seat.number != applicant.seat for seat in seating.people(view, side)):
            raise Rejected(422, "Nobody sits in that seat.")
        if not judges(view, applicant):
            raise Rejected(409, "No team-mate can vouch for you. Use your recovery code.")
        applicant.name = view.seats[applicant.seat].name
    elif not judges(view, applicant) and any(seat.bot for seat in seating.team(view, side)):
        raise Rejected(409, "The computer is playing that side.")
    elif is_kept(applicant.game_id, view, side):
        raise Rejected(409, "That side opens only with its invitation. Ask the host for the link.")
    elif len(seating.team(view, side)) >= seating.MOST_SEATS and not free(
        applicant.game_id, view, side
    ):
        raise Rejected(409, f"A side has at most {seating.MOST_SEATS} seats.")


def is_kept(game: str, view: TableView, side: Side) -> bool:
    """Whether the side waits for somebody who was invited, and has nobody to admit others."""
    invited = seats.invited(game, view)
    return not seating.people(view, side) and any(view.seats[n].side == side for n in invited)


def free(game: str, view: TableView, side: Side) -> list[Seat]:
    """The seats that a newcomer may be given, the computer's among them."""
    invited = seats.invited(game, view)
    team = seating.team(view, side)
    return [seat for seat in team if seat.bot or not (seat.name or seat.number in invited)]


def judges(view: TableView, applicant: Applicant) -> set[int]:
    """Any one of these can admit a team-mate, and never the enemy. A referee needs them all."""
    sides = [applicant.side] if applicant.side else SIDES
    return {seat.number for side in sides for seat in seating.people(view, side)} - {applicant.seat}


def at_the_door(game: str) -> list[Applicant]:
    return list(Applicant.objects.filter(game_id=game, refused=False).order_by("id"))


def waiting_on(view: TableView, seat: int, door: Iterable[Applicant]) -> list[Applicant]:
    return [a for a in door if seat in judges(view, a) - set(a.approvals)]


def decide(player: Player, id: str, admit: bool) -> None:
    with store.writing(player.game_id) as umpire:
        view = umpire.public
        waiting = waiting_on(view, player.number, at_the_door(player.game_id))
        applicant = next((a for a in waiting if str(a.id) == id), None)
        if not applicant:
            raise Rejected(409, "That request has been withdrawn, or answered already.")
        applicant.approvals.append(player.number)
        applicant.refused = not admit
        applicant.save()
        if admit and (applicant.side or judges(view, applicant) <= set(applicant.approvals)):
            require_place(view, applicant)
            let_in(umpire, applicant)
    nudge(player.game_id)
    if admit and applicant.seat is not None:
        seats.hang_up_old_keys(player)
    elif admit and not applicant.side:
        referees.hang_up_old_keys(player.game_id)


def let_in(umpire: Umpire, applicant: Applicant) -> None:
    game, side = applicant.game_id, applicant.side
    if not side:
        umpire.tell(EVERYONE, RefereeSeated(applicant.name or "An onlooker"))
        referees.end_keys(game)
        referees.give_key(game, applicant.digest)
    elif applicant.seat is not None:
        player = Player.objects.get(game_id=game, number=applicant.seat)
        seats.move(umpire, player)
        player.keys.create(digest=applicant.digest)
        insight.disclose(umpire, player, applicant.digest)
    else:
        places = free(game, umpire.public, side) or [seating.add_seat(umpire, side)]
        number = min(places, key=lambda seat: seat.bot).number
        player, _ = Player.objects.get_or_create(game_id=game, number=number, side=side)
        player.invitations.filter(claimed_by="").delete()
        player.keys.create(digest=applicant.digest)
        seats.name_seat(umpire, number, applicant.name)
        insight.disclose(umpire, player, applicant.digest)
    applicant.delete()


def nudge(game: str) -> None:
    """Who is waiting at the door is no part of the game, so it has no event."""
    delivery.publish(game, [(side, {"type": "nudge"}) for side in SIDES])

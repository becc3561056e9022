"""Holding features, and the end of the game (CF-37, SE-11)."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.engine.core import refusals as why
from games.engine.core.commands import Concede, OfferDraw
from games.engine.core.decisions import decision
from games.engine.core.events.terms import HeldOn, ObjectiveMet, Terms, TermsOpened
from games.engine.core.events.turns import (
    CommandDropped,
    Conceded,
    DrawOffered,
    GameEnded,
)
from games.engine.core.game import Umpire
from games.engine.core.pieces import Piece
from games.engine.core.state import Outcome, Seat
from games.engine.core.view import Facts, TableView
from games.engine.rules import lookup, objectives, terms
from games.engine.scenarios.terms import Objective
from games.engine.sides import BLUE, EVERYONE, RED, SIDES, Side, enemy_of


@decision
def take_features(umpire: Umpire, pieces: Iterable[Piece]) -> None:
    """Tell of any feature that stands among them have taken, if the umpire sees where they are."""


def is_met(facts: Facts, truth: Facts, objective: Objective) -> bool:
    wins_at = objective.wins_at
    return bool(wins_at and objectives.tally(facts, objective, truth) >= wins_at)


def known_by(umpire: Umpire, key: str, objective: Objective) -> Facts:
    """What both sides have seen; but who holds a secret objective is told to its side alone."""
    secret = terms.is_secret(key) and objective.kind == "hold"
    return umpire.view(objective.side) if secret else umpire.public


def win(umpire: Umpire, key: str, objective: Objective) -> None:
    if objective.mission or terms.is_secret(key):
        umpire.tell(EVERYONE, ObjectiveMet(key))
    end(umpire, Outcome(objective.side, objective.kind))


def can_fight(truth: Facts, side: Side) -> bool:
    """Red's pieces are listed first, so each side is looked for from its own end."""
    pieces = truth.pieces.values() if side == RED else reversed(truth.pieces.values())
    return any(p.side == side and p.fights and not p.family for p in pieces)


@decision
def judge(umpire: Umpire) -> None:
    """Only revealed stands count during play; but losing the last one is a disclosure."""
    public, truth = umpire.public, umpire.truth
    if not truth.touched:
        return None
    truth.touched.clear()
    take_features(umpire, public.shown.values())
    for side in SIDES:
        drop = public.battle[side].command_drop
        if drop and public.holders.get(drop.feature) == side and truth.command[side] == "good":
            umpire.tell(side, CommandDropped(side, drop.rating))
    for key, objective in objectives.in_force(truth).items():
        if objective.judged == "always" and is_met(
            known_by(umpire, key, objective), truth, objective
        ):
            return win(umpire, key, objective)
    fighting = [side for side in SIDES if can_fight(truth, side)]
    for side in SIDES:
        if side not in fighting:
            if any(truth.gone[id].side == side and truth.gone[id].fights for id, _ in truth.exited):
                return time_up(umpire)
            return end(umpire, Outcome(enemy_of(side) if fighting else None, "wiped-out"))
    return None


def end_initiative(umpire: Umpire, side: Side) -> None:
    """Every listed mission's run is counted in public, so that the count tells nothing (SC-7)."""
    truth = umpire.truth
    for key, objective in terms.objectives(truth).items():
        moment = "own-initiative" if objective.side == side else "enemy-initiative"
        if objective.judged in ("any-initiative", moment):
            before = truth.of(Terms).streaks.get(key, 0)
            met = is_met(known_by(umpire, key, objective), truth, objective)
            if objective.running > 1 and (met or before):
                streak = HeldOn(key, (before + 1) * met)
                umpire.tell(terms.audience_of(key, objective.side), streak)
            if met and before + 1 >= objective.running and objectives.counts(truth, objective):
                return win(umpire, key, objective)
    return None


@decision
def time_up(umpire: Umpire) -> None:
    """Concealed troops count now, where they stand."""
    truth = umpire.truth
    deployed = (p for p in truth.pieces.values() if not p.is_marker and p.mode != "undeployed")
    take_features(umpire, [replace(p, pos=lookup.position(truth, p)) for p in deployed])
    for key, objective in objectives.in_force(truth).items():
        if objective.running == 1 and is_met(truth, truth, objective):
            return win(umpire, key, objective)
    red, blue = objectives.points(truth, RED), objectives.points(truth, BLUE)
    winner = truth.battle.wins_ties if red == blue else RED if red > blue else BLUE
    return end(umpire, Outcome(winner, "clock", (red, blue)))


@decision
def end(umpire: Umpire, result: Outcome) -> None:
    truth, state = umpire.truth, umpire.truth.of(Terms)
    if state.secret or state.answers:
        answers = tuple(sorted(state.answers.values(), key=lambda answer: answer.id))
        opened = TermsOpened(dict(state.secret), answers, dict(truth.holders), dict(state.streaks))
        umpire.tell(EVERYONE, opened)
    concealed = tuple(p for p in truth.pieces.values() if p.id not in umpire.public.shown)
    fallen = tuple(truth.gone[id] for id in truth.fallen)
    umpire.tell(EVERYONE, GameEnded(result, concealed, fallen))


def check_concede(view: TableView, seat: Seat, command: Concede) -> None:
    """It is always allowed."""


def concede(umpire: Umpire, seat: Seat, command: Concede) -> None:
    if sum(each.side == seat.side for each in umpire.truth.seats.values()) > 1:
        umpire.tell(EVERYONE, Conceded(seat.number))
    end(umpire, Outcome(enemy_of(seat.side), "conceded"))


def check_draw(view: TableView, seat: Seat, command: OfferDraw) -> None:
    if command.withdraw and not view.draw_offers:
        raise why.NO_OFFER()
    if not command.withdraw and seat.side in view.draw_offers:
        raise why.ALREADY_OFFERED()


@decision
def offer_draw(umpire: Umpire, seat: Seat, command: OfferDraw) -> None:
    umpire.tell(EVERYONE, DrawOffered(seat.side, command.withdraw))
    if len(umpire.public.draw_offers) == len(SIDES):
        end(umpire, Outcome(None, "agreed"))

"""The rule set of a game, and the one way through it for a command: check, and then resolve."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from typing import NamedTuple

import msgspec

from games.engine import options
from games.engine.core import commands as c
from games.engine.core import refusals as why
from games.engine.core.decisions import Refined, composed
from games.engine.core.events.base import Told
from games.engine.core.game import Game, Umpire
from games.engine.core.refusals import Refusal
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.declared import envelopes
from games.engine.declared.kind import DECLARED
from games.engine.mapped import answers, windows
from games.engine.mapped.kind import MAPPED
from games.engine.rules import (
    absence,
    acting,
    activation,
    agreements,
    briefing,
    guessing,
    initiative,
    seating,
    timepiece,
    victory,
    waves,
    zoning,
)
from games.engine.rules.parts import Commands, Part, rule
from games.engine.scenarios.format import Battle
from games.engine.scenarios.ruleset import OptionId
from games.engine.sides import enemy_of

#: The commands that are the same on both kinds of table.
COMMON: Commands = {
    **rule(c.OfferDraw, victory.check_draw, victory.offer_draw),
    **rule(c.Concede, victory.check_concede, victory.concede),
    **rule(c.HoldBattlegroup, seating.check_hold, seating.hold),
    **rule(c.Say, seating.check_say, seating.say),
    **rule(c.DraftZones, zoning.check_draft, zoning.draft),
    **rule(c.DragBoundary, zoning.check_drag, zoning.drag),
    **rule(c.ProposeZones, zoning.check_propose, zoning.propose),
    **agreements.BOOK,
    **briefing.BOOK,
    **guessing.BOOK,
    **waves.BOOK,
    **envelopes.BOOK,
}


class Book(NamedTuple):
    commands: Commands
    refined: Refined


@cache
def assembled(real_table: bool, chosen: tuple[OptionId, ...]) -> Book:
    parts = [DECLARED if real_table else MAPPED]
    for option in (each for each in options.ALL if each.id in chosen):
        parts += [Part({}, option.refinements), option.declared if real_table else option.mapped]
    commands = COMMON | {kind: each for part in parts for kind, each in part.commands.items()}
    return Book(commands, composed(each for part in parts for each in part.refinements))


def book_of(battle: Battle) -> Book:
    return assembled(battle.real_table, battle.rules.options)


def every_command(real_table: bool) -> Commands:
    return assembled(real_table, tuple(option.id for option in options.ALL)).commands


_decoder = msgspec.json.Decoder(reduce(operator.or_, every_command(False) | every_command(True)))


def refined_for(battle: Battle) -> Refined:
    return book_of(battle).refined


def new_game(log: Iterable[Told] = ()) -> Game:
    return Game(refined_for, log)


def read_command(text: bytes | str | msgspec.Raw) -> c.Command:
    """Raises `msgspec.DecodeError` if it is malformed."""
    command: c.Command = _decoder.decode(text)
    return command


def check(view: TableView, seat: Seat, command: c.Command) -> None:
    """The only place that refuses, and it never sees the truth (SE-6)."""
    if view.phase == "over" and not isinstance(command, c.Say):
        raise why.GAME_OVER()
    if not (found := book_of(view.battle).commands.get(type(command))):
        for option in options.ALL:
            part = option.declared if view.battle.real_table else option.mapped
            if type(command) in part.commands:
                acting.needs(view, option.id, option.rule)
        raise why.WRONG_TABLE()
    found.check(view, seat, command)


def objection(view: TableView, seat: Seat, command: c.Command) -> Refusal | None:
    try:
        check(view, seat, command)
    except Refusal as refusal:
        return refusal.with_traceback(None)  # Or the caller who kept it would be in a cycle.
    return None


def resolve(umpire: Umpire, seat: Seat, command: c.Command) -> None:
    """Carry out a command that has passed `check`. It never refuses."""
    view, announced = umpire.view(seat.side), umpire.public.seq
    if command.is_step and not view.pending:
        umpire.opening = seat.side, len(umpire.game.log)
    pieces = acting.involved(view, seat, command)
    if activation.goes_ahead(umpire, command, pieces):
        acting.begin_action(umpire, seat, command, pieces)
        book_of(view.battle).commands[type(command)].resolve(umpire, seat, command)
    if command.is_step and umpire.public.seq != announced:
        timepiece.restart(umpire)
    settle(umpire)
    umpire.opening = None
    if umpire.public.seq != announced:
        absence.note_presence(umpire, seat.side)


def obey(umpire: Umpire, number: int, command: c.Command, faces: tuple[int, ...] = ()) -> None:
    """`faces` are rolled before the seed's, but only if that is fixed, which every page says."""
    view = umpire.view(umpire.public.seats[number].side)
    check(view, view.seats[number], command)
    if faces and view.fixed_seed:
        umpire.dice.entered = list(faces)
    resolve(umpire, view.seats[number], command)


def expire(umpire: Umpire) -> None:
    """End the windows whose time is up, and keep the time."""
    timepiece.tick(umpire)
    for move in list(umpire.public.pending.values()):
        overdue = move.deadline is not None and move.deadline <= umpire.now
        if overdue and move.id in umpire.public.pending:
            if not move.held:
                absence.note_silence(umpire, enemy_of(move.side))
            answers.leave_to_orders(umpire, move)
            settle(umpire)


def resume(umpire: Umpire) -> None:
    """After an outage, every pending move gets its whole window again."""
    for move in list(umpire.public.pending.values()):
        windows.reopen(umpire, move)
    timepiece.resume(umpire)


def settle(umpire: Umpire) -> None:
    """Do whatever needs nobody's word: judge victory, go on with routes, shift the initiative."""
    truth = umpire.truth
    while truth.phase == "play":
        victory.judge(umpire)
        if truth.result:
            break
        waves.watch(umpire)
        if not acting.carry_on(umpire):
            spent = [turn for turn in truth.turns.values() if not (turn.holders or turn.over)]
            if not spent:
                break
            initiative.shift(umpire, spent[0])
    timepiece.keep(umpire)
    umpire.put_dice_away()

"""Choosing. Like the simple player it is given a view and nothing else, and remembers nothing."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from games.engine.bot import (
    building_up,
    concealment,
    guessing,
    marching,
    posting,
    sallying,
    simple,
    specials,
    upkeep,
)
from games.engine.bot.outlook import SURE, nearest
from games.engine.bot.planner import (
    ambushing,
    daring,
    drawing_fire,
    fighting,
    forming,
    leading,
    manoeuvre,
    presuming,
    probing,
    screening,
    siting,
    starting,
    storming,
)
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.doctrine import Choice, Doctrine
from games.engine.bot.planner.prospects import CHARGE
from games.engine.core.commands import Command, Move, StandUp
from games.engine.core.pieces import Piece
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.mapped import windows
from games.engine.table.terrain import Point

#: A move with no more risk than this is made at once.
SAFE = 0.06
#: And so is an assault that draws no fire, and is less likely than this to be lost.
GOOD_ODDS = 0.2


def suggest(view: TableView, seat: Seat, rng: random.Random, doctrine: Doctrine) -> Command | None:
    if view.battle.real_table or view.phase == "over":
        return None
    if orders := ambushing.next_orders(view, seat, doctrine):
        return orders
    if view.phase == "setup":
        step: Command | None = None
        if doctrine.sites and simple.is_setting_up(view, seat):
            step = posting.next_choice(view, seat, rng)
            step = step or siting.next_post(view, seat, rng)
            step = step or siting.next_attachment(view, seat)
            step = step or starting.next_ghost(view, seat, rng)
        return step or simple.set_up(view, seat, rng)
    for move in windows.open_to(view, seat):
        return simple.answer(view, seat, move, ambushing.temper(doctrine))
    battlegroup = simple.next_to_act(view, seat)
    return act(Appraisal(view, seat, battlegroup, rng, doctrine)) if battlegroup else None


def act(look: Appraisal) -> Command:
    if look.battlegroup in look.view.assaults:
        return building_up.next_step(look)
    look = presuming.garrisoned(look)
    return next(filter(look.allows, commands(look)), None) or simple.give_up(look)


def commands(look: Appraisal) -> Iterator[Command]:
    """What cannot lose the initiative; then the gambles, the most urgent first."""
    gambles: list[Choice] = []
    yield from (command for _, command in sallying.second_of_pair(look))
    for tactic in (
        specials.tactics,
        guessing.guesses,
        upkeep.arrivals,
        upkeep.exits,
        upkeep.promotions,
        concealment.withdrawals,
    ):
        for merit, command in tactic(look):
            if merit >= SURE:
                yield command
            else:
                gambles.append(Choice(0.4 * merit, 1 - merit, command))
    yield from forming.arrivals(look)
    rallies = list(fighting.rallies(look))
    yield from (choice.command for choice in rallies if choice.risk < SAFE)
    yield from probing.under_way(look)
    yield from forming.regroupings(look)
    yield from leading.attachments(look)
    assaults = list(storming.assaults(look))
    for best in sorted(assaults, key=lambda each: -each.choice.gain)[:1]:
        yield from leading.joining(look, best.storm.party) if best.choice.gain > 0 else ()
    moves = [(choice, met) for choice, met, _ in assaults]
    # A way that is clear is taken before anybody else stands in it.
    clear = [choice for choice, met in moves if choice.gain > 0 and not met.halt]
    for choice in sorted(clear, key=lambda choice: -choice.gain):
        if choice.risk < GOOD_ODDS or look.is_screened:
            yield choice.command
    engaged = {piece.id for choice, met in moves if choice.gain > 0 for piece in met.party}
    for choice, met in manoeuvre.marches(look, engaged):
        if choice.risk <= SAFE and choice.gain > 0:
            yield marching.extended(look, choice.command, partial(safe_step, look))
        moves.append((choice, met))
    assault = drawing_fire.barred(look, (met for _, met in moves))
    marching_on = {met.party[0].id for choice, met in moves if choice.gain > 0}
    yield from forming.unmaskings(look, marching_on)
    if look.has_smoke:
        yield from screening.for_assaults(look, assaults)
        yield from screening.for_marches(look, (met for _, met in moves if not met.is_assault))
    baits = [bait for bait in drawing_fire.baits(look, assault) if bait.gain > 0] if assault else []
    # An FO calls once in an initiative, and his smoke may be wanted when the fire has been drawn.
    if not (baits and look.has_smoke):
        yield from fighting.missions(look)
    for piece in look.mine:
        if piece.prone and not look.guns_on([piece.pos]):
            yield StandUp(piece.id, initiative=look.initiative)
    gambles += [*baits, *rallies, *(choice for choice, _ in moves)]
    for source in (fighting.shots, fighting.searches, manoeuvre.pivots, manoeuvre.sorties):
        gambles += source(look)
    gambles += daring.second_thoughts(look, gambles)
    whim = look.doctrine.whim
    ranked = [(c.urgency * look.rng.uniform(1 - whim, 1 + whim), c) for c in gambles if c.gain > 0]
    yield from (choice.command for _, choice in sorted(ranked, key=lambda pair: -pair[0]))


def safe_step(look: Appraisal, party: Sequence[Piece]) -> Point | None:
    """Within reach of an assault it looks again after every move."""
    if party[0].moves >= look.doctrine.most_moves or nearest(look.foes, party[0].pos, 2 * CHARGE):
        return None
    found = [step for step in manoeuvre.steps(look, party)[:1] if step.risk <= SAFE]
    for choice, _ in manoeuvre.march(look, party, found):
        backs = isinstance(choice.command, Move) and choice.command.retreat
        if choice.risk <= SAFE and choice.gain > 0 and not backs:
            return found[0].aim
    return None

"""Hidden stands that fire and may stay hidden: snipers (CF-30), and `reveal-on-one` (HR-6)."""

from functools import reduce

from msgspec.structs import replace

from games.engine import refusals as why
from games.engine.commands import Action, Id, SomeIds
from games.engine.events.base import Event
from games.engine.game import Umpire
from games.engine.odds import Result, combined
from games.engine.options.assault_rifles import CHARGED_DICE
from games.engine.options.unseen_fire import BETRAYS, keeps_cover
from games.engine.pieces import Piece
from games.engine.refusals import Reason
from games.engine.rules import fire, lookup, revealing
from games.engine.rules.hits import TELLING, Factors
from games.engine.rules.pairing import rule
from games.engine.state import Seat
from games.engine.tabletop import activating, asking, circumstances, declaring, showing
from games.engine.tabletop.circumstances import Given
from games.engine.tabletop.commands import Circumstances
from games.engine.view import Facts, TableView

WOULD_BE_SEEN = Reason("GH-17", "{} cannot fire and stay hidden. Choose “Open fire”.")
ALONE = Reason("CF-30", "A sniper fires alone.")


class Snipe(Action, frozen=True):
    """Hidden stands fire at an enemy `ghost`, or else at a stand in view. The umpire rolls."""

    firers: SomeIds
    ghost: Id | None = None
    given: Circumstances = ()


class Sniped(Event, frozen=True):
    """One stand's private roll."""

    firer: str
    dice: tuple[int, ...]
    result: Result
    reactive: bool
    penalty: int
    hits_on: int

    def apply(self, facts: Facts) -> None:
        facts.change(self.firer, no_fire=self.reactive and self.result == "miss")


def can_lurk(view: TableView, stand: Piece) -> bool:
    return bool(stand.hideout) and fire.is_armed(view, stand) and keeps_cover(view, stand, ())


def weapon(view: TableView, firer: Piece, given: Given) -> Factors:
    """Point-blank, for assault rifles, is at attackers who charge them (CF-15, HR-7)."""
    rules = view.rules
    dice, least = rules.fire_dice[firer.kind], rules.smg_least_dice if firer.kind == "smg" else 1
    if "point-blank" in given:
        dice = {"smg": rules.smg_point_blank_dice, "assault": dice + CHARGED_DICE}.get(
            firer.kind, dice
        )
    return Factors(((firer.kind, dice),), least=least)


def check_snipe(view: TableView, seat: Seat, command: Snipe) -> str:
    """The battlegroup whose initiative is at stake."""
    firers = lookup.own_pieces(view, seat, command.firers)
    showing.require_unsought(view, seat.side)
    circumstances.require_in_force(view, command.given)
    reacting = declaring.is_reacting(view, seat)
    for firer in firers:
        fire.require_fire(view, firer)
        if not can_lurk(view, firer):
            raise WOULD_BE_SEEN(firer.title)
        if firer.kind == "sniper" and len(firers) > 1:
            raise ALONE()
        if reacting and firer.no_fire:
            raise why.NO_FIRE(firer.title)
    if reacting:
        declaring.require_reacting(view, seat, command)
        return declaring.mover(view, seat, command.ghost)
    group = declaring.phasing(view, seat, command, *command.firers)
    if command.ghost is not None:
        declaring.enemy_ghost(view, seat, command.ghost)
    activating.require_tap(view, group)
    return group


def snipe(umpire: Umpire, seat: Seat, command: Snipe) -> None:
    """They roll in private, since the count of public dice would say what they are (SE-9)."""
    view, side = umpire.view(seat.side), seat.side
    group = check_snipe(view, seat, command)
    activating.use_tap(umpire, seat, group)
    deed, unseen = asking.new_deed(umpire, side, "fire", group, command.ghost), []
    careless = "reveal-on-one" in view.rules.options and view.rules.reveal_setting == BETRAYS
    shown, betrayed = [], set()
    for firer in revealing.in_order([view.pieces[id] for id in command.firers]):
        shot = circumstances.direct(view, weapon(view, firer, command.given), command.given)
        dice, result = shot.thrown(umpire.private_dice(side))
        penalty = shot.roll.penalty
        umpire.tell(side, Sniped(firer.id, dice, result, deed.reactive, penalty, shot.hits_on))
        if keeps_cover(view, firer, dice):
            unseen.append(result)
            if careless and BETRAYS in dice:
                betrayed.add(view.tabletop.places[firer.hideout or ""].spot.label)
        else:
            shown.append(view.pieces[firer.id])
            deed = replace(deed, rolls=(*deed.rolls, dice), results=(*deed.results, result))
            deed = replace(deed, penalty=penalty, needs=shot.hits_on)
    total: Result = reduce(combined, unseen, "miss")
    # Beside stands that were seen to fire, a miss would tell that there are more.
    if betrayed or total != "miss" or not shown:
        deed = replace(deed, unseen=total, betrayed=tuple(sorted(betrayed)))
    told = any(result in TELLING for result in deed.effects)
    if deed.ghost:
        asking.aim_at_ghost(umpire, deed)
    else:
        asking.declare(umpire, deed)
    if shown:
        revealing.reveal_stands(umpire, "", shown, "opened-fire")
    if not deed.reactive:
        asking.conclude(umpire, deed, told)
    elif told and not deed.ghost:
        asking.stop_mover(umpire, deed)


BOOK = rule(Snipe, check_snipe, snipe)

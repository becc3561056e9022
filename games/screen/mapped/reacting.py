"""The prompt for a pending enemy move."""

from functools import partial

from games.engine.core.commands import LetPass, ReleaseClaim, Wave
from games.engine.core.decisions import decision
from games.engine.core.pieces import Piece
from games.engine.core.state import Advance, Seat
from games.engine.mapped import fire_groups, windows
from games.engine.mapped.reactions import Reaction
from games.engine.rules import lookup
from games.engine.table import zones
from games.screen import describe
from games.screen.mapped import groups, openings, settings, shooting
from games.screen.panel import Offer, Panel

MOST_OPTIONS = 4


def concerns(panel: Panel, move: Advance) -> bool:
    view, seat = panel.view, panel.seat
    if seat.number in view.waving:
        return False
    return move.id in view.teams.claims or is_asked(panel, seat, move)


def is_asked(panel: Panel, seat: Seat, move: Advance) -> bool:
    """Whoever has the ground, and anyone who could fire; or everyone, if he will not answer."""
    view = panel.view
    plan = view.teams.zones.get(seat.side) or view.teams.strips.get(seat.side)
    if not plan:
        return True
    owner = zones.owner(plan, view.battle.size, (move.legs, *move.onward)[-1][0].end)
    mates = [each for each in windows.listening(view, seat.side, move.id) if each != seat]
    if not any(owner in mate.battlegroups for mate in mates):
        return True
    return any(
        panel.once(("able", move.id, id), partial(openings.could_fire, panel, move, id))
        for id in seat.battlegroups
    )


@decision
def prompt(panel: Panel, move: Advance) -> None:
    view, seat, leader = panel.view, panel.seat, panel.piece
    panel.move = move
    movers = [view.known(leg.piece) for leg in move.legs]
    panel.title = f"React to {describe.group(movers)}?"
    if move.onward:
        panel.title = f"React to {describe.group(movers)}, on {len(move.onward) + 1} moves?"
    if leader and panel.selection.group is not None and not leader.is_marker:
        by_hand(panel, move, leader)
    else:
        best_first(panel, move)
    mates = (each for each in windows.listening(view, seat.side, move.id) if each != seat)
    if move.id in view.teams.claims and any(is_asked(panel, mate, move) for mate in mates):
        panel.add_legal("", [panel.offer("Leave it to my team-mates", ReleaseClaim(move.id))])
    panel.add("", [wave_offer(panel)])


def best_first(panel: Panel, move: Advance) -> None:
    options = openings.best(panel, move)
    if chosen := panel.piece:
        options.sort(key=lambda option: chosen not in option.firers)
    offers = [
        fire_offer(panel, move, option, groups.by_name(panel, option.firers))
        for option in options[:MOST_OPTIONS]
    ]
    beside = []
    if options:
        aim(panel, offers[0], options[0])
        panel.hint = "Any touch holds the clock. Tap its path to aim."
        leader = fire_groups.leader_of(panel.view, options[0].firers, chosen)
        if groups.mates(panel, leader):
            beside.append(groups.choosing(panel, leader, options[0].firers))
    offers += springing(panel, move)
    if not offers:
        panel.hint = "Nothing of yours can fire at it. The enemy cannot tell."
    elif not options:
        panel.hint = "Any touch holds the clock."
    panel.add("", offers[:1])
    panel.add("", [let_pass(panel, move, not offers), *beside], "pairs")
    panel.add("", offers[1:])


def by_hand(panel: Panel, move: Advance, leader: Piece) -> None:
    """The stands that the player has picked, where the most of them can fire (CF-39)."""
    panel.subtitle = f"Led by {leader.title}"
    option, barred = openings.of_group(panel, move, leader)
    groups.show(panel, leader, option.firers if option else (), barred)
    if option:
        together = f"{groups.kind(panel, leader)} of {len(option.firers)}"
        label = together if option.firers[1:] else groups.by_name(panel, option.firers)
        offer = fire_offer(panel, move, option, label)
        aim(panel, offer, option)
        panel.add("", [offer])
    if not (option and panel.selection.group):
        panel.hint = groups.HINT
    panel.add("", [let_pass(panel, move, False)])
    groups.controls(panel, leader)


def let_pass(panel: Panel, move: Advance, only_choice: bool) -> Offer:
    return panel.offer("Let it pass", LetPass(move.id), style="primary" * only_choice)


def aim(panel: Panel, offer: Offer, option: Reaction) -> None:
    offer.style = "primary"
    panel.lines += [("aim", (firer.pos, option.pos)) for firer in option.firers]
    panel.rings.append(("aim", option.pos))


def caught(panel: Panel, move: Advance, option: Reaction) -> str:
    which = f", on move {option.step + 1}" if move.onward else ""
    return f"catching it {describe.place(panel.view, option.pos)}{which}"


def fire_offer(panel: Panel, move: Advance, option: Reaction, label: str) -> Offer:
    post = describe.place(panel.view, option.firers[0].pos).partition(" ")[2]
    notes = f"From {post}, {caught(panel, move, option)}", shooting.warning(panel, option.firers)
    offer = panel.offer(label, option.order(move), note=". ".join(filter(None, notes)))
    return shooting.with_odds(offer, option.shots)


def springing(panel: Panel, move: Advance) -> list[Offer]:
    """The ghosts that could reveal themselves and fire (GH-20)."""
    offers = []
    for option in openings.of_ghosts(panel, move):
        (ghost,) = option.firers
        note = describe.roster(panel.view.contents(ghost.id))
        note += f". It fires at move {option.step + 1}" if move.onward else ""
        label = f"Reveal {ghost.name} and fire"
        offers.append(panel.offer(label, option.order(move), note=note, style="hold"))
    return [offer for offer in offers if not offer.refusal]


def wave_offer(panel: Panel) -> Offer:
    """It is held, since it appears where a late tap on a prompt would land."""
    note = f"Standing orders: {settings.gist(panel, None)}"
    return panel.offer("Wave moves through", Wave(True), note=note, style="hold")


def waving(panel: Panel) -> None:
    """With nothing selected: the way into waving moves through, and the way out."""
    view, seat = panel.view, panel.seat
    if seat.number in view.waving:
        note = "Enemy moves are being waved through"
        panel.add("", [panel.offer("Ask me to react again", Wave(False), note=note)])
    elif view.pace == "live" and not any(lookup.has_initiative(view, g) for g in seat.battlegroups):
        panel.add("", [wave_offer(panel)])

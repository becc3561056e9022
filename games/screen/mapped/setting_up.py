"""Offers before play: filling ghosts, and deploying."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.core.commands import Allocate, Assign, Deploy, Ready, Undeploy
from games.engine.core.pieces import Piece
from games.engine.mapped import deployment, unit_setup
from games.engine.rules import allocation, choices, starting_ground, terms
from games.screen import attachments, choosing, describe, team
from games.screen.mapped import attaching, placing_units, previewing, settings, zone_editor
from games.screen.panel import Offer, Panel, Selection

HINTS = {
    "sneaking": "Pick a unit, and tap the table: it goes into a ghost. Empty ghosts are dummies.",
    "hidden": "Pick a unit, and tap a marked feature to hide it there.",
    "revealed": "Pick a unit, and tap inside the dashed line to place it.",
}


def contents(panel: Panel, ghost: Piece) -> str:
    held = describe.roster(panel.view.contents(ghost.id))
    return held or ("A dummy" if ghost.on_table else "Not in use")


def has_begun(panel: Panel) -> bool:
    return any(piece.mode != "undeployed" for piece in panel.mine)


def overview(panel: Panel) -> None:
    view, side = panel.view, panel.seat.side
    left = allocation.undeployed(view, side)
    mine = [stand for stand in left if stand.battlegroup in panel.seat.battlegroups]
    panel.title, panel.secret = "Deploy in secret", True
    first = []
    choosing.ask(panel)
    if mine or choices.unanswered(view, side):
        panel.hint = HINTS[terms.modes_of(view, mine[0])[0]] if mine else ""
        label = "Allocate the rest for me" if has_begun(panel) else "Allocate for me"
        first = [panel.offer(label, Allocate(), style="primary")]
    elif left:
        groups = sorted({stand.battlegroup for stand in left})
        names = (team.holders(view, id) or [view.battle.group_name(id)] for id in groups)
        late = describe.listed(list(dict.fromkeys(name for each in names for name in each)))
        panel.hint = f"Still to deploy: {late}. Under Team you can take them over."
    elif allocation.waits_for_enemy(view, side):
        panel.hint = "The enemy deploys first. You can seal once you have seen his troops."
    else:
        panel.hint = "Drag pieces to move them, or tap one to change it."
        if all(piece.is_ghost or piece.reinforcement for piece in panel.mine):
            panel.hint = "Your troops start off the table. You bring them on once play begins."
        ready = Selection(sealing=True)
        first = [Offer("Ready", select=ready, style="primary", note="Check, then seal")]
    units = sorted(placing_units.units(panel), key=placing_units.is_placed)
    by_hand = [placing_units.link(unit, f"Place {unit[0].unit_name}") for unit in units[:1] if mine]
    panel.add("", first + (placing_units.undo(panel) or by_hand), "halves")
    links = [placing_units.link(u, note=placing_units.whereabouts(view, u)) for u in units]
    panel.add("Your units", links, "halves")
    zone_editor.entry(panel)
    if starting_ground.of_side(view.battle[side], "sneaking").area:
        ghosts = [piece for piece in panel.mine if piece.is_ghost]
        offers = [Offer(g.name, select=Selection(g.id), note=contents(panel, g)) for g in ghosts]
        panel.add("Your ghosts", offers)
    for unit in allocation.by_unit(mine):
        offers = [Offer(stand.name, select=Selection(stand.id)) for stand in unit]
        panel.add(f"To deploy: {unit[0].unit_name}", offers, "chips")
    later = [stand for stand in attachments.attachable(view, panel.seat) if stand.reinforcement]
    links = [Offer(stand.title, select=Selection(stand.id)) for stand in later]
    panel.add("Attach reinforcements", links, "chips folded")
    if not left and has_begun(panel):
        shuffle = panel.offer("Shuffle everything", Allocate(afresh=True), style="hold")
        panel.add("", [shuffle], "chips")


def fill(panel: Panel) -> None:
    """With no piece picked up, and no ground tapped."""
    view, side, selection = panel.view, panel.seat.side, panel.selection
    if selection.unit and unit_setup.stands_in(view, side, selection.unit):
        placing_units.unit_offers(panel, selection.unit)
    elif selection.sealing and not panel.offer("", Ready()).refusal:
        previewing.preview(panel)
    else:
        panel.selection = replace(selection, unit=None, sealing=False)
        overview(panel)


def toggle(panel: Panel, ghost: Piece, stands: Sequence[Piece], label: str) -> Offer:
    """Put the stands into the ghost; or, if they are all in it, take them out."""
    held, ids = [s.id for s in panel.view.contents(ghost.id)], [stand.id for stand in stands]
    if set(ids) <= set(held):
        out = ids + [stand.id for stand in allocation.left_behind(panel.view, ids)]
        rest = tuple(id for id in held if id not in out)
        return panel.offer(label, Assign(ghost.id, rest), style="chosen")
    offer = panel.offer(label, Assign(ghost.id, tuple(dict.fromkeys(held + ids))))
    if stands[0].ghost not in (None, ghost.id):
        offer.note = f"in {panel.view.pieces[stands[0].ghost or ''].name}"
    return offer


def ghost_offers(panel: Panel, ghost: Piece) -> None:
    panel.hint = "Choose its load, then tap inside the dashed line to place it."
    stands = [piece for piece in panel.mine if not piece.is_ghost and not piece.reinforcement]

    def is_elsewhere(unit: list[Piece]) -> bool:
        return all(stand.mode != "undeployed" and stand.ghost != ghost.id for stand in unit)

    for unit in sorted(allocation.by_unit(stands), key=is_elsewhere):
        led = any(stand.is_commander for stand in unit)
        offers = [toggle(panel, ghost, unit_setup.riders(unit), "All")] if led else []
        offers += [toggle(panel, ghost, [stand], stand.name) for stand in unit]
        panel.add(unit[0].unit_name, offers, "chips")
    if not ghost.on_table:
        panel.add("", [panel.offer("Use it as a dummy", Assign(ghost.id, ()))])
    if not panel.view.contents(ghost.id):
        groups = [
            g for g in panel.view.battle.battlegroups(ghost.side) if g.id != ghost.battlegroup
        ]
        gifts = [panel.offer(group.name, Assign(ghost.id, (), group.id)) for group in groups]
        panel.add("Give it to another battlegroup", gifts, "chips folded")


def stand_offers(panel: Panel, stand: Piece) -> None:
    view, modes = panel.view, terms.modes_of(panel.view, stand)
    panel.hint = "Tap inside the dashed line to place it."
    if "hidden" in modes:
        panel.hint = "Tap a marked feature to hide it there."
        places = [
            panel.offer(feature.label, Deploy(stand.id, spot))
            for feature in starting_ground.hiding_places(view, stand.side)
            for spot in deployment.spots_for(view, stand, feature)[:1]
        ]
        panel.add_legal("Or pick a hiding place", places, "chips folded")
    placing_units.mark_places(panel, stand)
    if (spot := deployment.fixed_spot(view, stand)) and stand.mode == "undeployed":
        panel.lead_with("", [panel.offer("Put it on its spot", Deploy(stand.id, spot))])
    if "sneaking" in modes:
        ghosts = [piece for piece in panel.mine if piece.is_ghost]
        panel.add_legal(
            "Or put it in", [toggle(panel, g, [stand], g.name) for g in ghosts], "chips"
        )
    if stand.hideout or stand.on_table:
        label = "Set it up revealed" if stand.hideout else "Hide it here"
        panel.add_legal(
            "", [panel.offer(label, Deploy(stand.id, stand.pos, None, not stand.hideout))]
        )


def piece_offers(panel: Panel, piece: Piece) -> None:
    held = {stand.unit for stand in panel.view.contents(piece.id)} | {piece.unit}
    units = [unit for unit in placing_units.units(panel) if unit[0].unit in held and unit[1:]]
    whole = [placing_units.link(unit, f"All of {unit[0].unit_name}") for unit in units]
    panel.add("", whole + placing_units.undo(panel), "halves")
    attaching.in_set_up(panel, piece)
    if piece.reinforcement:
        panel.hint = (
            "It takes no part." if terms.bound(panel.view, piece).absent else "It arrives later."
        )
        return
    (ghost_offers if piece.is_ghost else stand_offers)(panel, piece)
    if piece.hideout or piece.on_table:
        hidden = None if piece.is_ghost else bool(piece.hideout)
        settings.facings(panel, piece, lambda facing: Deploy(piece.id, piece.pos, facing, hidden))
        panel.add("", [panel.offer("Take it off the table", Undeploy(piece.id), style="quiet")])

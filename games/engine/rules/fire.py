"""Direct fire: dice, groups and target priority (CF-15 to CF-18)."""

from collections.abc import Sequence
from itertools import groupby

from games.engine import refusals as why
from games.engine.commands import Fire
from games.engine.game import Umpire
from games.engine.pieces import Piece
from games.engine.rules import lookup, situation
from games.engine.rules.hits import TELLING, Shot, volley
from games.engine.rules.initiative import lose_initiative
from games.engine.rules.revealing import break_cover
from games.engine.state import Seat
from games.engine.table.measures import TOUCH
from games.engine.table.terrain import Point
from games.engine.view import TableView


def has_fire(view: TableView, piece: Piece) -> bool:
    """Whether it is a stand that could fire as things are."""
    return (
        piece.kind in view.rules.fire_dice
        and piece.mode in ("revealed", "hidden")
        and piece.condition != "suppressed"
    )


def require_fire(view: TableView, piece: Piece) -> None:
    if piece.is_ghost:
        raise why.GHOST_CANNOT()
    if piece.kind not in view.rules.fire_dice:
        raise why.DOES_NOT_FIRE(piece.title)
    lookup.require_unsuppressed(piece)


def shot(
    view: TableView, firer: Piece, pos: Point, prone: bool = False, reactive: bool = False
) -> Shot:
    """The dice that a stand rolls at a target at `pos` (CF-15, CF-21)."""
    rules = view.rules
    base = rules.fire_dice[firer.kind]
    causes: list[tuple[str, int]] = [(firer.kind, base)]
    if firer.kind == "smg" and situation.point_blank(view, firer.pos, pos):
        causes.append(("point-blank", rules.smg_point_blank_dice - base))
    if reactive and firer.hideout:
        hideout = view.table.features[firer.hideout]
        if view.table.distance(hideout, pos) <= TOUCH:
            causes.append(("ambush", rules.ambush_dice))
    dice = sum(count for _, count in causes)
    least = rules.smg_least_dice if firer.kind == "smg" else 1
    if dice > least and (prone or situation.cover(view, firer.pos, pos)):
        return Shot(firer.id, dice - 1, (*causes, ("prone" if prone else "cover", -1)))
    return Shot(firer.id, dice, tuple(causes))


def may_combine(firers: Sequence[Piece]) -> bool:
    """Squads and HMGs of one platoon, or a company's unattached HMGs (CF-17)."""
    first = firers[0]
    return all(f.unit == first.unit and (f.in_platoon or f.kind == "hmg") for f in firers)


def director(view: TableView, stand: Piece) -> Piece | None:
    """The stand's commander, if he is in a state to lead its fire."""
    commander = situation.commander_of(view, stand.unit)
    able = commander and commander.condition != "suppressed"
    return commander if able and commander and commander.mode in ("revealed", "hidden") else None


def leaders(view: TableView, firers: Sequence[Piece], aims: Sequence[Point]) -> list[Piece]:
    """Who could lead these stands, as a fire group or a crossfire, at one of the points."""
    if len(firers) == 1:
        return list(firers)
    if not may_combine(firers):
        return []
    found = [a for a in firers if all(situation.near(view, a.pos, b.pos) for b in firers)]
    if (commander := director(view, firers[0])) and situation.seen(view, commander.pos, aims):
        places = [firer.pos for firer in firers]
        if situation.seen(view, commander.pos, places) == places:
            found.append(commander)
    return found


def groups(view: TableView, able: Sequence[Piece], aims: Sequence[Point]) -> list[list[Piece]]:
    """The largest groups that these stands can form, and then each by itself."""
    found: list[list[Piece]] = []
    for _, members in groupby(sorted(able, key=lambda f: f.chain), lambda f: f.chain):
        unit = [f for f in members if f.in_platoon or f.kind == "hmg"]
        if len(unit) < 2:
            continue
        found += [[b for b in unit if situation.near(view, a.pos, b.pos)] for a in unit]
        if (commander := director(view, unit[0])) and situation.seen(view, commander.pos, aims):
            visible = situation.seen(view, commander.pos, (f.pos for f in unit))
            found.append([f for f in unit if f.pos in visible])
    largest: list[list[Piece]] = []
    for group in sorted(found, key=len, reverse=True):
        if len(group) > 1 and not any(all(f in other for f in group) for other in largest):
            largest.append(group)
    return largest + [[firer] for firer in able]


def check_fire(view: TableView, seat: Seat, command: Fire) -> list[Shot]:
    firers = lookup.acting(view, seat, command, *command.firers)
    target = lookup.enemy_piece(view, seat, command.target)
    for firer in firers:
        require_fire(view, firer)
        situation.require_line_of_fire(view, firer, target.pos, [target.id])
    possible = leaders(view, firers, [target.pos])
    if not possible:
        raise why.NOT_A_GROUP()
    if all(situation.nearer_target(view, leader, target) for leader in possible):
        nearer = situation.nearer_target(view, possible[0], target)
        raise why.NEARER_TARGET(nearer and nearer.title)
    return [shot(view, firer, target.pos, target.prone) for firer in firers]


def fire(umpire: Umpire, seat: Seat, command: Fire) -> None:
    view = umpire.view(seat.side)
    firers, target = [view.pieces[id] for id in command.firers], view.pieces[command.target]
    shots = [shot(view, firer, target.pos, target.prone) for firer in firers]
    break_cover(umpire, firers)
    if volley(umpire, shots, target.id).result not in TELLING:
        lose_initiative(umpire, firers[0], "fire")

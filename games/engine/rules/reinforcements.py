"""Units that arrive during the game, and stands that leave by an edge (CF-36, CF-37)."""

from msgspec.structs import replace

from games.engine import refusals as why
from games.engine.commands import BringOn, Exit
from games.engine.events.turns import ArrivalRolled, Entered, Exited
from games.engine.game import Umpire
from games.engine.pieces import Piece
from games.engine.rules import lookup, placing
from games.engine.rules.revealing import in_order, reveal_feature
from games.engine.scenarios.format import Edge
from games.engine.sides import EVERYONE, Side, enemy_of
from games.engine.state import Seat
from games.engine.table.measures import RADIUS, WIDTH
from games.engine.view import TableView


def awaited(view: TableView, side: Side) -> dict[str, list[Piece]]:
    """The stands of each unit that has not come on yet."""
    units: dict[str, list[Piece]] = {}
    for stand in view.of_side(side):
        if stand.reinforcement and stand.mode == "undeployed":
            units.setdefault(stand.chain[0], []).append(stand)
    return units


def roll_arrivals(umpire: Umpire, side: Side, front: str) -> None:
    """In private, since the rolls would count the units of a secret force."""
    view = umpire.view(side)
    arrival = view.battle[side].arrival
    if not arrival or view.turns[front].time < arrival.time:
        return
    for unit, stands in awaited(view, side).items():
        if unit not in view.arrived and view.turn_of(stands[0].battlegroup).front == front:
            die = umpire.private_dice(side).d6() if arrival.needs > 1 else None
            arrived = die is None or die >= arrival.needs
            umpire.tell(side, ArrivalRolled(unit, stands[0].unit_name, arrived, die))


def check_bring_on(view: TableView, seat: Seat, command: BringOn) -> None:
    group = lookup.own_battlegroup(view, seat, command.battlegroup)
    lookup.require_initiative(view, group, command)
    if command.unit not in view.arrived or command.unit not in awaited(view, seat.side):
        raise why.NOT_ARRIVED()


def bring_on(umpire: Umpire, seat: Seat, command: BringOn) -> None:
    view = umpire.view(seat.side)
    deployment = view.battle[seat.side]
    assert deployment.arrival
    group = lookup.own_battlegroup(view, seat, command.battlegroup)
    stands = [replace(s, battlegroup=group) for s in awaited(view, seat.side)[command.unit]]
    entry = view.table.clamp(deployment.arrival.entry)
    placed = placing.form_up(umpire.public, in_order(stands), entry, deployment.facing)
    umpire.tell(EVERYONE, Entered(placed))
    for id in sorted({f.id for stand in placed for f in view.table.features_at(stand.pos)}):
        reveal_feature(umpire, id, enemy_of(seat.side), "entry")


def exit_edge(view: TableView, stand: Piece) -> Edge | None:
    """The edge within one stand width that an objective lets it leave by."""
    x, y = stand.pos
    gaps = {"north": y, "west": x, "south": view.table.depth - y, "east": view.table.width - x}
    for objective in view.battle.objectives:
        edge = objective.edge
        if objective.side == stand.side and edge and gaps[edge] < RADIUS + WIDTH:
            return edge
    return None


def check_exit(view: TableView, seat: Seat, command: Exit) -> None:
    (stand,) = lookup.acting(view, seat, command, command.piece)
    lookup.require_revealed(stand)
    lookup.require_unsuppressed(stand)
    if stand.condition == "pinned":
        raise why.PINNED(stand.title)
    if stand.prone:
        raise why.PRONE(stand.title)
    if not exit_edge(view, stand):
        raise why.NOT_AT_EDGE(stand.title)


def exit_table(umpire: Umpire, seat: Seat, command: Exit) -> None:
    edge = exit_edge(umpire.public, umpire.public.pieces[command.piece])
    umpire.tell(EVERYONE, Exited(command.piece, str(edge)))

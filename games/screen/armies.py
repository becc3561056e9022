"""A side's ghost limit, and what it puts on the table at the start, in words."""

from collections.abc import Sequence

from games.engine.core.pieces import Piece
from games.engine.core.view import Facts
from games.engine.scenarios.format import CommanderGhosts, FixedGhosts, GhostLimit
from games.engine.sides import Side
from games.screen import describe


def put_down(pieces: Sequence[Piece], side: Side) -> str:
    mine = [piece for piece in pieces if piece.side == side]
    cars, ghosts = ([p for p in mine if p.is_ghost and p.is_vehicle == v] for v in (1, 0))
    markers = numbered("vehicle ghost", cars), numbered("ghost", ghosts)
    stands = describe.roster([piece for piece in mine if not piece.is_ghost])
    return "; ".join(filter(None, (*markers, stands))) or "nothing"


def numbered(name: str, markers: Sequence[Piece]) -> str:
    numbers = [str(n) for n in sorted(marker.number for marker in markers)]
    if len(numbers) > 2 and int(numbers[-1]) - int(numbers[0]) == len(numbers) - 1:
        return f"{name}s {numbers[0]} to {numbers[-1]}"
    return f"{name}{'s' * (len(numbers) > 1)} {describe.listed(numbers)}" if numbers else ""


def limit(facts: Facts, side: Side) -> str:
    words, vehicles = pool_words(facts.tabletop.limits[side]), facts.tabletop.vehicles[side]
    return f"{words}, and {describe.counted(vehicles, 'vehicle ghost')}" if vehicles else words


def pool_words(limit: GhostLimit) -> str:
    if isinstance(limit, FixedGhosts):
        return describe.counted(limit.count, "ghost")
    if isinstance(limit, CommanderGhosts):
        dummies = f", and a dummy for each {limit.dummy_per} of them" if limit.dummy_per else ""
        return f"a ghost for each commander{dummies}"
    return f"ghosts at {limit.cost:g} points, from the {limit.budget - limit.troops:g} left over"

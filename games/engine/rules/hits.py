"""The resolution of fire: dice, results, and what they do. It needs no map."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.events.combat import Fired, Killed, Shaken
from games.engine.game import Umpire
from games.engine.odds import Result, Roll, result_of, worst
from games.engine.pieces import Piece
from games.engine.rules.revealing import reveal_ghost
from games.engine.sides import EVERYONE
from games.engine.table.terrain import Point

#: The results that keep the initiative for a firer, or take it from a mover (CF-8).
TELLING: tuple[Result, ...] = ("suppress", "kill")


class Shot(NamedTuple):
    firer: str
    dice: int
    #: Why that many: each a cause, with the dice that it gave or took.
    causes: tuple[tuple[str, int], ...] = ()

    @property
    def roll(self) -> Roll:
        return Roll(self.dice)


class Effect(NamedTuple):
    result: Result
    #: What further fire at the same target goes at: nothing, once it has gone.
    target: str | None
    revealed: tuple[Piece, ...] = ()


def take_hit(umpire: Umpire, id: str, result: Result, seen_from: Point | None = None) -> Effect:
    piece = umpire.truth.pieces[id]
    if not (piece.is_ghost and result in TELLING):
        return Effect(result, suffer(umpire, piece, result))
    # GH-19. On a dummy the result still counts (GH-22); otherwise one stand takes it (GH-26).
    stands, struck = reveal_ghost(umpire, id, "fire", seen_from)
    target = suffer(umpire, umpire.truth.pieces[struck], result, by_lot=True) if struck else None
    return Effect(result, target, stands)


def suffer(umpire: Umpire, piece: Piece, result: Result, by_lot: bool = False) -> str | None:
    """Apply a result (CF-16), and give the piece's id if it is still there."""
    if result == "kill" or (result == "suppress" and piece.condition == "suppressed"):
        umpire.tell_of(piece, Killed(piece.id, by_lot))
        return None
    if result == "suppress":
        umpire.tell_of(piece, Shaken(piece.id, "suppressed", by_lot))
    elif result == "pin" and piece.condition == "ready":
        umpire.tell_of(piece, Shaken(piece.id, "pinned"))
    return piece.id


def volley(umpire: Umpire, shots: Sequence[Shot], id: str, reactive: bool = False) -> Effect:
    """Each stand rolls by itself, and results apply in turn (CF-17)."""
    total = Effect("miss", id)
    for shot in shots:
        if total.target is None:
            break
        dice = umpire.dice.roll(shot.dice)
        result = result_of(dice)
        umpire.tell(EVERYONE, Fired(shot.firer, total.target, dice, result, reactive))
        effect = take_hit(umpire, total.target, result, umpire.public.pieces[shot.firer].pos)
        total = Effect(worst(total.result, result), effect.target, total.revealed + effect.revealed)
    return total

"""What the planner values. Worth is counted in rifle squads."""

from typing import NamedTuple

from games.engine.core.commands import Command
from games.engine.core.pieces import Piece

WORTH = {
    "hmg": 1.2,
    "cc": 1.2,
    "commissar": 1.2,
    "bc": 0.7,
    "pc": 0.8,
    "fo": 0.9,
    "mortar": 0.7,
    "ghost": 0.9,
}
#: An FO who can still lay smoke, on which any assault depends.
SMOKE_LAYER = 2.0
#: The shares of a stand's worth that a pin and a suppress take from it.
PIN, SUPPRESS = 0.12, 0.45


class Doctrine(NamedTuple):
    #: How far it misjudges a gain, either way.
    whim: float = 0.05
    #: How many waypoints ahead it plans.
    foresight: int = 24
    #: Whether it chooses its own set-up, or has it allocated.
    sites: bool = True
    #: Whether it storms a building before it has found anybody there.
    presumes: bool = True
    #: Whether it chooses how its ghosts form up.
    drills: bool = True
    #: Whether its CC goes in with an assault.
    leads: bool = True
    #: Whether hidden troops outside the objectives let ghosts go by.
    lies_low: bool = True
    #: The worth of an objective, of an inch nearer to one, and of keeping the initiative.
    prize: float = 4.0
    drive: float = 0.05
    tempo: float = 0.5
    #: How much more an inch is worth toward anything but an objective.
    zeal: float = 3.0
    #: The weights of fire that it could give and take in a position.
    firepower: float = 1.0
    caution: float = 0.9
    #: The chance of being halted by hidden troops who see a move, and by an enemy ghost that does.
    wariness: float = 0.8
    ambush: float = 0.35
    #: What it is worth to stay put in cover, while it is winning.
    steadiness: float = 0.5
    #: What staying hidden is worth, for each stand.
    stealth: float = 0.28
    #: The weight of the losses that a move may bring.
    dread: float = 1.0
    #: Of the troops staked in close combat, of a rally, of RBF, and of staying with the platoon.
    care: float = 1.15
    recovery: float = 1.25
    curiosity: float = 1.1
    cohesion: float = 0.04
    #: The share of an objective's worth gained by guarding it, and lost by walking in blind.
    duty: float = 0.45
    blunder: float = 0.9
    #: The worth of a sight of an objective that may be occupied.
    inquiry: float = 2.0
    #: The worth to an FO of a sight of where the best smoke would go.
    vantage: float = 1.5
    #: The worth of looking into a feature, where what is found there scores.
    discovery: float = 1.2
    #: The least that a move must be worth for smoke to be laid.
    screening: float = 1.8
    #: How many inches farther it would go, to join the main attack on a defence.
    focus: float = 12.0
    #: The share of its care for its troops that it has lost by the end, if it is behind.
    desperation: float = 0.8
    least_odds: float = 0.6
    #: The chance of a main assault being halted that it accepts at first.
    nerve: float = 0.45
    #: How much more it keeps out of sight and out of fire fights, while it has smoke.
    patience: float = 1.5
    #: The weight of its fire when no assault can go in, since it will then fire for a long time.
    siege: float = 3.0
    #: In a planned attack, the weight of a lane to the enemy.
    resolve: float = 0.4
    #: What it costs to be pinned on the way, for a stand.
    hindrance: float = 0.2
    #: How much more an attacker makes of an inch, and what it is worth to clear an outpost away.
    ardour: float = 1.4
    clearing: float = 1.0
    #: How much more, if that outpost stands before the objective that it is making for.
    obstruction: float = 2.5
    #: How much more an attacker cares for a platoon in any assault but that on an objective.
    thrift: float = 2.0
    #: How many moves a piece makes in an initiative, and how many more for an assault.
    most_moves: int = 10
    stamina: int = 16
    #: How near to an objective that is held against it it has any need to wait.
    stand_off: float = 13.0
    #: From how far it sets out on an assault.
    reach: float = 40.0
    #: What it costs to be pinned in the open, and to have a charge stopped half-way.
    halted: float = 0.2
    stranded: float = 0.5
    #: What a ghost loses by stopping in the open under fire, and by walking in on hidden troops.
    bareness: float = 0.5
    stumble: float = 2.0
    #: The share of a rally's worth that is left when it has ground to take.
    impatience: float = 0.55

    @property
    def most_moves_to_assault(self) -> int:
        return self.most_moves + self.stamina


class Choice(NamedTuple):
    """An action, with what it should gain, and the chance that it loses the initiative."""

    gain: float
    risk: float
    command: Command

    @property
    def urgency(self) -> float:
        """Taking gambles in this order gains the most before one of them fails."""
        return self.gain / (self.risk + 0.03)


def worth(piece: Piece) -> float:
    return SMOKE_LAYER if piece.smoke and piece.missions else WORTH.get(piece.kind, 1.0)


def harm(pin: float, suppress: float, kill: float, target: Piece) -> float:
    """Of a shot with those chances of each result or better."""
    if target.condition == "suppressed":
        return worth(target) * suppress * (1 - SUPPRESS / 2)
    pinning = PIN * (pin - suppress) * (target.condition == "ready")
    return worth(target) * (kill + SUPPRESS * (suppress - kill) + pinning)

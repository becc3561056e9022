"""Stands and ghosts."""

from typing import Literal

from games.engine.forces import orbat
from games.engine.forces.orbat import Quality, StandKind, Weapon
from games.engine.sides import Side
from games.engine.table.terrain import Point
from games.engine.values import Value

Mode = Literal["undeployed", "hidden", "sneaking", "revealed"]
Condition = Literal["ready", "pinned", "suppressed"]
Trait = Literal["recon", "reckless", "crewed"]
Look = Literal["marker", "civilians", "animals"]


class Leeway(Value, frozen=True):
    """The limits within which a stand just revealed from a ghost may be rearranged (GH-25)."""

    ghost: str
    origin: Point
    seen_from: Point | None = None


class Piece(Value, frozen=True):
    """A stand, or a ghost.

    The enemy is told all of it when it reaches the table, so whatever stays secret after that
    (a ghost's contents and formation, standing orders) is kept elsewhere.
    """

    id: str
    side: Side
    kind: StandKind | Literal["ghost"]
    name: str
    battlegroup: str
    mode: Mode = "undeployed"
    pos: Point = (0.0, 0.0)
    facing: float = 0.0
    condition: Condition = "ready"
    prone: bool = False

    # Until the initiative shifts.
    no_fire: bool = False
    called: bool = False
    searched: bool = False
    moves: int = 0
    #: What it has done, for the options that limit that.
    marks: tuple[str, ...] = ()

    #: Markers that stay until an option takes them off.
    states: tuple[str, ...] = ()

    # A ghost's.
    number: int = 0
    look: Look = "marker"

    # A stand's.
    #: Its own unit, and then each above it.
    chain: tuple[str, ...] = ()
    unit_name: str = ""
    in_platoon: bool = False
    commands: tuple[str, ...] = ()
    quality: Quality = "regular"
    rally: int = 0
    combat: int = 0
    weapon: Weapon | None = None
    missions: int = 0
    smoke: bool = False
    engineers: bool = False
    anti_tank: bool = False
    traits: tuple[Trait, ...] = ()
    reinforcement: bool = False
    #: In no company, and so free to be transferred (TM-20).
    battalion_asset: bool = False
    #: The ghost that it is sneaking in.
    ghost: str | None = None
    #: The feature that it is hidden in.
    hideout: str | None = None
    leeway: Leeway | None = None

    @property
    def unit(self) -> str | None:
        return self.chain[0] if self.chain else None

    @property
    def is_ghost(self) -> bool:
        return self.kind == "ghost"

    @property
    def is_commander(self) -> bool:
        return self.kind in orbat.COMMANDERS

    @property
    def is_squad(self) -> bool:
        return self.kind in orbat.SQUADS

    @property
    def is_infantry(self) -> bool:
        """Whether it moves as infantry."""
        return self.kind != "sniper"

    @property
    def is_observer(self) -> bool:
        return self.kind in orbat.OBSERVERS

    @property
    def fights(self) -> bool:
        return self.kind in orbat.FIGHTING or "crewed" in self.traits

    @property
    def crew_served(self) -> bool:
        return self.kind == "hmg" or "crewed" in self.traits

    @property
    def takes_room(self) -> bool:
        """Whether it counts toward a building sector's capacity (CF-4, GH-10)."""
        return self.is_squad or self.is_ghost or self.crew_served

    @property
    def on_table(self) -> bool:
        return self.mode == ("sneaking" if self.is_ghost else "revealed")

    @property
    def extras(self) -> dict[str, object]:
        """What a client needs besides the usual, to draw it."""
        drawn = {"states": self.states, "crewed": "crewed" in self.traits}
        return {key: value for key, value in drawn.items() if value}

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit_name})" if self.unit_name else self.name

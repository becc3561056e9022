"""An order of battle: stands in platoons, companies and a battalion (CF-2)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.engine.forces.machine import Machine
from games.engine.forces.machine import Weapon as Weapon
from games.engine.values import Value

#: "sc" is a section commander, and "at" an anti-tank team (OO-1).
StandKind = Literal[
    "pc",
    "cc",
    "bc",
    "sc",
    "commissar",
    "rifle",
    "smg",
    "assault",
    "lmg",
    "at",
    "hmg",
    "fo",
    "mortar",
    "sniper",
    "gun",
    "vehicle",
]
Level = Literal["section", "platoon", "company", "battalion"]
Quality = Literal["green", "regular", "veteran"]
CommandRating = Literal["poor", "ok", "good"]


class Arm(NamedTuple):
    """What a stand of infantry fires, and how it fights (CF-15, CF-26, HR-7)."""

    name: str
    dice: int
    #: Extra dice for reactive fire, point-blank, at an enemy who is charging it.
    charged: int = 0
    #: Lost dice never take it below this.
    least: int = 1
    #: What a side that has any adds in close combat.
    combat: int = 0
    squad: bool = True


ARMS: dict[str, Arm] = {
    "rifle": Arm("Rifle squad", 3),
    "smg": Arm("SMG squad", 2, charged=2, least=2, combat=1),
    "assault": Arm("Assault rifle squad", 3, charged=1),
    "lmg": Arm("LMG team", 4),
    "hmg": Arm("HMG", 4, squad=False),
    "sniper": Arm("Sniper", 3, squad=False),
}
COMMANDERS: frozenset[str] = frozenset({"pc", "cc", "bc", "sc"})
SQUADS = frozenset(kind for kind, arm in ARMS.items() if arm.squad)
#: An on-table mortar acts as the FO for a mortar of its kind (HR-25).
OBSERVERS: frozenset[str] = frozenset({"fo", "mortar"})
SUPPORT: frozenset[str] = OBSERVERS | {"hmg", "gun", "vehicle"}
FIGHTING: frozenset[str] = SQUADS | {"hmg", "cc", "commissar", "gun"}

#: What the figures of a commander's `+1/+2` are for (CF-2).
RATINGS = ("combat", "rally")
#: To one platoon (CF-2).
MOST_ATTACHED_HMGS = 3
KIND_NAMES: dict[str, str] = {
    "pc": "PC",
    "cc": "CC",
    "bc": "BC",
    **{kind: arm.name for kind, arm in ARMS.items()},
    "fo": "FO",
    "mortar": "Mortar",
    "sc": "Section commander",
    "commissar": "Commissar",
    "at": "Anti-tank team",
    "gun": "Gun",
    "vehicle": "Vehicle",
}


class Entry(Value, frozen=True):
    """`count` identical stands. A commander commands the unit that lists him."""

    kind: StandKind
    count: int = 1
    name: str = ""
    quality: Quality | None = None
    rally: int = 0
    combat: int = 0
    weapon: Weapon | None = None
    missions: int = 12
    smoke: bool = True
    engineers: bool = False
    anti_tank: bool = False
    recon: bool = False
    #: The name of its vehicle, gun or anti-tank weapon; or of the gun that an FO calls.
    model: str = ""
    #: Under the option `contacts` (CT-1).
    cloaked: bool = False
    #: With any of these, which are for smoke alone, its `missions` are for HE alone (CF-28).
    smoke_missions: int = 0

    @property
    def label(self) -> str:
        modelled = self.model and self.kind in ("vehicle", "gun", "at")
        model = self.model + " team" * (self.kind == "at") if modelled else ""
        return self.name or model or KIND_NAMES[self.kind]


class Unit(Value, frozen=True):
    """A unit with its own stands and sub-units, which inherit what they leave unsaid."""

    name: str
    level: Level
    stands: tuple[Entry, ...] = ()
    units: tuple["Unit", ...] = ()
    quality: Quality | None = None
    battlegroup: str | None = None
    reinforcement: bool = False


def _below(chain: tuple[Unit, ...]) -> Iterator[tuple[Unit, ...]]:
    yield chain
    for unit in chain[0].units:
        yield from _below((unit, *chain))


class Force(Value, frozen=True):
    """A side's whole force. Its own `stands` are the battalion's unattached assets."""

    title: str = ""
    stands: tuple[Entry, ...] = ()
    units: tuple[Unit, ...] = ()
    quality: Quality = "regular"
    command: CommandRating = "ok"
    notes: tuple[str, ...] = ()
    #: Left unsaid, it goes by the nation in the title, or in the side's name (HR-8).
    reckless: bool | None = None
    #: Its own data, added to what ships or in place of it (AR-22).
    machines: tuple[Machine, ...] = ()

    def walk(self) -> Iterator[tuple[Unit, ...]]:
        """Each unit followed by its superiors, beginning with the force's own headquarters."""
        return _below((Unit("HQ", "battalion", self.stands, self.units, self.quality),))

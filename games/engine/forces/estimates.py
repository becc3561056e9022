"""Game figures from real thickness and calibre. They are our estimates: see docs/vehicles.md."""

import math
from typing import Literal

from games.engine.forces.machine import ARMOURED, Handling, Machine, Role, Speed, Weapon
from games.engine.values import Value

#: The most calibre, in millimetres, for each number of HE dice.
HE_DICE = ((47, 2), (60, 3), (100, 4), (130, 5), (math.inf, 6))
#: The least speed, in km/h, of a normal vehicle and of a fast one (AR-2).
OFF_ROAD, ON_ROAD = (16, 25), (31, 50)
SPEED_POINTS = {"slow": 0, "normal": 1, "fast": 2}
MG_RATINGS: dict[str, Literal[0, 3, 4] | None] = {"": None, "lmg": 0, "one": 3, "more": 4}


class Sheet(Value, frozen=True):
    """A row of `machines.csv`. Lengths are millimetres."""

    name: str
    role: Role
    nation: str = ""
    #: Other names, with "|" between them.
    also: str = ""
    speed: Speed | None = None
    off_road: float = 0
    on_road: float = 0
    front: float = 0
    rear: float = 0
    calibre: float = 0
    #: In calibres.
    barrel: float = 0
    #: What a hand-held weapon goes through, since that owes little to a barrel.
    pierces: float = 0
    mgs: Literal["", "lmg", "one", "more"] = ""
    #: Any of: turret, open, hull-down, full-crew, no-he; and a gun's anti-tank, field or infantry.
    traits: str = ""


def armour(thickness: float) -> int:
    """Twice the thickness is three pips on the die."""
    return max(1, round(3 * math.log2(thickness / 5))) if thickness else 0


def speed_of(off_road: float, on_road: float) -> Speed:
    """AR-2."""
    speed, (normal, fast) = (off_road, OFF_ROAD) if off_road else (on_road, ON_ROAD)
    return "fast" if speed >= fast else "slow" if 0 < speed < normal else "normal"


def handling_of(calibre: float, traits: list[str]) -> Handling:
    """AR-9."""
    light = calibre <= (76.2 if "infantry" in traits else 45) and "bulky" not in traits
    return "heavy" if calibre > 100 else "light" if light else "medium"


def battery_of(calibre: float) -> Weapon:
    return "gun-76" if calibre < 100 else "gun-122" if calibre < 140 else "gun-150"


def estimate(sheet: Sheet) -> Machine:
    traits, is_gun = sheet.traits.split(), sheet.role == "gun"
    pierces = sheet.pierces or sheet.calibre * sheet.barrel / 40
    # So that it goes through armour as thick as that on a 4.
    pen = armour(pierces) - 4 if pierces else None
    fires_he = sheet.calibre and "no-he" not in traits
    he = next(dice for most, dice in HE_DICE if sheet.calibre <= most) if fires_he else 0
    mg, speed = MG_RATINGS[sheet.mgs], sheet.speed or speed_of(sheet.off_road, sheet.on_road)
    front, laid = armour(sheet.front), "anti-tank" in traits or "field" in traits
    worth = (front + (pen or 0) + he + (mg or 0)) / 2
    mobile = sheet.role not in ("gun", "hand-held")
    return Machine(
        sheet.name,
        sheet.role,
        points=1 if sheet.role == "hand-held" else worth + SPEED_POINTS[speed] * mobile,
        nation=sheet.nation,
        speed=speed,
        front=front,
        rear=armour(sheet.rear),
        acc=1 if laid else 0 if "full-crew" in traits or "infantry" in traits else -1,
        pen=pen,
        he=he,
        mg=mg,
        turret="turret" in traits,
        open="open" in traits or sheet.role not in ARMOURED,
        hull_down="hull-down" in traits,
        handling=handling_of(sheet.calibre, traits) if is_gun else None,
        indirect=battery_of(sheet.calibre) if is_gun and "anti-tank" not in traits else None,
    )

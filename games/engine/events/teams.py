"""Events of team games."""

from msgspec.structs import replace

from games.engine.events.base import Event
from games.engine.pieces import Piece
from games.engine.sides import Side
from games.engine.table.zones import ZoneMap
from games.engine.view import Facts


class BattlegroupsHeld(Event, frozen=True):
    seat: int
    battlegroups: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.seats[self.seat] = replace(facts.seats[self.seat], battlegroups=self.battlegroups)


class RefereeSeated(Event, frozen=True):
    name: str

    def apply(self, facts: Facts) -> None:
        facts.teams.referee = self.name


class Said(Event, frozen=True):
    seat: int
    text: str


class ZonesDrafted(Event, frozen=True):
    side: Side
    zones: ZoneMap

    def apply(self, facts: Facts) -> None:
        facts.teams.drafts[self.side] = self.zones


class ZonesSet(Event, frozen=True):
    side: Side
    zones: ZoneMap

    def apply(self, facts: Facts) -> None:
        facts.teams.zones[self.side] = self.zones


class OrderChangeDeclared(Event, frozen=True):
    side: Side


class TeamRolled(Event, frozen=True):
    """A battlegroup's roll for "activation", "boundary", "transfer" or "crossing"."""

    side: Side
    battlegroup: str
    purpose: str
    die: int
    needs: int


class ReactionBarred(Event, frozen=True):
    move: str
    pieces: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.teams.barred |= {(self.move, id) for id in self.pieces}


class Claimed(Event, frozen=True):
    move: str
    seat: int
    released: bool = False

    def apply(self, facts: Facts) -> None:
        if self.released:
            del facts.teams.claims[self.move]
            facts.teams.released.add((self.move, self.seat))
        else:
            facts.teams.claims[self.move] = self.seat


class Faced(Event, frozen=True):
    battlegroup: str
    defenders: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.teams.faced |= {(self.battlegroup, id) for id in self.defenders}


class TurnsAsked(Event, frozen=True):
    seat: int
    queue: tuple[str, ...]

    def apply(self, facts: Facts) -> None:
        facts.teams.queues.append(self.queue)


class Transferred(Event, frozen=True):
    stands: tuple[str, ...]
    battlegroup: str

    def apply(self, facts: Facts) -> None:
        for id in self.stands:
            facts.change(id, battlegroup=self.battlegroup)


class Forfeited(Event, frozen=True):
    side: Side
    battlegroup: str

    def apply(self, facts: Facts) -> None:
        facts.teams.forfeits.add(self.battlegroup)


class MarchedOff(Event, frozen=True):
    """A unit has left by its base edge, for the sub-table of `battlegroup`."""

    stands: tuple[str, ...]
    battlegroup: str

    def apply(self, facts: Facts) -> None:
        away = {"mode": "undeployed", "reinforcement": True, "leeway": None}
        for id in self.stands:
            facts.change(id, battlegroup=self.battlegroup, **away)
        unit = facts.pieces[self.stands[0]].chain[0]
        facts.teams.marching.add(unit)
        facts.arrived.discard(unit)


class Crossed(Event, frozen=True):
    stands: tuple[Piece, ...]

    def apply(self, facts: Facts) -> None:
        for stand in self.stands:
            facts.put(stand)


class HeldUp(Event, frozen=True):
    unit: str
    initiative: int

    def apply(self, facts: Facts) -> None:
        facts.teams.held_up.add((self.unit, self.initiative))

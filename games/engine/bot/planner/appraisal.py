"""Where it is dangerous to be, as far as the bot's side knows."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

import numpy as np
from msgspec.structs import replace

from games.engine import book
from games.engine.bot.outlook import Outlook
from games.engine.bot.planner import danger
from games.engine.bot.planner.arrays import Floats, Mask
from games.engine.bot.planner.atlas import (
    NEIGHBOURS,
    NOWHERE,
    approaches,
    atlas_of,
    front_first,
    hardness,
)
from games.engine.bot.planner.danger import Gun, Picture
from games.engine.bot.planner.doctrine import Doctrine, worth
from games.engine.bot.ways import ways_for
from games.engine.core.commands import Command
from games.engine.core.pieces import Piece
from games.engine.core.state import Seat
from games.engine.core.view import TableView
from games.engine.forces.orbat import StandKind
from games.engine.mapped import lines_of_fire, surroundings
from games.engine.rules import fire
from games.engine.rules.objectives import points, prizes, tally
from games.engine.sides import enemy_of
from games.engine.table.measures import WIDTH
from games.engine.table.terrain import Point

#: The chance that so many dice suppress or kill.
TELLS = np.array([1 - (2 / 3) ** n - n / 3 * (2 / 3) ** (n - 1) for n in range(13)])
MOST_SUSPECTS, MOST_GUNS = 40, 40
#: Hidden troops are in posts of about so many guns. A feature's appeal to them falls off over so
#: many inches from an objective, to so little.
POST, NEAR, ANYWHERE = 1.5, 4.0, 0.003
#: The chance that an objective of the enemy's is occupied, and the most that any other place has.
GARRISONED, LIKELIEST = 0.85, 0.7
#: A place that is this likely to halt a move is looked out of from its front as well.
LIKELY = 0.12
#: How the id of an enemy begins who is only presumed to be there.
PRESUMED = "presumed-"
#: The missions that an attacker saves for its assaults.
KEPT_FOR_SMOKE = 6
#: What it plays each of its own ghosts as.
PLATOON: tuple[StandKind, ...] = ("rifle", "rifle", "rifle", "pc")


class Appraisal(Outlook):
    def __init__(
        self, view: TableView, seat: Seat, battlegroup: str, rng: random.Random, doctrine: Doctrine
    ) -> None:
        super().__init__(view, seat, battlegroup, rng)
        # The chart leaves works out, so that it need not be drawn again as each is found.
        self.on_foot = ways_for(view, driven=False)
        gates = tuple(self.on_foot.gates) if self.on_foot else ()
        self.doctrine, self.atlas = doctrine, atlas_of(view.battle.table, gates)
        self.wanted, self.held = self.stakes.wanted, self.stakes.held
        self.objectives = self.stakes.prizes
        self._sight: dict[Point, Mask] = {}
        #: The view as it is. `view` may have smoke or enemies that are only supposed.
        self.facts = view
        #: How much work it has done for this command.
        self.tally = Counter[str]()
        self.memory: dict[object, Any] = {}
        self.smoke = tuple((smoke.line, smoke.radius) for smoke in view.smoke)

    def supposing(self, view: TableView, doctrine: Doctrine | None = None) -> "Appraisal":
        other = Appraisal(view, self.seat, self.battlegroup, self.rng, doctrine or self.doctrine)
        other.facts, other.tally = self.facts, self.tally
        return other

    def allows(self, command: Command) -> bool:
        return book.objection(self.facts, self.seat, command) is None

    def sight(self, eye: Point) -> Mask:
        if eye not in self._sight:
            self._sight[eye] = danger.field_of_fire(self.atlas, Gun(eye, 0), self.smoke)
        return self._sight[eye]

    def sees(self, eye: Point, pos: Point) -> bool:
        return surroundings.in_sight(self.view, eye, pos)

    def waypoint_at(self, pos: Point) -> int:
        """The nearest that is on the same ground."""
        atlas = self.atlas
        charted = (atlas.index[f.id] for f in self.table.features_at(pos) if f.id in atlas.index)
        gaps = atlas.gaps(pos) + 3 * (atlas.ground != next(charted, NOWHERE))
        if not self.on_foot:
            return int(gaps.argmin())
        near = np.argsort(gaps, kind="stable")[:NEIGHBOURS]
        barred = np.isinf(self.on_foot.straight(np.array(pos), atlas.places[near]))
        return int(near[barred.argmin()])

    def inside(self, feature: str) -> Mask:
        """Works have no waypoints of their own, so those beside them stand in."""
        if feature in self.atlas.index:
            return self.atlas.inside(feature)
        return self.atlas.gaps(self.table.middle(feature)) < WIDTH

    def march(self, mover: Piece, goal: Point) -> Floats:
        """How far it would have to go, from each waypoint."""
        ways = self.ways(mover)
        return self.atlas.marches(ways, goal) if ways else self.atlas.gaps(goal)

    def decides(self, feature: str) -> bool:
        """Whether taking it would win the game."""
        return any(
            feature in prizes(self.view, [o]) and o.wins_at == tally(self.view, o) + 1
            for o in self.stakes.ours
        )

    @cached_property
    def is_content(self) -> bool:
        """Whether it would win if nothing more changed hands."""
        if self.stakes.presses:
            return False
        ahead = points(self.view, self.side) > points(self.view, enemy_of(self.side))
        settled = all(id in self.view.holders for id in self.stakes.places)
        return not self.wanted or (bool(self.held) and ahead and settled)

    @cached_property
    def attacks(self) -> bool:
        return bool(self.wanted) and not self.is_content

    @cached_property
    def nerve(self) -> float:
        """The chance of being halted that it accepts, while it has smoke."""
        return self.doctrine.nerve + 0.7 * self.haste

    @cached_property
    def least_odds(self) -> float:
        """Of an assault. While there is time, fire and rallies will improve poor ones."""
        return self.doctrine.least_odds * (1 - self.haste**4)

    @cached_property
    def prudence(self) -> float:
        """How much its losses count. Troops saved are no help to a side that loses on time."""
        costly = any(each.kind == "lose" for each in self.stakes.ours)
        timed = self.view.battle.clock and not self.is_content and not costly
        return 1 - self.doctrine.desperation * self.haste if timed else 1.0

    @cached_property
    def has_smoke(self) -> bool:
        mine = self.view.of_side(self.side)
        return any(p.smoke and p.missions for p in mine)

    @cached_property
    def is_screened(self) -> bool:
        return any(smoke.side == self.side for smoke in self.view.smoke)

    @cached_property
    def has_plenty(self) -> bool:
        return sum(piece.missions for piece in self.view.of_side(self.side)) > KEPT_FOR_SMOKE

    @cached_property
    def main_effort(self) -> str:
        """Of the objectives that it wants, that which is nearest and easiest."""
        troops = [p.pos for p in self.mine if any(s.fights for s in self.stands_of([p]))]

        def trouble(feature: str) -> float:
            middle = self.table.middle(feature)
            gap = sum(math.dist(pos, middle) for pos in troops) / max(1, len(troops))
            garrison = surroundings.occupants(self.view, self.table.features[feature])
            leaders = sum(p.combat for p in garrison if p.side != self.side)
            guns = sum(math.dist(gun.pos, middle) < 8 for gun in self.guns if not is_presumed(gun))
            defended = self.view.holders.get(feature) == enemy_of(self.side)
            return (
                1.5 * gap
                + 6 * leaders
                + min(guns, 4)
                + defended * hardness(self.atlas, feature, self.wanted)
            )

        return min(self.wanted, key=trouble)

    def worth_of(self, foe: Piece) -> float:
        return worth(foe) + self.doctrine.prize * (foe in self.stakes.prey)

    def dice(self, stand: Piece) -> int:
        return min(self.view.rules.fire_dice.get(stand.kind, 3), len(TELLS) - 1)

    def gun(self, firer: Piece) -> Gun:
        return Gun(firer.pos, self.dice(firer), lines_of_fire.arc(self.view, firer))

    @cached_property
    def guns(self) -> list[Piece]:
        """The nearest to its troops, if there are too many to think of."""
        found = [foe for foe in self.foes if fire.has_fire(self.view, foe)]
        if len(found) > MOST_GUNS and self.mine:
            found.sort(key=lambda foe: min(math.dist(foe.pos, p.pos) for p in self.mine))
        return found[:MOST_GUNS]

    @cached_property
    def scouts(self) -> list[Piece]:
        """Those of its own who could make RBF."""
        return [p for p in self.mine if p.on_table and (p.is_ghost or fire.has_fire(self.view, p))]

    @cached_property
    def holders(self) -> list[Piece]:
        """The enemies who are in objectives that it wants."""
        ground = self.table.features_at
        return [foe for foe in self.foes if any(f.id in self.wanted for f in ground(foe.pos))]

    @cached_property
    def fields(self) -> list[tuple[Piece, danger.Hazard]]:
        guns = tuple(map(self.gun, self.guns))
        return list(zip(self.guns, danger.each_of(self.atlas, guns, self.smoke, True), strict=True))

    def front_first(self, feature: str) -> list[Point]:
        """Where the enemy could hide in it."""
        return front_first(self.table, feature, self.view.battle[enemy_of(self.side)].facing)

    @cached_property
    def lurkers(self) -> tuple[Gun, ...]:
        """The enemies who are not revealed."""
        hiding = sorted(self.suspects, key=self.suspicion, reverse=True)[:MOST_SUSPECTS]
        odds: dict[Point, float] = {}
        for feature in hiding:
            halt = self.doctrine.wariness * self.suspicion(feature)
            odds[self.table.middle(feature)] = halt * (0.25 if halt > LIKELY else 1)
            if halt > LIKELY:
                odds |= dict.fromkeys(self.front_first(feature)[:2], 0.5 * halt)
        odds |= {foe.pos: self.doctrine.ambush for foe in self.foes if foe.is_ghost}
        dice = {pos: round(math.log(1 - halt) / danger.UNHIT, 1) for pos, halt in odds.items()}
        return tuple(Gun(pos, count) for pos, count in dice.items() if count)

    @cached_property
    def picture(self) -> Picture:
        """For a mover by itself, on foot."""
        guns = tuple(self.gun(gun) for gun in self.guns if not gun.no_fire)
        unknown = (f for f in self.suspects if f in self.atlas.index and f not in self.objectives)
        pitfalls = [(f, round(danger.OCCUPIED * self.suspicion(f), 1)) for f in unknown]
        sectors = dict.fromkeys(self.table.sector_at(foe.pos) for foe in self.foes)
        pitfalls += [(f.id, danger.TAKEN) for f in sectors if f and f.id in self.atlas.index]
        foes = tuple(foe.pos for foe in self.foes)
        seen = guns, self.lurkers, foes, tuple(pitfalls), self.smoke
        return Picture(self.atlas, self.on_foot, *seen)

    @cached_property
    def tomorrow(self) -> Picture:
        """For a group in its next initiative, when smoke has lifted and all guns can react."""
        return self.picture._replace(guns=tuple(map(self.gun, self.guns)), smoke=(), wide=True)

    def picture_for(self, party: Sequence[Piece]) -> Picture:
        picture = self.picture._replace(ways=self.ways(party[0]), wide=len(party) > 1)
        if not party[0].is_ghost:
            return picture
        # Those who are still hidden may let a ghost go by.
        hidden = [self.gun(gun) for gun in self.guns if is_presumed(gun)]
        guns = tuple(gun for gun in picture.guns if gun not in hidden)
        lurkers = picture.lurkers + tuple(gun._replace(dice=1) for gun in hidden)
        return picture._replace(guns=guns, lurkers=lurkers)

    @cached_property
    def threat(self) -> Floats:
        """The suppresses that troops in each place may expect in the enemy's initiative."""
        units = dict[str | None, Floats]()
        # Smoke will lift, and leave them unable to stir without drawing fire.
        bare = danger.each_of(self.atlas, self.tomorrow.guns, (), True)
        for (gun, field), lifted in zip(self.fields, bare, strict=True):
            units[gun.unit] = units.get(gun.unit, 0.0) + (field.at + 3 * lifted.at) / 4
        hidden = danger.tells(danger.SURPRISE * danger.unknown(self.tomorrow).at)
        total: Floats = sum(map(danger.tells, units.values()), hidden)
        return total

    @cached_property
    def exposure(self) -> Floats:
        return self.threat[: self.atlas.count]

    @cached_property
    def sprawl(self) -> Floats:
        """The exposure of stands that come out of a ghost, and spread round its waypoint."""
        around = self.threat[self.atlas.around[:, : self.atlas.count]]
        found: Floats = np.maximum(self.exposure, (around.mean(0) + around.max(0)) / 2)
        return found

    @cached_property
    def unaccounted(self) -> float:
        """How many of the enemy's fighting stands may still be hidden."""
        force = next((f for side, f in self.view.forces.items() if side != self.side), None)
        met = sum(p.fights for p in (*self.foes, *self.view.gone.values()) if p.side != self.side)
        if not force:
            return sum(p.fights for p in self.view.of_side(self.side)) / 2
        present = (chain[0] for chain in force.walk() if not any(u.reinforcement for u in chain))
        listed = sum(
            entry.count
            for unit in present
            for entry in unit.stands
            if entry.kind in ("cc", "commissar") or entry.kind in self.view.rules.fire_dice
        )
        return max(0.0, listed - met)

    @cached_property
    def suspicions(self) -> dict[str, float]:
        """Hidden troops are likeliest in the objectives, and then where they cover them."""
        prizes = [self.table.middle(id) for id in self.objectives]
        ground = approaches(self.atlas, tuple(prizes), self.view.battle[enemy_of(self.side)].facing)

        def appeal(feature: str) -> float:
            middle = self.table.middle(feature)
            gap = min((math.dist(middle, at) for at in prizes), default=math.inf)
            if gap > 4 * NEAR:
                return ANYWHERE
            return ANYWHERE + float(ground[self.atlas.seen_from(middle)].sum()) * math.exp(
                -gap / NEAR
            )

        presumed = (foe for foe in self.foes if is_presumed(foe))
        manned = {f.id for foe in presumed for f in self.table.features_at(foe.pos)}
        places = [id for id in self.suspects if id not in manned] if self.unaccounted else []
        theirs = self.view.battle[enemy_of(self.side)].holds
        held = [id for id in places if id in self.objectives and id in theirs]
        appeals = {id: appeal(id) for id in places if id not in held}
        posts = max(self.unaccounted / POST - len(held), 0.5) / (sum(appeals.values()) or 1)
        found = {id: min(LIKELIEST, posts * each) for id, each in appeals.items()}
        return found | dict.fromkeys(held, GARRISONED)

    def suspicion(self, feature: str) -> float:
        """The chance that enemies are hidden there."""
        return self.suspicions.get(feature, 0.0)

    def stands_of(self, party: Sequence[Piece]) -> list[Piece]:
        """A ghost is played as a platoon whatever it holds, so that no habit shows a dummy."""
        if not party[0].is_ghost:
            return list(party)
        stand = replace(party[0], machine=None, chain=(party[0].id,))
        return [replace(stand, kind=kind) for kind in PLATOON]


def is_presumed(foe: Piece) -> bool:
    return foe.id.startswith(PRESUMED)


Args = TypeVarTuple("Args")
Found = TypeVar("Found")


def remembered(
    work: Callable[[Appraisal, *Args], Found],
) -> Callable[[Appraisal, *Args], Found]:
    """Worked out once for each command."""

    def recall(look: Appraisal, *args: *Args) -> Found:
        key = work, *(getattr(each, "id", each) for each in args)
        if key not in look.memory:
            look.memory[key] = work(look, *args)
        found: Found = look.memory[key]
        return found

    return recall

"""What it would be worth to a party to end its initiative at each waypoint."""

import math
from collections.abc import Sequence

import numpy as np

from games.engine.bot import goals
from games.engine.bot.outlook import nearest
from games.engine.bot.planner import attack, quarry
from games.engine.bot.planner.appraisal import TELLS, Appraisal, is_presumed
from games.engine.bot.planner.arrays import Floats, Mask
from games.engine.bot.planner.atlas import NOWHERE, least
from games.engine.bot.planner.doctrine import SUPPRESS, worth
from games.engine.core.pieces import Piece
from games.engine.mapped import surroundings
from games.engine.rules import fire, lookup
from games.engine.rules.objectives import parts
from games.engine.scenarios.terms import Edge
from games.engine.table.measures import WIDTH
from games.engine.table.terrain import Feature, Point

CHARGE = 7.0
#: What it costs to stand where there is no room.
ELBOWS = 0.25
#: And for a squad to stand where it cannot see its PC.
LEADERLESS = 0.3
GUARDING, STALKING = 14.0, 18.0
#: A reserve stays this far from the objective until it is needed.
RESERVE_GAP = 13.0
#: So many fighting stands stay in an objective, until a side that is behind is this short of time.
GARRISON, LAST_CHANCE = 2, 0.7
#: How much more an inch toward the edge is worth than one toward an objective.
LEAVING, WITHDRAWING = 2.0, 3.0
#: And one toward the place where it poses, since to hang back would tell the enemy something.
POSING = 5.0


def prospects(look: Appraisal, party: Sequence[Piece]) -> Floats:
    stands, doctrine = look.stands_of(party), look.doctrine
    value = 0.06 * look.atlas.cover[: look.atlas.count] - crowding(look, party)
    size = math.sqrt(sum(map(worth, stands)))
    barred = quarry.is_barred(look)
    patience = doctrine.patience if look.attacks and look.has_smoke and not barred else 1
    caution = doctrine.caution * patience
    # Once they are revealed, its stands cannot get away without being fired at.
    exposure = patience * look.sprawl if party[0].is_ghost else look.exposure
    value -= caution * SUPPRESS * size * exposure * (1.5 - look.haste)
    if party[0].is_ghost:
        value -= pitfalls(look)
    if look.is_content and (stands[0].fights or stands[0].is_officer):
        # A defence does not give up its fields of fire to hide, or stand in the open.
        value -= doctrine.steadiness / 2 * (look.atlas.ground == NOWHERE)
        value[look.waypoint_at(party[0].pos)] += doctrine.steadiness * look.in_cover(party[0].pos)
    for id in look.stakes.unsearched:
        value[look.inside(id)] += doctrine.discovery
    value += (calls := observing(look, stands))
    if not any(stand.fights for stand in stands) and not look.stakes.is_named(party[0]):
        return value + following(look, party, 0.08)
    value += (doctrine.siege if barred else doctrine.firepower / patience**2) * shooting(
        look, stands
    )
    value += scouting(look, party)
    value += doctrine.resolve * charging(look, stands)
    if edge := look.stakes.way_off(party[0]):
        value += size * beside(look, edge)
        urge = WITHDRAWING if look.stakes.intent.withdraws else LEAVING
        return value + size * urge * advancing(look, party)
    # A party with FOs leaves guard duty to others.
    value += holding(look, party) * (0.5 if calls.any() and not look.is_content else 1)
    value -= size * out_of_sight(look, party)
    if is_stray(look, party):
        value += following(look, party, doctrine.cohesion)
    progress = advancing(look, party)
    if post := post_of(look, party):
        # To be the guard of an objective is as good as to be at the next one.
        progress[look.inside(post)] = progress.max()
    return value + size * progress


def beside(look: Appraisal, edge: Edge) -> Mask:
    (x, y), (width, depth) = look.atlas.places[: look.atlas.count].T, look.atlas.size
    found: Mask = {"west": x, "east": width - x, "north": y, "south": depth - y}[edge] < WIDTH
    return found


def pitfalls(look: Appraisal) -> Floats:
    """For a ghost: its stands would not all fit behind a wall, and hidden troops reveal it."""
    bare = look.atlas.ground == NOWHERE
    cost: Floats = look.doctrine.bareness * bare * np.minimum(1, 8 * look.exposure)
    for id in look.suspects if not look.stakes.searches else ():
        if id not in look.objectives:
            cost += look.doctrine.stumble * look.suspicion(id) * look.inside(id)
    return cost


def crowding(look: Appraisal, party: Sequence[Piece]) -> Floats:
    """Where others stand there is no room, and their fire would be blocked."""
    ids = {piece.id for piece in party}
    others = [piece for piece in look.view.shown.values() if piece.id not in ids]
    cost = np.zeros(look.atlas.count)
    for other in others:
        cost[look.atlas.gaps(other.pos) < 1.2] = ELBOWS
    if len(look.stands_of(party)) > 2:
        # A platoon needs room, and a hedge through its ranks would part it.
        cost += ELBOWS * (look.atlas.beside_lines & (look.atlas.ground == NOWHERE))
        for pos in (p.pos for p in others if p.is_ghost or p.unit != party[0].unit):
            cost = np.maximum(cost, ELBOWS * np.clip(4.5 - look.atlas.gaps(pos), 0, 2) / 2)
    for foe in look.foes:
        cost[look.atlas.gaps(foe.pos) < 1.4] = 9
        if sector := look.table.sector_at(foe.pos):
            cost[look.inside(sector.id)] = 9
    here = look.waypoint_at(party[0].pos)
    cost[here] = min(cost[here], ELBOWS)
    return cost


def advancing(look: Appraisal, party: Sequence[Piece]) -> Floats:
    leader = party[0]
    drive = look.doctrine.drive * (0.6 + 1.6 * look.haste)
    busy = look.stakes.intent.poses(leader) or goals.errand(look, leader)
    if look.objectives and not busy and (look.wanted or look.held):
        if look.is_content or not look.wanted:
            posts = least([look.march(leader, look.table.middle(f)) for f in threatened(look)])
            return -0.6 * look.doctrine.drive * np.maximum(posts, 6)
        point = attack.objective_of(look, leader)
        drive *= look.doctrine.ardour if look.attacks else 1
        focus = look.doctrine.focus * (1 if point in look.view.holders else 0.3)
        gaps = least(
            [look.march(leader, look.table.middle(f)) + focus * (f != point) for f in look.wanted]
        )
        stand_off = look.doctrine.stand_off if look.has_smoke or look.suspicion(point) else 8
        return -drive * np.maximum(gaps, RESERVE_GAP if in_reserve(look, party) else stand_off)
    goal = goals.goal_from(look, leader)
    drive *= POSING if look.stakes.intent.poses(leader) else look.doctrine.zeal
    return -drive * look.march(leader, goal.pos if goal else leader.pos)


def threatened(look: Appraisal) -> list[str]:
    return [f for f in look.held if nearest(look.foes, look.table.middle(f), 12)] or look.held


def relieves(guard: Piece, party: Sequence[Piece]) -> bool:
    """Stands leave no objective to a ghost: it may be a dummy, and they must not show which."""
    return party[0].is_ghost if guard.is_ghost else guard.fights and not guard.ghost


def post_of(look: Appraisal, party: Sequence[Piece]) -> str | None:
    """An objective of its side's to which no other fighting troops are nearer."""

    def can_guard(stands: Sequence[Piece]) -> bool:
        """FOs are wanted at the front, unless that is where the objective is."""
        calling = any(stand.is_observer and stand.missions for stand in stands)
        return any(stand.fights for stand in stands) and (look.is_content or not calling)

    if not can_guard(look.stands_of(party)):
        return None
    ids = {piece.id for piece in party}
    others = [p for p in look.mine if p.id not in ids and can_guard(look.stands_of([p]))]
    others = [piece for piece in others if relieves(piece, party)]
    for id in sorted(look.held, key=lambda id: math.dist(party[0].pos, look.table.middle(id))):
        middle, feature = look.table.middle(id), look.table.features[id]
        gap = min(math.dist(piece.pos, middle) for piece in party)
        inside = feature in look.table.features_at(party[0].pos)
        rivals = (p for p in others if not inside or feature in look.table.features_at(p.pos))
        if gap < GUARDING and all(math.dist(rival.pos, middle) > gap for rival in rivals):
            return id
    return None


def is_stalked(look: Appraisal, feature: str) -> bool:
    """Whether an enemy ghost is near enough to walk in, or can see that it could."""
    middle = look.table.middle(feature)
    watching = (*nearest(look.foes, middle, STALKING), *look.foes_seen_from(middle))
    return any(foe.is_ghost for foe in watching)


def garrison_of(look: Appraisal, party: Sequence[Piece]) -> str | None:
    """The objective that these stands must stay in, since too few others would be left there."""
    if look.stakes.way_off(party[0]):
        return None
    for feature in look.table.features_at(party[0].pos):
        if feature.id in look.stakes.keeps and any(piece.fights for piece in party):
            others = (p for p in look.mine if p.fights and p not in party)
            if not look.stakes.occupied(list(parts(look.view, feature.complex)), others):
                return feature.id
    racing = any(each.wins_at for each in look.stakes.ours)
    stakes_all = not look.is_content and (racing or look.haste > LAST_CHANCE)
    for feature in (
        f for piece in party if piece.fights for f in look.table.features_at(piece.pos)
    ):
        if feature.id in look.held and (not stakes_all or is_stalked(look, feature.id)):
            others = (p for p in look.mine if p.fights and p not in party)
            if sum(feature in look.table.features_at(p.pos) for p in others) < GARRISON:
                return feature.id
    return None


def in_reserve(look: Appraisal, party: Sequence[Piece]) -> bool:
    """One platoon in four hangs back, until the enemy has been found or time presses."""
    platoons = sorted({p.chain for p in look.view.of_side(look.side) if p.in_platoon})
    if len(platoons) < 4 or look.haste > 0.25 or look.guns or not look.suspects:
        return False
    if party[0].is_ghost:
        return party[0].number % 4 == 0
    return all(stand.chain == platoons[-1] for stand in party)


def holding(look: Appraisal, party: Sequence[Piece]) -> Floats:
    """Taking an objective, or being the only guard of one that the enemy could walk into."""
    value, ids = np.zeros(look.atlas.count), {piece.id for piece in party}
    friends = [p for p in look.view.of_side(look.side) if relieves(p, party) and p.id not in ids]
    posts = [(lookup.position(look.view, p), p) for p in friends if p.mode != "undeployed"]
    for id in look.objectives:
        feature, inside = look.table.features[id], look.inside(id)
        whole = [id] if id in look.stakes.places else parts(look.view, feature.complex)
        guards = [p for at, p in posts if any(f.id in whole for f in look.table.features_at(at))]
        contested = any(feature in look.table.features_at(foe.pos) for foe in look.foes)
        if id in look.wanted:
            # Walking in on hidden troops leaves a platoon in the open, under their guns.
            occupied = look.suspicion(id)
            blunder = occupied * look.doctrine.blunder * (1 - look.haste)
            value[inside] = look.doctrine.prize * (0.15 if contested else 1 - occupied - blunder)
        else:
            near = nearest(look.foes, look.table.middle(id), 20)
            duty = look.doctrine.duty * (1 if near else 0.5)
            value[inside] = look.doctrine.prize * duty * shortfall(look, feature, guards, party)
    return value


def shortfall(
    look: Appraisal, feature: Feature, guards: Sequence[Piece], party: Sequence[Piece]
) -> float:
    """How much a post needs the party. A lone stand is soon overrun, and only squads help."""
    if not guards:
        return 1.0
    squads = sum(stand.is_squad for guard in guards for stand in look.stands_of([guard]))
    room = look.view.rules.capacity(feature) if feature.kind == "building" else GARRISON + 1
    taken = sum(guard.takes_room for guard in guards)
    useful = taken < room and any(stand.is_squad for stand in look.stands_of(party))
    return max(0.0, 0.8 - 0.3 * squads) if useful else 0.0


def shooting(look: Appraisal, stands: Sequence[Piece]) -> Floats:
    dice = [look.dice(stand) for stand in stands if fire.is_armed(look.view, stand)]
    best = np.zeros(look.atlas.count)
    for foe in (foe for foe in look.foes if dice and not is_presumed(foe)):
        lost = look.in_cover(foe.pos)
        tells = 1 - math.prod(1 - TELLS[max(1, count - lost)] for count in dice)
        effect = look.worth_of(foe) * tells * (0.85 if foe.condition == "suppressed" else 0.6)
        # A likely hit keeps the initiative, and so is followed by another shot.
        seen = look.sight(foe.pos)[: look.atlas.count]
        best = np.maximum(best, seen * effect / (1 - 0.6 * tells))
    return best


def scouting(look: Appraisal, party: Sequence[Piece]) -> Floats:
    """One party must see an objective that may be occupied, to make RBF at it. None goes close."""
    value = np.zeros(look.atlas.count)
    others = [p.pos for p in look.scouts if p not in party]
    for id in (id for id in look.wanted if look.suspicion(id)):
        middle, weight = look.table.middle(id), look.doctrine.inquiry * look.suspicion(id)
        seen = look.sight(middle)[: look.atlas.count] * weight
        if not surroundings.watchers(look.view, middle, others):
            value += seen * (1 if id == attack.objective_of(look, party[0]) else 0.3)
        value -= 0.3 * seen * (look.atlas.gaps(middle) < CHARGE)
    return value


def charging(look: Appraisal, stands: Sequence[Piece]) -> Floats:
    """Having a way to an enemy whom the party should beat, under smoke if need be."""
    best = np.zeros(look.atlas.count)
    for foe in quarry.chief(look) if any(stand.is_squad for stand in stands) else ():
        if (gain := quarry.promise(look, stands, foe)) > 0:
            best = np.maximum(best, gain * quarry.openness(look, foe))
    return best


def observing(look: Appraisal, stands: Sequence[Piece]) -> Floats:
    best = np.zeros(look.atlas.count)
    if calls := sum(stand.is_observer and stand.missions > 0 for stand in stands):
        marks = [
            (foe.pos, 0.2 if foe.is_ghost else 0.7) for foe in look.foes if not is_presumed(foe)
        ]
        aims = [look.main_effort] if look.wanted else []
        marks += [(look.table.middle(f), 0.45 * look.suspicion(f)) for f in aims]
        for pos, value in marks:
            best = np.maximum(best, calls * value * look.sight(pos)[: look.atlas.count])
        if look.has_smoke and not look.is_content:
            vantage = quarry.vantage(look)[: look.atlas.count].copy()
            vantage[look.waypoint_at(stands[0].pos)] = quarry.vantage_at(look, stands[0].pos)
            best = best * (1 if look.has_plenty else 0.1) + look.doctrine.vantage * vantage
    return best


def comrades(look: Appraisal, party: Sequence[Piece]) -> list[Piece]:
    ids, stands = {piece.id for piece in party}, look.stands_of(party)
    units = {unit for stand in stands for unit in (stand.unit, *stand.commands)}
    return [p for p in look.mine if p.id not in ids and p.unit in units and not p.is_ghost]


def out_of_sight(look: Appraisal, party: Sequence[Piece]) -> Floats:
    """Squads that leave a shaken PC behind cannot go on once they lose sight of him (HR-2)."""
    led = party[0].is_squad and party[0].in_platoon and look.view.command[look.side] != "good"
    commander = lookup.commander_of(look.view, party[0].unit) if led else None
    if not commander or any(piece.id == commander.id for piece in party):
        return np.zeros(look.atlas.count)
    return LEADERLESS * ~look.atlas.seen_from(commander.pos)[: look.atlas.count]


def is_stray(look: Appraisal, party: Sequence[Piece]) -> bool:
    return party[0].in_platoon and any(p.fights for p in comrades(look, party))


def following(look: Appraisal, party: Sequence[Piece], pull: float) -> Floats:
    """Keeping with its own troops, and above all with those who need rallying."""
    own = [piece for piece in comrades(look, party) if piece.fights]
    shaken = [piece for piece in own if piece.condition != "ready"]
    leads = any(stand.in_platoon for stand in look.stands_of(party))
    troops = (shaken or own) if leads else []
    anyone = [p for p in look.mine if p.fights or (p.is_ghost and p not in party)]
    posts: list[Point] = [piece.pos for piece in troops or anyone] or [party[0].pos]
    gaps = least([look.march(party[0], pos) for pos in posts])
    return -(pull if troops else pull / 3) * np.maximum(gaps, 2 if troops else 5)

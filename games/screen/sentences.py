"""A scenario's terms as sentences, for the editor, the briefing and the score.

They take a draft as it is, so a term that names something that has gone still reads.
"""

from collections.abc import Iterator, Mapping, Sequence

from games.engine.core.events.terms import Answer, SecretTerms
from games.engine.forces.orbat import KIND_NAMES
from games.engine.rules.allocation import WAYS
from games.engine.rules.choices import entry_name
from games.engine.scenarios.format import Battle, Clock, Envelope
from games.engine.scenarios.terms import (
    Approach,
    Derelict,
    Objective,
    Pick,
    Setup,
    Site,
    Troops,
    Wave,
    WorkKind,
)
from games.engine.sides import SIDES, Side, enemy_of
from games.screen import describe
from games.screen.describe import counted, listed

#: One, and many.
NOUNS = {
    kind: (name if name[1].isupper() else name.lower(), "") for kind, name in KIND_NAMES.items()
}
NOUNS |= {
    "fighting": ("fighting stand", ""),
    "mines": ("minefield", ""),
    "wire": ("section of wire", "sections of wire"),
    "obstacle": ("anti-tank obstacle", ""),
    "trench": ("trench", "trenches"),
    "pillbox": ("pillbox", "pillboxes"),
    "site": ("secret site", ""),
}
EVENTS = {
    "enemy-revealed": "once an enemy stand is revealed",
    "first-loss": "once their side has lost a stand",
}
SITES = {"site": "a site", "ford": "a ford for infantry", "vehicle-ford": "a ford for vehicles too"}


def noun(sort: str, many: bool = False) -> str:
    one, several = NOUNS.get(sort, (sort, ""))
    return several or f"{one}s" if many else one


def either(names: Sequence[str]) -> str:
    return " or ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def places(battle: Battle, ids: Sequence[str]) -> list[str]:
    labels = {feature.id: feature.label for feature in battle.table.features}
    labels |= {f.complex: f.complex for f in battle.table.features if f.complex}
    return [labels[id] for id in ids if id in labels]


def stands(troops: Troops, many: bool, usual: str = "stand") -> str:
    """Such as "tanks of 2 Company"."""
    kinds = (listed if many else either)([noun(sort, many) for sort in troops.kinds])
    but = f" other than {listed([noun(sort, True) for sort in troops.but])}" * bool(troops.but)
    of = f" of {(listed if many else either)(troops.names)}" * bool(troops.names)
    return (kinds or noun(usual, many)) + of + but


def things(objective: Objective, count: int | None) -> str:
    """So many of what it counts; or with None, each of them."""
    troops, many = objective.troops or Troops(), count not in (None, 1)
    usual = "stand" if objective.troops else "fighting"
    if objective.kind == "find":
        found = (
            stands(troops, many, usual) if f == "stand" else noun(f, many) for f in objective.finds
        )
        what = either(list(found)) or "…"
    elif objective.kind == "capture" and not objective.troops:
        what = "abandoned vehicles or guns" if many else "abandoned vehicle or gun"
    elif count == 1 and troops.names and not troops.kinds:
        return either(troops.names)
    else:
        what = stands(troops, many, usual)
    return f"{'each' if count is None else count} {what}"


def deed(battle: Battle, objective: Objective) -> str:
    count, edge = objective.wins_at, f"off the {objective.edge or '…'} edge"
    if objective.kind == "hold":
        names, verb = places(battle, objective.features), "taking"
        verb = verb if objective.judged == "always" else "holding"
        some = f"any {count} of " * (count != len(names))
        return f"{verb} {some}{listed(names) or '…'}"
    return {
        "destroy": "destroying {}",
        "exit": "leading {} " + edge,
        "capture": "capturing {}",
        "find": "finding {}",
        "lose": "losing {}",
    }[objective.kind].replace("{}", things(objective, count))


def moment(battle: Battle, objective: Objective) -> str:
    if objective.judged in ("always", "end"):
        return " when time is up" * (objective.judged == "end")
    side = objective.side if objective.judged == "own-initiative" else enemy_of(objective.side)
    whose = f" of the {battle[side].name}" * (objective.judged != "any-initiative")
    if objective.running > 1:
        return f" for {objective.running} initiatives{whose} running"
    return f" at the end of an initiative{whose}"


def each_one(battle: Battle, objective: Objective) -> str:
    if objective.kind == "hold":
        names = places(battle, objective.features)
        return f"holding {'each of ' * (len(names) > 1)}{listed(names) or '…'} at the end"
    done = {"destroy": "destroyed", "capture": "captured", "find": "found", "lose": "lost"}
    done["exit"] = f"led off the {objective.edge or '…'} edge"
    return f"{things(objective, None)} {done[objective.kind]}"


def aim(battle: Battle, objective: Objective) -> str:
    """Such as "win at once by taking Hill 3"."""
    parts, points = [], objective.points
    if objective.wins_at:
        when = moment(battle, objective)
        parts.append(f"win {'' if when else 'at once '}by {deed(battle, objective)}{when}")
    if points:
        gain = f"{'score' if points > 0 else 'lose'} {counted(abs(points), 'point')}"
        most = f", up to {counted(abs(points) * (objective.most or 0), 'point')}"
        most *= bool(objective.most)
        opens = f" from {time(battle, objective.opens)} on" if objective.opens else ""
        parts.append(f"{gain} for {each_one(battle, objective)}{opens}{most}")
    return ", and ".join(parts) or "get nothing for this yet"


def objective(battle: Battle, term: Objective, sides: Sequence[Side] = ()) -> str:
    who = listed([battle[side].name for side in sides or [term.side]])
    return f"On the mission “{term.mission}”, " * bool(term.mission) + f"{who} {aim(battle, term)}."


def goals(battle: Battle, objectives: Sequence[Objective]) -> list[str]:
    """An aim that both sides share is said once."""
    alike: dict[tuple[str, str], list[Objective]] = {}
    for each in objectives:
        alike.setdefault((each.mission, aim(battle, each)), []).append(each)
    return [objective(battle, same[0], [o.side for o in same]) for same in alike.values()]


def manner(pick: Pick) -> str:
    return ("drawn" if pick.by == "lot" else "chosen") + " in secret" * pick.secret


def picked(pick: Pick, options: Sequence[str]) -> str:
    """Such as "10:00 or 11:00, drawn in secret"."""
    among = either(options) if pick.count == 1 else f"{pick.count} of {listed(options)}"
    return f"{among if options else '…'} ({manner(pick)})"


def span(battle: Battle, length: int) -> str:
    if battle.clock and battle.clock.kind != "moving":
        return counted(length, battle.clock.kind[:-1])
    hours, minutes = divmod(length, 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes or not hours))


def time(battle: Battle, value: int) -> str:
    return describe.time(battle.clock, value) if battle.clock else f"turn {value}"


def due(battle: Battle, term: Wave) -> Iterator[str]:
    times = [(span if term.follows else time)(battle, each) for each in term.times]
    when = picked(term.time_pick, times) if times[1:] else "".join(times)
    if term.follows:
        yield f"{when} after {term.follows}".strip()
    elif when:
        yield f"from {when}"
    if term.after:
        entered = f"once the enemy is seen in {either(places(battle, term.features)) or '…'}"
        yield EVENTS.get(term.after, entered)
    if term.called:
        yield "when called"
    if term.needs > 1:
        yield f"on a roll of {term.needs}{'+' * (term.needs < 6)}"


def approach(entry: Approach) -> str:
    """Its stretch is in brackets, to keep it apart from the next one's."""
    edge, _, stretch = entry_name(entry).partition(", ")
    return f"{edge} ({stretch})" if stretch and not entry.name else entry_name(entry)


def wave(battle: Battle, side: Side, term: Wave) -> str:
    units = picked(term.unit_pick, term.units) if term.unit_pick else listed(term.units)
    entries = [approach(entry) for entry in term.entries]
    where = picked(term.entry_pick, entries) if term.entry_pick else either(entries)
    others = [each for each in battle[side].waves if each != term]
    who = units or ("all their other troops" if others else "all their troops")
    when = ", ".join(due(battle, term)) or "from the start"
    name = term.name or "A wave"
    return f"{name}: the {battle[side].name} bring on {who} by {where or '…'}, {when}."


def demands(term: Setup) -> str:
    """What a set-up asks, whoever it is for."""
    troops = term.troops
    who = (
        listed(troops.names) if troops.names and not troops.kinds else f"all {stands(troops, True)}"
    )
    how = [either([WAYS[mode] for mode in term.modes])] if term.modes else []
    how += [term.state] * (term.state != "ready")
    how += ["on a fixed spot"] if term.spot else ["in a zone of its own"] * bool(term.zone)
    parts = [f"{who} must start {', '.join(how)}"] * bool(how)
    parts += [f"{who} will take no part"] * term.absent
    if term.unit_pick:
        parts.append(f"only {picked(term.unit_pick, troops.names)} will take part")
    if term.ratings:
        ratings = [f"{combat:+}/{rally:+}" for combat, rally in term.ratings]
        each = stands(
            troops if troops.kinds else Troops(troops.names, (), troops.but), False, "commander"
        )
        parts.append(f"each {each} is rated {picked(term.rating_pick, ratings)}")
    return "; ".join(parts) or f"{who} will start as usual"


def setup(battle: Battle, side: Side, term: Setup) -> str:
    army = battle[side].name
    if term.missions:
        army += f", on the mission {either([f'“{each}”' for each in term.missions])}"
    return f"{army}: {demands(term)}."


def site(term: Site) -> str:
    return f"{term.name} is {SITES[term.kind]}."


def derelict(term: Derelict) -> str:
    return f"{term.name} ({term.model}) stands abandoned. A squad that touches it may crew it."


def special_rule(words: str) -> str:
    return f"Special rule: {words or '…'}"


def ground(battle: Battle) -> Iterator[str]:
    """What is said alike of several features is said once."""
    said: dict[str, list[str]] = {}
    for feature in battle.table.features:
        who = "Vehicles" if feature.closed == "vehicles" else "Troops"
        bar = "cross {} only at a bridge or a ford" if feature.terrain.linear else "cannot enter {}"
        forms = [f"{who} {bar}."] * bool(feature.closed)
        if feature.squads and not feature.terrain.linear:
            forms.append(f"There is room for {counted(feature.squads, 'squad')} in {{}}.")
        for form in forms:
            said.setdefault(form, []).append(feature.label)
    for form, labels in said.items():
        each = "each of " * (len(labels) > 1 and form.startswith("There"))
        yield form.replace("{}", each + listed(list(dict.fromkeys(labels))))


def start(battle: Battle, side: Side) -> str:
    """Such as "start hidden or revealed, and go first"."""
    deployment = battle[side]
    ways = either([WAYS[mode] for mode in WAYS if mode in deployment.modes]) or "…"
    placed = deployment.zone or any(each.zone or each.spot for each in deployment.setups)
    verb = "start" if placed or battle.real_table else "start off the table, and come on"
    if any(each.missions and each.modes for each in deployment.setups):
        ways += ", unless the mission says otherwise"
    return f"{verb} {ways}{', and go first' * (battle.first == side)}"


def clock(battle: Battle, terms: Clock) -> str:
    first, end = time(battle, terms.start), time(battle, terms.end)
    needs = f" on {terms.needs}{'+' * (terms.needs < 6)}" * (terms.needs > 1)
    roll = span(battle, terms.stride) + needs
    step = "by a die’s roll" if terms.kind == "ticks" else roll
    moves = f"After each initiative of the {battle[terms.side].name} it moves {step}."
    if not terms.ends_on:
        return f"The clock runs from {first} to {end}. {moves}"
    ending = f"Each time that it moves after {end}, the game ends on {terms.ends_on}"
    return f"The clock starts at {first}. {moves} {ending}{'+' * (terms.ends_on < 6)}."


def works(counts: Mapping[WorkKind, int], hidden: Sequence[WorkKind]) -> str:
    """Such as "2 bunkers (which may be hidden) and 3 trenches"."""
    given = {kind: f"{n} {noun(kind, n > 1)}" for kind, n in counts.items() if n}
    if given and given.keys() <= set(hidden):
        return f"{listed(list(given.values()))} (which may be hidden)"
    return listed([words + " (which may be hidden)" * (k in hidden) for k, words in given.items()])


def of_side(battle: Battle, side: Side) -> Iterator[str]:
    deployment, name = battle[side], battle[side].name
    if deployment.deploys_first:
        yield f"{name} deploy first, and the enemy sees what is in view."
    if deployment.most_hidden is not None:
        yield f"{name} may hide at most {counted(deployment.most_hidden, 'stand')}."
    yield from (setup(battle, side, each) for each in deployment.setups)
    if arrival := deployment.arrival:
        yield f"{name}: reinforcements from {time(battle, arrival.time)}, on {arrival.needs}+."
    yield from (wave(battle, side, each) for each in deployment.waves)
    named = (o.mission for o in battle.objectives if o.side == side and o.mission)
    if missions := [f"“{mission}”" for mission in dict.fromkeys(named)]:
        yield f"The mission of the {name} is {picked(deployment.mission_pick, missions)}."


def public(battle: Battle) -> Iterator[str]:
    """All that both sides know of how it is set up, timed and won."""
    for side in SIDES:
        yield from of_side(battle, side)
    yield from goals(battle, battle.objectives)
    if battle.missions_differ:
        yield "The two sides never have the same mission."
    if battle.par:
        yield f"A mission has succeeded with {counted(battle.par, 'point')}."
    if battle.guess_points:
        prize = counted(battle.guess_points, "point")
        yield f"Each side may once name the enemy’s mission, in secret, for {prize} if it is right."
    yield from ground(battle)
    yield from (site(each) for each in battle.sites)
    yield from map(derelict, battle.derelicts)
    if battle.clock:
        yield clock(battle, battle.clock)
        if battle.wins_ties:
            scored = any(each.points for each in battle.objectives)
            level = "on equal points" if scored else "with neither side ahead"
            yield f"If time runs out {level}, the {battle[battle.wins_ties].name} win."
    if battle.minutes:
        yield f"Play ends after {counted(battle.minutes, 'minute')} of real time."
    if battle.chess_minutes:
        yield f"Each side has {counted(battle.chess_minutes, 'minute')}, and loses if they run out."
    yield from map(special_rule, battle.special_rules)


def secret(battle: Battle, side: Side, terms: SecretTerms | Envelope) -> Iterator[str]:
    yield from (setup(battle, side, each) for each in terms.setups)
    yield from (wave(battle, side, each) for each in terms.waves)
    yield from goals(battle, terms.objectives)
    yield from (site(each) for each in terms.sites)
    yield from map(special_rule, terms.special_rules)


def option(battle: Battle, subject: str, of: str, label: str) -> str:
    """One item of a list that is picked from."""
    if subject != "time":
        return label
    return (span if ", after " in of else time)(battle, int(label))


def question(subject: str, of: str) -> str:
    of = f"the{of[3:]}" if of.startswith("The ") else of
    return {
        "mission": "Mission",
        "force": "Taking part",
        "guess": "The enemy’s mission, as named",
        "rating": f"Rating of {of}",
        "time": f"Time of {of}",
        "units": f"Troops of {of}",
        "entry": f"Entry of {of}",
    }[subject]


def answer(battle: Battle, term: Answer) -> str:
    labels = [option(battle, term.subject, term.of, label) for label in term.labels]
    return f"{question(term.subject, term.of)}: {listed(labels)}."

"""What the umpire says at a real table. Events of any table keep their usual words."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.events import combat, ghosts, setup, teams, turns
from games.engine.events.base import Event, Told
from games.engine.pieces import Piece
from games.engine.scenarios.format import CommanderGhosts, FixedGhosts, GhostLimit
from games.engine.sides import EVERYONE, SIDES, UMPIRE, Side, enemy_of
from games.engine.state import Outcome
from games.engine.tabletop import events
from games.engine.tabletop.envelopes import contents
from games.engine.tabletop.state import Deed
from games.engine.view import Facts, TableView
from games.screen import describe, log
from games.screen.log import RESULTS, Line, army, faces, named, say, who
from games.tabletop.tags import Mark

MOST_LATEST, RECENT_EVENTS = 24, 60
REAL = "with real dice"
#: Events that begin something, unless a real die was entered for them. The options add theirs.
OPENERS: set[type[Event]] = {combat.RallyRolled}


class Latest(NamedTuple):
    """The last thing done at the table, and all that came of it."""

    lines: list[Line]
    marks: list[Mark]


def all_lines(facts: Facts, told: Sequence[Told]) -> list[Line]:
    """Oldest first."""
    return [
        line._replace(secret=audience != EVERYONE, number=number)
        for number, (audience, event) in enumerate(told)
        if audience != UMPIRE and (line := words(event, facts))
    ]


@singledispatch
def begins_something(event: Event, before: Event | None) -> bool:
    match event:
        case events.Declared():
            return event.deed.kind not in ("shell", "bombardment")
        case ghosts.HiddenRevealed() if not event.feature and event.cause == "opened-fire":
            return False
        case ghosts.GhostRevealed() | ghosts.HiddenRevealed():
            chosen = event.cause in ("choice", "opened-fire")
            return chosen and not isinstance(before, events.PlaceShown)
        case events.PlaceShown():
            return event.cause in ("choice", "opened-fire")
        case combat.MissionCalled():  # A crewed mortar is put down as it fires.
            shown = before.stands if isinstance(before, ghosts.HiddenRevealed) else ()
            return not any(s.id == event.caller and "crewed" in s.traits for s in shown)
        case events.RealDieEntered():
            return not isinstance(before, combat.MissionCalled)
        case _ if type(event) in OPENERS:
            return not isinstance(before, events.RealDieEntered)
        case teams.TeamRolled():
            return event.purpose != "boundary"
        case turns.InitiativeLost():
            return event.cause == "pass" and not isinstance(before, events.InitiativeClaimed)
    return isinstance(
        event,
        events.Halted
        | events.InitiativeClaimed
        | events.NoteWritten
        | events.DiceThrown
        | ghosts.GhostStarted
        | setup.PlayBegan
        | teams.OrderChangeDeclared
        | turns.Entered,
    )


def latest(view: TableView, record: Sequence[Told]) -> Latest:
    """Only public lines: on a phone that lies on the table, even a covered one would tell."""
    told = [
        each
        for each in record
        if each.audience == EVERYONE and not isinstance(each.event, teams.Said)
    ][-RECENT_EVENTS:]
    told = [each for each in told if words(each.event, view)]
    start = len(told) - 1
    while start > 0 and not begins_something(told[start].event, told[start - 1].event):
        start -= 1
    marks = []
    for _, event in told[start:]:
        if isinstance(event, events.PlaceShown):
            marks.append(Mark(event.place.spot.pin, "!", event.place.side))
        elif isinstance(event, events.Declared) and event.deed.spot:
            marks.append(Mark(event.deed.spot.pin, "?", "asked"))
    return Latest(all_lines(view, told[start:])[-MOST_LATEST:], marks)


def duty(view: TableView, side: Side) -> str:
    """What the game is waiting for this side to do, if anything."""
    if view.phase != "play":
        return "Set up in secret" if view.phase == "setup" and side not in view.ready else ""
    if questions := view.tabletop.questions.values():
        return "A question for you" if any(deed.side != side for deed in questions) else ""
    return "Your initiative" if any(turn.side == side for turn in view.turns.values()) else ""


def outcome(facts: Facts, result: Outcome) -> tuple[str, str]:
    """The app has not seen the miniatures, so it names a winner only when it is sure of one."""
    if result.reason == "clock":
        return "Time is up", "Judge the victory from the table."
    if result.reason == "agreed":
        return "The game is over", "Both sides agreed to end it."
    return describe.outcome(facts, result)


def numbered(name: str, markers: Sequence[Piece]) -> str:
    numbers = [str(n) for n in sorted(marker.number for marker in markers)]
    return f"{name}{'s' * (len(numbers) > 1)} {describe.listed(numbers)}" if numbers else ""


def limit_words(facts: Facts, side: Side) -> str:
    words, vehicles = pool_words(facts.tabletop.limits[side]), facts.tabletop.vehicles[side]
    return f"{words}, and {describe.counted(vehicles, 'vehicle ghost')}" if vehicles else words


def pool_words(limit: GhostLimit) -> str:
    if isinstance(limit, FixedGhosts):
        return f"a fixed {describe.counted(limit.count, 'ghost')}"
    if isinstance(limit, CommanderGhosts):
        dummies = f", and a dummy for each {limit.dummy_per} of them" if limit.dummy_per else ""
        return f"a ghost for each commander{dummies}"
    return f"ghosts at {limit.cost:g} points, from the {limit.budget - limit.troops:g} left over"


def thrown(deed: Deed) -> SafeString:
    sought = "a 6" if deed.needs == 6 else f"a {deed.needs} or better"
    results = [RESULTS[result] for result in deed.results]
    if deed.kind in ("rbf", "tracking"):
        results = [sought if deed.asks else "no 6" if deed.needs == 6 else "a failure"]
    if deed.real:
        return format_html("{}, {}", results[0], REAL)
    dice = (faces(roll, deed.needs, deed.penalty) for roll in deed.rolls)
    parts = list(zip(dice, results, strict=True))
    if deed.unseen:
        places = describe.listed([f"“{label}”" for label in deed.betrayed]) if deed.betrayed else ""
        source = f"from somebody in {places}" if places else "from somebody unseen"
        parts.append((format_html("{}", RESULTS[deed.unseen]), source))
    return format_html_join("; ", "{} {}", parts)


def spoor_name(id: str) -> str:
    return id.replace("-", " ")


def deed_line(facts: Facts, deed: Deed) -> Line:
    actor = army(facts, deed.side)
    aim = f"“{deed.spot.label}”" if deed.spot else "a stand in view"
    aim = who(facts, deed.ghost) if deed.ghost else aim
    match deed.kind:
        case "rbf":
            by = who(facts, deed.by) if deed.by else actor
            return say("Recon by fire on {} by {}: {}.", aim, by, thrown(deed), rule="CF-22")
        case "fire":
            verb = "react, firing at" if deed.reactive else "fire at"
            rule = "HR-6" if deed.unseen else "CF-16"
            actor, verb = (who(facts, deed.by), "fires at") if deed.by else (actor, verb)
            return say("{} {} {}: {}.", actor, verb, aim, thrown(deed), rule=rule)
        case "mines":
            ignored = ", which is ignored" * (deed.results == ("pin",))
            return say("Mines attack {}: {}{}.", aim, thrown(deed), ignored, rule="HR-12")
        case "bombardment":
            return say("{} bombard {} before play: {}.", actor, aim, thrown(deed), rule="HR-31")
        case "tracking":
            spoor = spoor_name(deed.spoor or "")
            return say("{} track {}: {}.", actor, spoor, thrown(deed), rule="GH-34")
        case "shell" if deed.spot:
            return say("Blind fire on {}: {}.", aim, thrown(deed), rule="SE-10")
        case "shell":
            return say("Indirect fire on {}: {}.", aim, thrown(deed), rule="CF-27")
        case "contact" if facts.known(deed.ghost or "").family:
            text = "{} assault {}. If it is real, fight the close combat at -1."
            return say(text, actor, aim, rule="CT-2")
        case "contact":
            return say("{} move a stand into contact with {}.", actor, aim, rule="GH-21")
    return say("{} call “Halt!” to {}: somebody is there.", actor, aim, rule="GH-14")


@singledispatch
def words(event: Event, facts: Facts) -> Line | None:
    return log.words(event, facts)


@words.register
def _(event: events.PhotoAdded, facts: Facts) -> Line:
    return say("{} add a photo of the table.", army(facts, event.side))


@words.register
def _(event: setup.PlayBegan, facts: Facts) -> Line:
    """With the limits, which were told just before it."""
    parts = []
    for side in SIDES:
        mine = [piece for piece in event.pieces if piece.side == side]
        cars, ghosts = ([p for p in mine if p.is_ghost and p.is_vehicle == v] for v in (1, 0))
        markers = numbered("vehicle ghost", cars), numbered("ghost", ghosts)
        stands = describe.roster([piece for piece in mine if not piece.is_ghost])
        put = ", and ".join(filter(None, (*markers, stands))) or "nothing"
        parts.append((army(facts, side), put, limit_words(facts, side)))
    told = format_html_join(" ", "{} put down {} (their limit is {}).", parts)
    return say("{}", told, rule="GH-7")


@words.register
def _(event: events.Declared, facts: Facts) -> Line:
    return deed_line(facts, event.deed)


@words.register
def _(event: events.Answered, facts: Facts) -> Line:
    deed = facts.tabletop.deeds[event.deed]
    if event.verdict == "withdrawn":
        return say("{} withdraw the question. Nothing is disclosed.", army(facts, deed.side))
    owner = army(facts, enemy_of(deed.side))
    if event.verdict == "disputed":
        return say("{} dispute it. Nothing is disclosed.", owner)
    if deed.kind in ("shell", "bombardment") and deed.spot:
        text = "{} have answered in secret, and see any harm under My secrets. Mark the feature."
        return say(text, owner)
    return say("{} confirm it.", owner)


@words.register
def _(event: events.NothingFound, facts: Facts) -> Line:
    deed = facts.tabletop.deeds[event.deed]
    return say("{} have nothing hidden there.", army(facts, enemy_of(deed.side)))


@words.register
def _(event: events.Halted, facts: Facts) -> Line:
    whom = format_html(" to {}", who(facts, event.ghost)) if event.ghost else ""
    return say(
        "{}{}: “Halt, you have found something!”", army(facts, event.side), whom, rule="CF-6"
    )


@words.register
def _(event: events.PlaceShown, facts: Facts) -> Line:
    place, owner = event.place, army(facts, event.place.side)
    if place.mines:
        text = "Sealed by {}: a minefield at “{}”. Put it down, and tap Our mines attack: {}d6."
        return say(text, owner, place.spot.label, facts.rules.mine_dice, rule="HR-11")
    return say("Sealed by {}: a hiding place at “{}”.", owner, place.spot.label)


@words.register
def _(event: ghosts.HiddenRevealed, facts: Facts) -> Line:
    stands = named(event.stands[0].side, describe.roster(event.stands))
    if not event.feature and event.cause == "opened-fire":
        return say("A 1 gives them away: put down {}.", stands, rule="HR-6")
    if not event.feature:
        return say("Out of hiding: put down {}.", stands, rule="CF-6")
    if event.cause == "opened-fire":
        text = "They open fire. Put down in that feature {}. An ambush has one more die."
        return say(text, stands, rule="CF-21")
    return say("Put down in that feature {}.", stands, rule="CF-6")


@words.register
def _(event: ghosts.GhostRevealed, facts: Facts) -> Line:
    ghost, (how, _) = who(facts, event.ghost), log.REVEALS[event.cause]
    if not event.stands:
        return say("{} is revealed {}: a dummy. Take it off the table.", ghost, how, rule="GH-22")
    near = "within one stand width of the ghost"
    if len(event.stands) > 1:
        near = f"commanders {near}, and the rest within one stand width of it or of them"
    where = f"In a feature, place in that feature (GH-23). In the open, {near}."
    after = {
        "entry": f"Place outside the feature: {near}.",
        "contact": f"{where} Then fight the close combat.",
        "fire": f"{where} The stand that takes the hit goes on the ghost’s spot.",
    }.get(event.cause, where)
    stands = named(event.stands[0].side, describe.roster(event.stands))
    text = "{} is revealed {}. Replace it with {}. <small>{}</small>"
    return say(text, ghost, how, stands, after, rule="GH-24")


@words.register
def _(event: ghosts.GhostStarted, facts: Facts) -> Line:
    where = f"“{event.feature}”" if event.feature else "the feature that it starts from"
    return say("Put {} in {}, and move it.", who(facts, event.ghost.id), where, rule="GH-15")


@words.register
def _(event: combat.MissionCalled, facts: Facts) -> Line:
    caller = who(facts, event.caller) if event.caller else named(event.side, "A hidden observer")
    battery = facts.rules.batteries[event.weapon]
    text = "{} may call indirect fire: a {}, {}d6, or one die fewer into cover."
    return say(text, caller, battery.name, battery.dice, rule="CF-27")


@words.register
def _(event: events.RealDieEntered, facts: Facts) -> Line:
    return say("{} roll {}.", army(facts, event.side), REAL, rule="SE-16")


@words.register
def _(event: events.InitiativeClaimed, facts: Facts) -> Line:
    return say("{} say that the initiative has passed to them.", army(facts, event.side))


@words.register
def _(event: events.Tapped, facts: Facts) -> Line:
    tap = event.tap
    across, down = (f"{at / most:.0%}" for at, most in zip(tap.at, facts.battle.size, strict=True))
    group = named(tap.side, facts.battle.group_name(tap.battlegroup))
    verdict = "it may act" if tap.allowed else "it may not act"
    return say("A piece of {}, {} across and {} down: {}.", group, across, down, verdict)


@words.register
def _(event: events.NoteWritten, facts: Facts) -> Line | None:
    note, owner = event.note, army(facts, event.note.side)
    if note.opened:
        return say("{} open “{}”: {}", owner, note.label, contents(note), rule="SE-15")
    return None if contents(note) else say("{} put “{}” in an envelope.", owner, note.label)


@words.register
def _(event: events.DiceThrown, facts: Facts) -> Line:
    dice = map(faces, event.rolls, event.hits_on, event.penalties)
    rolls = zip(dice, map(RESULTS.get, event.results), strict=True)
    return say("{} roll {}.", army(facts, event.side), format_html_join("; ", "{} {}", rolls))


@words.register
def _(event: turns.DrawOffered, facts: Facts) -> Line:
    verb = "want to play on" if event.withdrawn else "offer to end the game"
    return say("{} {}.", army(facts, event.side), verb)


@words.register
def _(event: turns.GameEnded, facts: Facts) -> Line:
    return say("{}. {}", *outcome(facts, event.result), major=True)

"""Requests and their answers, in the log's words."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.remote import events
from games.engine.remote.matters import HandOver, Matter, PutPiece, SetState, TakeBack
from games.engine.state import Pace
from games.engine.view import Facts
from games.screen import describe
from games.screen.log import Line, army, say, where, who, words

PACES: dict[Pace, str] = {"live": "live play", "standing-orders": "standing orders"}


def wish(facts: Facts, matter: Matter) -> SafeString:
    """What follows "ask to"."""
    match matter:
        case TakeBack():
            return SafeString("take an action back")
        case PutPiece():
            place = describe.place(facts, matter.pos)
            return format_html("put {} {}", who(facts, matter.piece), place)
        case SetState():
            state = matter.condition + ", with NO FIRE" * matter.no_fire
            return format_html("make {} {}", who(facts, matter.piece), state)
        case HandOver():
            front = f" on {matter.front}" if matter.front else ""
            return format_html("give the {} the initiative{}", army(facts, matter.to), front)
    return format_html("change to {}", PACES[matter.pace])


def rule_for(matter: Matter) -> str:
    return "SE-12" if isinstance(matter, TakeBack) else "SE-18"


def span(minutes: int) -> str:
    if minutes % 60:
        return describe.counted(minutes, "minute")
    return describe.counted(minutes // 60, "hour")


@words.register
def _(event: events.Proposed, facts: Facts) -> Line:
    return say(
        "{} ask to {}.", army(facts, event.proposal.side), wish(facts, event.proposal.matter)
    )


@words.register
def _(event: events.ProposalClosed, facts: Facts) -> Line | None:
    matter, side = event.proposal.matter, army(facts, event.by)
    if event.agreed:
        return None  # What was agreed has a line of its own.
    if event.by == event.proposal.side:
        return say("{} withdraw their request.", side)
    return say("{} refuse the request to {}.", side, wish(facts, matter), rule=rule_for(matter))


@words.register
def _(event: events.TakenBack, facts: Facts) -> Line:
    text = "By consent, {} take an action back. Any dice that were rolled stay spent."
    return say(text, army(facts, event.side), rule="SE-12", major=True)


@words.register
def _(event: events.Overruled, facts: Facts) -> Line:
    text = "By consent, the players overrule the umpire, and {}."
    return say(text, wish(facts, event.matter), rule="SE-18", major=True)


@words.register
def _(event: events.PaceChanged, facts: Facts) -> Line:
    if event.absent:
        text = "{} are away, so the game changes to standing orders."
        return say(text, army(facts, event.absent), rule="SE-19", major=True)
    return say("By consent, the game changes to {}.", PACES[event.pace], rule="SE-18", major=True)


@words.register
def _(event: events.AbsenceSet, facts: Facts) -> Line:
    side = army(facts, event.side)
    if not event.minutes:
        return say("{} would have the pace change only by agreement.", side, rule="SE-19")
    text = "{} set the terms: standing orders take over once a side has been away for {}."
    return say(text, side, span(event.minutes), rule="SE-19")


@words.register
def _(event: events.Tagged, facts: Facts) -> Line | None:
    if event.text and event.feature:
        return say("{} is tagged “{}”.", where(facts, event.feature), event.text)
    # A take-back may have concealed the piece again.
    if event.text and (event.piece in facts.pieces or event.piece in facts.gone):
        return say("{} is tagged “{}”.", who(facts, event.piece or ""), event.text)
    return None

"""The map's part of a seat's page: its panel, what is drawn over it, and the news beside it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.core.commands import Concede, OfferDraw, Pass
from games.engine.core.state import Phase, Seat
from games.engine.core.view import TableView
from games.engine.forces.reading import write_force
from games.engine.rules.seating import is_team_game
from games.engine.scenarios.ruleset import Ruleset
from games.engine.table.terrain import Point
from games.models import Player
from games.pages.live import board
from games.pages.live.canvas import Screen
from games.pages.live.header import header
from games.pages.live.wishes import Asking
from games.pages.seat.sitting import Sitting
from games.pages.seat.surroundings import Surroundings
from games.pages.seat.visits import Missed
from games.screen import asking as requests
from games.screen import choosing, team
from games.screen.briefing import Briefing, briefing_of, public_briefing
from games.screen.controls import panel_for
from games.screen.mapped import markings, setting_up, tagging
from games.screen.missions import Reckoning, reckonings
from games.screen.panel import Offer, Panel, Section, Selection
from games.screen.status import fronts, status_of
from games.screen.words.phrases import Line

#: The Team tab asks for its list as a fold does.
ROSTER = "roster"


class Page(NamedTuple):
    player: Player
    view: TableView
    seat: Seat
    teams: bool
    briefing: str
    terms: Briefing
    forces: list[tuple[str, str]]


class Actions(NamedTuple):
    phase: Phase
    title: str
    subtitle: str
    #: Who alone can see it, if it is secret.
    privy: str
    hint: str
    selected: bool
    reacting: bool
    sections: list[Section]
    folds: tuple[str, ...]
    around: Surroundings
    missed: Missed | None
    request: requests.Request | None
    #: The answers to the enemy's offer of a draw.
    draw_answers: list[Offer]
    outcome: tuple[str, str] | None
    #: Whether the table shows where the ghosts went.
    tracked: bool
    #: The seat's own before play, and both afterwards.
    missions: list[Reckoning]
    tagging: tagging.Tagging | None
    briefing: str
    terms: Briefing | None
    #: How many sections come before it: the choices, and the way on.
    briefing_after: int
    #: Whether the briefing is unfolded, as it is until a lone player starts to deploy. That of a
    #: pick-up game lists every mission of both sides, and his own is shown above it.
    unread: bool
    rules: Ruleset
    lesson: object


class Chat(NamedTuple):
    lines: list[Line]
    #: Whether it has a team's talk, which opens at the end.
    sealed: bool


class Roster(NamedTuple):
    rows: list[team.Row]


class Offers(NamedTuple):
    offers: list[Offer]


class Cues(NamedTuple):
    title: str
    #: The tune that is due, and what it is due for.
    due: str
    occasion: str
    home: Point
    #: What must be in view.
    focus: list[Point]
    #: Whether a touch would hold the reaction's clock.
    holdable: bool
    teams: bool
    seen: int


def draws(menu: Panel) -> tuple[list[Offer], list[Offer]]:
    """The answers to the enemy's offer; or else the way to make or withdraw the side's own."""
    offered = menu.view.draw_offers
    if menu.view.result:
        return [], []
    if not offered:
        return [], [menu.offer("Offer a draw", OfferDraw())]
    if menu.seat.side in offered:
        return [], [menu.offer("Withdraw the draw", OfferDraw(True))]
    return [menu.offer("Accept the draw", OfferDraw()), menu.offer("Decline", OfferDraw(True))], []


def settled(sitting: Sitting, asking: Asking, step: str) -> tuple[Panel, Asking]:
    """A selection ends with the phase, the initiative or the guide's step that it was made in."""
    view, seat, known = sitting.view, sitting.seat, sitting.book.known
    phasing = [view.turns[front].side for front in fronts(view, seat)]
    moment, selection = " ".join([view.phase, step, *phasing]), asking.selection
    if asking.moment not in ("", moment):
        editing = selection.zones and asking.moment.startswith(view.phase)
        selection = selection if editing else Selection()
    panel = panel_for(view, seat, selection, asking.lists, asking.folds, known)
    move = panel.move.id if panel.move else ""
    # An aim at one move is no aim at the next, and no route.
    if asking.moment and move != asking.move and (selection.path or selection.target):
        panel = panel_for(view, seat, Selection(), asking.lists, asking.folds, known)
    return panel, replace(asking, selection=panel.selection, moment=moment, move=move)


def focus(panel: Panel) -> list[Point]:
    """The move that is asked about, the seat's own while it is pending, or the guide's next tap."""
    own = (m for m in panel.view.pending.values() if m.battlegroup in panel.seat.battlegroups)
    course = panel.course or [end for m in own for leg in m.legs for end in (leg.start, leg.end)]
    return course or panel.focus


def screen(
    sitting: Sitting,
    asking: Asking,
    step: str = "",
    guide: Callable[[Panel], object] = lambda panel: None,
) -> Screen:
    """`guide` narrows the panel to the lesson's `step`, and gives its page."""
    view, seat, book, teams = sitting.view, sitting.seat, sitting.book, is_team_game(sitting.view)
    panel, asking = settled(sitting, asking, step)
    lesson, menu = guide(panel), Panel(view, seat, Selection())
    status, missed = status_of(view, seat, bool(panel.move)), sitting.missed(asking.since)
    passing, (draw_answers, ways_to_end) = menu.offer("Pass", Pass()), draws(menu)
    if not view.result:
        note = "Ends the game for your whole team" * teams
        ways_to_end.append(menu.offer("Concede", Concede(), style="hold", note=note))
    request, setting = requests.request(panel, book.journal.record), view.phase == "setup"
    actions = Actions(
        phase=view.phase,
        title=panel.title,
        subtitle=panel.subtitle,
        privy=("your side" if teams else "you") * panel.secret,
        hint=panel.hint,
        selected=panel.selected,
        reacting=bool(panel.move),
        sections=panel.unfolded,
        folds=asking.folds,
        around=sitting.around,
        missed=None if lesson else missed,
        request=request,
        draw_answers=draw_answers,
        outcome=status.outcome,
        tracked=bool(board.tracks(book, view)),
        missions=[] if view.phase == "play" else book.once("missions", lambda: reckonings(view)),
        tagging=None if lesson else tagging.for_panel(panel),
        briefing=view.briefings.get(seat.side, ""),
        terms=book.once("terms", lambda: briefing_of(view, mission=False))
        if setting and not lesson
        else None,
        briefing_after=1 + len(choosing.asked(panel))
        if setting and seat.side not in view.ready
        else 1,
        unread=setting
        and not (teams or view.battle.missions_differ or setting_up.has_begun(panel)),
        rules=view.rules,
        lesson=lesson,
    )
    roster = team.roster(view, seat) if teams and ROSTER in asking.folds else []
    parts = header(book, view, status, seat, None if passing.refusal or lesson else passing) | {
        "panel": book.draw("table/panel.html", actions),
        "overlay": board.overlay(book, view, panel),
        "log": book.draw("table/news.html", board.Log(book.journal.lines)),
        "chat": book.draw("table/chat.html", Chat(book.journal.chat, teams and not view.result)),
        "roster": book.draw("table/roster.html", Roster(roster)),
        "ending": book.draw("table/ending.html", Offers(ways_to_end)),
    }
    urgent = request.answers[0].id if request and not request.mine else ""
    # Waiting for the enemy to react to one's own move does not make it a new turn.
    phasing = any(view.turns[front].side == seat.side for front in fronts(view, seat))
    cues = Cues(
        title=sitting.title(status, missed),
        due=status.due,
        occasion=asking.move or urgent or ("mine" if phasing else status.due),
        home=markings.home(view, seat),
        focus=focus(panel),
        holdable=bool(panel.move) and asking.move not in view.teams.claims,
        teams=teams,
        seen=sitting.seen,
    )
    return Screen(parts, asking, cues)


def page(sitting: Sitting) -> Page:
    view, seat = sitting.view, sitting.seat
    return Page(
        sitting.player,
        view,
        seat,
        is_team_game(view),
        view.briefings.get(seat.side, ""),
        public_briefing(view.battle),
        [(view.battle[side].name, write_force(each)) for side, each in view.forces.items()],
    )

"""What a side sees while it sets up."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst

from games.engine.core.commands import Allocate, Ready, Undo
from games.engine.core.miniatures import Spot
from games.engine.declared import commands as t
from games.engine.declared import fieldworks, staging
from games.engine.declared.barrages import DeclareBombard, targets
from games.engine.declared.setting_up import ASIDE, TABLE
from games.engine.forces.orbat import Force
from games.engine.options import solo
from games.engine.rules import allocation, choices, reinforcements, terms
from games.engine.rules.seating import is_team_game
from games.engine.scenarios.format import CommanderGhosts, FixedGhosts, PointsGhosts
from games.screen import armies, attachments, describe, drafts, sentences
from games.screen.declared import charts, holdings, scenario
from games.screen.declared.forms import Form
from games.screen.declared.holdings import Holding, Mark
from games.screen.declared.parts import Gone, Part, Parts, Section, Sheet, Words, attributes, flat
from games.screen.declared.phone import Phone
from games.screen.panel import Offer


class Holder(NamedTuple):
    holding: Holding
    offer: Offer | None = None


class Draft(NamedTuple):
    force: Force
    limit: str
    #: Whether it is the side that is drawn by lot, in solo play.
    absent: bool
    #: What to tap once stands are picked, and whether anything of the side's can be hidden at all.
    homes: str
    hides: bool
    aside: Holder
    in_view: Holder
    ghosts: list[Holder]
    places: list[Holder]
    marks: list[Mark]
    needs_vehicle_ghosts: bool
    awaited: list[str]
    bombardments: list[tuple[Spot, int, Offer]]
    dock: list[Part]
    #: Whether it has any stand that could be attached.
    attaches: bool
    table: charts.Chart
    #: A scenario's.
    orders: scenario.Orders | None
    #: Those that a lower limit has put out of their ghosts, and that have no place yet.
    emptied: str


def holder(phone: Phone, holding: Holding) -> Holder:
    if holding.place:
        return Holder(holding, phone.offer("Remove", t.ForgetPlace(holding.id), "quiet"))
    label, into = "Use as dummy", TABLE
    if holding.ghost and holding.ghost.on_table:
        label, into = "Clear" if holding.stands else "Keep spare", ASIDE
    return Holder(
        holding,
        None if holding.undrawn else phone.offer(label, t.Put((holding.id,), into), "quiet"),
    )


def dock(
    phone: Phone, homes: list[Holding], left: int, exposed: str, table: Parts
) -> Iterator[Parts]:
    """Its second half takes the place of the first while some stands are chosen."""

    def into(id: str, label: str, style: str = "", name: str | None = None) -> Offer:
        return Offer(label, style=style, attrs=attributes(data_into=id, aria_label=name))

    first = phone.offer("Allocate afresh", Allocate(afresh=True))
    if left or choices.unanswered(phone.view, phone.side):
        first = phone.offer("Allocate for me", Allocate(), "primary")
    elif solo.is_absent(phone.view, phone.side) and not phone.view.tabletop.given:
        first = phone.opens("Where might it hide?", "place")
    ready = phone.opens("Ready", "ready", "primary" * (not left))
    ready.note = f"({left} to place)" * bool(left)
    if (
        left or choices.unanswered(phone.view, phone.side)
    ) and not first.refusal:  # Its sheet says what was done, and can be backed out of.
        ready = phone.offer("Ready", Allocate(), data_then="ready")
        ready.note = "and allocate"
    warning = format_html("<b>In plain view:</b> {}.", Truncator(exposed).chars(70))
    undo = phone.offer("Undo", Undo())
    undo.note, undo.discreet = drafts.last_step(phone.view, phone.seat), True
    row = Section("grid three", first, undo, ready)
    yield Section("idle", exposed and Words(warning, style="full"), row)
    tokens = (
        into(h.id, h.tag, f"token {'letter' if h.place else phone.side}", h.name) for h in homes
    )
    others = (
        phone.opens("Elsewhere" if phone.view.tabletop.landmarks else "New hiding place", "place"),
        into(TABLE, "In view"),
        into(ASIDE, "Nowhere"),
    )
    hiding = bool(staging.cover_of(phone.view, phone.side))
    chips = Section("chips", bool(homes) and Words("Ghost", "b"), tokens, others)
    yield Section("busy", hiding and (Words("Hide in", "b"), table), chips, name="Where they go")


def draft(phone: Phone) -> Draft:
    view, side = phone.view, phone.side
    pieces, aside = view.of_side(side), allocation.undeployed(view, side)
    revealed = [piece for piece in pieces if piece.mode == "revealed"]
    ghosts = holdings.ghosts(view, side) * staging.may_start_ghosts(view, side)
    places = holdings.places(view, side)
    noted = [each.place for each in places if each.place]
    loose = {place.id for place in noted if not (place.mines or place.spot.feature)}
    homes = ghosts + [each for each in places if each.id in loose]
    used = {*(place.spot.feature or 0 for place in noted), *view.tabletop.works[side]}
    table = charts.chart(view, side, "open", used)
    exposed = describe.roster([stand for stand in revealed if "cloaked" not in stand.traits])
    may_hide = "hidden" in terms.all_modes(view.battle[side])
    modes = {mode for stand in aside for mode in terms.modes_of(view, stand)}
    ways = ["a feature to hide in"] * ("hidden" in modes)
    ways += ["a ghost to sneak in"] * bool(ghosts and "sneaking" in modes)
    return Draft(
        view.forces[side],
        armies.limit(view, side),
        solo.is_absent(view, side),
        " or ".join(ways) or "where they go",
        may_hide or not view.tabletop.given or bool(places or staging.mines_left(view, side)),
        Holder(Holding(ASIDE, "", "Still to place", aside)),
        Holder(Holding(TABLE, "", "On the table, in plain view", revealed)),
        [holder(phone, each) for each in ghosts],
        [holder(phone, each) for each in places],
        holdings.marks(places),
        not (view.tabletop.vehicles[side] or view.tabletop.given)
        and any(piece.is_vehicle for piece in pieces),
        [unit[0].unit_name for unit in reinforcements.awaited(view, side).values()],
        [
            (at, n, phone.offer("Remove", DeclareBombard(at, 0), "quiet"))
            for at, n in targets(view, side)
        ],
        flat(dock(phone, homes, len(aside), exposed, table)),
        bool(attachments.attachable(view, phone.seat)),
        table,
        scenario.orders(phone) if view.tabletop.given else None,
        describe.roster([stand for stand in aside if stand.id in view.tabletop.emptied]),
    )


def ready(phone: Phone) -> Sheet:
    """The way back is at the foot, where Allocate and Ready were, and the seal well above it."""
    view, side = phone.view, phone.side
    if side in view.ready:
        raise Gone
    back = Offer("Back to set-up", style="full foot", attrs=attributes(data_close=True))
    team = "It seals your whole team’s set-up, so ask them first. " * is_team_game(view)
    seal = phone.offer(drafts.SEAL, Ready(), "primary full")
    if seal.refusal:
        return Sheet("Not ready yet", "", Offer("", refusal=seal.refusal), back, lasting=True)
    works = fieldworks.unhidden(view, side)
    told = format_html(
        "The {} will be told that you put down <b>{}</b>{}.",
        phone.enemy,
        drafts.shown(view, side),
        f", and {sentences.works(works, ())}" * bool(works)
        if view.tabletop.given
        else f", and that your limit is {armies.limit(view, side)}",
    )
    warnings = (
        Words(f"⚠ {describe.group(unit)}. {warning}.", "p", style="refusal")
        for unit, warning in drafts.exposed(view, side)
    )
    kept = "What your ghosts hold, your hiding places and your mines stay secret."
    after = Words(f"{team}Once it is sealed, nothing can be changed.", "p", style="hint")
    held = (h for h in holdings.markers(view, side) + holdings.places(view, side) if h.stands)
    pairs = ((capfirst(each.name), each.summary) for each in held)
    secrets = format_html_join("", "<span><b>{}</b> · {}</span>", pairs)
    recap = secrets and Words(secrets, "small", style="secret recap")
    unused = view.tabletop.given and scenario.left_to_place(view, side)
    reminder = unused and Words(f"⚠ You could still hide or aim {unused}.", "p", style="banner")
    body = Words(told, "p"), warnings, reminder, Words(kept, "p"), recap, seal, after, back
    return Sheet("What the enemy will be told", "GH-4", body, lasting=True)


def limit(phone: Phone) -> Sheet:
    def box(name: str, form: Form, *fields: Parts, heading: str = "") -> Section:
        row = Section("row", fields, form.offer("Set"))
        return form(heading and Words(heading, "b"), row, layout="box", name=name)

    now = phone.view.tabletop.limits[phone.side]
    fixed, each, points = (
        Form(phone, t.SetLimit(now if type(now) is type(usual) else usual))
        for usual in (FixedGhosts(6), CommanderGhosts(), PointsGhosts(0, 0))
    )
    cars = Form(phone, t.SetLimit(vehicles=phone.view.tabletop.vehicles[phone.side]))
    dummies = {"No dummies": 0} | {f"A dummy for each {n}": n for n in range(2, 7)}
    unset = {} if isinstance(now, PointsGhosts) else {"value": ""}
    spent = (
        points.field(f"limit.{name}", name.capitalize(), **unset) for name in ("budget", "troops")
    )
    cost = points.field("limit.cost", "A ghost", min=0.1)
    boxes = (
        box("Fixed", fixed, fixed.field("limit.count", "A fixed number", max=99)),
        box(
            "Commanders",
            each,
            each.select("limit.dummy_per", "One for each commander", dummies, True),
        ),
        box("Points", points, spent, cost, heading="Bought with spare points"),
        box("Vehicles", cars, cars.field("vehicles", "Vehicle ghosts, on top of those")),
    )
    hint = Words(
        "The enemy is told your limit when play begins. If you lower it, troops move to the "
        "ghosts that are left, or else must be placed again."
    )
    return Sheet("Your ghost limit", "GH-7", boxes, hint, lasting=True)


def place(phone: Phone) -> Sheet:
    form = Form(phone, t.NotePlace(Spot()))
    where = form.spot(marks=holdings.marks(holdings.places(phone.view, phone.side)))
    hide = form.offer("Hiding place", "primary")
    hide.attrs["data-with-chosen"] = ""
    hint = (
        "The umpire reads a feature’s number. For words or a pin, it has to ask you. "
        "Once you have a hiding place, “Allocate for me” hides your troops, and leaves "
        "your ghosts spare."
    )
    body = form(
        where, Section("grid", hide, form.offer("Minefield", "lay-mines", mines=True)), Words(hint)
    )
    return Sheet("Note a place", "", body, lasting=True)


def bombardment(phone: Phone) -> Sheet:
    form = Form(phone, DeclareBombard(Spot(), 1))
    hint = (
        "Only if your scenario gives you one. It is sealed with your set-up, and the umpire rolls "
        "it as play begins: a 5 pins, a 6 suppresses, and two 6s kill."
    )
    where = form.feature("Which feature?"), Words("How many missions, at one die each?", "h3")
    missions = Section("grid six", (form.offer(f"{n}d6", missions=n) for n in range(1, 7)))
    return Sheet("Plan a bombardment", "HR-31", form(where, missions, Words(hint)), lasting=True)

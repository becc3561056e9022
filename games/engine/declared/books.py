"""The books of a real table: what players record, and when victory is judged on it (RT-5).

A record shows in the score at once. But the end of a game opens every secret, so nothing is
judged while the other side may still dispute one.
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from games.engine.core.commands import Command, Id
from games.engine.core.decisions import Usual
from games.engine.core.events.agreements import Dealings
from games.engine.core.events.declarations import (
    Beaten,
    Recorded,
    RecordsAgreed,
    RecordStruck,
    TimeCalled,
)
from games.engine.core.events.terms import ComplexLeft, Crewed, Terms
from games.engine.core.events.turns import Exited, FeatureHeld
from games.engine.core.game import Umpire
from games.engine.core.miniatures import Deed, Landmark, Place, Record
from games.engine.core.pieces import Piece
from games.engine.core.refusals import Reason
from games.engine.core.state import Outcome, Seat
from games.engine.core.view import Facts, TableView
from games.engine.declared import answering, declaring, features
from games.engine.rules import crewing, hits, lookup, objectives, victory
from games.engine.rules.parts import rule
from games.engine.scenarios.terms import Edge
from games.engine.sides import EVERYONE, Side, enemy_of

NOT_IN_VIEW = Reason("RT-5", "That is no stand in view.")
ONE_FATE = Reason("RT-5", "Say one thing that became of the stand.")
TOO_EARLY = Reason("SC-6", "The scenario lets nobody leave by that edge yet.")
NO_OBJECTIVES = Reason("RT-5", "This game has no scenario. Enter points by agreement instead.")
AS_IT_IS = Reason("RT-5", "The umpire has it so already.")
ENTER_FIRST = Reason("RT-3", "The enemy could be hidden there. Move in, with “…and holds it”.")
SETTLED = Reason("RT-5", "That record stands now. To undo it, ask to take it back.")
LATER_FIRST = Reason("RT-5", "A later record rests on that one. Dispute the later one first.")
NOTHING_TO_AGREE = Reason("RT-5", "The other side has no record that waits for you.")
#: A record stands by itself once the initiative has changed sides this often.
LAPSE = 2


class RecordLoss(Command, frozen=True, tag="record-loss"):
    """A stand of either side has left the table. With nothing more said, it was killed."""

    is_step: ClassVar[bool] = True
    stand: Id
    #: In close combat, which also captures it; or led off an `edge`; or to crew a `derelict`.
    beaten: bool = False
    edge: Edge | None = None
    derelict: int | None = None


class RecordHolder(Command, frozen=True, tag="record-holder"):
    """Who holds a feature, and any complex that it is part of. With no side, nobody does."""

    is_step: ClassVar[bool] = True
    feature: int
    side: Side | None = None


class AgreeRecords(Command, frozen=True, tag="agree-records"):
    """All of the other side's, up to the one with this number."""

    record: int


class DisputeRecord(Command, frozen=True, tag="dispute-record"):
    """Strike the other side's, or one's own."""

    record: int


def fresh(facts: Facts) -> list[Record]:
    """Those that can be disputed: until the other side agrees, or acts, or two initiatives end."""
    if facts.phase != "play":
        return []
    actions, now = facts.of(Dealings).actions, facts.turns[""].number
    return [
        record
        for record in facts.tabletop.records.values()
        if now < record.initiative + LAPSE
        if not any(n > record.number and side != record.side for n, side in actions.items())
    ]


def is_scored(facts: Facts) -> bool:
    return facts.tabletop.given or bool(facts.of(Terms).awards)


def is_closing(facts: Facts) -> bool:
    return facts.phase == "play" and facts.turns[""].over


def may_end_it(public: TableView) -> bool:
    """Whether both sides can see that the fresh records might decide the game.

    A side's own view gives the same answer, since the enemy can see its screen.
    """
    seen = [public.gone[id] for id in public.fallen if public.gone[id].on_table]
    sudden = (each for each in public.battle.objectives if each.judged == "always")
    met = any(o.wins_at and objectives.tally(public, o, fallen=seen) >= o.wins_at for o in sudden)
    sides = {record.stand.side for record in fresh(public) if record.stand}
    left = {piece.side for piece in public.shown.values() if piece.fights or piece.is_marker}
    return bool(fresh(public)) and not is_closing(public) and (met or bool(sides - left))


def new_record(umpire: Umpire, side: Side) -> Record:
    """Its number is less than that of the action which it begins, and of any later one."""
    return Record(umpire.public.seq, side, declaring.turn(umpire.public).number)


def check_loss(view: TableView, seat: Seat, command: RecordLoss) -> Piece:
    lookup.require_play(view)
    stand = view.shown.get(command.stand)
    if not stand or stand.is_marker:
        raise NOT_IN_VIEW()
    if command.beaten + bool(command.edge) + (command.derelict is not None) > 1:
        raise ONE_FATE()
    exits = (
        o
        for o in view.battle.objectives
        if o.edge and (o.side, o.edge) == (stand.side, command.edge)
    )
    if declaring.turn(view).time < min((each.opens or 0 for each in exits), default=0):
        raise TOO_EARLY()
    if command.derelict is not None and command.derelict not in crewing.abandoned(view):
        raise crewing.NO_SUCH_DERELICT()
    if command.derelict is not None and not stand.is_squad:
        raise crewing.ONLY_A_SQUAD()
    return stand


def record_loss(umpire: Umpire, seat: Seat, command: RecordLoss) -> None:
    stand, record = umpire.public.pieces[command.stand], new_record(umpire, seat.side)
    umpire.tell(EVERYONE, Recorded(replace(record, stand=stand, derelict=command.derelict)))
    if command.derelict is not None:
        crewed = crewing.as_stand(
            umpire.public.battle, command.derelict, stand.side, stand.battlegroup
        )
        umpire.tell(
            EVERYONE, Crewed(stand.id, command.derelict, replace(crewed, quality=stand.quality))
        )
    elif command.edge:
        umpire.tell(EVERYONE, Exited(stand.id, command.edge))
    else:
        if command.beaten:
            umpire.tell(EVERYONE, Beaten(stand.id))
        hits.kill(umpire, stand)


def places_of(facts: Facts, landmark: Landmark) -> list[str]:
    return [landmark.feature, *filter(None, [facts.table.features[landmark.feature].complex])]


def check_holder(view: TableView, seat: Seat, command: RecordHolder) -> Landmark:
    lookup.require_play(view)
    if not view.tabletop.given:
        raise NO_OBJECTIVES()
    landmark = features.require_landmark(view, command.feature)
    if all(view.holders.get(place) == command.side for place in places_of(view, landmark)):
        raise AS_IT_IS()
    doubt = not features.is_known_empty(view, enemy_of(seat.side), landmark.number)
    if command.side == seat.side and doubt and not is_closing(view):
        raise ENTER_FIRST()
    return landmark


def hold(umpire: Umpire, landmark: Landmark, holder: Side | None, by: Side | None = None) -> None:
    """`by` is the side that says so, unless both have."""
    before = {id: umpire.public.holders.get(id) for id in places_of(umpire.public, landmark)}
    changed = {place: was for place, was in before.items() if was != holder}
    if by and changed:
        umpire.tell(EVERYONE, Recorded(replace(new_record(umpire, by), holders=changed)))
    for place in changed:
        umpire.tell(EVERYONE, FeatureHeld(place, holder) if holder else ComplexLeft(place))


def record_holder(umpire: Umpire, seat: Seat, command: RecordHolder) -> None:
    hold(umpire, umpire.public.tabletop.landmarks[command.feature], command.side, seat.side)


@answering.disclose.refined
def taken_on_entry(
    _: None, umpire: Umpire, deed: Deed, places: Sequence[Place], ghosts: Sequence[str]
) -> None:
    public = umpire.public
    if not (deed.takes and deed.feature and public.tabletop.given):
        return
    met = any(not place.mines and place.id in public.tabletop.found for place in places)
    if not met and lookup.has_initiative(public, deed.battlegroup):
        unasked = deed.side if answering.has_nobody_to_ask(public) else None
        hold(umpire, public.tabletop.landmarks[deed.feature], deed.side, unasked)


def to_agree(view: TableView, side: Side) -> list[Record]:
    """Where nobody is asked about anything, a side may confirm its own."""
    return [r for r in fresh(view) if r.side != side or answering.has_nobody_to_ask(view)]


def check_agree(view: TableView, seat: Seat, command: AgreeRecords) -> tuple[int, ...]:
    numbers = tuple(r.number for r in to_agree(view, seat.side) if r.number <= command.record)
    if not numbers:
        raise NOTHING_TO_AGREE()
    return numbers


def agree(umpire: Umpire, seat: Seat, command: AgreeRecords) -> None:
    umpire.tell(EVERYONE, RecordsAgreed(seat.side, check_agree(umpire.public, seat, command)))


def check_dispute(view: TableView, seat: Seat, command: DisputeRecord) -> Record:
    record = next((each for each in fresh(view) if each.number == command.record), None)
    if not record:
        raise SETTLED()
    later = (each for each in view.tabletop.records.values() if each.number > record.number)
    crewed = view.of(Terms).crewed.get(record.derelict) if record.derelict is not None else None
    if any(each.holders.keys() & record.holders for each in later) or (
        crewed and crewed not in view.shown
    ):
        raise LATER_FIRST()
    return record


def dispute(umpire: Umpire, seat: Seat, command: DisputeRecord) -> None:
    umpire.tell(EVERYONE, RecordStruck(seat.side, check_dispute(umpire.public, seat, command)))


@victory.judge.wrapped
def once_they_stand(usual: Usual[None], umpire: Umpire) -> None:
    if not (fresh(umpire.public) or is_closing(umpire.public)):
        # A record comes to stand, or a holder changes, with no piece touched.
        umpire.truth.touched[""] = None
        usual(umpire)


@victory.take_features.refined
def by_hiding_in_them(_: None, umpire: Umpire, pieces: Iterable[Piece]) -> None:
    """When time is up, hidden troops hold a feature that nobody is known to hold (SE-11)."""
    truth = umpire.truth
    hidden = (stand for stand in pieces if stand.hideout and stand.fights and truth.tabletop.given)
    for stand in sorted(hidden, key=lambda stand: stand.id):
        spot = truth.tabletop.places[stand.hideout or ""].spot
        landmark = features.landmark_at(truth, spot)
        if landmark and landmark.feature in objectives.prizes(truth):
            for place in (id for id in places_of(truth, landmark) if id not in truth.holders):
                umpire.tell(EVERYONE, FeatureHeld(place, stand.side))


@victory.time_up.wrapped
def books_first(usual: Usual[None], umpire: Umpire) -> None:
    """The umpire may not have heard of everything, and the players could not tell it afterwards."""
    if not is_scored(umpire.public):
        usual(umpire)
    elif not is_closing(umpire.public):
        umpire.tell(EVERYONE, TimeCalled())


@victory.end.wrapped
def on_points(usual: Usual[None], umpire: Umpire, result: Outcome) -> None:
    """A game that the players end is judged as if its time had run out."""
    if result.reason == "agreed" and is_scored(umpire.public) and umpire.public.phase == "play":
        victory.time_up.usual(umpire)
    else:
        usual(umpire, result)


BOOK = {
    **rule(RecordLoss, check_loss, record_loss),
    **rule(RecordHolder, check_holder, record_holder),
    **rule(AgreeRecords, check_agree, agree),
    **rule(DisputeRecord, check_dispute, dispute),
}
REFINEMENTS = (taken_on_entry, once_they_stand, by_hiding_in_them, books_first, on_points)

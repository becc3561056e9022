"""Playing a record again from its seed and its commands, to find the first thing that differs."""

from typing import Any, Literal

import msgspec

from games.engine.dice import commitment
from games.engine.events.base import Event, Told
from games.engine.events.setup import GameCreated, Readied, Sealed, SealKept, SeatAdded, SeedChosen
from games.engine.game import Game, Umpire, seal_of
from games.engine.proof import causes
from games.engine.proof.causes import Act
from games.engine.proof.differences import difference
from games.engine.proof.record import Record
from games.engine.refusals import Refusal
from games.engine.rules import book, muster
from games.engine.sides import EVERYONE
from games.engine.tabletop import mustering
from games.engine.values import Value

Kind = Literal["seed", "seal", "ruling", "checksum"]


class Fault(Exception):
    def __init__(self, kind: Kind, event: int, words: str) -> None:
        super().__init__(f"Event {event}: {words}" if event else words)
        self.kind, self.event = kind, event


class Findings(Value, frozen=True):
    """What a sound record proves. Players compare these with what they saw during the game."""

    title: str
    events: int
    commands: int
    #: Dice and lots drawn from the seed. Real dice that the players entered are not among them.
    draws: int
    seed: str
    fixed_seed: bool
    commitment: str
    #: Each with the name of its army.
    shakes: list[tuple[str, str]]
    seals: list[tuple[str, str]]


def name(event: Event) -> str:
    return f"“{event.__struct_config__.tag}”"


def comparable(event: Event) -> Any:
    """Without salts and hashes, which are checked against each other and cannot be recomputed."""
    fields = msgspec.json.decode(msgspec.json.encode(event))
    if isinstance(event, SealKept):
        fields |= {"salt": "", "text": msgspec.json.decode(event.text)}
    return fields | {"seal": ""} if isinstance(event, Sealed | SealKept) else fields


def check_seal(log: list[Told], index: int) -> None:
    kept = log[index].event
    if isinstance(kept, SealKept):
        shown = Told(EVERYONE, Sealed(kept.side, seal_of(kept.salt, kept.text)))
        if log[index + 1 : index + 2] != [shown] or kept.seal != seal_of(kept.salt, kept.text):
            words = f"{kept.side}’s “{kept.subject}” does not match the seal that was shown for it."
            raise Fault("seal", index + 1, words)


def opening_of(record: Record) -> tuple[causes.Opening, GameCreated, str]:
    match record.acts[:1], record.log[:2]:
        case [Act(_, causes.Opening() as opening)], [
            (_, GameCreated() as created),
            (_, SeedChosen(seed)),
        ]:
            if commitment(seed) != created.commitment:
                raise Fault("seed", 2, "the dice seed is not the one that the umpire sealed.")
            return opening, created, seed
    raise Fault("seed", 1, "the record does not begin with the game’s creation and its seed.")


class Rerun(Game):
    """A game in which the umpire may say only what the record says next."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.original, self.occasion = record, ""

    def fault(self, words: str) -> Fault:
        return Fault("ruling", len(self.log) + 1, f"{self.occasion}{words}")

    def upcoming(self, wanted: str) -> Told:
        if len(self.log) >= len(self.original.log):
            raise self.fault(f"the record ends where {wanted} should be.")
        return self.original.log[len(self.log)]

    def add(self, told: Told) -> None:
        audience, event = told
        kept = self.upcoming(name(event))
        if type(kept.event) is not type(event):
            raise self.fault(
                f"{name(event)} should come here, and the record has {name(kept.event)}. "
                "An event has been dropped, added or moved."
            )
        if kept.audience != audience:
            raise self.fault(f"{name(event)} was told to {kept.audience}, and not to {audience}.")
        check_seal(self.original.log, len(self.log))
        if kept.event != event and (found := difference(*map(comparable, (kept.event, event)))):
            words = found.words({id: piece.name for id, piece in self.truth.pieces.items()})
            if isinstance(event, SealKept):
                raise self.fault(f"{event.side}’s secrets are not those that it sealed: {words}.")
            raise self.fault(f"in {name(event)}, {words}.")
        super().add(kept)

    def open(self, umpire: Umpire, end: int) -> None:
        opening, created, seed = opening_of(self.original)
        players = sum(isinstance(event, SeatAdded) for _, event in self.original.log[:end]) // 2
        if opening.scenario:
            muster.create(umpire, opening.scenario, created.pace, seed, created.fixed_seed, players)
        else:
            mustering.create(umpire, created.battle, seed, players)

    def obey(self, umpire: Umpire, order: causes.Order) -> None:
        command, seat = book.read_command(order.command), self.truth.seats[order.seat]
        self.occasion = f"after {seat.side}’s command “{command.__struct_config__.tag}”, "
        try:
            causes.obey(umpire, order.seat, command)
        except Refusal as refusal:
            raise self.fault(f"which the rules refuse: {refusal.message}") from refusal

    def admit(self, end: int) -> None:
        while len(self.log) < end:
            audience, event = told = self.upcoming("another event")
            if audience != EVERYONE or not isinstance(event, causes.COMINGS):
                raise self.fault(f"no command caused {name(event)}, or an event has been dropped.")
            self.add(told)

    def enact(self, act: Act) -> None:
        umpire, end = Umpire(self, act.at, lambda: ""), len(self.log) + act.events
        self.occasion = ""
        match act.cause:
            case _ if not self.log:
                self.open(umpire, end)
            case causes.Order() as order:
                self.obey(umpire, order)
            case causes.Deadline():
                book.expire(umpire)
            case causes.Resumption():
                causes.resume(umpire)
            case causes.Coming():
                self.admit(end)
        if len(self.log) != end or not act.events:
            raise self.fault("the record has not as many events as the rules give.")


def audit(record: Record) -> Findings:
    """Raises `Fault`, naming the first seal, roll or ruling that does not hold."""
    _, created, seed = opening_of(record)
    game = Rerun(record)
    for act in record.acts:
        try:
            game.enact(act)
        except Fault:
            raise
        except Exception as error:  # The rules trust their input, and a record may hold anything.
            raise game.fault("the game cannot be played on from here.") from error
    if len(game.log) < len(record.log):
        raise Fault("ruling", len(game.log) + 1, "no command caused it, or any event after it.")
    require_whole(record, game)
    truth, armies = game.truth, game.truth.battle
    readied = [event for _, event in game.log if isinstance(event, Readied) and event.shake]
    return Findings(
        armies.title,
        len(game.log),
        sum(isinstance(act.cause, causes.Order) for act in record.acts),
        sum(truth.drawn.values()),
        seed,
        created.fixed_seed,
        created.commitment,
        [(armies[each.side].name, each.shake) for each in readied if not created.fixed_seed],
        [(armies[side].name, seal) for side, seal in truth.seals],
    )


def require_whole(record: Record, game: Game) -> None:
    if game.truth.phase != "over":
        raise Fault("ruling", 0, "The record stops before the end of the game.")
    if not record.unedited:
        raise Fault("checksum", 0, "The record has been edited: its checksum does not match.")


def audit_without_rules(record: Record) -> None:
    """All that still holds for a game that was played under another build of the rules."""
    opening_of(record)
    for index in range(len(record.log)):
        check_seal(record.log, index)
    try:
        game = Game(record.log)
    except Exception as error:
        raise Fault("ruling", 0, "The record’s events do not make a game.") from error
    require_whole(record, game)
    sizes = [act.events for act in record.acts]
    if sum(sizes) != len(record.log) or min(sizes) < 1:
        raise Fault("ruling", 0, "The record’s events and commands do not add up.")

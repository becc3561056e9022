"""What the player has tapped, and the panel of offers that answers it."""

import hashlib
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from games.engine.commands import Action, Command, Id, Place
from games.engine.odds import Odds
from games.engine.pieces import Piece
from games.engine.refusals import Refusal
from games.engine.rules import book, lookup
from games.engine.state import Seat
from games.engine.table.terrain import Point
from games.engine.values import Value
from games.engine.view import TableView


class Selection(Value, frozen=True):
    """The browser keeps it, and sends it with each request for the panel."""

    piece: Id | None = None
    target: Id | None = None
    #: The hiding place that a dummy is about to leave.
    hideout: Id | None = None
    path: Annotated[tuple[Place, ...], msgspec.Meta(max_length=12)] = ()
    #: Whether the next tap adds to the path, in place of starting it afresh.
    extend: bool = False
    sight: bool = False


@dataclass
class Offer:
    """A button that sends a command or changes the selection; or why there is none."""

    label: str
    command: Command | None = None
    select: Selection | None = None
    note: str = ""
    odds: Odds | None = None
    chance: Fraction | None = None
    refusal: Refusal | None = None
    #: "primary", "chosen", "hold" (to confirm) or "quiet".
    style: str = ""

    @property
    def id(self) -> str:
        named = msgspec.json.encode([self.label, self.command, self.select])
        return f"offer-{hashlib.sha256(named).hexdigest()[:12]}"


@dataclass
class Section:
    title: str
    offers: list[Offer]
    #: "list", "chips", or either of them with "folded".
    layout: str = "list"


@dataclass
class Panel:
    view: TableView
    seat: Seat
    selection: Selection
    title: str = ""
    subtitle: str = ""
    secret: bool = False
    hint: str = ""
    sections: list[Section] = field(default_factory=list)
    #: What to draw over the table: each a style, with points or with SVG path data.
    lines: list[tuple[str, tuple[Point, ...]]] = field(default_factory=list)
    rings: list[tuple[str, Point]] = field(default_factory=list)
    shapes: list[tuple[str, str]] = field(default_factory=list)

    def offer(self, label: str, command: Command, **details: Any) -> Offer:
        """The command as a button, or with its refusal if the rules have one."""
        view = self.view
        if isinstance(command, Action) and view.phase == "play" and self.seat.battlegroups:
            command = replace(command, initiative=view.turn_of(self.battlegroup).number)
        return Offer(label, command, refusal=book.objection(view, self.seat, command), **details)

    def add(self, title: str, offers: list[Offer], layout: str = "list") -> None:
        """Say each refusal once."""
        said = {o.refusal.message for s in self.sections for o in s.offers if o.refusal}
        kept = []
        for offer in offers:
            if not offer.refusal or offer.refusal.message not in said:
                kept.append(offer)
                said |= {offer.refusal.message} if offer.refusal else set()
        if kept:
            self.sections.append(Section(title, kept, layout))

    def add_legal(self, title: str, offers: list[Offer], layout: str = "list") -> None:
        self.add(title, [offer for offer in offers if not offer.refusal], layout)

    @property
    def selected(self) -> bool:
        return self.selection != Selection()

    @property
    def piece(self) -> Piece | None:
        return self.view.pieces.get(self.selection.piece or "")

    @property
    def battlegroup(self) -> str:
        piece = self.piece
        return piece.battlegroup if piece else lookup.own_battlegroup(self.view, self.seat, None)

    @property
    def mine(self) -> list[Piece]:
        return [p for p in self.view.pieces.values() if p.battlegroup in self.seat.battlegroups]

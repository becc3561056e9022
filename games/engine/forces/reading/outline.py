"""Which unit each phrase belongs to, going by indents, bullets, punctuation and levels."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from games.engine.forces.reading.clauses import OPENERS, read_line
from games.engine.forces.reading.items import Item
from games.engine.forces.reading.lines import SETTING, Line
from games.engine.forces.reading.phrase import NOUNS
from games.engine.forces.reading.report import (
    MAX_DEPTH,
    UNKNOWN_MODEL,
    ForceError,
    Report,
    check_stands,
    check_words,
)
from games.engine.forces.reading.spelling import LONGEST, well_spelt
from games.engine.forces.reading.tokens import roles, scan, tokenize
from games.engine.forces.reading.words import COMMAND_RATINGS

WORD_OR_SIGN = re.compile(r"\d+|[^\W\d]+|\S")
FORMATION = re.compile(r"\d+(?:st|nd|rd|th|/\d+\w*) \w")


@dataclass
class Open:
    """A unit or section that later phrases may still join."""

    item: Item
    line: Line
    #: The first line inside it. Its layout shows how the list marks this unit's contents.
    first: Line | None = None
    #: The links between the phrases on its own line, beginning with the one that opened it.
    opener: str = ""
    commas: bool = False
    ended: bool = False
    has_squads: bool = False
    has_commander: bool = False
    has_units: bool = False
    #: It got stands or units on its own line, or units on lines set off from its own.
    filled_inline: bool = False
    nests_units: bool = False

    def sets_off(self, line: Line) -> bool:
        """Whether the line's layout says that it is inside this."""
        if line.indent != self.line.indent:
            return line.indent > self.line.indent
        return line.bullet not in ("", self.line.bullet)


class Outline:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.settings: dict[str, Any] = {}
        self.root = Item("section", 0, "")
        self.stack = [Open(self.root, Line(0, -1, "", ""))]
        self.opening: Line | None = None
        #: A first line that is both a unit and the title.
        self.formation = ""
        self.vehicle: Open | None = None
        #: The morale that the title gives, which counts unless a later line gives another.
        self.titled: dict[str, Any] = {}
        #: Stands, and units, as written. Too many of either and there is no need to read on.
        self.tally: Counter[str] = Counter()
        #: The words read so far, and the phrases among them that listed troops.
        self.words = self.listings = 0

    def add(self, line: Line) -> None:
        if not (found := SETTING.fullmatch(line.text)) or not (found["note"] or found["title"]):
            self.words += len(WORD_OR_SIGN.findall(line.text))
            check_words(self.words, self.listings, line.number)
        while line.text and (rest := self.read_setting(line)) is not None:
            line = line._replace(text=rest)
        if not line.text:
            return
        if self.vehicle and self.is_aboard(line, self.vehicle):
            self.report.skip(line.number, line.text, UNKNOWN_MODEL)
            return
        items, promises = read_line(line)
        is_first, self.opening = self.opening is None, self.opening or line
        may_be_title = is_first and "title" not in self.settings
        if may_be_title and is_title(line, items) and not is_misspelt(line):
            self.settings["title"] = line.text.rstrip(": ")
            self.titled = bracketed_quality(line)
            return
        if may_be_title and names_its_formation(items):
            self.formation, self.titled = line.text.rstrip(": "), bracketed_quality(line)
            del items[1:]
        self.vehicle = Open(items[0], line) if items[0].reason == UNKNOWN_MODEL else None
        self.close_for(line, items[0])
        for each in self.stack:
            each.first = each.first or line
        self.place_all(items, line)
        # Later lines join the first unit of this line, unless it ends with "each with".
        while not promises and len(self.stack) > 2 and self.stack[-2].line is line:
            if self.stack[-2].item.role == "section":
                break
            self.stack.pop()

    def finish(self) -> Item:
        """A first line that names a unit with nothing in it was a title after all."""
        first, *others = self.root.children or [self.root]
        if self.opening and first.line == self.opening.number and "title" not in self.settings:
            empty = first.role == "unit" and not (first.children or first.lacks or first.count)
            if empty and first.height > 0 and any(each.role == "unit" for each in others):
                self.settings["title"] = self.opening.text.rstrip(": ")
                if "quality" in first.traits:
                    self.root.traits.setdefault("quality", first.traits["quality"])
                del self.root.children[0]
        if self.formation:
            self.settings.setdefault("title", self.formation)
        self.root.traits = self.titled | self.root.traits
        return self.root

    def is_aboard(self, line: Line, vehicle: Open) -> bool:
        """What is listed under a tank platoon is not infantry, though it be called a PC."""
        outer = {each.line.bullet for each in self.stack if each.line.indent == line.indent}
        inside = vehicle.sets_off(line) and line.bullet not in outer
        # A first line such as "Panzer Lehr at Tilly" heads the whole list.
        is_heading = vehicle.line is self.opening and not (vehicle.item.count or vehicle.item.level)
        return inside and not is_heading

    def read_setting(self, line: Line) -> str | None:
        """Take a title, note, morale or command rating off the line, and give what is left."""
        found = SETTING.fullmatch(line.text)
        if not found:
            return None
        if found["title"] or found["note"]:
            if found["title"]:
                self.settle(self.settings, "title", found["value"], line)
            elif found["value"]:
                self.report.note(line.number, found["value"])
            return ""
        value, *rest = re.split(r" ?[,;.|] ?", found["value"], maxsplit=1)
        tokens = list(scan(value))
        ratings = {COMMAND_RATINGS.get(word, "") for word in re.findall(r"\w+", value.lower())}
        if found["command"] and len(ratings) == 1 and "" not in ratings:
            self.settle(self.settings, "command", ratings.pop(), line)
        elif found["quality"] and [token.role for token in tokens] == ["quality"]:
            self.settle(self.described_by(line).traits, "quality", tokens[0].value, line)
        elif not tokens or roles(tokens) & {*NOUNS, "rating", "filler"}:
            # "Command: CC (+1)" and "Command stand" list a commander.
            return None
        else:
            self.report.skip(line.number, line.text)
            return ""
        return "".join(rest)

    def settle(self, target: dict[str, Any], key: str, value: str, line: Line) -> None:
        if target.setdefault(key, value) != value:
            self.report.skip(line.number, line.text, "contradicts an earlier line")

    def described_by(self, line: Line) -> Item:
        """The unit that a line such as "Morale: Veteran" is indented under, or else the force."""
        return next(each.item for each in reversed(self.stack) if line.indent > each.line.indent)

    def close_for(self, line: Line, item: Item) -> None:
        while len(self.stack) > 1 and not self.holds(self.stack[-1], line, item):
            self.stack.pop()

    def holds(self, top: Open, line: Line, item: Item) -> bool:
        if line.indent != top.line.indent:
            return line.indent > top.line.indent
        outer = {each.line.bullet for each in self.stack[:-1] if each.line.indent == line.indent}
        if line.bullet != top.line.bullet and line.bullet in outer:
            # Under a heading with no bullet, a list may start again with any style of bullet.
            return bool(line.bullet) and not top.line.bullet
        if top.sets_off(line):
            return not (top.first and top.first.indent > line.indent)
        if item.role == "section":
            return "battlegroup" in top.item.traits and "battlegroup" not in item.traits
        marked = top.first is not None and top.sets_off(top.first)
        if top.item.role == "section":
            is_player = "battlegroup" in top.item.traits
            if marked:
                return item.role == "unit" and is_player
            return is_player or not top.filled_inline
        if top.item.level == "platoon":
            full = marked or (top.filled_inline and top.has_squads)
            return item.role == "remark" if full else item.role != "label"
        if item.role == "unit" or item.is_commander:
            closed = top.nests_units or "units" in top.item.lacks
            return not closed and (item.role == "unit" or not marked)
        return not marked and not (item.role == "label" and item.level == "battalion")

    def place_all(self, items: list[Item], line: Line, floor: int = 1) -> None:
        for index, item in enumerate(items):
            if index:
                self.follow_link(item, line, floor)
            following = items[index + 1].link if index + 1 < len(items) else ""
            if item.is_commander and item.level and item.number > 1 and following == "each":
                item = as_units(item)
            self.place(item, line, floor)
            if item.inner:
                self.place_bracket(item, line)

    def place_bracket(self, item: Item, line: Line) -> None:
        depth, top = len(self.stack), self.stack[-1]
        opener, inner, item.inner = top.opener, item.inner, []
        for each in inner:
            # "3 squads (2 rifle, 1 SMG)" does not list three more.
            if item.role == "stand" and not item.heading and each.role in ("stand", "unit"):
                each.role = "remark" if each.is_squad and each.count and item.is_squad else "unread"
                each.traits |= {"kind": each.kind} if each.kind != "squad" else {}
                each.heading = False
            each.link = each.link or "("
        if top.item is item:
            top.opener = "("
        self.place_all(inner, line, depth)
        del self.stack[depth:]
        top.opener = opener

    def follow_link(self, item: Item, line: Line, floor: int) -> None:
        """Open or close the list of the unit last named on this line."""
        top = self.stack[-1]
        if top.line is not line or top.opener == "(":
            return
        if item.link in OPENERS and not top.opener:
            top.opener = item.link
        elif top.opener and len(self.stack) > floor and top.item.level == "platoon":
            semicolon = item.link == ";" and (top.commas or top.opener != ":")
            if item.is_support and (top.ended or semicolon or item.link == "."):
                self.stack.pop()
            top.commas = top.commas or item.link == ","
            top.ended = top.ended or (item.link == "and" and top.opener != ":")

    def place(self, item: Item, line: Line, floor: int) -> None:
        for aside in item.asides:
            self.report.skip(item.line, aside)
        if item.role == "note":
            self.report.note(item.line, item.text)
        elif item.role == "lack":
            self.stack[-1].item.lacks.add(item.kind)
        elif (
            item.role == "remark"
            and not (item.link or item.count)
            and set(item.traits) == {"quality"}
        ):
            self.settle(self.described_by(line).traits, "quality", item.traits["quality"], line)
        elif item.role == "section" and item.link in ("(", ",") and self.stack[-1].line is line:
            # "SMG platoon, reinforcement" marks the platoon, and heads nothing.
            self.stack[-1].item.traits |= item.traits
        elif item.role != "label":
            self.adopt(item, line, floor)

    def adopt(self, item: Item, line: Line, floor: int) -> None:
        if item.role in ("stand", "unit") and not item.heading:
            tallied = item.level if item.role == "unit" and item.level else "stand"
            self.tally[tallied] += 1 if item.stem else item.number
            self.listings += bool(item.number)
            check_stands(self.tally[tallied], item.line, item.text)
        if item.kind == "commander":
            item.level = self.stack[-1].item.level or "company"
        while len(self.stack) > floor and self.is_beyond(item, self.stack[-1], line):
            self.stack.pop()
        parent = next(each for each in reversed(self.stack) if fits(item, each.item))
        if item.role == "section":
            # It can hold only what the unit around it can.
            item.level = parent.item.level
        inline = parent.line is line
        if inline:
            item.loose = parent.opener in ("", "of")
        else:
            item.loose = not parent.sets_off(line) or not parent.sets_off(parent.first or line)
        parent.item.children.append(item)
        parent.has_squads |= item.is_squad
        parent.has_commander |= item.is_commander and not item.heading
        parent.has_units |= item.role == "unit"
        parent.filled_inline |= inline and item.role in ("stand", "unit")
        parent.nests_units |= item.role == "unit" and not inline and not item.loose
        if item.role in ("unit", "section"):
            self.stack.append(Open(item, line))
            if len(self.stack) > MAX_DEPTH:
                raise ForceError(f"The list is nested too deeply at line {line.number}.")

    def is_beyond(self, item: Item, top: Open, line: Line) -> bool:
        if item.role == "section":
            return top.item.level == "platoon" or (top.line is line and top.item.role == "unit")
        if item.role == "unit":
            return not fits(item, top.item)
        if not item.is_commander or top.item.role != "unit" or top.sets_off(line):
            return False
        # With no indents, a second commander after the troops begins the next unit.
        again = top.has_commander and (top.has_squads or top.has_units)
        return item.height > top.item.height or (item.height == top.item.height and again)


def fits(item: Item, parent: Item) -> bool:
    if item.role == "unit":
        return item.height < parent.height
    if item.role == "section":
        return parent.height > 0
    return not item.is_commander or item.height <= parent.height


def as_units(commanders: Item) -> Item:
    """Three platoons, from "3 PCs, each with 3 squads"."""
    unit = Item("unit", commanders.line, commanders.text, commanders.link, commanders.count)
    unit.level, unit.children, unit.asides = commanders.level, [commanders], commanders.asides
    commanders.count = 1
    return unit


def is_title(line: Line, items: list[Item]) -> bool:
    first = items[0]
    counted = first.count is not None and not first.text.lower().startswith(("a ", "an "))
    if line.bullet or counted or first.role in ("section", "note", "remark", "unit"):
        return False
    if first.reason == UNKNOWN_MODEL:
        return first.level is None and next(scan(line.text)).role not in (
            "vehicle",
            "calibre",
            "article",
        )
    if first.role == "stand":
        vague = first.strange or first.asides
        return (
            bool(vague) and len(items) == 1 and first.count is None and "rally" not in first.traits
        )
    return first.role == "unread" and not any(each.role in ("stand", "unit") for each in items)


def is_misspelt(line: Line) -> bool:
    """Whether what looks like a title would list troops if it were well spelt."""
    if len(line.text) > LONGEST:
        return False
    meant = line._replace(text=well_spelt(line.text))
    return not is_title(meant, read_line(meant)[0])


def names_its_formation(items: list[Item]) -> bool:
    """As "B Coy, 5th Wiltshires" does."""
    unit, *rest = items
    named = all(
        each.role == "unread" and each.link == "," and FORMATION.match(each.text) for each in rest
    )
    return unit.role == "unit" and unit.height > 0 and bool(rest) and named


def bracketed_quality(title: Line) -> dict[str, Any]:
    """That of "Kampfgruppe Meyer (veterans)", but not of "The Green Howards"."""
    said = [token.inner[0] for token in tokenize(title) if len(token.inner) == 1]
    return {token.role: token.value for token in said if token.role == "quality"}

"""A line cut into phrases at its commas, colons and joining words."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.forces.reading.items import Item
from games.engine.forces.reading.lines import Line
from games.engine.forces.reading.meaning import read_phrase
from games.engine.forces.reading.phrase import COUNTS, NOUNS
from games.engine.forces.reading.report import UNKNOWN_MODEL
from games.engine.forces.reading.tokens import Token, flatten, roles, span, tokenize

OPENERS = frozenset({":", "with", "each", "of"})
#: No phrase of a list is this long, and the cut keeps the work on a line in step with its length.
LONGEST_PHRASE = 40


@dataclass
class Clause:
    link: str
    tokens: list[Token]


def read_line(line: Line) -> tuple[list[Item], bool]:
    """The line's phrases, and whether it ends by promising more, as "each with" does."""
    tokens = tokenize(line)
    promises = bool(tokens) and tokens[-1].role == "link" and tokens[-1].value in OPENERS
    items = read_tokens(line, tokens, promises)
    return items or [Item("unread", line.number, line.text)], promises


def read_tokens(line: Line, tokens: list[Token], promises: bool = False) -> list[Item]:
    clauses = list(rejoin(cut(tokens)))
    items: list[Item] = []
    failed: list[Token] = []
    runs_on = False
    for index, clause in enumerate(clauses, 1):
        following = clauses[index].link if index < len(clauses) else ":" if promises else ""
        if failed and clause.link != "." and (runs_on or depends(clause, items[-1])):
            runs_on = runs_on or clause.link in (":", "each")
            items[-1].text = span(line, [failed[0], clause.tokens[-1]])
            continue
        item, lists = read_phrase(line, clause.tokens, following)
        if items and items[-1].is_squad and clause.link == "with" and is_bare_gun(item):
            item = Item("unread", line.number, item.text)
        # The HMG of "a Sherman with an HMG" is no stand.
        driven = bool(items) and (items[-1].role, items[-1].kind) == ("stand", "vehicle")
        if driven and clause.link in OPENERS and item.role == "stand":
            item = Item("unread", line.number, item.text)
        item.link = clause.link
        for bracket in lists:
            item.inner += read_tokens(line, bracket.inner)
        items.append(item)
        failed = clause.tokens if item.role in ("unread", "note") else []
        # The rest of a sentence of prose is prose too, whatever stands it mentions.
        runs_on = "verb" in roles(clause.tokens)
    return items


def is_bare_gun(item: Item) -> bool:
    """The gun in "3 squads with MG42" is the squad's own, and no HMG stand."""
    return (
        item.role == "stand"
        and item.count is None
        and (item.kind == "lmg" or (item.kind == "hmg" and item.text[:2].lower() == "mg"))
    )


def depends(clause: Clause, failed: Item) -> bool:
    """In "a Sherman with an HMG", the HMG is no stand. In "the Germans have an HMG", it is."""
    if failed.reason == UNKNOWN_MODEL:
        return clause.link in OPENERS
    return clause.link in OPENERS - {":"} and (failed.count is not None or failed.role == "note")


def cut(tokens: list[Token]) -> Iterator[Clause]:
    clause = Clause("", [])
    for index, token in enumerate(tokens):
        if token.role == "link":
            if clause.tokens:
                yield clause
                clause = Clause(token.value, [])
            elif token.value in OPENERS and clause.link != "each":
                clause.link = token.value
            continue
        if token.role in COUNTS and starts_anew(clause.tokens, tokens[index + 1 : index + 4]):
            yield clause
            clause = Clause(",", [])
        clause.tokens.append(token)
    if clause.tokens:
        yield clause


def starts_anew(before: list[Token], after: list[Token]) -> bool:
    """Whether a count begins a phrase with no comma before it: "1 PC 3 squads"."""
    if len(before) > LONGEST_PHRASE or roles(before) & {"for", "preposition", "verb"}:
        return False
    return bool(roles(before) & NOUNS and roles(after) & NOUNS) and after[0].role != "link"


def rejoin(clauses: Iterator[Clause]) -> Iterator[Clause]:
    """Mend the cuts in "HMG: 2", "FO: 81mm mortar" and "81mm mortar with FO"."""
    last = None
    for clause in clauses:
        if last and len(last.tokens) <= LONGEST_PHRASE and continues(last.tokens, clause):
            if clause.tokens[0].role in ("number", "times"):
                clause.tokens[0].role = "after"
            last.tokens += clause.tokens
            continue
        if last:
            yield last
        last = clause
    if last:
        yield last


def continues(before: list[Token], clause: Clause) -> bool:
    first, second = list(flatten(before)), list(flatten(clause.tokens))
    outside = [token.role for token in clause.tokens if token.role != "bracket"]
    if outside in (["number"], ["after"], ["times"]):
        return clause.link in (":", ",") and not roles(before) & COUNTS
    if clause.link not in (":", ",", "with") or "level" in roles(first + second):
        return False
    if is_observer(first):
        unarmed = not roles(first) & {"calibre", "weight"}
        return unarmed and is_weapon(second) and clause.tokens[0].role not in COUNTS
    return clause.link == "with" and is_weapon(first) and is_observer(second)


def is_observer(tokens: list[Token]) -> bool:
    return any(token.value == "fo" for token in tokens)


def is_weapon(tokens: list[Token]) -> bool:
    named = roles(tokens) & {"calibre", "battery"} or any(t.value == "mortar" for t in tokens)
    return bool(named) and not is_observer(tokens)

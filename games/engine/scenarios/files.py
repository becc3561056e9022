"""Scenario files: TOML for people, and JSON for programs. Both hold the same tree."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

import msgspec
import tomli_w
from msgspec import inspect

from games.engine.ruleset import Ruleset
from games.engine.scenarios.format import Scenario
from games.engine.scenarios.limits import (
    MOST_BYTES,
    MOST_NESTING,
    Oddity,
    ScenarioError,
    require_plain,
    require_within_limits,
)

VERSION = 1
MOST_REPORTED = 40
#: Counted before parsing, which is slow. The largest scenario allowed has fewer.
MOST_VALUES = 300_000
Path = tuple[str | int, ...]
DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_NESTING}}}""", re.M
)
KEY = re.compile(r'("?)\b([A-Za-z_][\w-]{0,40})\1(?=[ \t]*[=:])')


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(
        Scenario
    )


def write(scenario: Scenario) -> str:
    """TOML, with a line for each feature, objective and kind of stand."""
    tree, usual = msgspec.to_builtins(scenario), msgspec.to_builtins(Ruleset())
    rules = tree["battle"].get("rules", {})
    tree["battle"]["rules"] = {key: each for key, each in rules.items() if each != usual.get(key)}
    return "\n".join(_table(tree, "")) + "\n"


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_inline(v)}" for key, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return tomli_w.dumps({"_": int(value) if whole else value})[4:-1]  # type: ignore[call-overload]


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _table(tree: dict[str, Any], name: str) -> Iterator[str]:
    later: list[tuple[str, str, dict[str, Any]]] = []
    for key, value in tree.items():
        full = f"{name}.{_key(key)}".lstrip(".")
        rows = isinstance(value, list | tuple) and value and isinstance(value[0], dict)
        if isinstance(value, dict) and key in ("battle", "table", "red", "blue", "force", "rules"):
            later += [(f"[{full}]", full, value)] if value or key != "rules" else []
        elif rows and key == "units":
            later += [(f"[[{full}]]", full, unit) for unit in value]
        elif rows or (key in ("contours", "notes") and value):
            yield from (f"{_key(key)} = [", *(f"  {_inline(row)}," for row in value), "]")
        elif value is not None:
            yield f"{_key(key)} = {_inline(value)}"
    for header, full, table in later:
        yield from ("", header, *_table(table, full))


def text_of(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise ScenarioError(f"The file is over {MOST_BYTES // 10**6} MB.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise ScenarioError(
            f"Line {line} is not UTF-8 text. Send a .toml or .json file, saved as UTF-8."
        ) from error


def number(text: str) -> float:
    """Other programs write 2 as 2.0, which the schema allows."""
    value = float(text)
    return int(value) if value.is_integer() else value


def parse(text: str) -> Any:
    is_json = text.lstrip().startswith("{")
    try:
        return (json.loads if is_json else tomllib.loads)(text, parse_float=number)
    except RecursionError as error:
        raise ScenarioError("It is nested too deeply.") from error
    except ValueError as error:
        raise ScenarioError(f"This is not {'JSON' if is_json else 'TOML'}: {error}.") from error


def read(text: str) -> Scenario:
    """It may still have faults. Raises `ScenarioError` if it is no scenario, or is too large."""
    if text.count(",") + text.count("=") > MOST_VALUES:
        raise ScenarioError(f"The file has over {MOST_VALUES:,} values.")
    # The TOML parser takes minutes over a key of very many parts.
    if DEEP_KEY.search(text):
        raise ScenarioError(f"It is nested over {MOST_NESTING} deep.")
    tree = parse(text)
    try:
        require_plain(tree)
    except Oddity as odd:
        raise ScenarioError(Lines(text).tell(path_to(odd.value, tree) or (), str(odd))) from odd
    version = tree.get("format")
    if version is None:
        raise ScenarioError(f"This is not a scenario: it should begin with format = {VERSION}.")
    if isinstance(version, int) and version > VERSION:
        raise ScenarioError(
            f"This file is in format {version}, and this Ghost Umpire reads format {VERSION}. "
            "Ask the host to update it."
        )
    try:
        scenario = msgspec.convert(tree, Scenario)
    except msgspec.ValidationError as error:
        found = list(islice(misfits(tree, shape(), ()), MOST_REPORTED))
        lines = Lines(text)
        told = (lines.tell(path, f"{dotted(path)}: {words}") for path, words in found)
        raise ScenarioError(*told) from error
    require_within_limits(scenario)
    return scenario


def path_to(wanted: object, tree: object, depth: int = MOST_NESTING) -> Path | None:
    if tree is wanted:
        return ()
    if depth and isinstance(tree, dict | list):
        for step, branch in tree.items() if isinstance(tree, dict) else enumerate(tree):
            if (rest := path_to(wanted, branch, depth - 1)) is not None:
                return (step, *rest)
    return None


@cache
def shape() -> inspect.Type:
    return inspect.type_info(Scenario)


def dotted(path: Path) -> str:
    """Items are counted from 1, as people count them."""
    steps = (f" no. {step + 1}" if isinstance(step, int) else f".{step[:40]}" for step in path)
    return "".join(steps).lstrip(".") or "the file"


def misfits(value: Any, kind: inspect.Type, path: Path) -> Iterator[tuple[Path, str]]:
    """Every place where a tree departs from the format. The decoder stops at the first."""
    if isinstance(kind, inspect.UnionType) and isinstance(value, dict):
        structs = [each for each in kind.types if isinstance(each, inspect.StructType)]
        tagged = [s for s in structs if not s.tag_field or value.get(s.tag_field) == s.tag]
        if structs and not tagged:
            yield path, f"{structs[0].tag_field} must be {one_of([s.tag for s in structs])}."
            return
        kind = tagged[0] if tagged else kind
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        try:
            msgspec.convert(value, kind.cls)
        except msgspec.ValidationError as error:
            # What is left, if every key is of the right type, is a range or a rule of its own.
            found = list(islice(wrong_keys(value, kind, path), MOST_REPORTED))
            yield from found or [(path, f"{error}.".replace("`$.", "`"))]
    elif isinstance(kind, inspect.VarTupleType) and isinstance(value, list):
        for index, item in enumerate(value):
            yield from misfits(item, kind.item_type, (*path, index))
    elif isinstance(kind, inspect.DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from misfits(key, kind.key_type, (*path, key))
            yield from misfits(item, kind.value_type, (*path, key))
    elif not fits(value, kind):
        yield (
            path,
            f"{json.dumps(value, default=str, ensure_ascii=False)[:40]} should be {wanted(kind)}.",
        )


def wrong_keys(
    value: dict[str, Any], kind: inspect.StructType, path: Path
) -> Iterator[tuple[Path, str]]:
    fields = {field.encode_name: field for field in kind.fields}
    for key in value:
        if key in fields:
            yield from misfits(value[key], fields[key].type, (*path, key))
        elif key != kind.tag_field:
            yield (*path, key), f"there is no such key. Use {one_of(list(fields))}."
    for key in (key for key, field in fields.items() if field.required and key not in value):
        yield path, f"“{key}” is missing."


SCALARS: dict[type[inspect.Type], tuple[tuple[type, ...], str]] = {
    inspect.StrType: ((str,), "text in quotes"),
    inspect.IntType: ((int,), "a whole number"),
    inspect.FloatType: ((int, float), "a number"),
    inspect.BoolType: ((bool,), "true or false"),
    inspect.NoneType: ((type(None),), "left out"),
    inspect.VarTupleType: ((list,), "a list in square brackets"),
}


def fits(value: object, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.UnionType):
        return any(fits(value, each) for each in kind.types)
    if isinstance(kind, inspect.LiteralType):
        return any(value == each and type(value) is type(each) for each in kind.values)
    if isinstance(kind, inspect.TupleType):
        right = isinstance(value, list) and len(value) == len(kind.item_types)
        return right and all(map(fits, value, kind.item_types))  # type: ignore[call-overload]
    return type(value) in SCALARS.get(type(kind), ((dict,),))[0]


def wanted(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.UnionType):
        return " or ".join(dict.fromkeys(map(wanted, kind.types)))
    if isinstance(kind, inspect.LiteralType):
        return one_of(kind.values)
    if isinstance(kind, inspect.TupleType):
        return "a point, such as [12, 7.5]"
    return SCALARS.get(type(kind), ((), "a table of keys"))[1]


def one_of(values: Sequence[object]) -> str:
    return ("one of " if len(values) > 1 else "") + ", ".join(map(str, values))


class Lines:
    """Which line of a file a value is on.

    Neither parser says, so each key is marked with its line and the text is parsed again.
    """

    def __init__(self, text: str) -> None:
        marked = (
            KEY.sub(rf"\g<1>\g<2>--{number}\g<1>", line)
            for number, line in enumerate(text.split("\n"), 1)
        )
        try:
            self.tree = parse("\n".join(marked))
        except ScenarioError:
            self.tree = {}

    def of(self, path: Path) -> int | None:
        node, line = self.tree, None
        for step in (*path, None):
            if isinstance(node, list) and isinstance(step, int) and step < len(node):
                node = node[step]
            elif isinstance(node, dict):
                keys = {key.partition("--")[0]: key for key in node}
                numbers = {name: key.partition("--")[2] for name, key in keys.items()}
                own = [numbers[step]] if step in numbers else list(numbers.values())
                line = next((int(number) for number in own if number.isdecimal()), line)
                node = node[keys[step]] if step in keys else None
        return line

    def tell(self, path: Path, message: str) -> str:
        line = self.of(path)
        return f"Line {line}: {message}" if line else message

"""Where a file departs from the format, in words for its author."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec import inspect

MOST_REPORTED = 40
Path = tuple[str | int, ...]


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

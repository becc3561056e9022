"""A scenario's tree as TOML that people can read. `tomli_w` alone gives every number a line."""

from collections.abc import Iterator
from typing import Any

import tomli_w


def inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{key_of(key)} = {inline(v)}" for key, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return tomli_w.dumps({"_": int(value) if whole else value})[4:-1]  # type: ignore[call-overload]


def key_of(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def lines_of(tree: dict[str, Any], name: str) -> Iterator[str]:
    later: list[tuple[str, str, dict[str, Any]]] = []
    for key, value in tree.items():
        full = f"{name}.{key_of(key)}".lstrip(".")
        rows = isinstance(value, list | tuple) and value and isinstance(value[0], dict)
        if isinstance(value, dict) and key in ("battle", "table", "red", "blue", "force", "rules"):
            later += [(f"[{full}]", full, value)] if value or key != "rules" else []
        elif rows and key == "units":
            later += [(f"[[{full}]]", full, unit) for unit in value]
        elif rows or (key in ("contours", "notes") and value):
            yield from (f"{key_of(key)} = [", *(f"  {inline(row)}," for row in value), "]")
        elif value is not None:
            yield f"{key_of(key)} = {inline(value)}"
    for header, full, table in later:
        yield from ("", header, *lines_of(table, full))

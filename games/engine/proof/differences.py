"""Where two values, as plain JSON data, first differ."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

#: Inches and degrees: machines may differ in the last digits of a sine or an intersection.
TOLERANCE = 1e-6


class Difference(NamedTuple):
    path: tuple[str, ...]
    recorded: Any
    expected: Any

    def words(self, names: Mapping[str, str]) -> str:
        """With each of those ids replaced by its name."""
        recorded, expected = (brief(value, names) for value in self[1:])
        return f"“{'.'.join(self.path)}” is {recorded} in the record, and should be {expected}"


def brief(value: Any, names: Mapping[str, str]) -> str:
    text = "left out" if value is None else json.dumps(value, ensure_ascii=False)
    text = re.sub(r'"([\w-]+)"', lambda quoted: names.get(quoted[1], quoted[0]), text)
    return text if len(text) <= 120 else f"{text[:120]}…"


def difference(recorded: Any, expected: Any, path: tuple[str, ...] = ()) -> Difference | None:
    if recorded == expected:
        return None
    here = Difference(path, recorded, expected)
    match recorded, expected:
        case dict(), dict():
            names = expected | recorded
            inner = (difference(recorded.get(n), expected.get(n), (*path, n)) for n in names)
            return next(filter(None, inner), None)
        case list(), list() if len(recorded) == len(expected):
            for index, pair in enumerate(zip(recorded, expected, strict=True)):
                if found := difference(*pair, (*path, str(index))):
                    # A handful of dice or ids says more as a whole.
                    return found if isinstance(pair[1], dict | list) else here
            return None
        case (float(), int() | float()) | (int(), float()):
            return None if math.isclose(recorded, expected, rel_tol=0, abs_tol=TOLERANCE) else here
    return here

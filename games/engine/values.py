"""The base of every value in the engine."""

from typing import Self

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and stored as JSON without its defaults: so a released default never changes.

    None can be part of a cycle, so the collector, which stops every game, need not look at them.
    """

    def __deepcopy__(self, memo: object) -> Self:
        return self

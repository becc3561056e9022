"""A view, or what a viewer was told, as bytes that can be compared."""

import msgspec

from games.engine.game import hears


def snapshot(facts):
    """Every field, a new one included, in its own order. The table is made from the battle."""
    fields = {name: value for name, value in vars(facts).items() if name != "table"}
    return msgspec.json.encode(
        {name: sorted(v) if isinstance(v, set) else v for name, v in sorted(fields.items())}
    )


def told_to(viewer, log):
    """Unlike `Game.record`, it opens nothing at the end of the game."""
    return [told for told in log if hears(viewer, told.audience)]

"""A view, or what a viewer was told, as bytes that can be compared."""

import msgspec

from games.engine.game import hears


def fields(holder):
    named = sorted(item for item in vars(holder).items() if item[0] != "table")
    return {name: sorted(value) if isinstance(value, set) else value for name, value in named}


def snapshot(facts):
    """Every field, a new one included, in its own order. The table is made from the battle."""
    return msgspec.json.encode(fields(facts), enc_hook=fields)


def told_to(viewer, log):
    """Unlike `Game.record`, it opens nothing at the end of the game."""
    return [told for told in log if hears(viewer, told.audience)]

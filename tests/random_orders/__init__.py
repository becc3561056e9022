"""More commands for the random player.

Each module has `MAKERS`, from a type of command to a function of a `Whim`, and may have `WEIGHTS`.
"""

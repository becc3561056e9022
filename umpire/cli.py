"""The `ghost-umpire` command. Each subcommand is a module of `umpire.commands`."""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from umpire import commands

COMMANDS = {
    module.name: import_module(f"{commands.__name__}.{module.name}")
    for module in pkgutil.iter_modules(commands.__path__)
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="ghost-umpire", description="An umpire for hidden movement in Crossfire."
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        subparser = choices.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return int(args.run(args))


if __name__ == "__main__":
    sys.exit(main())

"""The `ghost-umpire` command. Each subcommand is a module of `umpire.commands`."""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from umpire import commands
from umpire.setup import Trouble

COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="ghost-umpire", description="An umpire for hidden movement in Crossfire."
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    words = list(sys.argv[1:] if argv is None else argv)
    # Only the one that is asked for is imported, which keeps a server small and quick to start.
    for name in [name for name in COMMANDS if [name] == words[:1]] or COMMANDS:
        module = import_module(f"{commands.__name__}.{name}")
        subparser = choices.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except Trouble as trouble:
        print(trouble, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())

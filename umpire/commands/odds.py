"""Give the exact chances of a roll to hit."""

import argparse
import json
import sys

from games.engine.odds import odds, parse_rolls


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rolls",
        metavar="EXPR",
        help="3d6, 3d6+1p (a penalty die), 4d6(6) (sixes only) or 2d6,3d6 (a group)",
    )
    parser.add_argument("--json", action="store_true", help="print chances from 0 to 1")


def run(args: argparse.Namespace) -> int:
    try:
        chances = odds(parse_rolls(args.rolls))._asdict()
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    if args.json:
        print(json.dumps({result: float(chance) for result, chance in chances.items()}))
        return 0
    for result, chance in chances.items():
        label = result if result == "kill" else f"{result} or better"
        print(f"{label:<19}{float(chance):7.1%}  {chance}")
    return 0

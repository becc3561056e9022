"""Load a backup, or move a SQLite database into the PostgreSQL at DATABASE_URL."""

import argparse
from pathlib import Path

from umpire.setup import add_data_flag, saved_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a backup, or a games.sqlite3")
    parser.add_argument("--replace", action="store_true", help="even if there are games here")
    add_data_flag(parser)


def run(args: argparse.Namespace) -> int:
    with saved_games(args.data, "restore"):
        from games.models import Game
        from umpire import saved

        saved.restore(args.file, args.replace)
        count = Game.objects.count()
    print(f"Restored {count} {'game' if count == 1 else 'games'}. Every key works as it did.")
    return 0

"""What the commands that use the saved games have in common."""

import argparse
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path


class Trouble(Exception):
    """Something for the host to put right. The command prints it, and exits with 1."""


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", type=Path, help="where games are kept")


def end_with_parent() -> None:
    """A process whose parent is killed outright would otherwise run on, and keep its port."""

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(0)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=follow, args=[parent], daemon=True).start()


def start_helper() -> None:
    """Set up a process that works for a server: it yields to it, and ends with it."""
    import django

    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    django.setup()


@contextmanager
def saved_games(data: Path | None, verb: str = "open") -> Iterator[None]:
    """Set Django up. Until then no model can be imported, since the flags choose the settings."""
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error, connection

    if data:
        os.environ["GHOST_UMPIRE_DATA"] = str(data)
    os.environ["DJANGO_SETTINGS_MODULE"] = "umpire.settings"
    try:
        django.setup()
        try:
            yield
        finally:
            connection.close()
            if connection.vendor == "postgresql":
                connection.close_pool()  # type: ignore[attr-defined]
    except ImproperlyConfigured as error:
        raise Trouble(f"A setting is wrong: {error}.") from error
    except (OSError, Error) as error:
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "--data"
        raise Trouble(f"Cannot {verb} the saved games: {error}. Check {where}.") from error

#!/usr/bin/env python3
"""Django's commands, and those of `ghost-umpire`."""

import os
import sys

from django.core.management import execute_from_command_line

from umpire import cli

if __name__ == "__main__":
    # Ours choose the data directory from their flags, so they must run before Django is set up.
    if sys.argv[1:] and sys.argv[1] in cli.COMMANDS:
        sys.exit(cli.main())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umpire.settings")
    execute_from_command_line()

"""The `ghost-umpire` command, with `overhear.js` at the head of every page's first script.

WebKit's driver has no log of the console, and cannot add a script to a page as it opens.
"""

import sys
from pathlib import Path

from django.conf import settings

from umpire import cli, static_files

collect = static_files.collect


def collect_and_overhear():
    collect()
    first = settings.STATIC_ROOT / "js/early.js"
    first.write_bytes(Path(__file__).with_name("overhear.js").read_bytes() + first.read_bytes())
    first.with_suffix(".js.gz").unlink()


if __name__ == "__main__":
    static_files.collect = collect_and_overhear
    sys.exit(cli.main())

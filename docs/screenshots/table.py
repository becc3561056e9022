"""Make the README's picture: `python -m docs.screenshots.table`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from games.engine import commands as c
from tests.browser.conftest import FLAGS, NAMES
from tests.browser.pages import DESKTOP, PHONE, Visitor
from tests.browser.staging import HIT, MISS, begin, open_game, order, point_at, reveal_at, seed_for
from tests.servers import Server

GHOSTS = {1: (4.5, 21), 2: (9.6, 21), 3: (14, 20.5), 4: (21, 20)}


def play(server, visitor):
    red, blue = open_game(server, visitor, "intro", seed_for(HIT, MISS, MISS))
    for number, pos in GHOSTS.items():
        order(red, c.Deploy(f"red-ghost-{number}", pos))
    reveal_at(blue, {"HMG": (15.8, 7.6), "Rifle squad 1": (8.6, 8.6)})
    begin(red, blue)
    order(red, c.Move("red-ghost-1", ((3, 14),)))
    order(red, c.Move("red-ghost-2", ((8.6, 15),)))
    order(red, c.Move("red-ghost-4", ((22, 14),)))
    point_at(red, (22, 14), (22, 8))
    return red.page.screenshot()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        path = next(filter(None, map(shutil.which, NAMES)))
        browser = driver.chromium.launch(executable_path=path, args=FLAGS)
        shot = play(
            server,
            lambda phone=False: Visitor(browser.new_context(**(PHONE if phone else DESKTOP))),
        )
        picture = (
            Image.open(io.BytesIO(shot)).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        )
        picture.save(Path(__file__).with_name("table.png"), optimize=True)

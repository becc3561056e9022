"""Make the picture of "Playing online": `python -m docs.screenshots.remote_play`."""

import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from docs.screenshots.real_table import GAP, shot
from tests.browser.conftest import FLAGS, NAMES
from tests.browser.pages import DESKTOP, PHONE, Visitor
from tests.browser.test_by_turns import move_up_the_road, under_way
from tests.servers import Server

#: Long enough for pieces to stop sliding, and shots to fade.
STILL_MS = 5000


def still(person):
    person.page.wait_for_timeout(STILL_MS)
    return shot(person)


def pictures(server, visitor):
    pupil = visitor(phone=True)
    pupil.page.goto(server.url)
    for button in "Learn to play", "Next", "Show me", "Move", "Show me", "Move", "Next":
        pupil.press(button)
    yield still(pupil)

    red, blue = under_way(server, visitor)
    move_up_the_road(red)
    red.unfold("Take back or overrule")
    red.choose("Ask to take back my last action")
    blue.sees("Agree", within="#request")
    yield still(blue)

    pupil.press("Fire")
    pupil.page.get_by_label("Briefing and menu").click()
    pupil.hold("Concede")
    pupil.page.get_by_role("link", name="Watch the replay").click()
    pupil.page.get_by_label("Time").fill("5")
    yield still(pupil)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        path = next(filter(None, map(shutil.which, NAMES)))
        browser = driver.chromium.launch(executable_path=path, args=FLAGS)

        def visitor(phone=False):
            return Visitor(browser.new_context(**(PHONE if phone else DESKTOP)))

        shots = list(pictures(server, visitor))
    width, height = shots[0].size
    strip = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for index, each in enumerate(shots):
        strip.paste(each, (index * (width + GAP), 0))
    picture = strip.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(Path(__file__).with_name("remote-play.png"), optimize=True)

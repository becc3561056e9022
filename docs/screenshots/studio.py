"""What every picture needs: a server, a browser, and a small file at the end."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.pages import DESKTOP, PHONE, PLAIN_HOST, Visitor
from tests.servers import Server

HERE = Path(__file__).parent
GAP = 12


def shot(person):
    """Once new buttons have faded in, and the mark of the last tap has faded out."""
    person.page.wait_for_timeout(700)
    return Image.open(io.BytesIO(person.page.screenshot(scale="css")))


def save(name, shots, colours=64):
    """Side by side, in few colours."""
    size = (sum(each.width + GAP for each in shots) - GAP, shots[0].height)
    strip, left = Image.new("RGB", size, "white"), 0
    for each in shots:
        strip.paste(each, (left, 0))
        left += each.width + GAP
    strip.quantize(colours, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


def stage(*scenes):
    """Call each with a maker of visitors, and the server."""
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, GHOST_UMPIRE_HOSTS=f"127.0.0.1,{PLAIN_HOST}") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)

        def visitor(phone=False):
            return Visitor(browser.new_context(**(PHONE if phone else DESKTOP)))

        for scene in scenes:
            scene(visitor, server)
            for context in browser.contexts:
                context.close()

"""Make the pictures and the schema of "Scenarios": `python -m docs.screenshots.editor`."""

import io
import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from games.drawing.terrain import terrain_svg
from games.engine.generator.tables import generate
from games.engine.generator.themes import THEMES
from games.engine.scenarios import files
from tests.browser.conftest import FLAGS, NAMES
from tests.browser.pages import DESKTOP, Visitor
from tests.browser.test_editor import Author
from tests.servers import Server

HERE = Path(__file__).parent


def main():
    schema = json.dumps(files.schema(), indent=1) + "\n"
    (HERE.parent / "scenario.schema.json").write_text(schema, encoding="utf-8")
    path = next(filter(None, map(shutil.which, NAMES)))
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=FLAGS)
        author = Author(Visitor(browser.new_context(**DESKTOP)), server.url, copying="company")
        author.tap((40, 10))
        author.person.sees("no. 14")
        shot = Image.open(io.BytesIO(author.page.screenshot()))
        shot.quantize(96, Image.Quantize.FASTOCTREE).save(HERE / "editor.png", optimize=True)
        page = browser.new_page(viewport={"width": 1500, "height": 400})
        tables = (terrain_svg(generate(3, 36, 48, theme), theme) for theme in THEMES)
        maps = (f'<svg viewBox="0 0 36 48">{table}</svg>' for table in tables)
        page.set_content(f'<body style="display: flex; gap: 6px; margin: 0">{"".join(maps)}')
        page.screenshot(path=HERE / "themes.jpg", quality=70)


if __name__ == "__main__":
    main()

"""Using the pages as a person does."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 375, "height": 700},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
#: A name for loopback that browsers do not treat as a secure origin, like an address on a LAN.
PLAIN_HOST = "club.test"

expect.set_options(timeout=15_000)


class Visitor:
    def __init__(self, context):
        self.context, self.page, self.errors = context, context.new_page(), []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def settle(self):
        """Wait until the table is linked, and its panels answer the last thing done."""
        self.page.wait_for_selector("body.linked:not([aria-busy]):not(:has(.htmx-request))")

    def start(
        self, url, scenario="intro", side="red", pace="live", friend=True, seed=None, name=""
    ):
        page = self.page
        page.goto(url)
        link = "Play a friend" if friend else "Play against the computer"
        page.locator(f"#scenario-{scenario}").get_by_role("link", name=link).click()
        page.get_by_label("Your name").fill(name)
        page.check(f"[name=side][value={side}]")
        page.check(f"[name=pace][value={pace}]")
        if seed is not None:
            page.get_by_text("For teaching").click()
            page.fill("[name=seed]", str(seed))
        page.get_by_role("button", name="Start the game").click()
        self.settle()

    @property
    def invitation(self):
        return self.page.get_by_label("Link").first.input_value()

    def join(self, link, name=""):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Join").click()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name).locator("visible=true").first

    def press(self, name):
        self.button(name).click()
        self.settle()

    def hold(self, name):
        self.button(name).click(delay=800)
        self.settle()

    def pixels(self, point):
        """Where a point of the table, in inches, is on the screen."""
        extent = self.page.locator("#extent")
        box = extent.evaluate("node => node.getBoundingClientRect().toJSON()")
        scale = box["width"] / float(extent.get_attribute("width"))
        return box["x"] + point[0] * scale, box["y"] + point[1] * scale

    def tap(self, point):
        touch = self.page.viewport_size == PHONE["viewport"]
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.pixels(point))
        self.settle()

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.pixels(start))
        mouse.down()
        mouse.move(*self.pixels(end), steps=6)
        mouse.up()
        self.settle()

    def piece(self, label):
        """Where the piece is whose label starts so, such as "red Ghost 2"."""
        style = self.page.locator(f".piece[aria-label^='{label}']").first.get_attribute("style")
        inches = style.partition("(")[2].partition(")")[0].replace("px", "")
        return tuple(map(float, inches.split(",")))

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def headline(self, text):
        expect(self.page.locator("#status h1")).to_contain_text(text)
        self.settle()

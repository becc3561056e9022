"""What must hold of every page: axe-core, in both themes, and nothing wider than a phone."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

SERIOUS = ("serious", "critical")
#: Only these can depend on the theme.
CONTRAST = {"runOnly": ["color-contrast", "link-in-text-block"]}
RUN = """async (options) => {
    const found = await axe.run(document, { ...options, resultTypes: ["violations"] });
    return found.violations;
}"""
#: What is read in the middle of an animation or a transition has the wrong colours.
STILL = "() => document.getAnimations().forEach((each) => each.cancel())"
OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
LINKS = "(links) => links.filter((a) => a.origin === location.origin).map((a) => a.href)"


def kind_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return urlsplit(url).path


class Audit:
    def __init__(self):
        self.axe, self.faults, self.seen, self.links = Axe(), [], set(), []

    def check(self, visitor, state=""):
        """Look at the page as it is now."""
        page = visitor.page
        where = f"/{kind_of(page.url)} {state}".strip()
        self.seen.add(kind_of(page.url))
        self.links += [(visitor, url) for url in page.eval_on_selector_all("a[href]", LINKS)]
        if (extra := page.evaluate(OVERFLOW)) > 0:
            self.faults.append(f"{where}: scrolls sideways by {extra} px")
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(self.axe.axe_script)
        for theme, options in ("dark", CONTRAST), ("light", {}):
            page.emulate_media(color_scheme=theme)
            page.wait_for_selector(f"html[data-theme={theme}]", state="attached")
            page.evaluate(STILL)
            for fault in page.evaluate(RUN, options):
                if fault["impact"] in SERIOUS:
                    nodes = [node["html"][:120] for node in fault["nodes"][:3]]
                    self.faults.append(f"{where} ({theme}): {fault['id']}: {nodes}")

    def visit(self, visitor, url, status=200):
        answer = visitor.page.goto(url)
        if answer and answer.status != status:
            self.faults.append(f"{url}: {answer.status}")
        self.check(visitor)

    def follow_links(self):
        """One page of each kind that is linked to, so that a new page is checked unasked."""
        while self.links:
            visitor, url = self.links.pop(0)
            if kind_of(url) not in self.seen:
                self.seen.add(kind_of(url))
                if "text/html" in visitor.context.request.get(url).headers["content-type"]:
                    self.visit(visitor, url)

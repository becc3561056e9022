"""Every kind of page, on a phone: accessible in both themes, no wider, and with a clean console."""

import json

from tests.browser.audit import Audit

#: If one of these is not reached, the walk has gone wrong.
LANDMARKS = {
    "games",
    "odds",
    "verify",
    "real-table",
    "lobby/<str:code>",
    "watch/<slug:game>/<slug:viewer>/",
    "play/<slug:game>/<int:number>/replay",
    "play/<slug:game>/<int:number>/debrief",
    "report/<slug:game>/<slug:code>/",
}


def guided_game(audit, person, url):
    """The table in each of its moods, and then all that a finished game leads to."""
    person.page.goto(url)
    person.press("Learn to play")
    audit.check(person, "guide")
    for button in "Next", "Show me", "Move", "Show me", "Move", "Next":
        person.press(button)
    person.headline("React?")
    person.press("Leave the guide")
    audit.check(person, "reacting")
    person.press("Fire")
    person.page.keyboard.press("n")
    person.page.keyboard.press("t")
    person.settle()
    audit.check(person, "aiming")
    person.page.get_by_label("Briefing and menu").click()
    person.page.evaluate("() => document.querySelectorAll('details').forEach((d) => d.open = true)")
    audit.check(person, "menu")
    person.hold("Concede")
    person.put_down()
    audit.check(person, "over")


def team_game(audit, host, guest, url):
    host.page.goto(f"{url}/new/intro")
    host.page.get_by_text("Team game").click()
    host.page.fill("[name=players]", "2")
    host.page.get_by_text("Options and figures").click()
    audit.check(host, "unfolded")
    host.press("Start the game")
    audit.check(host, "deploying")
    audit.visit(guest, host.invitation)


def real_table(audit, person, url):
    audit.visit(person, f"{url}/real-table")
    with person.page.expect_navigation():
        person.page.locator("main button.primary").last.click()
    audit.check(person, "real table")


def test_every_kind_of_page(server, visitor):
    audit, host, guest = Audit(), visitor(phone=True), visitor(phone=True)
    guided_game(audit, host, server.url)
    team_game(audit, host, guest, server.url)
    real_table(audit, host, server.url)
    audit.visit(host, server.url)
    audit.visit(guest, f"{server.url}/join/{server.create()['invites'][0]['code']}")
    audit.follow_links()
    assert not host.failures and not guest.failures
    audit.visit(guest, f"{server.url}/nowhere", 404)
    audit.visit(guest, f"{server.url}/play/0/1/", 403)
    assert not audit.faults, json.dumps(audit.faults, indent=1)
    assert audit.seen >= LANDMARKS


def test_the_audit_finds_planted_faults(server, visitor):
    audit, person = Audit(), visitor(phone=True)
    person.page.goto(f"{server.url}/join")
    person.page.evaluate(
        """() => {
            document.querySelector("h1").style.cssText = "width: 900px; color: #222";
            document.querySelector("main button").textContent = "";
        }"""
    )
    audit.check(person)
    for fault in "scrolls sideways", "(dark): color-contrast", "(light): button-name":
        assert any(fault in each for each in audit.faults), audit.faults

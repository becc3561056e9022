"""A team game with secret zones, on a mapped table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import bend, gather, ghost_with_an_observer, handle, say, still, strays
from tests.browser.pages import Wiretap


@pytest.mark.rule("TM-7", "TM-8", "TM-9", "TM-13", "TM-15", "TM-16", "TM-17", "TM-21", "SE-14")
def test_two_a_side_and_a_display_from_the_lobby_to_the_opened_maps(visitor, server):
    ann, bob, cat, dan, display = gather(visitor, server)
    assert not ann.page.evaluate("isSecureContext")
    outsiders = [Wiretap(each.page) for each in (cat, display)]
    display.sees("Dan", "#strip")
    for player in ann, bob, cat, dan:
        player.press("Allocate for me")

    for player in ann, bob:
        player.press("Draw our zones")
    bend(ann, 2, 1, 150)
    expect(handle(bob, 2, 1)).to_have_attribute("cx", re.compile(r"^1(49|50)\b"))
    for player in ann, bob:
        player.press("Done")
    say(bob, "Feint on the <b>left</b>", "To team")
    ann.sees("Bob: Feint on the <b>left</b>", "#chat")
    say(cat, "Dig in", "To team")
    expect(dan.page.locator("#overheard")).to_have_text("Cat: Dig in")
    expect(dan.page.locator("#overheard")).to_be_in_viewport()
    ann.page.get_by_label("Ping for the team").click()
    ann.page.mouse.click(300, 400)
    bob.sees("Ann", "#pings")
    ann.seal()
    dan.seal()
    ann.headline("Your initiative")
    assert not strays(ann)
    board, buttons = (ann.page.locator(each).bounding_box() for each in ("#board", ".zoom"))
    assert buttons["x"] >= board["x"] + board["width"], "they could hide a piece"
    expect(display.page.locator("#door .qr:visible")).to_have_count(1)
    expect(display.page.get_by_text("Lost your phone")).to_be_in_viewport()

    ann.press("Shift our boundaries")
    ann.press("Swap A Company and B Company")
    ann.press("Declare an order change")
    cat.sees("declare an order change", "#log")
    expect(bob.page.locator("circle.stray").first).to_be_attached()

    cat.unfold("Your pieces")
    cat.choose(re.compile(r"^\s*FO.* \(HQ\)"))
    cat.page.locator("#panel summary", has_text="Transfer").click()
    cat.press("Transfer to 2. Kompanie")
    dan.sees("is transferred to 2. Kompanie", "#log")

    ann.page.get_by_label("Show the whole table").click()
    still(ann)
    x, y = min(strays(ann))
    ann.drag((x, y), (x, y - 4))
    ann.sees("Outside its zone: it must roll 3+ first", "#panel")
    ann.page.locator("#panel button:has(.warning)").first.click()
    bob.sees(re.compile("A Company acts outside its zone.*it fails", re.S), "#log")
    bob.press("Pass")
    for watcher in cat, display:
        for company in "ABD":
            watcher.sees(f"{company} Company passes.", "#log")
        expect(watcher.page.locator("#strip .acting")).to_have_text(re.compile("C Company.*Ann"))
    for tap in outsiders:
        assert not re.search('Feint|outside its zone,|zones red|new boundary|ping":', tap.text)
    assert "is transferred" not in ann.page.content() + display.page.content()

    dan.page.get_by_label("Briefing and menu").click()
    dan.hold("Concede")
    expect(display.page.locator("#door")).to_be_hidden()
    cat.page.get_by_role("link", name="See what was hidden").click()
    maps = ["British, map 1", "Germans, map 1", "British, map 2"]
    expect(cat.page.locator(".versions figcaption")).to_have_text(maps)
    cat.sees(re.compile("A Company acts outside its zone.*it fails", re.S), "main")


@pytest.mark.rule("SE-13")
def test_a_player_whose_phone_has_died_comes_back_by_the_displays_code(visitor, server):
    ann, bob, cat, dan, display = gather(visitor, server)
    for player in ann, bob, cat, dan:
        player.press("Allocate for me")
    for player in ann, dan:
        player.seal()
    ann.headline("Your initiative")
    observers = ghost_with_an_observer(bob, "red-2")
    bob.unfold("Your pieces")
    bob.choose(observers)
    bob.page.locator("#actions").evaluate("(node) => node.scrollTo(0, node.scrollHeight)")
    # Its rolls stay pinned above Bob's panel, however he has scrolled and whatever Ann does next.
    for button in "Shift our boundaries", "Swap A Company and B Company", "Declare an order change":
        ann.press(button)
    expect(bob.page.locator("#latest .chief .die").first).to_be_visible()
    ann.press("Pass")
    bob.sees("A Company passes.", "#log")
    bob.settle()
    expect(bob.page.locator("#latest .chief .die").first).to_be_visible()
    ann.page.close()

    borrowed = visitor(phone=True)
    borrowed.page.goto(display.page.url.partition("/watch")[0] + "/join")
    borrowed.page.fill("[name=code]", display.page.locator("#door .late .code").inner_text())
    borrowed.button("Go on").click()
    borrowed.button("I am Ann").click()
    question = ".callout[id^=applicant] p"
    bob.sees(borrowed.page.locator(".ticket").inner_text(), question)
    bob.settle()
    news, asked = (bob.page.locator(each).bounding_box() for each in ("#latest", question))
    assert asked["y"] >= news["y"] + news["height"]
    bob.press("Admit")
    borrowed.page.get_by_role("link", name="Go to the table").click()
    borrowed.headline("Waiting for your team")

    # The swap has left Bob's FO outside its zone, and each warning must fit its button.
    still(bob)
    x, y = bob.piece(f"red {observers}")
    bob.tap((x, y - 3))
    smoke = bob.page.locator("#panel button:has(.warning)", has_text="Smoke")
    expect(smoke).to_have_count(4)
    assert smoke.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")

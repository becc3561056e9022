"""A pick-up game, from the front page to the reckoning."""

import pytest
from playwright.sync_api import expect

from games.engine.core import commands as c
from games.engine.generator.pick_up import missions
from tests.browser.staging import order

OWN_LIST = "1 x CC (+1)\n1 x Flying saucer\n2 x Rifle Platoon: PC (+1), 3 squads"


@pytest.mark.rule("PU-1", "PU-2", "PU-3", "PU-4")
def test_two_friends_deal_a_game_guess_and_see_both_missions(server, visitor):
    red, blue = visitor(phone=True), visitor()
    page = red.page
    page.goto(server.url)
    page.get_by_role("link", name="Pick-up game").click()
    page.get_by_label("Red, who go first").select_option("own")
    red.button("Play a friend").click()
    page.get_by_label("Paste or type the list").fill(OWN_LIST)
    red.sees("We read 9 stands")
    red.sees("What is “1 x Flying saucer”?")
    red.button("Use this force").click()
    red.button("Start the game").click()
    red.settle()
    blue.join(red.invitation)
    mission = blue.page.locator("#panel .mission b").inner_text().partition(": ")[2].rstrip(".")
    assert blue.page.locator("#briefing").get_attribute("open") is None
    for each in red, blue:
        each.set_up()
    red.headline("Your initiative")

    red.unfold("Name their mission, once, for 3 points")
    expect(page.locator("#fold-name-their-m button").first).to_be_in_viewport(ratio=0.99)
    red.hold(mission)
    red.sees(f"name the enemy’s mission: “{mission}”", within="#log")
    expect(page.locator("#latest li", has_text=mission)).to_be_in_viewport()
    assert "name the enemy" not in blue.page.locator("#log").inner_text()
    blue.press("Score")
    blue.sees(f"{mission}: ", within="#score > .secret:first-child")

    x, y = red.piece("red Ghost 1")
    order(blue, c.Wave(True))
    order(red, c.Move("red-ghost-1", ((x, y - 1.5),)))
    red.sees("Ghost 1 ", within="#log")
    assert not blue.page.locator("#overlay .track").count()
    order(blue, c.Concede())
    expect(blue.page.locator("#overlay .track.red:is(.real, .dummy)")).to_have_count(1)
    red.sees("dotted for a dummy", within="#outcome")
    red.sees(f"Germans: {mission}", within="#outcome")
    red.sees("right, for 3 more", within="#outcome")
    page.get_by_role("link", name="Battle report").click()
    red.sees(f"Germans: {mission}", within=".missions")
    red.sees("What the ghosts really were")


@pytest.mark.rule("PU-1")
def test_the_printed_map_gives_each_mission_once(server, visitor):
    host = visitor()
    page = host.page
    page.goto(server.url)
    page.get_by_role("link", name="Pick-up game").click()
    host.button("Play a friend").click()
    page.get_by_role("link", name="Play it with miniatures").click()
    host.press("Start the game")
    page.goto(f"{page.url}print/map")
    expect(page.locator("main h2:has(+ ul)")).to_have_text([each.name for each in missions()])

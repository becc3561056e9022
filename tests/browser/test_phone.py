"""What a phone must show with no scrolling or panning."""

from itertools import count

from playwright.sync_api import expect

from games.engine.core import commands as c
from games.engine.core.state import Orders
from tests.browser.club import private_dice
from tests.browser.staging import begin, ids, order, point_at, reveal_at, seed_for
from tests.browser.test_finish import WATCH

SMALL = {"width": 375, "height": 700}
COPSE = (15.6, 24.0)


def meet(server, visitor, scenario, pace, seed=1):
    red, blue = visitor(phone=True), visitor(phone=True)
    red.start(server.url, scenario, pace=pace, seed=seed)
    blue.join(red.invitation)
    return red, blue


def test_an_observer_sees_all_his_offers_at_once(server, visitor):
    red, blue = meet(server, visitor, "company", "live")
    post = (11, 39.8)
    order(red, c.Deploy("red-ghost-1", post))
    order(red, c.Assign("red-ghost-1", (ids(red)["FO 1"],)))
    begin(red, blue)
    point_at(red, post, (11, 26.5))
    red.page.set_viewport_size(SMALL)
    for name in "Move, all the way", "Recon by fire", "mortar, blind", "Smoke /":
        expect(red.button(name)).to_be_in_viewport(ratio=1)


def test_a_reaction_shows_the_whole_of_the_move(server, visitor):
    red, blue = meet(server, visitor, "company", "live")
    order(red, c.Deploy("red-ghost-1", (21, 47)))
    begin(red, blue)
    blue.page.wait_for_selector("#board[data-range=near]")
    order(red, c.Move("red-ghost-1", ((26, 34),)))
    blue.hold_the_clock()
    for mark in "[data-piece=red-ghost-1]", "#pending circle":
        expect(blue.page.locator(mark)).to_be_in_viewport(ratio=1)


def test_the_news_has_both_the_dice_and_who_now_has_the_initiative(server, visitor):
    red, blue = meet(server, visitor, "company", "standing-orders", seed_for([1], [6]))
    party = tuple(id for name, id in ids(red).items() if "(1 Platoon)" in name)
    order(blue, c.GiveOrders(Orders("never")))
    reveal_at(blue, {"Rifle squad 1 (1. Zug)": COPSE})
    order(red, c.Deploy("red-ghost-1", (14.5, 39.5)))
    order(red, c.Assign("red-ghost-1", party))
    begin(red, blue)
    for _ in range(4):
        order(red, c.Move("red-ghost-1", ((15.5, 29.2),)))
    order(red, c.Reveal("red-ghost-1"))
    point_at(red, red.piece("red Rifle squad 1 1 Platoon"), COPSE)
    red.press("Assault Rifle squad 1")
    for name in "Bring in Rifle squad 2", "Bring in Rifle squad 3", "Fight it out now":
        red.press(name)
    blue.headline("Your initiative")
    for phone in red, blue:
        for words in "The defenders win", "Germans have the initiative":
            expect(phone.page.locator("#latest li", has_text=words)).to_be_in_viewport(ratio=1)


def test_the_assault_that_ends_a_game_is_shown_with_the_result(server, visitor):
    red, blue = meet(server, visitor, "intro", "standing-orders", seed_for([6], [1]))
    farm = (15.8, 7.5)
    order(blue, c.GiveOrders(Orders("never")))
    reveal_at(blue, {"Rifle squad 1": farm})
    for name in "PC", "Rifle squad 2", "Rifle squad 3", "HMG":
        order(blue, c.Deploy(ids(blue)[name], (3.5, 3.5)))
    party = tuple(id for name, id in ids(red).items() if "(1 Platoon)" in name)
    order(red, c.Deploy("red-ghost-1", (16, 23)))
    order(red, c.Assign("red-ghost-1", party))
    begin(red, blue)
    for _ in range(6):
        order(red, c.Move("red-ghost-1", (farm,)))
    order(red, c.Reveal("red-ghost-1"))
    red.sees("is revealed by its owner", within="#log")
    red.page.evaluate(WATCH)
    point_at(red, red.piece("red Rifle squad 1 1 Platoon"), farm)
    red.press("Assault Linden Farm")
    red.press("Fight it out now")
    red.headline("British win")
    expect(red.page.locator("#latest li:visible")).to_contain_text("Close combat")
    assert "Assault wins" in red.page.evaluate("words")


def test_a_long_warning_has_a_row_to_itself(server, visitor):
    red, blue = meet(server, visitor, "intro", "standing-orders")
    order(blue, c.GiveOrders(Orders("never")))
    party = tuple(id for name, id in ids(red).items() if "(1 Platoon)" in name)
    order(red, c.Deploy("red-ghost-1", (16, 22)))
    order(red, c.Assign("red-ghost-1", party))
    begin(red, blue)
    order(red, c.Reveal("red-ghost-1"))
    point_at(red, red.piece("red Rifle squad 1 1 Platoon"), (16, 10))
    red.sees("must see its commander", within="#panel")
    for name in "must see its commander", "part of the way":
        assert red.button(name).bounding_box()["width"] > 0.9 * SMALL["width"]
    expect(red.button("Group move of 3")).to_be_in_viewport(ratio=1)


def test_the_news_of_an_order_change_keeps_the_roll_that_spoilt_it(server, visitor):
    def second_fails(seed):
        first, second = private_dice(seed, "red", 2)
        return first >= 4 > second

    red, blue = visitor(phone=True), visitor()
    red.page.goto(f"{server.url}/new/battalion")
    red.page.get_by_label("Players on each side").fill("1")
    red.page.get_by_text("For teaching").click()
    red.page.fill("[name=seed]", str(next(filter(second_fails, count()))))
    red.press("Start the game")
    blue.page.goto(red.invitation)
    blue.page.get_by_label("Your name").fill("Cat")
    blue.button("Join the Germans").click()
    blue.press("Yes, seat me")
    begin(red, blue)
    for button in "Shift our boundaries", "Swap A Company and B Company", "Declare an order change":
        red.press(button)
    red.sees("it succeeds", within="#log")
    expect(red.page.locator("#latest li", has_text="it fails")).to_be_in_viewport(ratio=1)

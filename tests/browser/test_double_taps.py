"""Two taps in quick succession do what one would."""

import pytest
from playwright.sync_api import expect

#: Playwright would wait for the next page between two taps of its own.
TWO_TAPS = "button => { button.click(); setTimeout(() => button.click(), 120); }"
SLOW_SECONDS = 0.6


def unanswered(page):
    """Each form that is sent from now on. The page stays, as it does until an answer comes."""
    posts = []

    def hold(route):
        if route.request.method != "POST":
            return route.continue_()
        posts.append(route.request)
        return route.fulfill(status=204)

    page.route("**/*", hold)
    return posts


@pytest.mark.parametrize(
    ("path", "label", "then"),
    [
        ("/new/intro?opponent=computer", "Start the game", "body.linked"),
        ("/scenarios/", "Copy and edit", "#board[viewBox]"),
    ],
)
def test_a_double_tap_sends_one_request(server, visitor, path, label, then):
    person, posts = visitor(phone=True), []
    page = person.page
    page.goto(server.url + path)

    def hold(route):
        posts.append(route) if route.request.method == "POST" else route.continue_()

    page.route("**/*", hold)
    person.button(label).evaluate(TWO_TAPS)
    page.wait_for_timeout(1000 * SLOW_SECONDS)
    assert len(posts) == 1
    posts[0].continue_()
    page.wait_for_selector(then)


def test_another_file_is_sent_at_once_and_the_same_one_is_not(server, visitor):
    person = visitor(phone=True)
    page = person.page
    page.goto(f"{server.url}/verify")
    posts = unanswered(page)
    for count, name in enumerate(["wrong.json", "right.json"], 1):
        file = {"name": name, "mimeType": "application/json", "buffer": b"{}"}
        page.get_by_label("A game’s record").set_input_files(file)
        person.button("Check it").evaluate(TWO_TAPS)
        page.wait_for_timeout(1000 * SLOW_SECONDS)
        assert len(posts) == count


def test_news_that_comes_under_a_finger_does_not_open_the_log(server, visitor):
    """The page's clock stands still, so the first tap is early however busy the machine is."""
    blue = visitor(phone=True)
    page = blue.page
    blue.start(server.url, side="blue", seed=1)
    red = server.join(blue.invitation.rpartition("/")[2])
    red.set_up()
    blue.sees("British are ready", within="#log")
    blue.press("Allocate for me")
    blue.press("Ready")
    blue.button("Seal my set-up").click(trial=True)
    page.evaluate("() => { performance.now = () => 1e9; }")
    blue.press("Seal my set-up")
    news = page.locator("#latest li:visible").first
    news.tap(force=True)
    expect(page.locator(".side")).to_have_attribute("data-open", "actions")
    page.evaluate("() => { performance.now = () => 2e9; }")
    news.tap(force=True)
    expect(page.locator(".side")).to_have_attribute("data-open", "log")

"""A form that is sent twice before its answer comes makes one thing."""

import pytest

#: Playwright would wait for the next page between two taps of its own.
TWO_TAPS = "button => { button.click(); setTimeout(() => button.click(), 120); }"
SLOW_SECONDS = 0.6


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

"""Pages on a bad link, and against the computer."""

import json

import pytest
from playwright.sync_api import expect

from tests.servers import Server, eventually

PASS = {"type": "pass"}


class Line:
    """Stands between a page and its socket. `drops` picks the frames that never arrive."""

    def __init__(self, page):
        self.drops, self.dropped, self.calls, self.sent = lambda frame: False, [], 0, []
        self.before_call = lambda: None
        page.route_web_socket("**/stream", self.call)

    def call(self, page_end):
        self.calls += 1
        self.before_call()
        server_end = page_end.connect_to_server()

        def from_server(frame):
            (self.dropped.append if self.drops(json.loads(frame)) else page_end.send)(frame)

        def from_page(frame):
            self.sent.append(json.loads(frame))
            server_end.send(frame)

        server_end.on_message(from_server)
        page_end.on_message(from_page)


def defend(server, blue):
    """Seat the visitor as blue, and give red's client, who has the initiative."""
    first, second = server.create()["invites"]
    red = server.join(first["code"])
    red.set_up()
    blue.join(f"{server.url}/join/{second['code']}")
    blue.set_up()
    blue.headline("British have the initiative")
    return red


def test_a_command_between_the_page_and_its_socket_is_shown(server, visitor):
    blue = visitor()
    line = Line(blue.page)
    red = defend(server, blue)
    # With no heartbeats, only the socket's opening can bring it.
    line.drops, line.before_call = lambda frame: "heartbeat" in frame, lambda: red.send(PASS)
    assert "British have the initiative" in blue.page.reload().text()
    blue.headline("Your initiative")


def test_a_lost_last_push_is_made_up_at_the_next_heartbeat(server, visitor):
    blue = visitor()
    line = Line(blue.page)
    red = defend(server, blue)
    line.drops = lambda frame: "after" in frame
    red.send(PASS)
    blue.headline("Your initiative")
    assert line.dropped and line.calls == 1


def test_a_socket_that_dies_silently_is_shown_and_replaced(server, visitor):
    blue = visitor(phone=True)
    line = Line(blue.page)
    blue.page.clock.install()
    red = defend(server, blue)
    line.drops = lambda frame: True
    red.send(PASS)
    expect(blue.link_down).to_be_hidden()
    told = red.get("record")
    blue.page.clock.fast_forward(30_000)
    expect(blue.link_down).to_be_visible()
    line.drops = lambda frame: False
    blue.headline("Your initiative")
    expect(blue.link_down).to_be_hidden()
    assert line.calls > 1
    assert all(frame.keys() == {"after"} for frame in line.sent) and red.get("record") == told


def test_a_page_reconnects_after_a_restart_and_sends_nothing_stale(tmp_path, visitor):
    with Server(tmp_path) as server:
        blue = visitor()
        red = defend(server, blue)
        red.send(PASS)
        blue.headline("Your initiative")
        server.kill()
        expect(blue.link_down).to_be_visible()
        # The page takes no taps while it is offline, but the keyboard still reaches its buttons.
        blue.button("Pass").press("Enter")
        blue.sees("No answer from the server", within="#notice")
        server.start()
        red.send({"type": "offer-draw"})
        blue.sees("offers a draw", within="#panel")
        expect(blue.link_down).to_be_hidden()
        assert red.get("view")["initiative"] == "blue"
        blue.press("Pass")
        eventually(lambda: red.get("view")["initiative"] == "red")


@pytest.mark.rule("SE-16")
def test_a_newcomer_plays_against_the_computer(server, visitor):
    blue = visitor(phone=True)
    blue.start(server.url, side="blue", pace="standing-orders", friend=False, seed=1)
    blue.sees("Fixed seed", within="#status")
    blue.set_up()
    blue.sees("moves into", within="#log")
    blue.headline("Your initiative")
    blue.page.get_by_label("Briefing and menu").click()
    blue.hold("Concede")
    blue.headline("British win")

"""Make the pictures of "At a real table": `python -m docs.screenshots.real_table`."""

from docs.screenshots.studio import save, shot, stage
from tests.browser.phones import Phone, table_photo
from tests.browser.test_real_options import set_up, start
from tests.browser.test_real_taps import number_on_a_photo
from tests.browser.test_real_teams import act, deploy, gather

HILL = 14


def one_against_one(visitor, server):
    red, blue = Phone(visitor(phone=True)), Phone(visitor(phone=True))
    red.front_page(server)
    red.tap("Umpire a real table", "The Crossroads at Saint-Aubert", "Start the game")
    blue.scan(red)
    blue.tap("Join")
    shots = [shot(blue)]
    blue.tap("1. Zug")
    shots.append(shot(blue))
    blue.feature(HILL)
    other = Phone(visitor(phone=True))
    other.front_page(server)
    other.tap("Umpire a real table", "Start the game", "German infantry company")
    number_on_a_photo(other)
    other.tap("Photograph and number")
    save("real-table-setting-up", [*shots, shot(other)], 128)

    for phone in red, blue:
        phone.tap("Ready", "Seal my set-up")
    red.sees("Your initiative", "#status")
    shots = [shot(red)]
    red.feature(HILL)
    shots.append(shot(red))
    red.tap("I rolled a 6")
    blue.sees("A question for you", "#status")
    shots.append(shot(blue))
    blue.tap("That was fair")
    red.sees("Put down")
    save("real-table-playing", [*shots, shot(red)], 128)


def in_teams(visitor, server):
    ann, bob, cat, dan, _ = gather(visitor, server)
    deploy(ann, bob)
    deploy(cat, dan)
    ann.tap("Zones")
    ann.add_photo(table_photo())
    ann.tap("Draw on photo 1")
    ann.drag_on_outline((0.5, 0.25), (0.63, 0.25))
    shots = [shot(ann)]
    ann.tap("Close", "Ready", "Seal my set-up")
    cat.tap("Ready", "Seal my set-up")
    ann.tap("Act or pass")
    ann.touch_outline(0.3, 0.7)
    shots.append(shot(ann))
    ann.tap("Close")
    act(bob, (0.9, 0.5), "Group 2 passes")
    act(ann, (0.3, 0.7), "Group 1 acts")
    save("real-table-teams", [*shots, shot(ann)])


def with_options(visitor, server):
    red, blue = Phone(visitor(phone=True)), Phone(visitor(phone=True))
    start(red, server, "reconceal", "contacts", "reveal-on-one")
    blue.scan(red)
    blue.tap("Join")
    set_up(red, blue)
    shots = []
    for phone, *taps in (
        (red, "Turn into a ghost"),
        (red, "Close", "Your Contact 1"),
        (blue, "Hidden troops", "Fire and stay hidden"),
    ):
        phone.tap(*taps)
        shots.append(shot(phone))
    save("real-table-options", shots)


if __name__ == "__main__":
    stage(one_against_one, in_teams, with_options)

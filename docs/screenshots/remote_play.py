"""Make the picture of "Playing in the browser": `python -m docs.screenshots.remote_play`."""

from docs.screenshots.studio import save, shot, stage
from tests.browser.test_by_turns import move_up_the_road, under_way

#: Long enough for pieces to stop sliding, and shots to fade.
STILL_MS = 5000


def still(person):
    person.page.wait_for_timeout(STILL_MS)
    return shot(person)


def pictures(visitor, server):
    pupil = visitor(phone=True)
    pupil.page.goto(server.url)
    for button in "Learn to play", "Next", "Show me", "Move", "Show me", "Move", "Next":
        pupil.press(button)
    yield still(pupil)

    red, blue = under_way(server, visitor)
    move_up_the_road(red)
    red.unfold("Take back or overrule")
    red.choose("Ask to take back my last action")
    blue.sees("Agree", within="#request")
    yield still(blue)

    pupil.press("Fire")
    pupil.page.get_by_label("Briefing and menu").click()
    pupil.hold("Concede")
    pupil.page.get_by_role("link", name="Watch the replay").click()
    pupil.sees("Press Play", within="#log")
    pupil.page.get_by_label("Time").fill("5")
    yield still(pupil)


if __name__ == "__main__":
    stage(lambda visitor, server: save("remote-play", list(pictures(visitor, server)), 256))

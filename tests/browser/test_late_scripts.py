"""What is entered before a page's scripts have come counts, as if they had been there."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.authors import sketch_map
from tests.servers import eventually

LIST = "1 x CC (+1)\n2 x Rifle Platoon: PC (+1), 3 squads"


@contextmanager
def late(page, script):
    held = []
    page.route(f"**/js/{script}*.js", lambda route: held.append(route))
    yield
    eventually(lambda: page.evaluate("true") and held)
    assert page.evaluate("performance.timing.domContentLoadedEventStart") == 0
    held[0].continue_()
    page.unroute_all()


def to_own_list(person, url):
    person.page.goto(url)
    person.page.get_by_role("link", name="Pick-up game").click()
    person.page.get_by_label("Red, who go first").select_option("own")
    person.button("Play a friend").click()


def test_a_list_that_was_typed_is_read(server, visitor):
    person = visitor(phone=True)
    with late(person.page, "forces/page"):
        to_own_list(person, server.url)
        person.page.get_by_label("Paste or type the list").fill(LIST)
    person.sees("We read 9 stands")


def test_a_list_that_was_chosen_is_read(server, visitor):
    person = visitor(phone=True)
    with late(person.page, "forces/page"):
        to_own_list(person, server.url)
        file = {"name": "list.txt", "mimeType": "text/plain", "buffer": LIST.encode()}
        person.page.get_by_label("Upload a file").set_input_files(file)
    person.sees("We read 9 stands")


def test_a_preset_fills_its_options_in_but_spares_what_was_then_set_by_hand(server, visitor):
    def choose(page):
        page.goto(server.url)
        page.locator("#scenario-intro").get_by_role("link", name="Play a friend").click()
        page.locator("[name=rules-preset]:not(:checked)").first.check()
        page.get_by_text("Options and figures").click()
        page.locator(".groups summary").first.click()
        page.locator(".groups input[type=number]").first.fill("2")
        page.keyboard.press("Tab")

    def fields(page):
        page.wait_for_load_state()
        form = page.locator("form", has=page.locator("#rules-form"))
        entries = form.evaluate("form => [...new FormData(form)]")
        return [each for each in entries if each[0].startswith("rules-")]

    prompt, slow = visitor().page, visitor().page
    choose(prompt)
    with late(slow, "rules-form"):
        choose(slow)
    assert fields(slow) == fields(prompt)
    assert dict(fields(slow))["rules-shown"] == dict(fields(slow))["rules-preset"]


def test_a_map_that_was_chosen_is_imported_and_the_editor_shows_no_field_until_it_can_keep_it(
    server, visitor
):
    page = visitor().page
    with late(page, "editor/importing"):
        page.goto(f"{server.url}/scenarios/", wait_until="commit")
        page.get_by_label("Or trace a picture").set_input_files(sketch_map())
    expect(page.locator("#picture")).to_be_visible()
    with late(page, "editor/page"):
        page.reload(wait_until="commit")
        expect(page.locator("#panes")).to_be_attached()
        expect(page.locator("#panes :is(input, textarea, select):visible")).to_have_count(0)
    expect(page.locator("#panes section:visible")).to_have_count(1)

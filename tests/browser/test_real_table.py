"""Two phones on a club's plain HTTP, and one shared phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, table_photo

ATTACKERS = """Title: Kampfgruppe <b>Otto</b>
1 x CC (+2)
1 x FO for 81mm mortar (12 FM)
3 x Rifle Platoon
A field kitchen
1 x Morter
"""
DEFENDERS = """3 x Rifle Platoon: PC (+1), 3 squads
1 x FO for 120mm mortar (6 FM)
"""


@pytest.fixture
def phones(visitor, server):
    host, guest = Phone(visitor(phone=True)), Phone(visitor(phone=True))
    host.front_page(server)
    host.tap("Umpire a real table")
    return host, guest


def set_up_attack(red):
    red.tap("Paste, upload or build")
    red.paste(ATTACKERS)
    red.sees("What is “A field kitchen”?", "#understood")
    red.sees("We read 14 stands", "#understood")
    red.tap("1 x Mortar")
    red.sees("We read 15 stands", "#understood")
    red.tap("Fewer: 1 × Mortar", re.compile("^1 × Company"))
    red.page.get_by_label("Add to Company").select_option("HMG")
    red.sees("We read 15 stands", "#understood")
    red.tap("Use this force")
    red.sees("Kampfgruppe <b>Otto</b>", "#allocating")
    red.tap("Change limit")
    red.page.get_by_label("A fixed number").fill("7")
    red.tap("Set", within="Fixed")
    red.tap("1 Platoon", "Ghost 1", "2 Platoon", "Ghost 1")
    expect(red.page.locator("#holding-red-ghost-1")).not_to_have_class(re.compile("spare"))
    red.tap("A Company", "Ghost 1")
    red.sees("at most two commanders", "#notice")
    red.tap("Ghost 2", "3 Platoon", "Ghost 3")
    for number in 4, 5, 6, 7:
        red.tap("Use as dummy", within=f"Ghost {number}")
    red.tap("Ready", "Seal my set-up")


def set_up_defence(blue):
    blue.tap("Paste, upload or build")
    blue.paste(DEFENDERS)
    blue.tap("Use this force")
    blue.add_photo({"name": "list.jpg", "mimeType": "image/jpeg", "buffer": b"3 x Rifles"})
    blue.sees("not a photo", ".toasts")
    blue.add_photo(table_photo())
    for unit, words in ("1 Platoon", ""), ("2 Platoon", "7"), ("3 Platoon", "barn"), ("HQ", "hill"):
        blue.tap(unit, "Elsewhere")
        blue.say_where(words) if words else blue.pin(0.2, 0.25)
        blue.tap("Hiding place")
    blue.tap("Note a place", "Minefield")
    blue.sees("Say where", "#notice")
    blue.say_where("the ford")
    blue.tap("Minefield", "Ready", "Seal my set-up")


@pytest.mark.rule("SE-10", "SE-15", "GH-14", "GH-15", "GH-19")
def test_every_action_from_pasted_lists_to_opened_seals(phones):
    red, blue = phones
    red.page.get_by_label("Clock").select_option("ticks")
    red.tap("Start the game")
    blue.scan(red)
    blue.tap("Join")
    set_up_attack(red)
    set_up_defence(blue)
    red.sees("Your initiative", "#status")
    assert "Platoon" not in red.page.content() + blue.page.content()

    red.tap("My secrets")
    secret = red.page.get_by_text("3 Platoon: PC")
    expect(secret).to_be_hidden()
    red.press_peek()
    expect(secret).to_be_visible()
    red.page.mouse.up()
    expect(secret).to_be_hidden()
    red.tap("Close")

    red.tap("Your Ghost 4", "Call indirect fire")
    red.sees("holds no FO", "#notice.private")
    red.tap("Close")
    red.elsewhere("Fire blind")
    red.say_where("barn")
    red.tap("Suppress")
    blue.sees("A question for you", "#status")
    blue.tap("Answer")
    row = blue.page.locator("#sheet label", has=blue.page.get_by_label("Place C"))
    unticked = row.screenshot()
    blue.tick("Place C")
    assert row.screenshot() == unticked
    blue.tap("That is my answer")
    red.sees("answered in secret")
    assert "drawn by lot" not in red.page.content() + blue.page.content()

    red.elsewhere("RBF on a place")
    red.say_where("hill")
    red.tap("I rolled a 6")
    blue.tap("Answer", "That is my answer")
    blue.sees("“hill”, looks like that place", "#notice.private")
    blue.hold("though I was warned")
    red.sees("Blues have nobody hidden there")
    red.elsewhere("RBF on a place")
    red.pin(0.21, 0.26)
    red.tap("I rolled a 6")
    blue.tap("Answer")
    blue.tick("Place A")
    blue.tap("That is my answer")
    red.sees("Put down in that feature 1 Platoon: PC, 3 × Rifle squad")

    blue.elsewhere("Halt!")
    blue.hold("Show E")
    red.sees("a minefield at “the ford”")
    blue.tap("Enemy Ghost 3", "Pin")
    red.sees("Ghost 3 is pinned")
    red.tap("Your Ghost 3", "5")
    blue.sees("it rallies")
    red.tap("Your Ghost 1")
    red.hold("Open fire")
    blue.sees("Replace it with")
    blue.elsewhere("Halt!")
    blue.page.get_by_label("Who walked into it?").select_option("Their Ghost 7")
    blue.hold("Show B")
    red.tap("Confirm and reveal")
    red.sees("their dummy was found out")

    blue.sees("Your initiative", "#status")
    blue.tap("Enemy Ghost 3", "Kill")
    red.tap("That is not right")
    blue.sees("Nothing is disclosed")
    blue.tap("Enemy Ghost 3", "Suppress")
    red.tap("Confirm and reveal")
    blue.sees(re.compile(r"GH-23.*Rifle squad \d \(3 Platoon\), drawn by lot, is suppressed", re.S))
    blue.tap("Enemy Ghost 4", "My stand is in contact")
    red.tap("Confirm and reveal")
    blue.sees("by contact: a dummy")
    blue.tap("Enemy Ghost 5", "I rolled a 6")
    red.tap("Confirm and reveal")
    blue.sees("by recon by fire: a dummy")
    blue.tap("Rally", "6")
    assert red.page.content().count("it rallies") == 1  # Only his own ghost's.
    blue.elsewhere("Start a ghost")
    blue.tap("Start", within="Place C")
    red.sees("Put Ghost 1 in")
    blue.elsewhere("Start a ghost", "Start a dummy")
    red.sees("Put Ghost 2 in")
    blue.tap("Indirect fire", "Call")
    red.sees("A hidden observer may call indirect fire: a heavy mortar")
    blue.tap("My secrets")
    blue.sees("5 missions left", "#sheet")
    blue.tap("Close", "Hidden troops")
    blue.hold("Open fire", within="Place B")
    red.sees("a hiding place at “feature 7”")
    blue.tap("Your Ghost 1")
    blue.hold("Reveal")
    red.sees("3 Platoon: PC, 3 × Rifle squad")
    blue.tap("End the initiative", "Wrong tap?", "Ask to take this back")
    red.sees("Blues pass", "#request")
    red.tap("Agree")
    red.sees("Blues pass", "#undone")
    blue.sees("Your initiative", "#status")
    blue.tap("End the initiative")
    red.sees("The clock")

    red.tap("Your Ghost 2", "Call indirect fire")
    blue.sees("Ghost 2 may call indirect fire")
    red.tap("Envelopes")
    red.page.get_by_label("Inside").fill("We come by the <north> road")
    red.tap("Seal the note", "Envelopes")
    red.page.get_by_label("On the envelope").fill("Air strike")
    red.tap("Seal 2d6", "Envelopes")
    red.hold("Open Air strike")
    blue.sees("open “Air strike”: Rolled")
    red.tap("Odds, dice", "4d6")
    red.sees("80% pin", "#odds")
    red.tap("Roll for all to see")
    blue.sees("Reds roll")
    red.tap("Enemy Ghost 2", "Miss")
    red.sees("The Blues have the initiative", "#status")
    red.hold("The initiative is ours now")
    red.tap("Menu")
    red.hold("End the game")
    blue.hold("End it")

    red.tap("Open the seals")
    red.sees(re.compile(r"“hill”.*Nothing hidden.*troops at “hill”", re.S), "main")
    red.sees("We come by the <north> road", "main")
    expect(red.page.get_by_text("is intact")).to_have_count(7)
    red.tap("Back to the table", "swap sides")
    blue.tap("Go to the rematch")
    blue.sees("Kampfgruppe <b>Otto</b>", "#allocating")


def test_stands_can_be_dragged_and_forces_saved_on_a_desktop(visitor, server):
    host = Phone(visitor())
    host.front_page(server)
    host.tap("Umpire a real table", "Start the game", "Paste, upload or build")
    sheet = b"Unit,Type,Count\r\n1 Platoon,PC,1\r\n1 Platoon,Rifle squad,2\r\n"
    upload = {"name": "force.csv", "mimeType": "text/csv", "buffer": sheet}
    host.page.get_by_label("Upload a file").set_input_files(upload)
    host.sees("We read 3 stands", "#understood")
    host.tap("More: 2 × Rifle squad")
    host.page.get_by_text("Templates and saved forces").click()
    host.page.get_by_label("Name to save it under").fill("Patrol")
    host.tap(re.compile("^Save$"))
    host.front_page(server)
    host.tap("Umpire a real table", "Start the game", "Patrol")
    host.page.get_by_text("Invite the Blues").click()
    host.control("1 Platoon").drag_to(host.page.locator("#holding-red-ghost-2"))
    host.sees("Rifle squad 3", "#holding-red-ghost-2")


def test_a_shared_phone_shows_nothing_once_locked_even_after_back(phones):
    phone, _ = phones
    page = phone.page

    unlock = phone.unlock
    page.get_by_label("One shared").check()
    phone.tap("Start the game")
    unlock("Reds", "1234", first=True)
    phone.tap("German infantry company", "Change force", "Back to set-up", "Allocate for me")
    phone.sees("Platoon", "#holdings")
    reds = page.url
    phone.tap("Lock")
    for _ in range(3):
        page.go_back()
        phone.sees(re.compile("Who has the phone|not your seat"), "h1")
        assert "Platoon" not in page.content()
    stored = page.evaluate("[localStorage, sessionStorage].flatMap(Object.values)")
    assert stored == []
    page.goto(reds)
    unlock("Reds", "4321")
    phone.sees("not this side’s PIN", "main")
    unlock("Blues", "9999", first=True)
    phone.sees("Choose your force", "#main")
    page.goto("about:blank")  # Or the Blues' page, once locked, reloads over the next one.
    page.goto(reds)
    unlock("Reds", "1234")
    phone.sees("Platoon", "#holdings")


def test_a_large_photo_on_slow_wifi_shows_its_progress_and_arrives(phones):
    phone, _ = phones
    phone.tap("Start the game", "German infantry company", "Menu")
    network = phone.page.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 250_000}
    network.send("Network.emulateNetworkConditions", slow)
    photo = table_photo()
    photo["buffer"] = photo["buffer"].ljust(4_200_000)
    phone.page.get_by_label("Add a photo").last.set_input_files(photo)
    expect(phone.page.locator("body")).to_contain_text(re.compile(r"Sending the photo: [1-9]\d%"))
    expect(phone.page.locator("#holdings")).to_contain_text("1 photo of the table", timeout=90_000)


def test_a_photo_that_is_cut_off_says_so_until_the_next_is_sent(phones):
    phone, _ = phones
    phone.tap("Start the game", "German infantry company", "Menu")
    phone.page.route("**/photo", lambda route: route.abort(), times=1)
    phone.add_photo(table_photo())
    phone.sees("The photo did not arrive", ".toasts")
    phone.add_photo(table_photo())
    phone.sees("1 photo of the table", "#holdings")
    expect(phone.page.locator(".toasts")).not_to_contain_text("photo")


@pytest.mark.parametrize("way", [["Change force"], ["Menu", "Print allocation"], []])
def test_a_shared_phone_that_is_put_down_locks_itself_on_any_page(phones, way):
    phone, _ = phones
    page = phone.page
    page.clock.install()
    page.get_by_label("One shared").check()
    phone.tap("Start the game")
    for label in "PIN", "Once more":
        page.get_by_label("Reds", exact=True).get_by_label(label).fill("1234")
    phone.tap("Unlock", within="Reds")
    phone.tap("German infantry company", *way)
    page.clock.fast_forward(100_000)
    with page.expect_response("**/touch"):
        page.keyboard.press("Shift")
    page.clock.fast_forward(100_000)
    expect(page.get_by_role("button", name="Lock", exact=True)).to_be_visible()
    page.clock.fast_forward(30_000)
    phone.sees("Who has the phone", "h1")


def test_lifting_the_finger_from_a_held_button_taps_nothing(phones):
    red, blue = phones
    red.tap("Start the game")
    blue.scan(red)
    blue.tap("Join")
    for each in red, blue:
        each.tap("German infantry company", "Allocate for me", "Ready", "Seal my set-up")
    button = blue.control("The initiative is ours now")
    expect(button).to_be_enabled()
    button.scroll_into_view_if_needed()
    box, touch = button.bounding_box(), blue.page.context.new_cdp_session(blue.page)
    blue.page.evaluate("() => { document.onclick = () => { window.tapped = true; }; }")
    point = {"x": box["x"] + 30, "y": box["y"] + 20}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    blue.sees("Your initiative", "#status")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    blue.settle()
    assert not blue.page.evaluate("window.tapped")
    blue.tap("End the initiative")
    red.sees("Your initiative", "#status")


def test_a_team_mate_s_stands_are_not_ours_to_allocate(phones):
    host, _ = phones
    host.page.get_by_role("radio", name="Teams").check()
    host.tap("Start the game", "German infantry company", "Allocate for me")
    for button, where in ("Allocate for me", "#notice"), ("Ready", "#sheet"):
        host.tap(button)
        host.sees("another battlegroup’s", where)

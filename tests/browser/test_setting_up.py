"""Setting up by platoon, attaching, undoing, and the look before sealing."""

from playwright.sync_api import expect

from games.engine.scenarios.shelf import shipped
from games.engine.table.ground import Table
from tests.browser.phones import Phone
from tests.browser.staging import open_game

TABLE = Table(shipped()["company"].battle.table)
HILL, TOWER, ROAD = TABLE.middle("14"), TABLE.middle("10"), (14.0, 7.0)


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def unit(player, name):
    return player.page.locator("#panel h3:text-is('Your units') + div button", has_text=name)


def label(player, start):
    return player.page.locator(f".piece[aria-label^='{start}']")


def test_a_defence_is_laid_out_by_platoon_and_warned_of_before_it_is_sealed(server, visitor):
    _, blue = open_game(server, visitor, "company", 1)
    blue.fit()
    blue.choose("1. Zug")
    blue.tap(HILL)
    blue.sees("Hidden in Hill 73", within="#panel-head")
    blue.press("Next: 2. Zug")
    blue.tap(ROAD)
    blue.sees("In plain view", within="#panel-head")

    blue.put_down()
    blue.choose("HMG 1")
    blue.choose("1. Zug")
    blue.sees("HMG 1 (1. Zug)", within="#panel-head")
    blue.sees("Hidden on Hill 73", within="#panel-head")
    blue.drag(blue.piece("blue HMG 1"), blue.piece("blue PC 2. Zug"))
    expect(label(blue, "blue HMG 1 2. Zug")).to_have_count(1)
    blue.press("Undo")
    expect(label(blue, "blue HMG 1 1. Zug")).to_have_count(1)

    blue.put_down()
    places = [blue.button("Allocate the rest").bounding_box()]
    blue.press("Allocate the rest")
    places.append(blue.button("Ready").bounding_box())
    blue.press("Ready")
    blue.sees("He will see 2. Zug: PC, 3 × Rifle squad.", within="#panel")
    expect(blue.page.locator("#overlay .exposed")).to_have_count(4)
    seal = blue.button("Seal my set-up").bounding_box()
    assert all(seal["x"] >= box["x"] + box["width"] for box in places)

    blue.press("In plain view, and could be hidden")
    blue.fit()
    blue.tap(TABLE.middle("28"))
    blue.put_down()
    blue.press("Ready")
    blue.sees("He will see nothing.", within="#panel")
    blue.press("Seal my set-up")
    blue.sees("are ready", within="#log")


def test_four_taps_on_one_wood_hide_a_platoon_and_a_near_miss_hides_too(server, visitor):
    _, blue = open_game(server, visitor, "company", 1)
    blue.fit()
    blue.page.locator("#panel h3:text-is('To deploy: 1. Zug') + div").get_by_text("PC").click()
    blue.settle()
    for _ in range(4):
        blue.tap(HILL)
    blue.put_down()
    expect(unit(blue, "1. Zug")).to_contain_text("Hidden in Hill 73")
    expect(unit(blue, "1. Zug")).not_to_contain_text("to be placed")

    west = min(x for x, _ in TABLE.features["10"].points)
    blue.choose("HMG 1")
    blue.fit()
    blue.tap((west - 0.3, TOWER[1]))
    blue.put_down()
    expect(unit(blue, "5. Kompanie")).to_contain_text("idden in Church tower")


def test_at_a_real_table_a_stand_is_attached_a_step_undone_and_the_seal_is_out_of_the_way(
    server, visitor
):
    host = Phone(visitor(phone=True))
    host.front_page(server)
    host.tap("Umpire a real table", "Start the game", "German infantry company", "Attach")
    host.tap("2 Platoon", within="HMG 1 (A Company)")
    chosen = host.control("2 Platoon", within="HMG 1 (A Company)")
    expect(chosen).to_have_attribute("aria-pressed", "true")
    host.tap("Close", "2 Platoon", "Ghost 4")
    host.sees("HMG 1", "#holding-red-ghost-4")
    host.tap("Undo")
    host.sees("Spare", "#holding-red-ghost-4")

    host.tap("2 Platoon", "In view", "Allocate for me")
    places = [host.control(name).bounding_box() for name in ("Allocate afresh", "Ready")]
    host.tap("Ready")
    host.sees("2 Platoon: HMG, PC, 3 × Rifle squad. In plain view, and could be hidden", "#sheet")
    seal = host.control("Seal my set-up").bounding_box()
    assert not any(overlap(seal, box) for box in places)


def test_a_phone_opens_on_the_whole_table_and_shows_a_unit_its_own_zone(server, visitor):
    blue = visitor(phone=True)
    blue.start(server.url, "raid", side="blue")
    expect(blue.page.locator("#extent")).to_be_in_viewport(ratio=0.99)
    for _ in range(4):
        blue.page.keyboard.press("+")
    blue.press("Place Batterie")
    expect(blue.page.locator("#overlay .choice").last).to_be_in_viewport(ratio=0.99)


def test_whoever_scans_the_hosts_code_sees_none_of_his_secrets(server, visitor):
    host = Phone(visitor(phone=True))
    host.front_page(server)
    host.tap("Umpire a real table", "Linden Farm", "Start the game", "1 Platoon", "Ghost 2")
    host.page.evaluate("scrollTo(0, 0)")
    expect(host.page.locator(".invite .qr")).to_be_in_viewport(ratio=0.99)
    expect(host.page.locator("#allocating")).not_to_be_in_viewport()
    assert host.control("Undo").inner_text().strip() == "Undo"
    host.unfold("Invite the Germans")
    expect(host.page.locator("#orders .secret")).to_be_in_viewport()

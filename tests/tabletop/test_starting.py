"""Starting with a scenario, preparing a game for others, and what prints."""

import re

import pytest
from msgspec.structs import replace

from games.engine import book
from games.engine.core.commands import Allocate, Ready
from games.engine.scenarios.shelf import shipped
from games.service import store
from tests.tabletop.test_rules import ticking

CHOICES = {"side": "red", "phones": "each"}


def with_scenario(visitor, id, **choices):
    visitor.seat = visitor.post(f"/real-table/{id}", CHOICES | choices).url
    visitor.game = visitor.seat.split("/")[2]
    return visitor


def join(visitor, link):
    visitor.seat = visitor.post(link).url
    return visitor


@pytest.mark.rule("RT-6")
def test_a_host_who_takes_no_seat_gets_a_code_for_each_side_and_no_secret(person):
    host, raid = with_scenario(person(), "raid", prepare="yes"), shipped()["raid"]
    links = re.findall(r'value="http://testserver(/join/\w+)"', host.read())
    red, blue = (join(person(), link) for link in links)
    briefings = [re.match(r"[\w ]+", raid[side].briefing)[0] for side in ("red", "blue")]
    watched = [host.get(f"/watch/{host.game}/everyone/{page}").text for page in ("", "print/map")]
    pages = red.read(), blue.read(), host.read() + "".join(watched)
    told = [[words in page for words in briefings] for page in pages]
    assert told == [[True, False], [False, True], [False, False]]
    assert "/join/" not in host.read() and "Codes for" in host.get("/games").text
    assert red.get(host.seat).status_code == host.get(red.seat).status_code == 403
    assert host.get(f"/watch/{host.game}/everyone/print/allocation").status_code == 404


@pytest.mark.rule("RT-6", "SE-13", "SE-14")
@pytest.mark.parametrize("phones", ["each", "teams"])
def test_the_first_to_come_to_a_prepared_game_has_no_way_to_the_enemys_secrets(person, phones):
    host = with_scenario(person(), "raid", prepare="yes", phones=phones)
    ours, theirs = re.findall(r'value="http://testserver(/join/\w+)"', host.read())
    red = join(person(), ours)
    page = red.read()
    assert "/join/" not in page and "have yet to join" in page
    assert ("/lobby/" in page) == (phones == "teams")

    door = re.search(r"/lobby/\w+", red.get(f"{red.seat}seat?lobby").text)[0]
    for choice, refusal in ("blue", "only with its invitation"), ("referee", "has yet to join"):
        assert refusal in person().post(door, {"choice": choice, "name": "Spy"}).text
    join(person(), theirs)
    assert "have yet to join" not in red.read()
    assert person().post(door, {"choice": "referee", "name": "Ref"}).status_code == 302


def test_a_set_up_speaks_only_of_what_the_scenario_lets_a_side_do(person):
    red, blue = (with_scenario(person(), "intro", side=side).read() for side in ("red", "blue"))
    assert "then a ghost to sneak in." in red and "Hidden troops and mines" not in red
    assert "then a feature to hide in." in blue and "Hidden troops and mines" in blue
    assert "with 4 ghosts." in red


@pytest.mark.rule("RT-6")
def test_a_game_on_one_phone_cannot_be_prepared(person):
    answer = person().post("/real-table/intro", CHOICES | {"phones": "solo", "prepare": "yes"})
    assert "started on that phone" in answer.text


@pytest.mark.rule("GH-35", "RT-5")
def test_a_solo_scenario_needs_no_set_up_for_the_absent_side_and_has_a_rematch(person):
    phone = with_scenario(person(), "intro", phones="solo")
    for command in "allocate", "ready":
        phone.send(command)
    assert "Your initiative" in phone.read()
    phone.send("offer-draw")
    assert "Germans win" in phone.read()
    phone.seat = phone.post(f"{phone.seat}rematch").url
    assert (
        "Take Linden Farm" in phone.read() and phone.get(f"{phone.seat}map.svg").status_code == 200
    )


@pytest.mark.rule("TM-13", "RT-1")
def test_a_team_s_zone_check_shows_the_map_s_features(person):
    phone = with_scenario(person(), "company", phones="teams", teams="secret")
    with store.reading(phone.game) as game:
        count = len(game.views["red"].tabletop.landmarks)
    assert count > 40 and "map.svg" in phone.sheet("zones")
    phone.send("hold-battlegroup", battlegroup="red-2")
    phone.send("allocate")
    phone.send("ready")
    with store.writing(phone.game) as umpire:
        blue = replace(umpire.truth.seats[3], battlegroups=("blue-1", "blue-2"))
        for command in Allocate(), Ready():
            book.resolve(umpire, blue, command)
    assert phone.sheet("act").count("data-at=") == count


def test_markers_print_for_every_ghost_that_either_side_is_known_to_have(person):
    phone = person().start(**ticking("solo"))
    for number, ghosts, vehicles in (2, 20, 6), (1, 3, 0):
        phone.seat = f"/play/{phone.game}/{number}/"
        phone.send("enlist", text="1 x Rifle Platoon")
        phone.send("set-limit", limit={"by": "fixed", "count": ghosts}, vehicles=vehicles)
        phone.send("allocate")
        phone.send("ready")
    page = phone.read("print/markers")
    assert page.count(">26<") == page.count(">V6<") == 2
    assert ">60<" not in page and ">60<" in phone.read("print/markers?sets=5")


def test_the_allocation_sheet_has_everything_and_tells_observers_apart(person):
    phone = person().start()
    listed = "1 x FO for 81mm mortar\n1 x FO for 120mm mortar\n1 x HMG\n"
    listed += "Reinforcements:\n  1 x SMG Platoon"
    phone.send("enlist", text=listed)
    assert "FO for 120mm mortar" in phone.read()
    phone.send("set-limit", limit={"by": "fixed", "count": 0})
    phone.send("plan-barrage", spot={"feature": 4}, missions=2)
    phone.send("allocate")
    sheet = phone.read("print/allocation")
    assert re.search(r"In view: .*HMG.*Reinforcements: .*SMG.*2d6 on feature 4", sheet, re.DOTALL)


def test_a_locked_phone_lists_its_game_and_the_display_keeps_its_code(person):
    phone = person()
    phone.post("/real-table", {"side": "red", "first": "red", "phones": "shared"})
    assert "Unlock “At a real table”" in phone.get("/games").text
    solo = with_scenario(person(), "intro", phones="solo")
    solo.send("allocate")
    solo.send("ready")
    assert 'id="join-code"' in solo.get(f"/watch/{solo.game}/everyone/?display").text

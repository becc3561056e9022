"""One phone, with a PIN for each side."""

import pytest

from games.tabletop.models import SeatLock

pytestmark = pytest.mark.rule("SE-3")


@pytest.fixture
def phone(person):
    phone = person().start(phones="shared")
    phone.door, phone.seat = phone.seat, f"/play/{phone.game}/1/"
    assert unlock(phone, 1, "1234", again="1234").url == phone.seat
    phone.send("enlist", text="3 x Rifle Platoon")
    return phone


def unlock(phone, seat, pin, **more):
    return phone.post(phone.door, {"seat": seat, "pin": pin} | more)


def opens(phone):
    pages = ("", "panels", "sheet/secrets", "force", "print/allocation", "debrief", "seat")
    return {phone.get(phone.seat + page).status_code == 200 for page in pages}


def test_a_locked_side_is_refused_by_the_server_until_its_pin_is_given(phone):
    assert opens(phone) == {True}
    assert "no-store" in phone.get(phone.seat)["Cache-Control"]
    phone.post(f"{phone.door}/lock")
    assert opens(phone) == {False} and "Platoon" not in phone.get(phone.door).text
    assert unlock(phone, 1, "9999", again="9999").headers["Refused"] == "422"
    unlock(phone, 1, "1234")
    assert opens(phone) == {True}


def test_unlocking_one_side_locks_the_other(phone):
    assert "differ" in unlock(phone, 2, "5555", again="5556").text
    assert unlock(phone, 2, "5555", again="5555").status_code == 302
    assert opens(phone) == {False}


def test_five_wrong_pins_bar_even_the_right_one_for_a_while(phone):
    answers = [unlock(phone, 1, pin) for pin in ["0000"] * 5 + ["1234"]]
    statuses = [(each.status_code, each.headers.get("Refused")) for each in answers]
    assert statuses == [(200, "422")] * 5 + [(429, None)]
    SeatLock.objects.update(barred_until=1)
    assert unlock(phone, 1, "1234").status_code == 302


def test_the_pin_is_no_use_on_another_phone(person, phone):
    assert person().post(phone.door, {"seat": 1, "pin": "1234"}).status_code == 403

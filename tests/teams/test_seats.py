"""Seats that are kept, given up, recovered and carried into a rematch; and the referee's chair."""

import json
import re

import msgspec
import pytest
from django.utils.html import strip_tags

from games.editor.models import Design, Reader
from games.engine import book
from games.engine.core import commands as c
from games.engine.core.events.agreements import Dealings, PaceChanged
from games.engine.proof.audit import Rerun
from games.engine.scenarios.shelf import shipped
from games.engine.sides import EVERYONE
from games.service import gateway, lobby, store
from games.service.seats import COOKIE
from tests import screens
from tests.tabletop.test_rules import ticking


def duel(member, real):
    if not real:
        return member().host("intro", players=1)
    host = member().start(name="Ann")
    host.door = f"/lobby/{lobby.lobby_of(host.game).code}"
    return host


def invitation(page):
    return re.search(r"/join/\w+", page)[0]


def join(guest, link, name="Bob", **more):
    guest.seat = guest.post(link, {"name": name} | more).url
    guest.game = guest.seat.split("/")[2]
    return guest


def code_on(page):
    return re.search(r'<b class="code">([-\w]+)</b>', page)[1]


def home_made(briefing):
    scenario = shipped()["intro"]
    sides = {s: msgspec.structs.replace(scenario[s], briefing=briefing) for s in ("red", "blue")}
    scenario = msgspec.structs.replace(scenario, id="homemade", **sides)
    Design.objects.create(id=scenario.id, saved=msgspec.json.encode(scenario).decode())
    return scenario.id


def assert_the_rules_allow(game):
    with store.reading(game) as folded:
        rerun = Rerun(Stored(list(folded.log), store.acts(game)))
    for act in rerun.original.acts:
        rerun.enact(act)
    assert rerun.log == rerun.original.log


class Stored:
    def __init__(self, log, acts):
        self.log, self.acts = log, acts


either_table = pytest.mark.parametrize("real", [False, True], ids=["map", "real"])


@pytest.mark.rule("SE-13")
@either_table
@pytest.mark.parametrize("team_mate", [False, True])
def test_an_invited_seat_opens_only_with_its_invitation(member, real, team_mate):
    ann, spy = duel(member, real), member()
    link = invitation(ann.read())
    if team_mate:
        member().knock(ann, "red", "Dan")
        ann.decide()
    answer = spy.knock(ann, "blue", "Eve")
    assert answer.status_code == 409 and "only with its invitation" in answer.text
    assert 'value="blue"' not in answer.text and invitation(ann.read()) == link
    assert join(member(), link).seat.endswith("/2/")


@pytest.mark.rule("SE-13")
def test_the_lobby_takes_no_seat_that_the_api_has_invited(member):
    new = {"scenario": "company", "players": 2}
    made = member().post("/api/v1/games", new, content_type="application/json").json()
    ann = join(member(), f"/join/{made['invites'][0]['code']}", "Ann")
    ann.door, dan = f"/lobby/{lobby.lobby_of(ann.game).code}", member()
    assert dan.knock(ann, "blue", "Dan").status_code == 409 and "/join/" not in ann.read()
    dan.knock(ann, "red", "Dan")
    ann.decide()
    assert dan.let_in.endswith("/5/")
    assert join(member(), f"/join/{made['invites'][1]['code']}").seat.endswith("/2/")


@pytest.mark.rule("SE-13", "SE-14")
def test_a_referees_two_players_both_come_by_the_lobby(member):
    ray, ann, bob = member().host("intro", players=1, side="referee"), member(), member()
    ann.knock(ray, "red", "Ann")
    assert ann.let_in and ray.door in ann.read()
    bob.knock(ray, "blue", "Bob")
    assert bob.let_in


def test_an_author_who_comes_by_the_lobby_is_announced(member):
    ann, author = member().host(home_made("Secret")), member()
    author.get(ann.door)
    Reader.objects.create(scenario="homemade", device=gateway.digest(author.cookies[COOKIE].value))
    author.knock(ann, "blue", "Cat")
    assert "Cat has seen both forces" in strip_tags(ann.read())


@pytest.mark.rule("SE-14")
@pytest.mark.parametrize("side", ["referee", "red"])
def test_the_lobbys_link_shows_no_secret_until_a_tap_and_offers_the_display(member, side):
    host = member().host("company", side=side)
    door = host.get(host.door)
    assert door.status_code == 200 and f'href="{host.seat}"' in door.text
    display = re.search(r'href="([^"]+)">Table display', door.text)[1]
    assert "What both sides know" in host.get(display).text


@pytest.mark.rule("SE-13")
@either_table
def test_a_recovered_seat_is_shown_its_new_code_at_once(member, real):
    ann = duel(member, real)
    code = code_on(ann.post(f"{ann.seat}seat", {"show": "recovery"}).text)
    for _ in range(2):
        phone, spent = member(), code
        page = phone.post(f"/join/{spent}", follow=True).text
        code = code_on(page)
        assert "old recovery code" in page and code != spent
        # As when the answer is lost, and the button is pressed again.
        assert code_on(phone.post(f"/join/{spent}", follow=True).text) == code
        assert phone.get(ann.seat).status_code == 200
    assert "recovery code has been used" in member().get(f"/join/{spent}").text


@pytest.mark.rule("SE-13")
def test_a_seat_that_a_team_mate_moves_is_shown_its_new_code_too(club, member):
    ann, phone = club[0], member()
    waiting = phone.knock(ann, "seat-2").url
    ann.decide()
    code = code_on(phone.get(waiting, follow=True).text)
    assert "Move my seat here" in member().get(f"/join/{code}").text


def refereed(member, real):
    ann, ray = duel(member, real), member()
    bob = join(member(), invitation(ann.read()))
    ray.knock(ann, "referee", "Ray")
    ann.decide(), bob.decide()
    return ann, bob, ray


def sees_all(browser, game):
    return browser.get(f"/watch/{game}/referee/").status_code == 200


@pytest.mark.rule("SE-14")
@either_table
def test_a_referee_adds_a_device_and_recovers_as_a_player_does(member, real):
    (ann, bob, ray), laptop, phone = refereed(member, real), member(), member()
    chair = re.search(r"/referee/\w+", ray.get(f"/watch/{ann.game}/referee/").text)[0]
    assert ann.post(chair, {"show": "recovery"}).status_code == 403
    device, spare = code_on(ray.post(chair, {"show": "device"}).text), member()
    laptop.post(f"/join/{device}")
    assert sees_all(laptop, ann.game) and sees_all(ray, ann.game)
    assert spare.post(f"/join/{device}").status_code == 410
    device, code = (code_on(ray.post(chair, {"show": s}).text) for s in ("device", "recovery"))
    assert bob.post(f"/join/{code}").status_code == 409
    assert phone.get(phone.post("/join", {"code": code}).url).status_code == 200
    assert not sees_all(phone, ann.game)
    page = phone.post(f"/join/{code}", follow=True).text
    assert "old recovery code" in page and code_on(page) != code
    assert [sees_all(each, ann.game) for each in (phone, ray, laptop)] == [True, False, False]
    assert [spare.post(f"/join/{each}").status_code for each in (device, code)] == [404, 410]
    assert "referee has moved to a new device" in bob.read("debrief")
    assert_the_rules_allow(ann.game)


@pytest.mark.rule("SE-14")
@either_table
def test_every_player_can_agree_to_another_referee(member, real):
    (ann, bob, ray), sue = refereed(member, real), member()
    code = code_on(ray.post(f"/referee/{ann.game}", {"show": "recovery"}).text)
    sue.knock(ann, "referee", "Sue")
    assert "in place of Ray" in ann.read()
    ann.decide()
    assert sees_all(ray, ann.game) and not sees_all(sue, ann.game)
    bob.decide()
    assert sees_all(sue, ann.game) and not sees_all(ray, ann.game)
    assert "Referee: Sue" in ann.read() and ray.post(f"/join/{code}").status_code == 404


@pytest.mark.rule("SE-14")
def test_one_side_alone_cannot_unseat_the_referee(member):
    ray = member().host("company", side="referee", name="Ray")
    assert member().knock(ray, "referee", "Eve").status_code == 409
    member().knock(ray, "red", "Ann")
    assert member().knock(ray, "referee", "Eve").status_code == 409


@pytest.mark.rule("SE-13")
@either_table
def test_ones_own_invitation_warns_and_is_not_spent_by_join(member, real):
    ann = duel(member, real)
    link = invitation(ann.read())
    for answer in ann.get(link), ann.post(link):
        assert "already in this game" in answer.text and ">Join</button>" not in answer.text
    assert join(member(), link).seat.endswith("/2/")


@pytest.mark.rule("SE-13")
def test_the_first_on_a_side_is_warned_before_he_is_shown_its_secrets(member):
    ann, cat = member().host("company"), member()
    warning = cat.knock(ann, "blue", "Cat", sure=False)
    assert "cannot change sides" in warning.text and not cat.let_in
    assert shipped()["company"].blue.briefing[:30] not in warning.text
    # A side with somebody on it admits him, and he can withdraw until then.
    assert cat.knock(ann, "red", "Cat", sure=False).status_code == 302


@pytest.mark.rule("SE-13")
@either_table
def test_a_seat_that_has_seen_no_secret_is_given_up_with_its_keys_and_codes(member, real):
    ann = duel(member, True) if real else member().host(home_made(""), players=1)
    link, tablet = invitation(ann.read()), member()
    eve = join(member(), link, "Eve")
    eve.send("say", text="Wrong game", to="everyone")
    tablet.post("/join/" + code_on(eve.post(f"{eve.seat}seat", {"show": "device"}).text))
    recovery = code_on(eve.post(f"{eve.seat}seat", {"show": "recovery"}).text)
    say = json.dumps({"type": "say", "text": "One", "to": "everyone"})
    screens.give(eve, eve.seat, say, "1st")
    assert "Give up this seat" in eve.read("seat")
    assert eve.post(f"{eve.seat}leave", follow=True).status_code == 200
    assert eve.get(eve.seat).status_code == tablet.get(eve.seat).status_code == 403
    assert [eve.post(code).status_code for code in (link, f"/join/{recovery}")] == [410, 404]
    bob = join(member(), invitation(ann.read()))
    screens.give(bob, bob.seat, say, "1st")
    chat = strip_tags(ann.sheet("chat") if real else ann.read())
    assert "Eve: Wrong game" in chat and "Eve: One" in chat and "Bob: One" in chat
    assert bob.seat == eve.seat and "Eve gives up" in ann.read("debrief")
    assert_the_rules_allow(ann.game)


@pytest.mark.rule("SE-13")
def test_a_host_who_took_both_seats_gives_one_back(member):
    ann = duel(member, True)
    second = ann.post(invitation(ann.read()), {"both": "yes"}).url
    assert ann.post(f"{second}leave").url == ann.seat
    assert join(member(), invitation(ann.read())).seat == second


@pytest.mark.rule("SE-13")
def test_the_wrong_side_of_a_real_table_is_left_for_the_right_one(member):
    ann, cat, dan = member().start(phones="teams", teams="secret"), member(), member()
    ann.door = f"/lobby/{lobby.lobby_of(ann.game).code}"
    cat.knock(ann, "blue", "Cat", sure=False)
    dan.knock(ann, "blue", "Dan")
    assert cat.post(f"{cat.let_in}leave").url == ann.door
    assert "Tell" not in dan.get(dan.door).text
    cat.knock(ann, "red", "Cat")
    ann.decide()
    assert cat.let_in.endswith("/2/")


@pytest.mark.rule("SE-13", "SE-2")
@pytest.mark.parametrize("secret", ["briefing", "draft", "force", "team chat", "zones", "solo"])
def test_a_seat_that_may_have_seen_a_secret_cannot_be_given_up(member, secret):
    ann = member()
    if secret == "briefing":
        ann.host("intro", players=1)
    elif secret == "draft":
        ann.host(home_made(""), players=1).send("allocate")
    elif secret == "solo":
        ann.start(**ticking("solo"))
    else:
        ann.start(phones="teams", teams="secret")
    if secret == "force":
        ann.send("enlist", text="2 x Rifle Platoon")
    elif secret == "team chat":
        ann.send("say", text="Left flank")
    elif secret == "zones":
        zones = msgspec.to_builtins(ann.truth.teams.drafts["red"])
        ann.send("draft-zones", zones=zones | {"order": zones["order"][::-1]})
    assert "Give up this seat" not in ann.read("seat")
    assert ann.post(f"{ann.seat}leave").status_code == 409 and ann.read()


def rematch(player, **fields):
    player.seat = player.post(player.seat + "rematch", fields).url
    player.game = player.seat.split("/")[2]
    return [(s.side, s.name, s.battlegroups) for s in player.truth.seats.values()]


def test_a_rematch_leaves_out_a_computer_that_held_nothing(member):
    ann = duel(member, False)
    bob = join(member(), invitation(ann.read()))
    ann.send("call-bot", battlegroup="red")
    ann.send("hold-battlegroup", battlegroup="red")
    ann.send("concede")
    rematch(ann)
    assert rematch(bob) == [("red", "Bob", ("red",)), ("blue", "Ann", ("blue",))]


def test_a_rematch_has_the_seats_as_they_were_at_the_end(club):
    ann, bob, cat = club
    ann.send("hold-battlegroup", battlegroup="red-2")
    bob.send("call-bot", battlegroup="red-1")
    cat.send("call-bot", battlegroup="blue-2")
    cat.send("hold-battlegroup", battlegroup="blue-2")
    cat.send("concede")
    rematch(ann), rematch(bob)
    assert sorted(rematch(cat)) == [
        ("blue", "Ann", ("blue-2",)),
        ("blue", "Bob", ("blue-2",)),
        ("blue", "Computer", ("blue-1",)),
        ("red", "Cat", ("red-1", "red-2")),
    ]
    assert_the_rules_allow(cat.game)


def test_a_rematch_at_a_real_table_has_the_seats_as_they_were_too(member):
    ann, cat = member().start(phones="teams", teams="secret", name="Ann"), member()
    ann.door = f"/lobby/{lobby.lobby_of(ann.game).code}"
    cat.knock(ann, "blue", "Cat")
    ann.send("hold-battlegroup", battlegroup="red-2")
    ann.send("concede")
    after = rematch(ann, swap=1)
    assert ("blue", "Ann", ("blue-1", "blue-2")) in after and ("red", "Cat", ("red-1",)) in after


@pytest.mark.rule("SE-19")
@pytest.mark.parametrize(("absent", "pace"), [("blue", "live"), (None, "standing-orders")])
def test_a_rematch_has_the_pace_that_was_chosen_and_not_one_left_by_absence(member, absent, pace):
    ann = duel(member, False)
    with store.writing(ann.game) as umpire:
        umpire.tell(EVERYONE, PaceChanged("standing-orders", absent))
    ann.send("concede")
    rematch(ann)
    assert ann.truth.pace == pace


@pytest.mark.rule("SE-12", "SE-15")
def test_the_debrief_marks_a_seal_that_was_taken_back(member):
    ann = member().host("intro", players=1, side="blue", pace="standing-orders")
    bob = join(member(), invitation(ann.read()))
    for player in ann, bob:
        player.send("allocate")
        player.send("ready")
    bob.send("give-orders", orders={"when": "never"})
    bob.send("pass")
    with store.reading(ann.game) as game:
        view = game.views["blue"]
        ways = (
            c.StartGhost(id, (), (view.table.middle(other),))
            for id in view.suspects["blue"]
            for other in view.suspects["blue"]
        )
        start = next(way for way in ways if not book.objection(view, view.seats[2], way))
    ann.send(**msgspec.to_builtins(start))
    action = max(ann.truth.of(Dealings).actions)
    ann.send("propose", matter={"type": "take-back", "action": action})
    bob.send("consent", proposal=ann.truth.of(Dealings).proposal.number)
    ann.send(**msgspec.to_builtins(start))
    ann.send("concede")
    titles = re.findall(r"<h3>(.*Ghost.*)</h3>", bob.read("debrief"))
    assert ["taken back" in title for title in titles] == [True, False]


def test_two_players_cannot_go_by_one_name(member):
    ann, namesake = member().host("company"), member()
    namesake.knock(ann, "blue", "ann")
    assert namesake.let_in
    with store.reading(ann.game) as folded:
        names = [seat.name for seat in folded.views[EVERYONE].seats.values() if seat.name]
    assert names == ["Ann", "ann (2)"]


@pytest.mark.rule("SE-13")
def test_a_program_that_makes_a_game_alone_has_its_invitations(member):
    new = {"scenario": "intro", "pace": "live"}
    made = member().post("/api/v1/games", new, content_type="application/json").json()
    ours, theirs = (invite["code"] for invite in made["invites"])
    first = member()
    page = first.get(first.post(f"/join/{ours}").url).text
    assert theirs not in page and "/join/" not in page and "have yet to join" in page

"""The guided game's dice are scripted, its record verifies, and no other game can have them."""

import json

import msgspec
import pytest

from games.bookmarks.models import Lesson
from games.engine.core import commands as c
from games.engine.core.events.combat import Fired
from games.pages.afterwards import reports
from games.pages.tutorial import guide, lesson
from games.service import gateway, store
from games.service.records import record_for
from tests.proof.test_audit import verdict

pytestmark = [pytest.mark.django_db, pytest.mark.rule("SE-16")]
SORTIE = c.Move(lesson.DUMMY, (lesson.ROAD,))
SIXES = (6,) * 12


def set_up(seed):
    game = gateway.create_game(lesson.scenario(), "live", seed)
    pupil = game.players.get(side="red")
    guide.play(pupil, lesson.attack)
    guide.play(guide.enemy(game.id), lesson.defence)
    return pupil


def shots(pupil):
    with store.reading(pupil.game_id) as game:
        return [event.dice for _, event in game.log if isinstance(event, Fired)]


def ended(pupil):
    gateway.submit(pupil, "end", '{"type": "concede"}')
    return json.loads(msgspec.json.encode(record_for(pupil.game_id, "red")))


def follow(pupil, steps):
    for index in steps:
        with store.reading(pupil.game_id) as game:
            order = lesson.STEPS[index].order(game.views["red"])
        if order:
            assert guide.submit(pupil, f"step {index}", msgspec.json.encode(order)).status == 200
        else:
            guide.advance(pupil.game_id, index)
        assert Lesson.objects.get().step == index + 1


@pytest.mark.parametrize("rules", [None, "later"])
def test_a_guided_game_verifies_only_with_its_faces(rules):
    pupil = set_up(lesson.SEED)
    Lesson.objects.create(game=pupil.game)
    follow(pupil, range(9))
    record = ended(pupil)
    assert verdict(record, rules).sound
    for act in record["acts"]:
        act["cause"].pop("faces", None)
    assert not verdict(record, rules).sound


def test_a_guided_game_from_before_the_script_goes_on():
    pupil = set_up(129)
    guide.play(pupil, lambda view: [c.Move(lesson.PLATOON, (lesson.FIELD,)), SORTIE])
    Lesson.objects.create(game=pupil.game, step=3)
    follow(pupil, range(3, 9))
    assert verdict(ended(pupil)).sound


def test_faces_are_not_rolled_with_a_hidden_seed(monkeypatch):
    monkeypatch.setattr(gateway, "new_seed", lambda: "hidden")
    plain, loaded = set_up(None), set_up(None)
    guide.play(plain, lambda view: [SORTIE])
    guide.play(loaded, lambda view: [SORTIE], SIXES)
    assert shots(loaded) == shots(plain) != [SIXES[:3]]


@pytest.mark.parametrize("rules", [None, "later"])
def test_nor_can_a_record_claim_them_with_one(monkeypatch, rules):
    monkeypatch.setattr(gateway, "new_seed", lambda: "hidden")
    pupil = set_up(None)
    guide.play(pupil, lambda view: [SORTIE], SIXES)
    record = ended(pupil)
    assert verdict(record, rules).sound
    shot = next(event for event in record["events"] if event["type"] == "fired")
    shot["dice"] = SIXES[:3]
    assert not verdict(record, rules).sound


def test_a_command_cannot_bring_its_own_faces():
    text = json.dumps(msgspec.to_builtins(SORTIE) | {"faces": SIXES})
    assert gateway.submit(set_up(lesson.SEED), "key", text).status == 422


def test_the_report_takes_no_scripted_roll_for_luck(client):
    staged, plain = set_up(lesson.SEED), set_up(lesson.SEED)
    for pupil, faces, counted in (staged, SIXES, False), (plain, (), True):
        guide.play(pupil, lambda view: [SORTIE], faces)
        assert shots(pupil)
        ended(pupil)
        page = client.get(reports.link(pupil.game_id)).content.decode()
        assert ("Shots that suppress" in page) == counted

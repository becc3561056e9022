"""Choosing the stands and the leader of a group, and the words on its buttons."""

import random
from collections import Counter

import pytest

from games.engine.bot import arena
from games.engine.bot.levels import BOTS
from games.engine.core import commands as c
from games.engine.core.events.combat import Fired
from games.engine.scenarios.shelf import shipped
from games.screen.controls import panel_for
from games.screen.panel import Selection
from tests.scenes import NORTH, OPEN, box, ghost, rifle, scene, stand

pytestmark = pytest.mark.rule("CF-39")

PLATOON = [
    rifle("r1", (20, 30)),
    rifle("r2", (22, 30)),
    rifle("r3", (28, 30)),
    stand("pc", "pc", (21, 31.5)),
]


def offers(player, selection):
    panel = panel_for(player.view, player.seat, selection)
    return [offer for section in panel.sections for offer in section.offers]


def button(player, selection, label):
    return next(o for o in offers(player, selection) if o.label.startswith(label) and not o.refusal)


def reasons(player, selection):
    return {o.label: o.refusal.message for o in offers(player, selection) if o.refusal}


def test_the_first_offers_are_the_largest_groups_in_the_games_words():
    red = scene([*PLATOON, rifle("r4", (18, 30), condition="suppressed")], [rifle("b", NORTH)]).red
    assert offers(red, Selection("r1", "b"))[0].label == "Crossfire of 3 at b"
    assert button(red, Selection("r1", path=(OPEN,)), "Group move of 3")
    chosen = button(red, Selection("r1", "b"), "Choose the stands").select
    assert chosen == Selection("pc", "b", group=("r1", "r2", "r3"))
    alone = scene(PLATOON[:3], [rifle("b", NORTH)]).red
    assert offers(alone, Selection("r1", "b"))[0].label == "Fire group of 2 at b"


def test_only_the_stands_that_were_picked_fire():
    game = scene(PLATOON, [rifle("b", NORTH)])
    fewer = button(game.red, Selection("pc", "b", group=("r1", "r2", "r3")), "r2").select
    game.red.send(button(game.red, fewer, "Crossfire of 2").command, [1] * 6)
    assert [shot.firer for shot in game.blue.heard(Fired)] == ["r1", "r3"]


@pytest.mark.parametrize(
    ("other", "leader", "words"),
    [
        (rifle("x", (28, 33)), "r1", "too far for a fire group"),
        (rifle("x", (18, 30), unit="2"), "r1", "not of this platoon"),
        (rifle("x", (18, 30), condition="suppressed"), "r1", "suppressed"),
        (rifle("x", (20, 32)), "r1", "r1 blocks the fire"),
        (stand("hmg", "x", (18, 30), facing=90), "r1", "45 degrees"),
        (stand("fo", "x", (18, 30)), "r1", "no direct fire"),
        (ghost("x", (18, 30)), "r1", "A ghost can only"),
        (rifle("x", (8, 30)), "pc", "cannot see its commander"),
    ],
)
def test_a_stand_that_cannot_fire_with_them_says_why_and_is_left_out(other, leader, words):
    game = scene(
        [*PLATOON, other], [rifle("b", NORTH)], features=[box("w", "wood", 12, 29, 14, 34)]
    )
    selection = Selection(leader, "b", group=("r1", "r2", "x"))
    assert words in reasons(game.red, selection)["x"]
    (shot,) = [o.command for o in offers(game.red, selection) if isinstance(o.command, c.Fire)]
    assert shot.firers == ("r1", "r2")
    assert game.red.refusal(c.Fire(("r1", "r2", "x"), "b", leader))


@pytest.mark.rule("CF-11")
def test_a_group_move_leaves_behind_those_who_are_dropped_or_too_far_from_the_leader():
    game = scene([*PLATOON, rifle("r4", (24, 30))], [rifle("b", NORTH)])
    selection = Selection("r1", path=(OPEN,), group=("r2", "r4"))
    assert "not within one stand width" in reasons(game.red, selection)["r4"]
    assert button(game.red, selection, "Group move of 2").command.followers == ("r2",)
    led = button(game.red, selection, "r2 leads").select
    move = button(game.red, led, "Group move of 3").command
    assert (move.piece, move.followers, reasons(game.red, led)) == ("r2", ("r1", "r4"), {})


@pytest.mark.rule("GH-15")
def test_hidden_stands_are_picked_for_a_ghost_in_the_same_way():
    places = {"r1": (4, 32), "r2": (6, 32), "far": (6, 7)}
    hidden = [rifle(id, at, hidden=True) for id, at in places.items()]
    red = scene([*hidden, stand("pc", "pc", (8, 32), hidden=True), ghost("g1")]).red
    selection = Selection("r1", path=(OPEN,), group=("far", "pc"))
    assert "not hidden in that feature" in reasons(red, selection)["far"]
    assert button(red, selection, "Sneak there").command.stands == ("r1", "pc")


@pytest.mark.rule("CF-18")
def test_the_leader_who_is_named_decides_which_target_is_nearest():
    red = scene(PLATOON[:2], [rifle("west", (12, 20)), rifle("east", (30, 20))]).red
    both = ("r1", "r2")
    assert [red.refusal(c.Fire(both, "east", id)) for id in (None, "r2", "r1")] == [
        *(None, None, "CF-18")
    ]
    assert [red.refusal(c.Fire(both, "east", id)) for id in ("west", "red-reserve")] == [
        "CF-17"
    ] * 2


@pytest.mark.rule("CF-19", "CF-41")
def test_a_reaction_is_picked_by_hand_and_aimed_at_any_move_of_a_route():
    game = scene([rifle("b", (10, 6))], [*PLATOON, rifle("x", (30, 30))], features=())
    game.umpire().tell("everyone", Fired("x", "b", (1, 1, 1), "miss", reactive=True))
    game.red.send(c.Move("b", (NORTH, (30, 10))))
    assert offers(game.blue, Selection())[0].label.startswith("Crossfire: r1, r2 and r3")
    assert button(game.blue, Selection(), "Choose the stands").select.piece == "pc"
    selection = Selection("pc", path=((30, 10),), group=("r1", "r3", "x"))
    assert "NO FIRE" in reasons(game.blue, selection)["x"]
    game.blue.send(button(game.blue, selection, "Crossfire of 2").command, [5, 1, 1] * 2)
    assert [shot.firer for shot in game.red.heard(Fired)[1:]] == ["r1", "r3"]
    assert game["b"].pos == (30, 10)


@pytest.mark.rule("CF-25")
def test_an_assault_is_built_up_from_the_panel():
    game = scene([*PLATOON, stand("hmg", "hmg", (10, 30))], [rifle("b", OPEN)])
    game.blue.send(c.Wave(True))
    game.red.send(button(game.red, Selection("r1", "b"), "Assault b").command)
    assert "cannot join" in reasons(game.red, Selection("hmg"))["hmg"]
    before = button(game.red, Selection(), "Fight it out").chance
    game.red.send(button(game.red, Selection(), "Bring in r3").command)
    fight = button(game.red, Selection(), "Fight it out")
    assert fight.chance > before
    game.red.send(fight.command, [6, 1])
    assert "b" not in game


def selections(view, seat, rng):
    own = [p for p in view.of_side(seat.side) if p.on_table or p.hideout]
    foes = [piece for piece in view.shown.values() if piece.side != seat.side]
    yield Selection()
    for piece in rng.sample(own, min(2, len(own))):
        mates = [each.id for each in own if each.unit == piece.unit or rng.random() < 0.1]
        feature = rng.choice([*view.table.features])
        aims = [{}, {"path": (view.table.middle(feature),)}]
        aims += [{"target": foe.id} for foe in rng.sample(foes, min(1, len(foes)))]
        for aim in aims:
            yield from (Selection(piece.id, group=group, **aim) for group in (None, tuple(mates)))
    yield from (Selection(target=foe.id) for foe in rng.sample(foes, min(2, len(foes))))


@pytest.mark.fuzz
@pytest.mark.parametrize("name", ["company", "meeting"])
def test_no_two_buttons_of_a_fight_read_alike(name):
    rng, steps, seen = random.Random(name), iter(range(240, -1, -1)), Counter()

    def look(game):
        left = next(steps)
        for seat in game.truth.seats.values() if left % 6 == 0 and left < 200 else ():
            view = game.views[seat.side]
            for selection in selections(view, seat, rng):
                sections = panel_for(view, seat, selection).sections
                shown = (o for s in sections if "folded" not in s.layout for o in s.offers)
                labels = [offer.label for offer in shown if not offer.refusal]
                assert len(labels) == len(set(labels)), (selection, labels)
                seen.update(" ".join(label.replace(":", " of").split()[:2]) for label in labels)
        return left > 0

    arena.play(shipped()[name], dict.fromkeys(("red", "blue"), BOTS["recruit"]), name, "live", look)
    assert seen["Group move"] and seen["Fire group"] + seen["Crossfire of"]


def test_a_commanders_group_whose_tap_lands_on_an_enemy_can_still_move_that_way():
    red = scene(PLATOON, [rifle("b", NORTH)]).red
    toward = button(red, Selection("pc", "b", group=("r1",)), "Move that way instead").select
    assert button(red, toward, "Group move of 2").command.followers == ("r1",)

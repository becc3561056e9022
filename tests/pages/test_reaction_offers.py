"""Who is asked about an enemy move, and what standing orders say that they will do."""

import pytest

from games.engine.core import commands as c
from games.engine.core.events.combat import Fired
from games.engine.core.state import Orders
from games.screen.controls import panel_for
from games.screen.panel import Selection
from tests.scenes import SOUTH, WOOD, box, dummy, ghost, rifle, scene
from tests.team_games import two_by_two

LEAVE = "Leave it to my team-mates"
#: Blue's squad in the east cannot see past it.
SCREEN = (box("screen", "wood", 19, 2, 21, 38),)
WEST_ADVANCES = c.Move("r1", ((14, 28),))


def panel(player, **selection):
    return panel_for(player.view, player.seat, Selection(**selection))


def labels(player):
    return [offer.label for section in panel(player).sections for offer in section.offers]


def heading(player, **selection):
    titles = (section.title for section in panel(player, **selection).sections)
    return next(t for t in titles if t.startswith("Standing orders")).partition(": ")[2]


HIDDEN, REVEALED = rifle("b", WOOD, hidden=True), rifle("b", WOOD)
SNEAKING = ghost("b", WOOD, rifle("inside"))


@pytest.mark.parametrize(
    ("blue", "orders", "words", "fires"),
    [
        (HIDDEN, None, "fire on sight, but hidden stands let ghosts pass", False),
        (HIDDEN, Orders("always", at_ghosts=True), "fire on sight", True),
        (REVEALED, None, "fire on sight", True),
        (REVEALED, Orders("always", at_ghosts=False), "fire on sight, but not at ghosts", False),
        (SNEAKING, None, "fire on sight, but your ghosts hold their fire", False),
        (
            SNEAKING,
            Orders("always", may_reveal=True),
            "fire on sight, but your ghosts let ghosts pass",
            False,
        ),
        (SNEAKING, Orders("always", at_ghosts=True, may_reveal=True), "fire on sight", True),
        (HIDDEN, Orders("never"), "hold fire", False),
    ],
)
def test_the_heading_says_whether_a_passing_ghost_will_be_fired_at(blue, orders, words, fires):
    game = scene(red=[dummy("g1", SOUTH)], blue=[blue], pace="standing-orders")
    if orders:
        game.blue.send(c.GiveOrders(orders))
    assert heading(game.blue) == words
    game.red.send(c.Move("g1", ((14, 16),)))
    assert bool(game.red.heard(Fired)) == fires


def test_the_heading_of_one_piece_is_about_that_piece_and_the_side_is_told_of_it():
    game = scene(blue=[HIDDEN, ghost("g", (20, 6), rifle("inside"))], pace="standing-orders")
    assert heading(game.blue, piece="b") == "fire on sight, but not at ghosts"
    assert heading(game.blue, piece="g") == "hold fire, since it may not reveal itself"
    game.blue.send(c.GiveOrders(Orders("at-feature", feature="house"), "b"))
    assert heading(game.blue, piece="b") == "wait for Building house, but not at ghosts"
    assert heading(game.blue).endswith("1 piece has its own orders")


@pytest.mark.rule("TM-9")
@pytest.mark.parametrize(
    ("features", "waves", "offered"), [((), False, True), ((), True, False), (SCREEN, False, False)]
)
def test_a_move_can_be_left_only_to_a_team_mate_who_would_be_asked(features, waves, offered):
    _, (west, _, first, second) = two_by_two(features=features)
    second.send(c.Wave(waves))
    west.send(WEST_ADVANCES)
    first.send(c.HoldClock("move-1"))
    assert (LEAVE in labels(first)) == offered


@pytest.mark.rule("TM-9")
def test_the_last_to_be_asked_cannot_hand_a_move_on_and_by_waving_ends_the_wait():
    game, (west, _, first, second) = two_by_two()
    west.send(WEST_ADVANCES)
    first.send(c.HoldClock("move-1"))
    first.send(c.ReleaseClaim("move-1"))
    second.send(c.HoldClock("move-1"))
    assert "Let it pass" in labels(second) and LEAVE not in labels(second)
    second.send(c.Wave(True))
    assert not game.game.truth.pending


@pytest.mark.rule("TM-9")
def test_somebody_is_asked_when_the_player_who_has_the_ground_is_waving():
    game, (west, _, first, second) = two_by_two(features=SCREEN)
    first.send(c.Wave(True))
    west.send(WEST_ADVANCES)
    assert game.game.truth.pending and "Let it pass" in labels(second)


@pytest.mark.rule("GH-20")
@pytest.mark.parametrize("blue", [REVEALED, SNEAKING])
def test_whoever_could_fire_is_told_how_to_hold_the_clock(blue):
    game = scene(red=[dummy("g1", SOUTH)], blue=[blue], pace="live")
    game.red.send(c.Move("g1", ((14, 16),)))
    assert panel(game.blue).hint.startswith("Any touch holds the clock.")

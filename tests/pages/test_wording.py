"""What the log and the panel say."""

import pytest
from django.utils.html import strip_tags

from games.engine import commands as c
from games.screen import log, seals
from games.screen.offers import panel_for
from games.screen.panel import Selection
from tests.scenes import COPSE, HOUSE, NORTH, SOUTH, rifle, scene

DOORSTEP = (31.5, 20)


def logged(player):
    told = player.scene.game.record(player.side)
    return " ".join(strip_tags(line.html) for line in log.lines(player.view, told))


def offers(player, **selection):
    panel = panel_for(player.view, player.seat, Selection(**selection))
    return [offer for section in panel.sections for offer in section.offers]


def labels(player, **selection):
    return [offer.label for offer in offers(player, **selection)]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ([5, 1, 1], "sets off for Wood copse, but is stopped short in the open."),
        ([1, 1, 1], "moves into Wood copse."),
    ],
)
def test_a_move_is_logged_as_it_turned_out(dice, words):
    game = scene(red=[rifle("r", SOUTH)], blue=[rifle("b", NORTH)])
    game.red.send(c.Move("r", (COPSE,)))
    assert "moves into Wood copse." in logged(game.blue)
    game.blue.send(c.React("move-1", ("b",), 0.2), dice)
    assert words in logged(game.red) and words in logged(game.blue)


def test_an_assault_names_the_building_and_its_winner_was_not_stopped_short():
    game = scene(red=[rifle("r", DOORSTEP)], blue=[rifle("b", HOUSE)])
    assert "Assault Building house" in labels(game.red, piece="r", target="b")
    game.blue.send(c.Wave(True))
    game.red.send(c.Move("r", (HOUSE,)), [6, 1])
    assert game["r"].pos == HOUSE and "closes with" in logged(game.red)


def test_moves_can_be_waved_through_before_the_first_and_beside_each():
    game = scene(red=[rifle("r", SOUTH)], blue=[rifle("b", NORTH)])
    assert labels(game.blue)[0] == "Wave moves through"
    assert "Wave moves through" not in labels(game.red)
    game.red.send(c.Move("r", (COPSE,)))
    assert labels(game.blue)[1:3] == ["Let it pass", "Wave moves through"]
    game.blue.send(offers(game.blue)[2].command)
    assert labels(game.blue)[:2] == ["Ask me to react again", "Fire at anything"]


def test_an_opened_seal_names_each_unit_once():
    titles = ["PC (1. Zug)", "Sniper", "HMG 1 (1. Zug)", "FO (A (Support) Company)"]
    assert seals.by_unit(titles) == "1. Zug: PC, HMG 1; Sniper; A (Support) Company: FO"
    assert seals.by_unit([]) == "A dummy"

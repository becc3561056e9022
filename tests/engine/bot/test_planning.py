"""What the veteran sees, presumes and prepares: sight, approaches, set-up and ambushes."""

import random

import pytest

from games.engine.bot.levels import BOTS, advise
from games.engine.bot.planner.atlas import atlas_of
from games.engine.core import commands as c
from games.engine.core import state
from games.engine.scenarios.shelf import shipped
from games.engine.table.sight import sees
from tests.engine.bot.test_attack import storms_the_house
from tests.engine.bot.test_levels import TAKE_THE_HOUSE, first_but_moves, next_command, platoon
from tests.scenes import FEATURES, HOUSE, box, dummy, new_game, rifle, scene, stand


@pytest.mark.rule("CF-5", "HR-21")
@pytest.mark.parametrize("name", ["intro", "company", "meeting"])
def test_the_chart_sees_what_the_rules_see_from_hills_too(name):
    atlas = atlas_of(shipped()[name].battle.table, ())
    hills = [at for at, high in zip(atlas.points, atlas.on_hills, strict=False) if high]
    pairs = [
        (bool(atlas.seen_from(eye)[index]), sees(atlas.table, eye, point))
        for eye in (*hills[::3], *atlas.points[::40])
        for index, point in enumerate(atlas.points)
    ]
    assert sum(charted != real for charted, real in pairs) < 0.05 * sum(real for _, real in pairs)


def test_it_goes_round_by_dead_ground_to_assault_a_gun_from_behind():
    table = scene(
        red=platoon(14, 32),
        blue=[stand("hmg", "gun", HOUSE, facing=180.0)],
        features=(*FEATURES, box("screen", "wood", 12, 14, 23, 28)),
        **TAKE_THE_HOUSE,
    )
    assert storms_the_house(table) == 3
    assert not table["gun"].no_fire and all(table[f"r{n}"].condition == "ready" for n in (-1, 0, 1))


@pytest.mark.rule("CF-6", "CF-26", "CF-28")
def test_it_smokes_a_likely_garrison_and_its_commander_finds_it_before_the_squads_go_in():
    red = [
        *platoon(31.5, 19),
        stand("pc", "pc", (31.5, 20.3)),
        stand("fo", "fo", (27, 19), unit="hq"),
    ]
    table = scene(red=red, blue=[rifle("b", HOUSE, hidden=True)], **TAKE_THE_HOUSE)
    table.blue.send(c.GiveOrders(state.Orders("never")))
    command = first_but_moves(table.red)
    assert isinstance(command, c.CallSmoke)
    table.red.send(command, dice=[6])
    while table["b"].mode == "hidden":
        table.red.send(command := next_command(table.red))
    assert (command.piece, command.followers) == ("pc", ())
    assert storms_the_house(table) == 3


def set_up(name, seat):
    table = new_game(shipped()[name])
    player = (table.red, table.blue)[seat - 1]
    while not isinstance(command := advise(table.game, seat, "veteran"), c.Ready):
        player.send(command)
    return player.view


def test_no_ghost_starts_in_sight_of_the_objective():
    view = set_up("intro", 1)
    ghosts = [piece for piece in view.of_side("red") if piece.is_ghost]
    assert len(ghosts) == 4
    assert not any(sees(view.table, view.table.middle("5"), ghost.pos) for ghost in ghosts)


@pytest.mark.rule("CF-26")
def test_it_fills_the_buildings_that_it_holds_and_puts_its_best_commander_in_one():
    view = set_up("company", 2)
    garrisons = [view.hidden_in(id, "blue") for id in ("10", "17")]
    assert all(sum(stand.takes_room for stand in each) == 2 for each in garrisons)
    assert any(stand.kind == "cc" for each in garrisons for stand in each)


@pytest.mark.parametrize(("mover", "answer"), [(dummy, c.LetPass), (rifle, c.React)])
def test_a_gun_on_the_flank_of_an_objective_lets_a_ghost_go_by_but_not_a_squad(mover, answer):
    table = scene(
        red=[mover("g1", (20, 24))],
        blue=[rifle("b", (26, 7), hidden=True)],
        features=(*FEATURES, box("flank", "rough", 24, 5, 28, 9)),
        **TAKE_THE_HOUSE | {"pace": "live"},
    )
    table.red.send(c.Move("g1", ((24, 12),)))
    assert isinstance(next_command(table.blue), answer)


def test_a_defender_that_is_winning_keeps_its_field_of_fire():
    table = scene(
        red=platoon(20, 30),
        blue=[rifle("garrison", HOUSE), rifle("b", (26, 7), unit="z", facing=180.0)],
        features=(*FEATURES, box("flank", "rough", 24, 5, 28, 9)),
        phasing="blue",
        **TAKE_THE_HOUSE,
    )
    table.blue.send(c.GiveOrders(state.Orders("always")))
    commands = [
        BOTS["veteran"](table.blue.view, table.blue.seat, random.Random(n)) for n in range(5)
    ]
    assert all(isinstance(command, c.Fire) for command in commands)

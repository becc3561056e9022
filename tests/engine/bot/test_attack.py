"""The veteran's plan of attack: lanes, smoke, drawn fire, the feint, and the garrison."""

import random

import pytest

from games.engine.bot.planner import attack, prospects, quarry
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.doctrine import Doctrine
from games.engine.core import commands as c
from games.engine.mapped import moving
from games.engine.scenarios.terms import Objective
from tests.engine.bot.test_levels import TAKE_THE_HOUSE, first_but_moves, next_command, platoon
from tests.scenes import FEATURES, HOUSE, box, dummy, rifle, scene, stand


def appraisal(player):
    return Appraisal(player.view, player.seat, "red", random.Random(0), Doctrine())


def test_it_prefers_the_lane_that_the_house_masks_from_a_gun_on_the_flank():
    blue = [rifle("b", HOUSE), rifle("flank", (39, 6.5))]
    table = scene(red=[*platoon(20, 30), stand("fo", "fo", (20, 32))], blue=blue, **TAKE_THE_HOUSE)
    look = appraisal(table.red)
    lanes = quarry.openness(look, table["b"])
    west, south = (lanes[look.waypoint_at(pos)] for pos in ((25, 6.5), (31.5, 13)))
    assert west > 2 * south > 0


def barred_by_a_flank():
    """A platoon in cover faces the house. Smoke can blind the house or its flank, but not both."""
    woods = (
        box("near", "wood", 28, 13, 35, 17),
        box("far", "wood", 19, 2, 24, 6),
        box("screen", "wood", 26, 3, 28, 8),
    )
    red = [*platoon(31.5, 14), stand("fo", "fo", (31.5, 16), condition="pinned")]
    return scene(
        red=[*red, rifle("bait", (21.5, 5), unit="other")],
        blue=[rifle("b", (30.8, 7)), rifle("b2", (32.2, 7)), rifle("flank", (22, 12), unit="z")],
        features=(*FEATURES, *woods),
        **TAKE_THE_HOUSE,
    )


@pytest.mark.rule("CF-20", "CF-28")
def test_it_lays_smoke_and_draws_the_fire_of_a_flanking_gun_and_then_goes_in():
    table = barred_by_a_flank()
    sent = []
    while not (table.red.view.smoke and table["flank"].no_fire):
        sent.append(command := first_but_moves(table.red))
        table.red.send(command, dice=[6] if isinstance(command, c.CallSmoke) else [1, 1])
    assert {type(command) for command in sent} == {c.CallSmoke, c.Pivot}
    assert storms_the_house(table) == 3


def storms_the_house(table):
    """Red plays on until its squads are sent against the house, and this is how many go."""
    while isinstance(command := next_command(table.red), c.Move):
        movers = [table[id] for id in (command.piece, *command.followers)]
        if (
            movers[0].is_squad
            and moving.plan_move(table.red.view, movers, command.path[0])[1].contact
        ):
            return sum(mover.is_squad for mover in movers)
        table.red.send(command)
    return 0


def test_one_ghost_in_four_feints_at_another_objective():
    objectives = (Objective("red", "hold", ("house", "wood"), wins_at=2),)
    ghosts = [dummy(f"g{number}", (24 + 2 * number, 30)) for number in range(1, 5)]
    look = appraisal(scene(red=ghosts, objectives=objectives).red)
    assert sorted(attack.objective_of(look, ghost) for ghost in look.mine) == [
        *["house"] * 3,
        "wood",
    ]


@pytest.mark.parametrize(("ghost_at", "post"), [((18, 33), "copse"), ((39, 1), None)])
def test_a_garrison_stays_in_front_of_a_ghost_even_when_the_next_objective_would_win(
    ghost_at, post
):
    table = scene(
        red=platoon(6, 33),
        blue=[dummy("g1", ghost_at)],
        objectives=(Objective("red", "hold", ("copse", "wood"), wins_at=2),),
        pace="standing-orders",
    )
    table.red.send(c.Pivot("r0", 10))
    look = appraisal(table.red)
    assert look.held == ["copse"] and prospects.garrison_of(look, look.mine) == post

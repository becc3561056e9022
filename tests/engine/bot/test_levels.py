"""The planning bot: its tactics, and that every level plays every scenario legally."""

import random

import pytest
from msgspec.structs import replace

from games.engine.bot import arena
from games.engine.bot.levels import BOTS, LEVELS, advise
from games.engine.bot.planner.appraisal import Appraisal
from games.engine.bot.planner.doctrine import Doctrine
from games.engine.core import commands as c
from games.engine.core import state
from games.engine.scenarios.format import Clock
from games.engine.scenarios.shelf import shipped
from games.engine.scenarios.terms import Objective
from games.engine.table.measures import crosses
from games.engine.vetting.choices import with_options
from tests.effort import THOROUGH
from tests.scenes import COPSE, FEATURES, HOUSE, box, dummy, ghost, new_game, rifle, scene, stand
from tests.secrecy.snapshot import snapshot
from tests.terms import everything

pytestmark = pytest.mark.fuzz

TAKE_THE_HOUSE = {
    "objectives": (Objective("red", "hold", ("house",), wins_at=1),),
    "blue_side": {"holds": ("house",)},
    "pace": "standing-orders",
}


def next_command(player):
    """Settings are sent on the way: they are not what is being asked about."""
    while True:
        command = BOTS["veteran"](player.view, player.seat, random.Random(0))
        if not isinstance(command, c.GiveOrders | c.SetDrill):
            return command
        player.send(command)


def first_but_moves(player):
    while isinstance(command := next_command(player), c.Move):
        player.send(command)
    return command


def platoon(x, y):
    return [rifle(f"r{n}", (x + 1.3 * n, y)) for n in (-1, 0, 1)]


def test_it_fires_as_a_group():
    table = scene(red=platoon(6, 33), blue=[rifle("b", (6, 20))])
    command = next_command(table.red)
    assert isinstance(command, c.Fire) and len(command.firers) == 3


def test_it_assaults_the_suppressed():
    blue = [rifle("b", HOUSE, condition="suppressed")]
    table = scene(red=platoon(31.5, 13), blue=blue, **TAKE_THE_HOUSE)
    while isinstance(command := next_command(table.red), c.Move) and command.path != (HOUSE,):
        table.red.send(command)
    assert command.path == (HOUSE,) and len(command.followers) == 2


def test_it_masks_a_defender_with_smoke_before_it_crosses_the_open():
    red = [*platoon(31.5, 14), stand("fo", "fo", (27, 14))]
    table = scene(red=red, blue=[rifle("b", HOUSE)], **TAKE_THE_HOUSE)
    command = next_command(table.red)
    assert isinstance(command, c.CallSmoke)
    table.red.send(command, dice=[6])
    assert crosses(HOUSE, (31.5, 12), *table.red.view.smoke[0].line)


def test_a_dummy_makes_rbf_before_real_troops_walk_in():
    red = [ghost("real", COPSE, *platoon(0, 0), stand("pc", "pc")), dummy("dummy", (31, 20))]
    table = scene(red=red, blue=[rifle("b", HOUSE, hidden=True)], **TAKE_THE_HOUSE)
    table.blue.send(c.GiveOrders(state.Orders("never")))
    command = first_but_moves(table.red)
    assert isinstance(command, c.Rbf) and command.feature == "house"
    assert "real" in table and table["b"].mode == "hidden"


def test_it_goes_round_a_gun_by_dead_ground():
    screen = box("screen", "wood", 12, 2, 15, 38)
    goal = {"objectives": (Objective("red", "hold", ("wood",), wins_at=1),)}
    table = scene(
        red=[rifle("r", (6, 38))],
        blue=[stand("hmg", "gun", (30, 20), facing=270.0)],
        features=(*FEATURES, screen),
        pace="standing-orders",
        **goal,
    )
    first_but_moves(table.red)
    assert table.game.truth.result.winner == "red" and not table.red.view.known("gun").no_fire


def test_it_garrisons_every_objective_and_keeps_it_hidden():
    table = new_game(shipped()["company"])
    while not isinstance(command := advise(table.game, 2, "veteran"), c.Ready):
        table.blue.send(command)
    guarded = {p.hideout for p in table.blue.view.of_side("blue") if p.fights}
    assert set(table.blue.view.battle.blue.holds) <= guarded


@pytest.mark.rule("SE-7")
@pytest.mark.parametrize("level", LEVELS)
def test_it_acts_alike_wherever_the_enemy_is_hidden(level):
    def opening(spot):
        blue = [rifle("b", spot, hidden=True)]
        table = scene(red=[*platoon(20, 34), dummy("d", COPSE)], blue=blue, **TAKE_THE_HOUSE)
        table.red.send(c.GiveOrders(state.Orders("always")))
        before = snapshot(table.red.view)
        command = advise(table.game, 1, level)
        assert snapshot(table.red.view) == before
        return command

    assert opening(HOUSE) == opening((6, 7)) is not None


@pytest.mark.parametrize("seed", range(THOROUGH))
@pytest.mark.parametrize("id", [id for id in shipped() if id != "battalion"])
def test_the_planners_send_only_what_is_legal_and_never_stall(id, seed):
    """The arena raises at a refusal."""
    bots, left = (
        {"red": BOTS["veteran"], "blue": BOTS["regular"]},
        iter(range(70 * THOROUGH, -1, -1)),
    )
    pace = ("live", "standing-orders")[(len(id) + seed) % 2]
    game = arena.play(shipped()[id], bots, str(seed), pace, lambda _: next(left) > 0)
    assert game.reason != "unfinished" or game.commands == 70 * THOROUGH


def test_a_planner_finishes_under_the_optional_rules():
    options = ("human-wave", "reconceal", "tracking", "smoke", "follow-up", "suppression")
    scenario = with_options(shipped()["intro"], options)
    scenario = replace(scenario, blue=replace(scenario.blue, mines=2, wire=2))
    game = arena.play(scenario, dict.fromkeys(("red", "blue"), BOTS["veteran"]), "1", "live")
    assert game.winner


def test_a_defence_that_is_winning_does_not_sally_out_for_a_better_shot():
    sent = []

    def defender(view, seat, rng):
        sent.append(BOTS["veteran"](view, seat, rng))
        return sent[-1]

    def early(game):
        return all(turn.number < 3 for turn in game.truth.turns.values())

    bots = {"red": BOTS["recruit"], "blue": defender}
    game = arena.play(shipped()["intro"], bots, "benchmark-216", go_on=early)
    assert game.initiatives == 3
    assert not any(isinstance(command, c.StartGhost | c.Reveal) for command in sent)


def test_it_risks_more_as_time_runs_out_but_only_if_it_is_behind():
    table = scene(red=platoon(20, 34), clock=Clock("blue", 0, 120), **TAKE_THE_HOUSE)

    def prudence(player, time):
        player.view.turns[""] = replace(player.view.turns[""], time=time)
        look = Appraisal(player.view, player.seat, player.side, random.Random(0), Doctrine())
        return look.prudence

    assert prudence(table.red, 0) > prudence(table.red, 60) > prudence(table.red, 120) > 0
    assert prudence(table.blue, 120) == 1


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(THOROUGH))
@pytest.mark.parametrize("level", LEVELS)
def test_it_finishes_a_battle_with_one_of_every_term(level, seed):
    pace = ("live", "standing-orders")[(len(level) + seed) % 2]
    game = arena.play(everything(), dict.fromkeys(("red", "blue"), BOTS[level]), str(seed), pace)
    assert game.reason != "unfinished"

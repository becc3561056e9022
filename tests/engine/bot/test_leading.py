"""The veteran's CC in an assault, its outposts, and what it does when it is stuck."""

import pytest

from games.engine.bot.planner import daring, leading, presuming, quarry, storming
from games.engine.bot.planner.doctrine import Choice
from games.engine.core import commands as c
from games.engine.core.events.combat import Fought
from tests.engine.bot.test_attack import appraisal
from tests.engine.bot.test_levels import TAKE_THE_HOUSE, next_command, platoon
from tests.scenes import FEATURES, HOUSE, box, rifle, scene, stand


@pytest.mark.rule("CF-11", "CF-26")
@pytest.mark.parametrize("at", [(31.5, 21.5), (24, 26)])
def test_the_cc_comes_up_and_goes_in_with_the_platoon(at):
    red = [*platoon(31.5, 19), stand("cc", "cc", at, combat=1)]
    table = scene(red=red, blue=[rifle("b", HOUSE, condition="suppressed")], **TAKE_THE_HOUSE)
    while not table.red.heard(Fought):
        command = next_command(table.red)
        assert isinstance(command, c.Move | c.ResolveAssault)
        table.red.send(command)
    assert set(table.red.heard(Fought)[0].attackers.stands) == {"r-1", "r0", "r1", "cc"}


def test_it_would_assault_an_outpost_of_its_objective_but_not_a_stray_squad():
    blue = [rifle("outpost", (31.5, 14)), rifle("stray", (14, 22))]
    table = scene(red=platoon(24, 24), blue=blue, **TAKE_THE_HOUSE)
    look = appraisal(table.red)
    outpost, stray = (quarry.promise(look, look.mine, table[id]) for id in ("outpost", "stray"))
    assert outpost > 2 * storming.LEAST_PROMISE > stray


def test_when_it_is_stuck_somebody_goes_to_look_for_the_garrison_that_it_presumed():
    table = scene(
        red=[*platoon(31, 25), stand("fo", "fo", (31, 28), unit="hq", condition="pinned")],
        blue=[rifle("b", HOUSE, hidden=True)],
        features=(*FEATURES, box("screen", "wood", 24, 17, 39, 22)),
        **TAKE_THE_HOUSE,
    )
    look = presuming.garrisoned(appraisal(table.red))
    assert look.foes and not daring.second_thoughts(look, [Choice(1, 0.5, c.Pass())])
    (move, *_) = daring.second_thoughts(look, [Choice(0.1, 0.5, c.Pass())])
    assert move.gain > 0 and look.allows(move.command) and look.sees(move.command.path[0], HOUSE)


def test_a_cc_between_two_platoons_marches_with_only_one():
    places = {"w0": 27, "w1": 25.5, "w2": 24, "e0": 30, "e1": 31.5}
    squads = [rifle(id, (x, 30), unit=id[0]) for id, x in places.items()]
    ccs = stand("cc", "between", (28.5, 31)), stand("cc", "beyond", (30, 31.5))
    table = scene(red=[*squads, *ccs], **TAKE_THE_HOUSE)
    apart = ["w0", "w1", "w2"], ["e0", "e1"], ["between"], ["beyond"]
    found = leading.attached(appraisal(table.red), [[table[id] for id in ids] for ids in apart])
    assert [[piece.id for piece in band] for band in found] == [
        ["w0", "w1", "w2", "between"],
        ["e0", "e1", "beyond"],
    ]

"""A live route is announced whole, with one window."""

import msgspec
import pytest

from games.engine import book
from games.engine.core import commands as c
from games.engine.core.events.combat import Fired, Fought
from games.engine.core.events.moves import MoveAnnounced, Moved, RouteSet
from games.engine.core.events.teams import TeamRolled
from games.engine.core.state import Advance, Leg, Orders, Route
from games.engine.mapped import holding, legs
from games.engine.mapped.laying import Lay
from games.engine.rules.works import WorksIssued
from games.engine.scenarios.terms import Objective
from games.engine.sides import BLUE, EVERYONE, RED
from games.transport import wire
from tests.scenes import NORTH, SOUTH, box, ghost, rifle, scene, stand, under
from tests.team_games import two_by_two

pytestmark = pytest.mark.rule("CF-41")

A, B, C = (25.0, 30.0), (13.37, 25.0), (20.0, 18.0)
MISS, PIN, SUPPRESS = [1, 1, 1], [5, 1, 1], [5, 5, 1]


def on_its_way(*blue, red=(), path=(A, B, C), **terms):
    game = scene(red=[rifle("r", SOUTH), *red], blue=blue or [rifle("b", NORTH)], **terms)
    game.red.send(c.Move("r", path))
    return game


def windows(game):
    return [event.move for event in game.blue.heard(MoveAnnounced) if event.move.deadline]


def test_a_route_that_is_let_pass_is_three_actions_and_one_question():
    game = on_its_way()
    pending = msgspec.to_builtins(wire.whole(game.blue.view))["pending"]
    assert {"id", "legs", "deadline"} <= pending.keys()
    assert [step[0]["end"] for step in (pending["legs"], *pending["onward"])] == [A, B, C]
    game.blue.send(c.LetPass("move-1"))
    assert (game["r"].pos, game["r"].moves, len(windows(game))) == (C, 3, 1)
    assert not game.red.view.pending and not game.red.view.routes


@pytest.mark.parametrize(("dice", "phasing"), [(PIN, RED), (SUPPRESS, BLUE)])
def test_the_moves_before_the_chosen_point_are_made_and_a_hit_ends_the_route(dice, phasing):
    game = on_its_way()
    game.blue.send(c.React("move-1", ("b",), 1.0, step=1), dice)
    assert (game["r"].pos, game.phasing, game.red.view.pending) == (B, phasing, {})


def test_after_a_miss_what_is_left_is_announced_anew_and_may_be_fired_at():
    game = on_its_way(rifle("b", NORTH), rifle("b2", (26, 6), unit="2"))
    game.blue.send(c.React("move-1", ("b",), 0.5), MISS)
    (again,) = game.blue.view.pending.values()
    assert (game["r"].pos, again.legs[0].end, again.onward[0][0].end) == (A, B, C)
    game.blue.send(c.React(again.id, ("b2",), 1.0, step=1), PIN)
    assert (game["r"].pos, game["r"].condition) == (C, "pinned")


def test_a_point_is_judged_on_its_own_move():
    screen = box("screen", "wood", 21, 26, 30, 28)
    game = on_its_way(features=(screen,), path=((27.0, 33.0), (14.0, 33.0)))
    assert game.blue.refusal(c.React("move-1", ("b",), 1.0)) == "CF-5"
    assert game.blue.refusal(c.React("move-1", ("b",), 1.0, step=1)) is None
    assert game.blue.refusal(c.React("move-1", ("b",), 1.0, step=2)) == "CF-41"


@pytest.mark.rule("SE-8")
def test_it_waits_if_only_a_later_move_could_be_seen():
    screen = (box("screen", "wood", 10, 26, 30, 28),)
    unseen = on_its_way(features=screen, path=(A, (15.0, 33.0)))
    assert (unseen["r"].pos, windows(unseen)) == ((15, 33), [])
    assert len(windows(on_its_way(features=screen, path=(A, (38.0, 30.0))))) == 1


@pytest.mark.rule("SE-2")
@pytest.mark.parametrize("pace", ["live", "standing-orders"])
def test_with_no_window_the_moves_that_are_never_made_stay_secret(pace):
    game = scene(red=[rifle("r", SOUTH)], blue=[rifle("b", NORTH)], pace=pace)
    game.blue.send(c.GiveOrders(Orders("always")))
    game.blue.send(c.Wave(True))
    game.red.send(c.Move("r", (A, B)), PIN)
    assert "13.37" not in repr(game.game.record(BLUE))


@pytest.mark.parametrize("leave", [lambda g: g.wait(60), lambda g: g.blue.send(c.Wave(True))])
def test_standing_orders_meet_each_move_of_a_route_that_nobody_answers(leave):
    field = box("field", "rough", 18, 16, 22, 20)
    game = on_its_way(features=(field,))
    game.blue.send(c.GiveOrders(Orders("at-feature", feature="field")))
    leave(game)
    made = game.blue.heard(MoveAnnounced)
    assert (len(game.blue.heard(Fired)), len(made), len(windows(game))) == (1, 3, 1)


@pytest.mark.rule("GH-14")
def test_a_point_beyond_the_defenders_own_hidden_troops_cannot_be_chosen():
    lurker = rifle("h", (3, 5), hidden=True)
    game = on_its_way(lurker, rifle("b", NORTH), path=((12.0, 20.0), (9.0, 9.0), C))
    assert game.blue.refusal(c.React("move-1", ("b",), 1.0, step=2)) == "CF-41"
    game.blue.send(c.LetPass("move-1"))
    assert (game["r"].pos, game["h"].mode, game.red.view.pending) == ((9, 9), "revealed", {})


@pytest.mark.rule("SE-2", "CF-29")
def test_a_mover_halted_before_the_chosen_move_learns_nothing_of_who_was_waiting():
    def told(answer):
        game = scene([rifle("r", SOUTH)], [rifle("h", (9.5, 9.5), hidden=True)], begun=False)
        game.umpire().tell(BLUE, WorksIssued(BLUE, 0, 1))
        game.blue.send(Lay("wire", (22.5, 32.0)))
        for player in game.players:
            player.send(c.Ready())
        game.red.send(c.Move("r", (A, B)))
        game.blue.send(answer, [1])
        assert game["r"].moves == 1 and not game.red.view.pending
        return game.game.record(RED)

    assert told(c.React("move-1", ("h",), 1.0, step=1)) == told(c.LetPass("move-1"))


@pytest.mark.rule("GH-20")
def test_a_ghost_springs_on_the_move_that_was_chosen():
    game = on_its_way(ghost("g1", NORTH, rifle("b")))
    game.blue.send(c.React("move-1", ("g1",), 1.0, step=2), PIN)
    assert (game["r"].moves, game["r"].condition, game["b"].mode) == (3, "pinned", "revealed")


def test_a_move_that_can_no_longer_be_made_as_announced_gets_a_new_window():
    game = on_its_way(path=(A, (12.0, 20.0)))
    game.umpire().tell(EVERYONE, Moved("b", (18.5, 25.0), 0))
    game.blue.send(c.LetPass("move-1"))
    (again,) = game.blue.view.pending.values()
    assert (game["r"].pos, again.legs[0].contact) == (A, "b")


@pytest.mark.rule("CF-25", "OO-9")
def test_a_crew_defends_itself_only_on_the_move_that_charges_it():
    game = on_its_way(stand("pc", "b", NORTH), path=(C, NORTH), **under("one-to-one"))
    assert game.blue.refusal(c.React("move-1", ("b",), 1.0)) == "CF-15"
    game.blue.send(c.React("move-1", ("b",), 1.0, step=1), [1, 1])
    assert game.blue.heard(Fired) and game.blue.heard(Fought)


@pytest.mark.rule("CF-37")
def test_an_objective_on_the_way_is_taken_before_the_route_goes_on():
    prize = Objective(RED, "hold", ("copse",), wins_at=1)
    game = on_its_way(path=((6.0, 33.0), C), objectives=(prize,))
    game.blue.send(c.LetPass("move-1"))
    assert (game.red.view.result.winner, game["r"].pos) == (RED, (6, 33))


@pytest.mark.rule("TM-14")
def test_a_failed_activation_loses_that_move_alone_and_is_not_rolled_again_for_it():
    game, (west, _, first, _) = two_by_two(blue=[rifle("s", (30, 12), unit="3")])
    first.send(c.GiveOrders(Orders("always"), "s"))
    west.send(c.Move("r1", ((14, 30), (14, 26))))
    for step in 1, 0:
        assert first.refusal(c.React("move-1", ("s",), 1.0, step=step)) is None
        first.send(c.React("move-1", ("s",), 1.0, step=step), private=[1])
        assert first.refusal(c.React("move-1", ("s",), 1.0, step=step)) == "TM-14"
    game.wait(60)
    assert (game["r1"].pos, len(first.heard(TeamRolled))) == ((14, 26), 2)


def test_a_route_saved_by_an_earlier_release_goes_on():
    game = scene(red=[rifle("r", SOUTH)], blue=[rifle("b", NORTH)])
    first = Advance("move-1", RED, RED, "move", (Leg("r", SOUTH, A, 51.3),), deadline=2000.0)
    game.umpire().tell(RED, RouteSet(RED, Route("r", (), (B, C))))
    game.umpire().tell(EVERYONE, MoveAnnounced(first))
    game.blue.send(book.read_command('{"type": "let-pass", "move": "move-1"}'))
    game.blue.send(c.LetPass("move-2"))
    assert game["r"].pos == C


def test_a_move_is_planned_once_and_its_announcement_is_not_judged(monkeypatch):
    game = on_its_way(path=(A,))
    game.blue.send(c.LetPass("move-1"))
    runs, places = [], []
    monkeypatch.setattr(legs, "straight", lambda *args, f=legs.straight: runs.append(1) or f(*args))
    monkeypatch.setattr(holding, "contested", lambda truth: places.append(1) or {})
    game.red.send(c.Move("r", (B,)))
    assert (len(runs), len(places)) == (1, 0)
    game.blue.send(c.LetPass("move-2"))
    assert (game["r"].pos, len(places)) == (B, 1)


def test_a_plan_is_made_anew_when_the_table_has_changed():
    game = scene(red=[rifle("r", SOUTH), rifle("s", B)], blue=[rifle("b", NORTH)])
    assert legs.plan(game.red.view, [game["r"]], A)[1].end == A
    game.umpire().tell(EVERYONE, Moved("s", A, 0.0))
    assert legs.plan(game.red.view, [game["r"]], A)[1].cause == game["s"]

"""Pick-up games: the deal, what it shows, the guess, and the reckoning."""

import pytest

from games.engine.core import commands as c
from games.engine.core.events.moves import Moved
from games.engine.core.events.terms import Terms
from games.engine.declared.staging import cover_of, for_miniatures
from games.engine.forces.templates import templates
from games.engine.generator import numbered, pick_up
from games.engine.generator.pick_up import Army
from games.engine.mapped.unit_setup import stands_in
from games.engine.rules.guessing import Guess
from games.engine.scenarios import files
from games.engine.vetting.faults import faults
from games.screen import sentences
from games.screen.afterwards.report import report
from games.screen.mapped.placing_units import whereabouts
from games.screen.missions import reckonings
from tests.scenes import new_game
from tests.terms import dealt, round_of_passes

MISSIONS = [mission.name for mission in pick_up.missions()]


def mission_of(game, side):
    return game.game.truth.of(Terms).answers[f"{side}-mission"].labels[0]


def with_mission(mission):
    games = (new_game(dealt(), seed=str(seed)) for seed in range(200))
    return next(game for game in games if mission_of(game, "red") == mission)


def begin(game):
    for player in game.players:
        player.send(c.Allocate())
        player.send(c.Ready())
    return game


@pytest.mark.rule("PU-1")
@pytest.mark.parametrize("size", pick_up.TABLES)
def test_it_is_an_ordinary_scenario_of_any_size(size):
    assert faults(dealt(size)) == [] and files.read(files.write(dealt(size))) == dealt(size)


@pytest.mark.rule("PU-1")
@pytest.mark.parametrize(
    "red", ["1 x HMG", "2 x Sherman\n1 x PaK 40\n3 x Rifle Platoon: PC, 4 squads"]
)
def test_any_list_will_do_on_any_mission(red):
    assert faults(dealt(red=red)) == []
    for seed in "abcdef":
        assert begin(new_game(dealt(red=red), seed=seed)).game.truth.phase == "play"


@pytest.mark.rule("PU-1")
def test_the_sides_draw_different_missions_and_each_knows_only_its_own():
    games = [new_game(dealt(), seed=str(seed)) for seed in range(40)]
    pairs = {(mission_of(game, "red"), mission_of(game, "blue")) for game in games}
    assert len(MISSIONS) >= 6 and all(red != blue for red, blue in pairs)
    assert {red for red, _ in pairs} == {blue for _, blue in pairs} == set(MISSIONS)
    assert list(games[0].blue.view.of(Terms).answers) == ["blue-mission"]


@pytest.mark.rule("PU-2", "SE-1")
def test_a_mission_sets_the_strength_and_the_start_and_the_enemy_sees_the_same_ghosts():
    games = {mission: begin(with_mission(mission)) for mission in MISSIONS}
    seen = {tuple(p.name for p in g.blue.view.of_side("red")) for g in games.values()}
    assert seen == {("Ghost 1", "Ghost 2", "Ghost 3", "Ghost 4")}
    stands = {m: [p for p in g.red.view.of_side("red") if not p.is_ghost] for m, g in games.items()}
    assert len(stands["Break through"]) - len(stands["Withdraw"]) == 2
    assert {p.mode for p in stands["Break through"]} == {"sneaking"}
    assert {p.mode for p in stands["Stand fast"]} == {"hidden"}


@pytest.mark.rule("PU-1")
def test_nobody_withdraws_before_the_time():
    game = with_mission("Withdraw")
    squad = next(p.id for p in game.red.view.of_side("red") if p.is_squad and not p.reinforcement)
    assert game.red.refusal(c.Deploy(squad, (18, 35.3), hidden=False)) == "SC-2"
    game.red.send(c.Deploy(squad, (18, 28), hidden=False))
    begin(game).umpire().tell("everyone", Moved(squad, (18, 35.3), 0))
    for _ in range(3):
        assert game.red.refusal(c.Exit(squad)) == "CF-37"
        round_of_passes(game, 6)
    game.red.send(c.Exit(squad))


@pytest.mark.rule("PU-3", "PU-4")
def test_each_side_guesses_once_in_secret_and_all_is_opened_when_the_end_is_rolled():
    game = with_mission("Break through")
    theirs = mission_of(game, "blue")
    wrong = next(each for each in MISSIONS if each not in ("Break through", theirs))
    assert game.red.refusal(Guess(theirs)) == "GH-4"
    assert begin(game).red.refusal(Guess("Break through")) == "PU-3"
    game.red.send(Guess(theirs))
    game.blue.send(Guess(wrong))
    assert game.red.refusal(Guess(wrong)) == "PU-3"
    assert [each.side for each in reckonings(game.blue.view)] == ["blue"]
    assert "red-guess" not in game.blue.view.of(Terms).answers
    for _ in range(4):
        round_of_passes(game, 6)
    round_of_passes(game, 6, 5)
    red, blue = reckonings(game.blue.view)
    assert (red.mission, red.succeeded, red.guess, red.total) == ("Break through", False, theirs, 3)
    assert (blue.guess, blue.guess_points) == (wrong, 0)
    assert game.game.truth.result.points == (3, blue.total)


@pytest.mark.rule("PU-1", "RT-1")
@pytest.mark.parametrize("count", [15, 16, 17, 18, 19, 99])
def test_the_players_own_terrain_is_numbered_in_rows_that_are_fair_to_both(count):
    rows = numbered.rows_of(count)
    assert [number for row in rows for number in row] == list(range(1, count + 1))
    assert [len(row) for row in rows] == [len(row) for row in reversed(rows)]
    army = Army("Either", pick_up.sized(templates()["german"], "small"))
    scenario = pick_up.pick_up(*numbered.plan(count, 48, 48), army, army)
    game = begin(new_game(for_miniatures(scenario)))
    assert faults(scenario) == [] and game.game.truth.phase == "play"
    hiding = [each.number for each in cover_of(game.red.view, "blue")]
    assert hiding == [*rows[1]]


def test_a_squad_that_takes_no_part_is_not_counted_as_still_to_be_placed():
    game = with_mission("Withdraw")
    game.red.send(c.Allocate())
    view = game.red.view
    platoon = next(stand.unit for stand in view.of_side("red") if stand.reinforcement)
    assert "to be placed" not in whereabouts(view, stands_in(view, "red", platoon))


def test_nor_does_the_report_count_it():
    game = begin(with_mission("Withdraw"))
    present = sum(not piece.is_ghost for piece in game.red.view.of_side("red"))
    game.red.send(c.Concede())
    assert report(game.game.log).armies[0].stands == present == 10


def test_the_start_page_does_not_promise_a_start_that_a_mission_changes():
    words = "start in ghosts or revealed, unless the mission says otherwise"
    assert sentences.start(dealt().battle, "blue") == words

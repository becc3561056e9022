"""A newcomer can tell what a scenario asks of him, and why it ended as it did."""

from django.template.loader import render_to_string

from games.engine.core import commands as c
from games.engine.scenarios.format import Clock
from games.engine.scenarios.shelf import shipped
from games.engine.scenarios.terms import Objective, Troops
from games.screen import describe, sentences
from games.screen.briefing import briefing_of
from games.screen.missions import reckonings
from games.screen.status import clock
from tests.scenes import new_game
from tests.terms import begun, dealt, made, round_of_passes, scenario

BRIEF = Clock("blue", 600, 630)


def ending(game):
    return describe.outcome(game.red.view, game.red.view.result)


def test_a_limit_on_scoring_is_given_in_points():
    kills = Objective("red", "destroy", points=6, most=2)
    assert sentences.aim(scenario().battle, kills).endswith("destroyed, up to 12 points")


def test_a_win_on_equal_points_is_explained_before_and_after():
    kills = Objective("red", "destroy", points=1)
    game = begun(made(objectives=(kills,), clock=BRIEF, wins_ties="blue"))
    briefing = sentences.public(game.red.view.battle)
    assert "If time runs out on equal points, the Blues win." in briefing
    round_of_passes(game, 6)
    assert ending(game) == (
        "Blues win",
        "Time ran out. Points: Reds 0, Blues 0. The scenario gives a tie to the Blues.",
    )


def test_a_battle_with_no_points_speaks_of_none():
    kills = Objective("red", "destroy", wins_at=1, troops=Troops(("One",)))
    game = begun(made(objectives=(kills,), clock=BRIEF, wins_ties="blue"))
    briefing = sentences.public(game.red.view.battle)
    assert "If time runs out with neither side ahead, the Blues win." in briefing
    round_of_passes(game, 6)
    assert ending(game)[1] == "Time ran out. The Blues had only to hold out until then."


def test_a_mission_that_gives_no_points_shows_none():
    game = new_game(shipped()["raid"])
    game.red.send(c.Allocate())
    page = render_to_string("afterwards/missions.html", {"missions": reckonings(game.red.view)})
    assert "Win at once" in page
    assert "0 points" not in page


def test_a_clock_that_has_passed_its_earliest_end_says_so():
    game = begun(made(clock=Clock("blue", 600, 630, ends_on=6)))
    round_of_passes(game, 6)
    assert clock(game.red.view, None) == "10:30 of 10:30+"
    round_of_passes(game, 6, 1)
    assert clock(game.red.view, None) == "11:00, in extra time"


def test_a_pick_up_briefing_folds_each_mission_away_and_says_nothing_twice():
    view = new_game(dealt()).red.view
    briefing = briefing_of(view, mission=False)
    assert not briefing.secret and "Mission: " in briefing_of(view).secret[0]
    assert briefing.public[0] == "Each side has one of the missions below, drawn in secret."
    assert len(" ".join(briefing.public).split()) < 90
    assert len(briefing.missions) == 6
    (shared,) = briefing.missions["Take the line"]
    assert shared.startswith("Score") and "for holding each of" in shared
    assert "Germans: score" in " ".join(briefing.missions["Withdraw"])
    assert "must start hidden" in " ".join(briefing.missions["Withdraw"])
    page = render_to_string("table/terms.html", {"terms": briefing})
    assert page.count("<details") == 6 and " open" not in page

"""A scenario with miniatures, and the books that the umpire keeps of it."""

import pytest

from games.engine.core import commands as c
from games.engine.core.events.combat import Killed
from games.engine.core.matters import EnterPoints
from games.engine.core.miniatures import Spot
from games.engine.declared import books, staging
from games.engine.declared import commands as t
from games.engine.declared.arriving import DeclareComeOn
from games.engine.declared.barrages import DeclareBombard
from games.engine.declared.books import AgreeRecords, DisputeRecord, RecordHolder, RecordLoss
from games.engine.declared.fieldworks import HideWorks, ShowWorks
from games.engine.rules import objectives, terms
from games.engine.rules.agreements import Consent, Propose, awaiting
from games.engine.rules.waves import CallWave
from games.engine.scenarios.format import Clock
from games.engine.scenarios.ruleset import Ruleset
from games.engine.scenarios.shelf import shipped
from games.engine.scenarios.terms import Approach, Derelict, Objective, Setup, Site, Troops, Wave
from games.engine.vetting.choices import with_rules
from games.screen import describe
from tests.battles import BATTLES
from tests.real_table import FORCE, Player, RealTable, scene
from tests.real_terms import GROUND, HOUSE, OPEN, ORCHARD, SOUTH_WOOD, WOOD
from tests.terms import dealt, scenario

HOLD = Objective("red", "hold", ("12",), wins_at=1)


def seated(played=None, **terms):
    table = RealTable(scenario=played or scenario(features=GROUND, **terms))
    return Player(table, 1), Player(table, 2)


def begun(red, blue):
    """Blue's One is hidden in the wood, and whoever has no place yet is in view."""
    if not blue.view.tabletop.places:
        blue(t.NotePlace(WOOD, blue.unit("One")))
    for player in red, blue:
        left = (p for p in player.view.of_side(player.side) if p.mode == "undeployed")
        player(t.Put(tuple(p.id for p in left if not (p.is_ghost or p.reinforcement)), "table"))
        player(c.Ready())
    return red, blue


def ask(red, blue, command):
    red(command)
    blue(t.Confirm(blue.question))


def last_record(player):
    return max(player.view.tabletop.records)


@pytest.mark.rule("RT-1", "CF-36")
@pytest.mark.parametrize("played", [*BATTLES.values(), shipped()["company"]], ids=lambda s: s.id)
def test_any_scenario_is_set_up_by_the_umpire_as_its_terms_allow(played):
    players = seated(played)
    for player in players[:: -1 if played.battle.blue.deploys_first else 1]:
        player(c.Allocate())
        view, cover = player.view, staging.cover_of(player.view, player.side)
        for stand in (p for p in view.of_side(player.side) if p.hideout):
            assert view.tabletop.places[stand.hideout].spot.feature in [f.number for f in cover]
            assert "hidden" in terms.modes_of(view, stand)
        player(c.Ready())
    assert players[0].view.phase == "play"


@pytest.mark.rule("RT-1", "CF-4", "CF-6", "SC-2", "HR-31")
def test_a_set_up_keeps_to_the_map_and_to_what_the_scenario_gives():
    in_the_orchard = Setup(Troops(("Two",)), ((20, 1), (28, 1), (28, 9), (20, 9)))
    red, blue = seated(
        blue={"setups": (in_the_orchard,)}, blues={"mines": 1}, reds={"bombardment": 2}
    )
    one, two = blue.unit("One"), blue.unit("Two")
    assert "outside your deployment zone" in blue.refused(t.NotePlace(SOUTH_WOOD, one))
    assert "gives cover" in blue.refused(t.NotePlace(OPEN, one))
    assert "a place of its own" in blue.refused(t.NotePlace(WOOD, two))
    assert not blue.refused(t.NotePlace(ORCHARD, two))
    assert "it holds 1. Pick fewer" in blue.refused(t.NotePlace(HOUSE, one))
    assert "gives your force" in blue.refused(t.Enlist(FORCE))
    assert "outside" in blue.refused(t.NotePlace(SOUTH_WOOD, mines=True))
    blue(t.NotePlace(OPEN, mines=True))
    assert "no more mines" in blue.refused(t.NotePlace(WOOD, mines=True))
    red(DeclareBombard(WOOD, 2))
    assert "no more to aim" in red.refused(DeclareBombard(HOUSE, 1))


@pytest.mark.rule("SC-2", "GH-1")
def test_modes_and_the_order_of_deployment_hold():
    red, blue = seated(red={"modes": ("sneaking",)}, blue={"deploys_first": True})
    assert "may not start hidden" in red.refused(t.NotePlace(SOUTH_WOOD, red.unit("One")))
    assert "may not start revealed" in red.refused(t.Put(red.unit("One"), "table"))
    red(c.Allocate())
    assert "first" in red.refused(c.Ready())
    blue(t.Put(blue.unit("One") + blue.unit("Two"), "table"))
    blue(c.Ready())
    assert len([p for p in red.view.shown.values() if p.side == "blue"]) == 6
    assert not red.refused(c.Ready())


@pytest.mark.rule("RT-3", "SC-4", "SC-5", "SC-6")
def test_works_and_sites_are_found_with_their_feature_and_score():
    finds = Objective("red", "find", finds=("bunker", "trench", "site"), points=1)
    sites = Site("Dump", (24, 5)), Site("Ford", (15, 20), "ford")
    given = {"bunkers": 2, "trenches": 2, "hidden_works": ("bunker", "trench"), "sites": sites}
    red, blue = seated(objectives=(finds,), blues=given)
    assert "building" in blue.refused(HideWorks(HOUSE.feature, "bunker", 1))
    assert "no more of those" in blue.refused(HideWorks(WOOD.feature, "bunker", 3))
    blue(HideWorks(WOOD.feature, "bunker", 2))
    blue(HideWorks(ORCHARD.feature, "trench", 1))
    begun(red, blue)
    scores = [objectives.points(red.view, "red")]
    ask(red, blue, t.EnterFeature(ORCHARD))
    scores.append(objectives.points(red.view, "red"))
    blue(t.DeclareReveal(blue.place("3"), "opened-fire"))
    scores.append(objectives.points(red.view, "red"))
    ask(red, blue, t.DeclareRbf(Spot(pin=staging.pin_at(red.view, (16, 21))), found=True))
    assert [*scores, objectives.points(red.view, "red")] == [1, 3, 5, 6]
    assert "no such" in blue.refused(ShowWorks(site=1))


@pytest.mark.rule("SC-1", "SC-3")
def test_a_wave_comes_on_when_it_is_due_in_view_or_in_a_ghost():
    wave = Wave("Reserve", ("Two",), (Approach("south"),), called=True, needs=5)
    red, blue = begun(*seated(red={"waves": (wave,)}))
    two = red.unit("Two")
    assert "not arrived" in red.refused(t.DeclareBringOn(red.view.pieces[two[0]].unit))
    assert "not arrived" in red.refused(DeclareComeOn(two))
    red(DeclareComeOn())
    red(CallWave("red-wave-1"), dice=(5,))
    red(DeclareComeOn(two))
    assert [len(red.view.contents(red.ghost(n))) for n in (1, 2)] == [0, 3]
    assert {red.ghost(1), red.ghost(2)} <= set(blue.view.shown) and two[0] not in blue.view.pieces
    red(c.Pass())
    assert "only where and when" in blue.refused(DeclareComeOn())


@pytest.mark.rule("RT-5")
@pytest.mark.parametrize(
    "fate", [{}, {"beaten": True}, {"edge": "north"}, {"derelict": 0}], ids=str
)
def test_a_disputed_loss_is_put_back_as_it_was(fate):
    red, blue = begun(*seated(derelicts=(Derelict("Hulk", "Sherman", (20, 20)),)))
    squad, before = red.unit("One")[1], dict(blue.view.shown)
    blue(RecordLoss(squad, **fate))
    assert squad not in red.view.shown
    red(DisputeRecord(last_record(red)))
    for view in red.table.game.views.values():
        assert (view.shown, view.fallen, view.exited) == (before, [], [])
    assert "no stand in view" in red.refused(RecordLoss(blue.unit("One")[1]))


@pytest.mark.rule("RT-5")
@pytest.mark.parametrize("how", ["agreeing", "acting", "waiting"])
def test_a_record_ends_the_game_only_once_it_stands(how):
    red, blue = begun(*seated(objectives=(HOLD,)))
    assert "could be hidden" in red.refused(RecordHolder(HOUSE.feature, "red"))
    ask(red, blue, t.EnterFeature(HOUSE))
    red(RecordHolder(HOUSE.feature, "red"))
    assert books.may_end_it(blue.view) and red.refused(AgreeRecords(last_record(red)))
    blue(DisputeRecord(last_record(blue)))
    assert not blue.view.holders
    red(RecordHolder(HOUSE.feature, "red"))
    red(c.Pass())
    assert not red.view.result
    if how == "waiting":
        red(t.Claim())
    else:
        blue(
            AgreeRecords(last_record(blue)) if how == "agreeing" else t.DeclareRbf(WOOD, found=True)
        )
    assert (red.view.result.winner, red.view.result.reason) == ("red", "hold")


@pytest.mark.rule("RT-5", "SE-11")
def test_a_wrong_tap_on_the_last_stand_does_not_show_that_it_was_the_last():
    red, blue = seated()
    blue(t.NotePlace(WOOD))
    begun(red, blue)
    for id in [p.id for p in red.view.shown.values() if p.side == "blue" and p.fights]:
        red(RecordLoss(id))
    assert not red.view.result
    blue(AgreeRecords(last_record(blue)))
    assert red.view.result.reason == "wiped-out"


@pytest.mark.rule("RT-3", "RT-5")
@pytest.mark.parametrize(("spot", "holders"), [(ORCHARD, {"7": "red"}), (WOOD, {})])
def test_a_stand_that_enters_to_hold_a_feature_does_so_if_nobody_is_there(spot, holders):
    red, blue = begun(*seated())
    ask(red, blue, t.EnterFeature(spot, takes=True))
    assert (blue.view.holders, books.fresh(blue.view)) == (holders, [])


@pytest.mark.rule("RT-5", "SE-11", "SC-7")
def test_when_time_is_up_the_books_are_agreed_and_then_all_of_it_is_scored():
    secret = Objective("blue", "hold", ("3",), points=5)
    kills = Objective("red", "destroy", points=2)
    red, blue = begun(
        *seated(
            objectives=(kills,), blues={"objectives": (secret,)}, clock=Clock("red", 0, 1, "turns")
        )
    )
    red(c.Pass(), dice=(6,))
    assert not red.view.result and "Time is up" in blue.refused(t.Claim())
    red(RecordLoss(blue.unit("Two")[1]))
    red(Propose(EnterPoints("red", 1)))
    blue(Consent(awaiting(blue.view, "blue").number))
    red(c.OfferDraw())
    blue(c.OfferDraw())
    assert describe.outcome(red.view, red.view.result) == (
        "Blues win",
        "Time ran out. Points: Reds 3, Blues 5.",
    )


@pytest.mark.rule("RT-5")
def test_a_game_that_both_sides_stop_early_says_so():
    kills = Objective("red", "destroy", points=2)
    red, blue = begun(*seated(objectives=(kills,), clock=Clock("red", 0, 1, "turns")))
    red(c.OfferDraw())
    blue(c.OfferDraw())
    assert describe.outcome(red.view, red.view.result)[1].startswith("Both sides agreed to stop.")


@pytest.mark.rule("RT-5")
def test_with_no_scenario_losses_are_kept_and_the_players_judge():
    red, blue = scene()
    blue(t.DeclareReveal(blue.ghost(1)))
    red(RecordLoss(blue.unit("1 Platoon")[1]))
    assert len(red.view.fallen) == 1 and "no scenario" in red.refused(RecordHolder(1, "red"))
    red(c.OfferDraw())
    blue(c.OfferDraw())
    assert describe.outcome(red.view, red.view.result)[0] == "The game is over"


@pytest.mark.rule("GH-35", "RT-2")
def test_a_solo_defender_may_be_anywhere_that_the_scenario_lets_him_hide():
    hiding = scenario(features=GROUND, blue={"modes": ("hidden",)})
    red, blue = seated(with_rules(hiding, Ruleset(("solo",))))
    for player in blue, red:
        player(c.Allocate())
        player(c.Ready())
    for spot in WOOD, ORCHARD, HOUSE:
        red(t.DeclareRbf(spot, found=True))
    assert len([p for p in red.view.shown.values() if p.side == "blue"]) == 6


@pytest.mark.rule("PU-2", "SE-7")
def test_the_umpire_puts_down_as_many_ghosts_whatever_the_mission():
    counts = {}
    for seed in range(12):
        red = Player(RealTable(seed=str(seed), scenario=dealt()), 1)
        red(c.Allocate())
        hides = any(piece.hideout for piece in red.view.of_side("red"))
        counts.setdefault(hides, set()).add(sum(p.is_ghost for p in red.view.shown.values()))
    assert len(counts[True]) == 1 and counts[True] == counts[False]


@pytest.mark.rule("RT-5", "SC-6")
def test_an_exit_that_opens_later_is_shut_until_then():
    leaving = Objective("red", "exit", edge="south", points=1, opens=630)
    red, blue = begun(*seated(objectives=(leaving,)))
    exit = RecordLoss(red.unit("One")[1], edge="south")
    assert "nobody leave" in red.refused(exit)
    red(c.Pass())
    blue(c.Pass(), dice=(6,))
    red(exit)
    assert objectives.points(red.view, "red") == 1


@pytest.mark.rule("RT-5", "SE-11")
def test_a_loss_that_nobody_saw_does_not_make_a_record_look_decisive():
    two_kills = Objective("red", "destroy", wins_at=2)
    red, blue = begun(*seated(objectives=(two_kills,)))
    red.table.umpire().tell("blue", Killed(blue.unit("One")[1]))
    red(RecordLoss(blue.unit("Two")[1]))
    assert not books.may_end_it(blue.view)

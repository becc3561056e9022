import pytest

from games.engine.table.ground import Table
from games.engine.table.measures import offset, within_one_width
from games.engine.table.paths import reach
from games.engine.table.terrain import Feature, Layout
from tests.scenes import box, line

CUP = Feature(
    "cup", "wood", ((5, 5), (8, 5), (8, 12), (14, 12), (14, 5), (17, 5), (17, 15), (5, 15))
)


def table(*features):
    return Table(Layout(40, 40, features))


@pytest.mark.rule("CF-1")
def test_within_one_stand_width_is_less_than_that_edge_to_edge():
    assert within_one_width((0, 0), (2.49, 0))
    assert not within_one_width((0, 0), (2.5, 0))


@pytest.mark.rule("CF-9")
def test_a_move_ends_inside_the_first_feature_that_it_enters():
    ground = table(box("a", "rough", 10, 10, 14, 20), box("b", "wood", 20, 10, 24, 20))
    end, cause = reach(ground, (2, 15), (30, 15))
    assert ground.feature_at(end).id == cause.id == "a"
    assert ground.feature_at(reach(ground, end, (30, 15)).end).id == "b"
    assert reach(ground, (2, 15), (11, 15)) == ((11, 15), None)


@pytest.mark.rule("CF-9")
def test_a_feature_within_a_feature_takes_another_move():
    ground = table(box("hill", "hill", 10, 10, 30, 20), box("house", "building", 18, 13, 21, 17))
    first = reach(ground, (2, 15), (38, 15)).end
    assert ground.feature_at(first).id == "hill"
    assert ground.feature_at(reach(ground, first, (38, 15)).end).id == "house"


@pytest.mark.rule("CF-9")
def test_entering_a_concave_feature_again_ends_the_move():
    ground = table(CUP)
    assert 5 < reach(ground, (1, 8), (30, 8)).end[0] < 8
    assert 14 < reach(ground, (6, 8), (30, 8)).end[0] < 17
    assert reach(ground, (11, 1), (11, 11)) == ((11, 11), None)


@pytest.mark.rule("CF-9")
@pytest.mark.parametrize("kind", ["hedge", "wall", "crest", "stream"])
def test_crossing_a_linear_feature_is_a_move_of_its_own(kind):
    ground, pos, stops = table(line("f", kind, (0, 20), (40, 20))), (9, 30), []
    for _ in range(3):
        pos = reach(ground, pos, (9, 5)).end
        stops.append(pos[1])
    assert stops == [20.6, 19.4, 5]


@pytest.mark.rule("CF-3", "CF-9")
def test_a_road_stops_nobody_and_a_cliff_everybody():
    assert reach(table(line("f", "road", (0, 20), (40, 20))), (9, 30), (9, 5)).end == (9, 5)
    cliff = table(line("f", "cliff", (0, 20), (40, 20)))
    assert reach(cliff, (9, 30), (9, 5)).end == reach(cliff, (9, 20.6), (9, 5)).end == (9, 20.6)


@pytest.mark.rule("CF-9")
def test_a_bridge_spans_its_stream():
    ground = table(line("s", "stream", (0, 20), (40, 20)), box("b", "bridge", 8, 18, 10, 22))
    assert reach(ground, (9, 21.5), (9, 5)).end == (9, 5)


@pytest.mark.rule("CF-6")
def test_the_hiding_spots_of_a_concave_feature_are_all_in_it():
    ground = table(CUP)
    assert {ground.feature_at(spot) for spot in (*ground.spots("cup"), ground.middle("cup"))} == {
        CUP
    }


@pytest.mark.rule("CF-4", "CF-6")
@pytest.mark.parametrize("angle", [0, 12, 45, 80, 200])
def test_a_sector_has_room_to_hide_at_any_angle(angle):
    corners = ((1.5, 1.5), (1.5, -1.5), (-1.5, -1.5), (-1.5, 1.5))
    house = Feature("house", "building", tuple(offset((20, 20), angle, *each) for each in corners))
    assert len(table(house).spots("house")) == 4

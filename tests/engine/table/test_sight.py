import random

import pytest
import shapely

from games.engine.table.ground import Table
from games.engine.table.shadows import field_of_view
from games.engine.table.sight import sees
from games.engine.table.terrain import Feature, Layout
from tests.scenes import box, line

# Three arms that point north, with yards between them.
COMB = Feature(
    "comb",
    "wood",
    (
        *((5, 5), (8, 5), (8, 12), (11, 12), (11, 5), (14, 5)),
        *((14, 12), (17, 12), (17, 5), (20, 5), (20, 15), (5, 15)),
    ),
)
ZIGZAG = line("zigzag", "hedge", (4, 22), (8, 30), (12, 22), (16, 30), (20, 22))


def table(*features):
    return Table(Layout(40, 40, features))


@pytest.mark.rule("CF-3", "CF-5")
@pytest.mark.parametrize(
    "kind", ["wood", "orchard", "boulders", "building", "field", "hill", "bridge"]
)
def test_sight_goes_into_and_out_of_a_blocking_feature_but_not_through(kind):
    ground = table(box("f", kind, 10, 10, 20, 20))
    assert sees(ground, (5, 15), (19, 15))
    assert sees(ground, (19, 15), (5, 15))
    assert not sees(ground, (5, 15), (25, 15))


@pytest.mark.rule("CF-3")
@pytest.mark.parametrize(
    "kind", ["rough", "rocks", "bare-orchard", "entrenchment", "bare-field", "depression"]
)
def test_low_ground_does_not_block_sight_across_it(kind):
    assert sees(table(box("f", kind, 10, 10, 20, 20)), (5, 15), (25, 15))


@pytest.mark.rule("CF-3", "CF-5")
@pytest.mark.parametrize("kind", ["hedge", "bocage", "crest", "cliff", "wall", "road", "stream"])
def test_a_blocking_line_is_seen_over_only_by_touching_it(kind):
    ground = table(line("f", kind, (0, 20), (40, 20)))
    assert sees(ground, (9, 10), (9, 30)) == (kind in ("wall", "road", "stream"))
    assert sees(ground, (9, 19.4), (9, 30))
    assert sees(ground, (9, 10), (9, 20.6))


@pytest.mark.rule("CF-3")
def test_a_depression_hides_unless_either_stand_is_at_its_edge():
    ground = table(box("dip", "depression", 10, 10, 20, 20))
    assert not sees(ground, (15, 15), (30, 15))
    assert sees(ground, (19.5, 15), (30, 15))
    assert sees(ground, (15, 15), (20.5, 15))
    assert sees(ground, (12, 12), (18, 18))


@pytest.mark.rule("CF-3")
def test_a_sunken_road_acts_as_a_depression():
    ground = table(line("lane", "road", (0, 20), (40, 20), sunken=True))
    assert not sees(ground, (9, 20), (9, 30))
    assert sees(ground, (9, 20.5), (9, 30))


@pytest.mark.rule("CF-5")
def test_a_concave_wood_blocks_a_line_through_another_of_its_arms():
    ground = table(COMB)
    assert sees(ground, (6, 8), (12, 8))
    assert not sees(ground, (6, 8), (15, 8))
    assert not sees(ground, (6, 8), (18, 8))
    assert not sees(ground, (2, 8), (12, 8))
    assert sees(ground, (9.5, 1), (9.5, 14))


@pytest.mark.rule("CF-5")
def test_grazing_a_corner_does_not_block_but_a_party_wall_does():
    ground = table(box("a", "building", 10, 10, 13, 13), box("b", "building", 13, 10, 16, 13))
    assert sees(ground, (5, 15), (15, 5))
    assert not sees(ground, (13, 5), (13, 20))


@pytest.mark.rule("CF-5")
def test_smoke_blocks_sight():
    smoke = [((10, 20), (14, 20))]
    assert not sees(table(), (12, 10), (12, 30), smoke)
    assert sees(table(), (15, 10), (15, 30), smoke)


@pytest.mark.rule("CF-5", "SE-7")
@pytest.mark.parametrize("seed", range(3))
def test_the_field_of_view_agrees_with_sight_away_from_edges(seed):
    rng = random.Random(seed)
    ground = table(
        COMB,
        ZIGZAG,
        box("hill", "hill", 25, 4, 36, 14),
        box("house", "building", 29, 7, 32, 10),
        box("dip", "depression", 26, 24, 34, 32),
        line("crest", "crest", (22, 18), (38, 20)),
    )
    smoke = [((4, 35), (9, 36))]

    def anywhere():
        return (round(rng.uniform(1, 39), 2), round(rng.uniform(1, 39), 2))

    eyes = [(6.5, 8), (4.2, 23.4), (30.5, 8), (30, 28), (30, 18.6)]
    answers = []
    for eye in eyes + [anywhere() for _ in range(10)]:
        field = field_of_view(ground, eye, smoke)
        edge = field.boundary
        for point in (anywhere() for _ in range(120)):
            if edge.distance(shapely.Point(point)) > 0.3:
                answers.append(sees(ground, eye, point, smoke))
                assert answers[-1] == field.contains(shapely.Point(point)), (eye, point)
                assert answers[-1] == sees(ground, point, eye, smoke), (eye, point)
    assert min(answers.count(True), answers.count(False)) > 200

"""The features that are not asked about a path could not have seen it (SE-8)."""

import random

import pytest

from games.engine.scenarios.shelf import shipped
from games.engine.table.ground import Table
from games.engine.table.sight import lines_from
from games.engine.table.terrain import Feature, Layout


def overlooking(table, point):
    areas = [id for id, feature in table.features.items() if not feature.terrain.linear]
    seeing = {id for id in areas if any(lines_from(table, [table.spots(id)], [point]))}
    return areas, seeing, set(table.survey.outlooks.over(areas, [point]))


@pytest.mark.rule("SE-8")
@pytest.mark.parametrize("scenario", ["intro", "company", "battalion"])
def test_none_that_sees_a_point_is_left_out_and_many_others_are(scenario):
    table, rng = Table(shipped()[scenario].battle.table), random.Random(1)
    corners = [(x, y) for x in (0, table.width) for y in (0, table.depth)]
    points = [(rng.uniform(0, table.width), rng.uniform(0, table.depth)) for _ in range(60)]
    asked = known = 0
    for point in corners + points:
        areas, seeing, kept = overlooking(table, point)
        assert seeing <= kept
        asked, known = asked + len(kept), known + len(areas)
    assert asked < 0.8 * known


@pytest.mark.rule("SE-8")
def test_a_wood_that_hangs_over_the_edge_still_overlooks_the_table():
    wood = Feature("wood", "wood", ((-5, 2), (0.2, 2), (0.2, 6), (-5, 6)))
    table = Table(Layout(24, 24, (wood,)))
    assert overlooking(table, (20, 20))[1:] == ({"wood"}, {"wood"})

"""The quick arithmetic agrees with shapely."""

import random

import pytest
import shapely

from games.engine.scenarios.shelf import shipped
from games.engine.table.outlines import stretches
from games.engine.table.survey import survey_of

LAYOUT = shipped()["company"].battle.table
CORNERS = [point for feature in LAYOUT.features for point in feature.points]


def places(rng):
    """Anywhere; on a corner; and level with one, so that lines run along edges too."""
    while True:
        x, y = round(rng.uniform(-2, LAYOUT.width), 2), round(rng.uniform(-2, LAYOUT.depth), 2)
        corner = rng.choice(CORNERS)
        yield from rng.sample([(x, y), corner, (x, corner[1]), (corner[0], y), (y, x)], 3)


@pytest.mark.parametrize("kind", ["areas", "obstacles", "screens"])
def test_a_line_meets_what_shapely_says_it_does_and_where(kind):
    grid, points, met = getattr(survey_of(LAYOUT), kind), places(random.Random(1)), 0
    for a, b in {(next(points), next(points)) for _ in range(300)}:
        if a != b:
            line, found = shapely.LineString([a, b]), grid.met(a, b)
            assert [o for o, _ in found] == [o for o in grid.ranks if o.shape.intersects(line)]
            for outline, parts in found:
                assert parts == [pytest.approx(p, abs=1e-9) for p in stretches(outline.shape, a, b)]
            met += len(found)
    assert met > 100


def test_a_point_is_in_the_areas_that_shapely_says_it_is():
    areas, points = survey_of(LAYOUT).areas, places(random.Random(2))
    for point in (next(points) for _ in range(600)):
        expected = [o for o in areas.ranks if o.shape.intersects(shapely.Point(point))]
        assert [o for o in areas.near(point) if o.holds(point)] == expected

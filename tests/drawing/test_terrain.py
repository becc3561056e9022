"""The map is well-formed, inert and small, whatever the terrain."""

import re
from xml.etree import ElementTree

import pytest

from games.drawing.terrain import terrain_svg
from games.engine.scenarios.shelf import shipped
from games.engine.table.terrain import TERRAIN, Feature, Layout

CONCAVE = ((2, 2), (9, 2), (9, 5), (5, 5), (5, 9), (2, 9))
SQUARE = ((2, 2), (5, 2), (5, 5), (2, 5))
AWKWARD = {
    "nothing": (),
    "point": ((3, 3), (3, 3)),
    "flat": ((1, 1), (2, 2), (3, 3)),
    "tiny": ((1, 1), (1.1, 1), (1, 1.1)),
    "repeated": ((1, 1), (1, 1), (6, 1), (6, 6)),
    "closed": (*SQUARE, SQUARE[0]),
    "bow tie": ((1, 1), (6, 6), (6, 1), (1, 6)),
    "vast": ((0, 0), (9000, 0), (9000, 9000), (0, 9000)),
}


def table(kind, points, **more):
    return Layout(12, 12, (Feature("1", kind, points, **more),))


def parsed(layout):
    return ElementTree.fromstring(f"<svg>{terrain_svg(layout)}</svg>")


def texts(svg, group):
    return [each.text for each in svg.find(f".//g[@class='{group}']")]


@pytest.mark.parametrize("points", [CONCAVE, SQUARE])
@pytest.mark.parametrize("kind", TERRAIN)
def test_every_kind_is_inert_and_refers_only_to_its_own_definitions(kind, points):
    layout = table(kind, points, sunken=True)
    svg = parsed(layout)
    assert [each.tag for each in svg] == ["defs", "g"]
    for each in svg.iter():
        assert each.tag not in ("style", "script", "filter", "mask")
        assert "style" not in each.attrib
    markup = terrain_svg(layout, prefix="other")
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(set(ids)) == len(ids) and all(each.startswith("other") for each in ids)
    assert set(re.findall(r'(?:url\(|href=")#([^)"]+)', markup)) == set(ids)


def test_every_kind_has_a_look_of_its_own():
    assert len({terrain_svg(table(kind, CONCAVE)) for kind in TERRAIN}) == len(TERRAIN)


@pytest.mark.parametrize("kind", ["road", "stream"])
def test_a_sunken_line_looks_different(kind):
    assert terrain_svg(table(kind, CONCAVE, sunken=True)) != terrain_svg(table(kind, CONCAVE))


@pytest.mark.parametrize("shape", AWKWARD)
def test_awkward_shapes_give_bounded_well_formed_markup(shape):
    for kind in TERRAIN:
        markup = ElementTree.tostring(parsed(table(kind, AWKWARD[shape], name="Odd")))
        assert len(markup) < 100_000, kind
        assert not re.search(rb"\b(nan|inf)\b", markup), kind


def test_a_hostile_name_stays_text():
    name = '</text><script>alert("&")</script>'
    svg = parsed(table("wood", SQUARE, name=f"{name}\x00"))
    assert texts(svg, "labels") == [f"{name} "]
    assert svg.find(".//script") is None


def test_only_unnamed_areas_are_numbered():
    assert texts(parsed(table("wood", SQUARE)), "numbers") == ["1"]
    assert texts(parsed(table("wood", SQUARE, name="Rook Wood")), "numbers") == []
    assert texts(parsed(table("hedge", SQUARE)), "numbers") == []


def test_the_biggest_table_is_light_and_the_same_every_time():
    layout = shipped()["battalion"].battle.table
    markup = terrain_svg(layout)
    assert markup == terrain_svg(layout)
    assert len(markup) < 200_000
    assert len(list(parsed(layout).iter())) < 2500

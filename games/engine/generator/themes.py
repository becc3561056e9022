"""What each kind of country is made of."""

from typing import Literal, NamedTuple

from games.engine.table.terrain import TerrainKind

ThemeName = Literal["farmland", "bocage", "forest", "village", "city"]
Density = Literal["sparse", "normal", "dense"]
#: How much land goes to each feature, against the usual.
SPACING: dict[Density, float] = {"sparse": 1.3, "normal": 1.0, "dense": 0.78}


class Theme(NamedTuple):
    #: The weight of each kind of area.
    areas: dict[TerrainKind, float]
    #: The weight of each kind of line, and the share of field boundaries that have one.
    lines: dict[TerrainKind, float]
    fenced: float
    #: The chance of a stream.
    stream: float
    #: How far from the crossroads houses reach, as a share of the table; and outlying farms.
    town: float
    farms: float
    #: In square inches.
    parcel: float = 84
    #: Whether streets are straight and many.
    streets: bool = False


THEMES: dict[ThemeName, Theme] = {
    "farmland": Theme(
        {"field": 9, "bare-field": 2.5, "wood": 4, "orchard": 2, "hill": 2.5, "rough": 1.5},
        {"hedge": 4, "wall": 1},
        fenced=0.22,
        stream=0.55,
        town=0.0,
        farms=3,
    ),
    "bocage": Theme(
        {"field": 5, "bare-field": 2.5, "orchard": 4, "wood": 2, "rough": 1, "hill": 0.7},
        {"bocage": 1},
        fenced=0.8,
        stream=0.3,
        town=0.0,
        farms=3,
        parcel=112,
    ),
    "forest": Theme(
        {"wood": 22, "rough": 2.5, "hill": 2.5, "boulders": 1.2, "rocks": 1, "depression": 0.6},
        {"crest": 1},
        fenced=0.03,
        stream=0.8,
        town=0.0,
        farms=1,
        parcel=88,
    ),
    "village": Theme(
        {"field": 6, "orchard": 4, "wood": 3, "bare-field": 2, "hill": 1.5, "rough": 1},
        {"hedge": 3, "wall": 3},
        fenced=0.28,
        stream=0.45,
        town=0.3,
        farms=1,
    ),
    "city": Theme(
        {"rocks": 4, "boulders": 3, "rough": 2, "orchard": 3, "wood": 2, "depression": 0.7},
        {"wall": 1},
        fenced=0.4,
        stream=0.0,
        town=2.0,
        farms=0,
        parcel=46,
        streets=True,
    ),
}

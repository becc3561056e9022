from fractions import Fraction
from itertools import product

import pytest

from games.engine.odds import Roll, chance_of, combat_chance, odds, parse_rolls, result_of


@pytest.mark.rule("CF-16")
def test_three_dice():
    assert odds((Roll(3),)) == (Fraction(19, 27), Fraction(7, 27), Fraction(1, 27))
    assert odds((Roll(3),), suppressed=True).kill == Fraction(7, 27)


@pytest.mark.rule("CF-17")
def test_a_group_of_two_dice_and_three():
    chances = odds(parse_rolls("2d6, 3d6"))
    assert [round(100 * float(chance), 1) for chance in chances[1:]] == [34.2, 6.2]


@pytest.mark.rule("LL-1")
def test_a_penalty_die_drops_the_highest():
    assert result_of((5, 2, 6, 5), penalty=1) == "suppress"
    assert result_of((3, 2, 6, 6, 4), penalty=2) == "miss"
    assert odds(parse_rolls("3d6+1p"))[:2] == (Fraction(11, 27), Fraction(1, 9))


@pytest.mark.rule("LL-1")
def test_the_odds_agree_with_counting_every_roll():
    results = [result_of(faces, 2, 4) for faces in product(range(1, 7), repeat=5)]
    assert odds(parse_rolls("3d6(4)+2p")).kill == Fraction(results.count("kill"), len(results))


@pytest.mark.rule("GH-11", "CF-25")
def test_the_chances_of_rbf_and_close_combat():
    assert chance_of(6, dice=2) == Fraction(11, 36)
    assert (combat_chance(0), combat_chance(1)) == (Fraction(1, 2), Fraction(21, 31))


@pytest.mark.parametrize("text", ["", "3d8", "0d6", "31d6", "3d6,", "3d6(7)", "3d6," * 40 + "1d6"])
def test_a_bad_roll_is_refused(text):
    with pytest.raises(ValueError, match="roll"):
        parse_rolls(text)

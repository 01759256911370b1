import pytest

from platewise.health import intake
from platewise.health.amounts import Amounts


def test_half_a_reference_day_is_half_of_each_intake():
    half = Amounts(900, 1000, 25, 35, 10, carbohydrate_g=145, sugars_g=45, fibre_g=15, sodium_mg=1200)

    assert intake.intake_shares(half) == pytest.approx(dict.fromkeys(intake.REFERENCE_INTAKE, 0.5))


def test_an_unknown_nutrient_has_no_share():
    shares = intake.intake_shares(Amounts(kcal=500))

    assert shares.pop("kcal") == 0.25
    assert set(shares.values()) == {None}


def test_dinner_is_three_tenths_of_the_day():
    assert intake.DINNER_KCAL == 600
    assert intake.dinner_portions(2500) == 1.25


def test_portions_grow_with_age():
    ages = [1, 3.9, 4, 8, 9, 13, 14, 70]

    assert [intake.portion_for_age(age) for age in ages] == [0.5, 0.5, 0.7, 0.7, 0.9, 0.9, 1, 1]

from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.foods.vocabulary import AMOUNTS
from platewise.health.amounts import Amounts
from platewise.health.fsa import fsa_points, fsa_score, traffic_lights
from platewise.health.nutri_score import grade, nutri_points, nutri_score
from platewise.health.who import who_score

NOTHING = Amounts(100, 0, 0, 0, 0, 0, 0, 0, 0)
# 200 g dry lentils, 400 g canned tomatoes, 150 g onion, 30 g olive oil, 6 g salt and 214 g water, by SR28.
LENTIL_STEW = Amounts(1000, 1093.2, 54.07, 33.27, 4.65, 154.59, 20.62, 31.55, 2804.1)
LENTIL_GROUPS = {"pulse": 200, "vegetable": 550, "oil": 30, "salt": 6, "water": 214}
MEETS_EVERY_GOAL = Amounts(2000, 2000, 60, 50, 10, 320, 30, 30, 1200)

seeded = settings(derandomize=True, max_examples=60)
grams = st.integers(0, 400).map(lambda tenths: tenths / 10)
foods = st.builds(Amounts, st.just(100), st.integers(1, 900), *[grams] * 6, st.integers(0, 2000))


def scores(food, groups=None):
    return fsa_score(food), who_score(food), nutri_points(food, groups or {})


def test_amounts_follow_the_catalogue_columns():
    assert Amounts._fields == AMOUNTS


def test_the_lentil_stew_scores_as_worked_out():
    assert scores(LENTIL_STEW, LENTIL_GROUPS) == (6, 5, -1)
    assert nutri_score(LENTIL_STEW, LENTIL_GROUPS) == "A"


@pytest.mark.parametrize(
    ("light", "field", "green", "red", "portion"),
    [
        ("fat", "fat_g", 3, 17.5, 21),
        ("saturates", "saturates_g", 1.5, 5, 6),
        ("sugars", "sugars_g", 5, 22.5, 27),
        ("salt", "sodium_mg", 120, 600, 720),
    ],
)
def test_a_light_changes_just_above_each_limit(light, field, green, red, portion):
    def colour(amount, grams=100):
        return getattr(traffic_lights(NOTHING._replace(grams=grams, **{field: amount})), light)

    assert [colour(green), colour(green + 0.01)] == ["green", "amber"]
    assert [colour(red), colour(red + 0.01)] == ["amber", "red"]
    assert [colour(portion, 1000), colour(portion + 0.01, 1000)] == ["green", "red"]


def test_a_large_portion_turns_a_light_red_but_leaves_the_score():
    assert traffic_lights(LENTIL_STEW) == ("red", "green", "green", "red")
    assert fsa_score(LENTIL_STEW) == fsa_score(LENTIL_STEW.per_100g())


def test_arrays_score_like_single_foods_and_keep_unknowns():
    per_100g = np.array([[1, 1, 1, 1], [20, 6, 30, 700], [4, 1, 6, 100], [1, nan, 1, 1]])

    np.testing.assert_array_equal(fsa_points(*per_100g.T), [4, 12, 6, nan])


@pytest.mark.parametrize(
    ("change", "score"),
    [
        ({}, 7),
        ({"protein_g": 75}, 7),
        ({"protein_g": 76}, 6),
        ({"protein_g": 49}, 6),
        ({"carbohydrate_g": 274}, 6),
        ({"carbohydrate_g": 376}, 6),
        ({"fat_g": 33}, 6),
        ({"fat_g": 67}, 6),
        ({"saturates_g": 23}, 6),
        ({"sugars_g": 50}, 6),
        ({"fibre_g": 25}, 6),
        ({"sodium_mg": 1680}, 6),
        ({"kcal": 0}, None),
    ],
)
def test_each_who_goal_is_worth_a_point(change, score):
    assert who_score(MEETS_EVERY_GOAL._replace(**change)) == score


@pytest.mark.parametrize(
    ("amounts", "groups", "points"),
    [
        ({"sugars_g": 3.4, "saturates_g": 1, "sodium_mg": 80}, {}, 0),
        ({"sugars_g": 3.5, "saturates_g": 1.1, "sodium_mg": 81}, {}, 3),
        ({"sodium_mg": 240}, {}, 2),
        ({"kcal": 900, "sugars_g": 60, "saturates_g": 20, "sodium_mg": 2000}, {}, 55),
        ({"protein_g": 20, "fibre_g": 8}, {}, -12),
        ({}, {"fruit": 40}, 0),
        ({}, {"fruit": 41}, -1),
        ({}, {"fruit": 80}, -2),
        ({}, {"fruit": 41, "pulse": 40}, -5),
        ({}, {"potato": 60, "nut": 40}, 0),
        ({"protein_g": 20, "saturates_g": 11}, {}, 3),
        ({"protein_g": 20, "saturates_g": 11, "sugars_g": 4}, {}, 11),
        ({"protein_g": 20, "saturates_g": 11, "sugars_g": 4}, {"cheese": 100}, 4),
        ({"protein_g": 20}, {"beef": 95}, -2),
        ({"protein_g": 20}, {"beef": 50, "pasta": 50}, -7),
    ],
)
def test_nutri_score_points_follow_the_2023_rules(amounts, groups, points):
    assert nutri_points(NOTHING._replace(**amounts), groups) == points


def test_grades_change_at_their_limits():
    assert "".join(map(grade, [-5, 0, 1, 2, 3, 10, 11, 18, 19])) == "AABBCCDDE"


def test_an_unknown_nutrient_gives_no_score_but_leaves_the_other_lights():
    food = LENTIL_STEW._replace(sugars_g=nan)

    assert scores(food) == (None, None, None)
    assert traffic_lights(food) == ("red", "green", None, "red")


@pytest.mark.parametrize("weight", [0, nan])
def test_no_weight_gives_nothing_that_is_per_100_g(weight):
    food = LENTIL_STEW._replace(grams=weight)

    assert (fsa_score(food), nutri_score(food, {}), *traffic_lights(food)) == (None,) * 6


@seeded
@given(foods, st.floats(0.1, 50))
def test_scores_stay_in_range_and_ignore_the_amount(food, factor):
    fsa, who, nutri = scores(food)

    assert 4 <= fsa <= 12 and 0 <= who <= 7 and -17 <= nutri <= 55
    assert scores(Amounts(*(amount * factor for amount in food))) == (fsa, who, nutri)


@seeded
@given(foods, st.sampled_from(["saturates_g", "sugars_g", "sodium_mg"]), st.floats(0, 500))
def test_more_of_an_unfavourable_nutrient_never_scores_better(food, field, extra):
    fsa, who, nutri = scores(food)
    worse_fsa, worse_who, worse_nutri = scores(food._replace(**{field: getattr(food, field) + extra}))

    assert worse_fsa >= fsa and worse_who <= who and worse_nutri >= nutri

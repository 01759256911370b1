"""The starter cookbook as the analyser reads it."""

from itertools import combinations

import pytest

from platewise.foods.table import load_food_table
from platewise.foods.vocabulary import AMOUNTS
from platewise.ingredients.analyser import Analyser
from platewise.recipes.starter import starter_recipes

SALT_G_PER_SODIUM_MG = 2.5 / 1000


@pytest.fixture(scope="module")
def cookbook():
    analyser = Analyser(load_food_table())
    return [(recipe, analyser.analyse(recipe)) for recipe in starter_recipes()]


@pytest.fixture(scope="module")
def dinners(cookbook):
    return [(recipe, analysis) for recipe, analysis in cookbook if recipe.category == "main"]


def amount(analysis, name):
    return analysis.per_serving[AMOUNTS.index(name)]


def test_every_line_is_an_exact_food_with_a_weight(cookbook):
    lines = [line for _, analysis in cookbook for line in analysis.lines]

    assert {line.text for line in lines if (line.match, line.status) != ("exact", "resolved")} == set()
    assert [recipe.title for recipe, analysis in cookbook if not analysis.exact] == []


@pytest.mark.parametrize(("category", "least", "most"), [("main", 400, 850), ("side", 25, 300)])
def test_a_serving_has_plausible_energy(cookbook, category, least, most):
    kcal = {
        recipe.title: amount(analysis, "kcal") for recipe, analysis in cookbook if recipe.category == category
    }

    assert {title: value for title, value in kcal.items() if not least <= value <= most} == {}


def test_dinners_are_seasoned_but_not_salty(dinners):
    salt = {
        recipe.title: amount(analysis, "sodium_mg") * SALT_G_PER_SODIUM_MG for recipe, analysis in dinners
    }

    assert {title: grams for title, grams in salt.items() if not 0.7 <= grams <= 2.5} == {}
    assert sum(salt.values()) / len(salt) < 1.8


def test_no_two_dinners_have_nearly_the_same_foods(dinners):
    foods = {
        recipe.title: {line.food for line in analysis.lines if line.food and not line.food.staple}
        for recipe, analysis in dinners
    }
    alike = [
        (one, other)
        for one, other in combinations(foods, 2)
        if len(foods[one] & foods[other]) > 0.65 * len(foods[one] | foods[other])
    ]

    assert alike == []


@pytest.mark.parametrize(
    ("suits", "least"),
    [
        pytest.param(lambda _, analysis: "vegan" not in analysis.breaks_diets, 50, id="vegan"),
        pytest.param(lambda _, analysis: "gluten" not in analysis.allergens, 70, id="gluten-free"),
        pytest.param(lambda _, analysis: "milk" not in analysis.allergens, 80, id="milk-free"),
        pytest.param(lambda recipe, _: recipe.minutes <= 20, 45, id="20 minutes"),
    ],
)
def test_a_restricted_household_has_four_weeks_and_room_to_choose(dinners, suits, least):
    assert sum(analysis.exact and suits(recipe, analysis) for recipe, analysis in dinners) >= least

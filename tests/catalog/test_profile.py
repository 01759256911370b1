import json

import pytest

from platewise.catalog.profile import profile_recipe
from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.recipes.recipe import Recipe


@pytest.fixture(scope="module")
def row():
    analyser = Analyser(load_food_table())

    def of(*lines, title="Stew", servings=2):
        profile = profile_recipe(analyser, Recipe(title, lines, servings=servings))
        return json.loads(json.dumps(profile.to_json("7"), allow_nan=False))

    return of


def test_a_known_recipe_has_its_lines_figures_and_causes(row):
    found = row("For the pan:", "20 g butter", "400 g carrots")

    assert (found["id"], found["servings"], found["minutes"], found["coverage"]) == ("7", 2, None, 1)
    assert [(line["food"], line["grams"], line["status"]) for line in found["lines"][:2]] == [
        (None, None, "heading"),
        ("butter", 20, "resolved"),
    ]
    assert found["pyramid_g"]["top1"] == 10
    assert found["reference_intake"]["kcal"] == pytest.approx(found["per_serving"]["kcal"] / 2000, abs=1e-4)
    assert found["allergen_causes"] == {"milk": ["20 g butter"]}
    assert "vegetarian" in found["diets"] and "vegan" not in found["diets"]


def test_each_pyramid_score_uses_its_own_targets(row):
    scores = row("20 g butter", "110 g olive oil", "440 ml milk", "430 g canned tomatoes")["scores"]

    assert scores["pyramid_week"] > 0.9 and scores["pyramid_dinner"] < 0.6


def test_one_unknown_line_clears_no_diet(row):
    found = row("400 g carrots", "100 g zzqx")

    assert (found["exact"], found["diets"]) == (False, None)


@pytest.mark.parametrize("lines", [(), ("100 g zzqx",)])
def test_with_nothing_known_every_figure_is_null(row, lines):
    found = row(*lines)

    for part in "per_serving", "pyramid_g", "scores", "lights", "reference_intake":
        assert set(found[part].values()) == {None}


def test_a_drink_gets_no_nutri_score_meant_for_food(row):
    scores = row("500 ml water", "50 g sugar", title="Lemonade")["scores"]

    assert scores["nutri_score"] is None and scores["fsa"] is not None

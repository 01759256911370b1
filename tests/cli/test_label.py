import io

import pytest
from rich.console import Console

from platewise.catalog.profile import profile_recipe
from platewise.cli.label import show_profile
from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.recipes.recipe import Recipe


@pytest.fixture(scope="module")
def label():
    analyser = Analyser(load_food_table())

    def of(*lines, title="Supper", servings=2, steps=()):
        out = io.StringIO()
        profile = profile_recipe(analyser, Recipe(title, lines, steps, servings=servings))
        show_profile(Console(file=out, width=120, color_system=None), profile)
        return " ".join(out.getvalue().split())

    return of


def test_the_label_has_nutrients_lights_causes_and_weights(label):
    shown = label("400 g carrots", "100 g butter", "1 tbsp soy sauce")

    assert "kcal" in shown and " high " in shown and "Nutri-Score" in shown
    assert "milk: 100 g butter" in shown
    assert "Check the label soy sauce" in shown
    assert "100 g butter butter 100 g" in shown


def test_estimates_say_that_they_are(label):
    assert label("400 g carrots", servings=None, steps=("Boil for 10 minutes.",)).count("(estimated)") == 2


def test_a_clear_recipe_is_never_called_safe(label):
    shown = label("400 g carrots")

    assert "none of the 14 found" in shown and "safe" not in shown.lower()


def test_an_unknown_line_leaves_allergens_and_diets_unknown(label):
    shown = label("400 g carrots", "100 g zzqx")

    assert "Allergens unknown (not known exactly: 100 g zzqx)" in shown and "Diets unknown" in shown


def test_an_empty_recipe_shows_unknowns_and_no_zeros(label):
    assert "Energy unknown unknown" in label()


def test_peoples_text_is_shown_as_written(label):
    shown = label("[/red] 2 eggs \x1b[2J", "[bold]Sauce[/]:", title="[link=x]Pie\x1b]0;t\x07 :smile:")

    assert "[link=x]Pie" in shown and ":smile:" in shown and "[/red] 2 eggs" in shown
    assert "\x1b" not in shown and "\x07" not in shown

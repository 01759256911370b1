import tomllib
from pathlib import Path

import pytest

from platewise.recipes.recipe import Recipe

HIDDEN = tomllib.loads(Path(__file__).with_name("hidden_sources.toml").read_text(encoding="utf-8"))


def flagged(analyser, lines, step="Cook."):
    analysis = analyser.analyse(Recipe("Supper", ("2 carrots", *lines), (step,)))
    return {*analysis.allergens, *analysis.breaks_diets}


@pytest.mark.parametrize("flag", HIDDEN)
def test_a_line_that_hides_something_is_flagged_or_held_as_unknown(analyser, flag):
    exact = [line for line in map(analyser.line, HIDDEN[flag]) if line.match == "exact"]

    assert [line.text for line in exact if flag not in line.allergens | line.breaks_diets] == []


@pytest.mark.parametrize(
    ("line", "step", "flag"),
    [
        ("1/2 tsp cream of tartar", "Serve with whipped cream.", "milk"),
        ("1/2 tsp cream of tartar", "Fill with cream.", "milk"),
        ("1 can coconut cream", "Pile on some sour cream.", "milk"),
        ("1 can coconut milk", "Thin it using whole milk.", "milk"),
        ("1 cup almond flour", "Grease and flour a tin.", "gluten"),
        ("1 tbsp red wine vinegar", "Deglaze the pan using wine.", "no-alcohol"),
        ("200 g oyster mushrooms", "Add oyster sauce.", "mollusc"),
        ("200 g tofu", "Season with soy sauce.", "gluten"),
        ("1 cup water (not milk)", "Glaze the top using milk.", "milk"),
        ("1 onion", "Serve with custard.", "egg"),
        ("1 onion", "Serve on toast.", "gluten"),
        ("1 onion", "Serve in rolls.", "gluten"),
        ("1 onion", "Serve hot, with gravy.", "gluten"),
        ("1 onion", "Serve with rice, ketchup and hoisin.", "celery"),
        ("1 onion", "Drizzle with teriyaki sauce.", "sesame"),
        ("1 onion", "Top with crispy onions.", "gluten"),
        ("1 onion", "Top with a handful of granola.", "tree_nut"),
        ("1 onion", "Sprinkle with za'atar.", "sesame"),
        ("1 onion", "Decorate with grated chocolate.", "milk"),
        ("1 onion", "Serve with kimchi on the side.", "fish"),
        ("1 onion", "Serve with a scoop of vanilla ice cream.", "egg"),
        ("1 onion", "Garnish with chilli crisp.", "peanut"),
        ("1 onion", "Top with mini marshmallows.", "vegetarian"),
        ("1 onion", "Crumble over the gorgonzola.", "milk"),
        ("1 onion", "Add a splash of marsala.", "no-alcohol"),
        ("1 onion", "Serve with tartare sauce.", "egg"),
        ("1 onion", "Dip in mayo.", "mustard"),
        ("1 onion", "Add a dash of Worcestershire.", "gluten"),
        ("1 onion", "Serve with biscuits.", "gluten"),
        ("1 onion", "Great with a Caesar salad.", "fish"),
        ("1 onion", "Add a stock cube.", "celery"),
        ("1 onion", "Coat in breadcrumbs.", "gluten"),
        ("1 onion", "Coat in bread crumbs.", "gluten"),
        ("1 onion", "Spoon into a pie crust.", "gluten"),
        ("1 onion", "Wrap in puff pastry.", "gluten"),
        ("1 onion", "Pour in half-and-half.", "milk"),
        ("1 onion", "Add a knob of BUTTER.", "milk"),
        ("1 onion", "Finish with crème fraîche.", "milk"),
        ("1 onion", "Scatter with pine-nuts.", "tree_nut"),
        ("1 onion", "Brush with egg-wash.", "egg"),
        ("1 onion", "Add chicken stock.", "celery"),
        ("1 onion", "Serve in wraps.", "gluten"),
        ("1 onion", "Serve with cookies.", "gluten"),
        ("2 beef tomatoes", "Add the beef.", "vegetarian"),
        ("1 head butter lettuce", "Toss in butter.", "milk"),
        ("200 g rice vermicelli", "Serve with noodles.", "gluten"),
        ("200 g rice vermicelli", "Or use egg noodles.", "gluten"),
    ],
)
def test_a_step_that_adds_a_food_is_not_excused_by_a_line_that_sounds_like_it(analyser, line, step, flag):
    assert flag not in flagged(analyser, [line])
    assert flag in flagged(analyser, [line], step)


@pytest.mark.parametrize(
    ("line", "step", "flag"),
    [
        ("200 g rice vermicelli", "Soak the noodles. Drain noodles.", "gluten"),
        ("50 g peanuts", "Toast the nuts.", "tree_nut"),
        ("100 g vegan cream cheese", "Beat cream cheese. Top with cream cheese.", "milk"),
        ("2 tbsp oil", "Whisk. Drizzle with dressing.", "egg"),
        ("1 onion", "Sprinkle with salt and roll.", "gluten"),
        ("1 onion", "Serve with the gravy.", "gluten"),
        ("1 tbsp red wine vinegar", "Add the red wine vinegar.", "no-alcohol"),
        ("200 g oyster mushrooms", "Fry the oyster mushrooms.", "mollusc"),
        ("1 cup soy milk", "Add the soy milk.", "gluten"),
        ("100 g water chestnuts", "Add the chestnuts.", "tree_nut"),
        ("100 g chestnut mushrooms", "Slice the chestnut mushrooms.", "tree_nut"),
        ("1 cup ginger ale", "Add the ginger ale.", "gluten"),
    ],
)
def test_a_step_that_refers_to_a_listed_food_or_the_dish_adds_nothing(analyser, line, step, flag):
    assert flag not in flagged(analyser, [line], step)


def test_one_free_from_line_does_not_vouch_for_the_others(analyser):
    assert "milk" in flagged(
        analyser, ["2 tbsp peanut butter", "1 cup gluten-free oats"], "Melt some butter."
    )


def test_a_heading_with_no_lines_under_it_counts_as_a_food(analyser):
    assert "gluten" in flagged(analyser, ["**Bread**"])
    assert "gluten" not in flagged(analyser, ["**Bread**", "200 g rice flour"])


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("900 g potatoes, cut into chips", "potato"),
        ("1 tsp chilli powder", "pure chilli powder"),
        ("1 tsp chili powder", "chili powder"),
        ("1 coconut", "coconut, fresh"),
        ("1 cup coconut", "sweetened coconut"),
        ("400 g tin baked beans", "baked beans"),
        ("1 cup whole or almond milk", "whole milk"),
        ("1 cup raw or toasted almond flour", "ground almond"),
    ],
)
def test_the_wording_chooses_between_foods_of_one_name(analyser, text, food):
    line = analyser.line(text)

    assert (line.food.name, line.match) == (food, "exact")


def test_an_unknown_name_is_weighed_as_the_food_that_explains_it(analyser):
    line = analyser.line("100 g lau (bottle gourd)")

    assert (line.food.name, line.match) == ("bottle gourd", "near")


def test_a_range_of_pieces_shares_a_weight_too_large_for_one(analyser):
    assert analyser.line("3 to 4 (1 pound) chicken breasts").grams == pytest.approx(454, abs=1)


def test_vegetables_cook_down_in_an_oven_but_not_in_a_soup(analyser):
    def grams(*lines, step):
        return analyser.analyse(Recipe("Supper", lines, (step,), servings=1)).per_serving[0]

    assert grams("500 g chopped carrots", step="Roast.") == pytest.approx(400)
    assert grams("500 g chopped carrots", step="Toss.") == pytest.approx(500)
    assert grams("500 g chopped carrots", "500 g water", step="Fry, then simmer.") == pytest.approx(1000)

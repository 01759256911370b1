import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.foods.food import Food
from platewise.foods.table import load_food_table
from platewise.foods.vocabulary import AMOUNTS, NUTRIENTS
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.results import Correction
from platewise.recipes.recipe import Recipe


def serving(analyser, *lines, title="Supper", steps=(), servings=1):
    analysis = analyser.analyse(Recipe(title, lines, steps, servings=servings))
    return dict(zip(AMOUNTS, analysis.per_serving, strict=True))


def test_a_serving_is_the_sum_of_the_lines_over_the_servings(analyser):
    found = serving(analyser, "For the dish:", "100 g sugar", "100 g olive oil", " ", servings=4)

    assert (found["grams"], found["kcal"]) == pytest.approx((50, (387 + 884) / 4), rel=0.01)


@pytest.mark.parametrize(
    ("oil", "steps"), [("1 litre oil, for frying", ()), ("1 litre oil", ("Deep-fry the chips.",))]
)
def test_frying_oil_mostly_stays_in_the_pan(analyser, oil, steps):
    assert 30 < serving(analyser, "1 kg potatoes", oil, steps=steps)["fat_g"] < 120


def test_the_oil_of_a_dressing_is_all_eaten(analyser):
    assert serving(analyser, "200 g olive oil", "50 g vinegar")["fat_g"] == pytest.approx(200)


def test_a_discarded_marinade_mostly_does_not_count(analyser):
    lines = ("500 g chicken breast", "100 g soy sauce", "50 g olive oil")
    mixing = "Mix the soy sauce and oil and marinate the chicken."

    kept = serving(analyser, *lines, steps=(mixing, "Bake it all."))
    discarded = serving(analyser, *lines, steps=(mixing, "Discard the marinade and grill."))

    assert discarded["sodium_mg"] < kept["sodium_mg"] / 3
    assert discarded["protein_g"] > 0.9 * kept["protein_g"]


def test_pasta_water_and_most_of_its_salt_are_drained(analyser):
    found = serving(analyser, "400 g spaghetti", "4 litres water", "40 g salt", steps=("Boil, then drain.",))

    assert 850 < found["grams"] < 1050
    assert 500 < found["sodium_mg"] < 2500


def test_the_water_of_a_soup_is_eaten(analyser):
    assert serving(analyser, "100 g pasta", "1 litre water", title="Noodle soup")["grams"] > 1050


def test_rice_takes_up_water_once_whether_or_not_it_is_listed(analyser):
    unlisted, listed = serving(analyser, "100 g rice"), serving(analyser, "100 g rice", "150 ml water")

    assert 250 < unlisted["grams"] == pytest.approx(listed["grams"])


def test_cooked_pasta_is_not_counted_as_dry(analyser):
    assert 130 < serving(analyser, "100 g cooked farfalle")["kcal"] < 180


@pytest.mark.parametrize("lines", [(), ("rice", "onions", "salt"), ("1 tsp salt", "2 zzqx", "500 g qqzx")])
def test_nutrition_is_unknown_where_too_little_is_known(analyser, lines):
    assert all(map(math.isnan, serving(analyser, *lines).values()))


def test_missing_servings_are_estimated_and_marked(analyser):
    analysis = analyser.analyse(Recipe("Pasta", ("400 g pasta", "400 g beef mince", "2 onions")))

    assert analysis.servings_estimated
    assert 4 <= analysis.servings <= 5


MEASURED = [
    (200, "g rice"),
    (2, "onions, diced"),
    (1.5, "cups milk"),
    (2, "(14 oz) cans chickpeas"),
    (3, "tbsp butter or oil"),
    (1, "litre oil, for frying"),
    (4, "cloves garlic"),
    (3, "l water"),
    (1, "tbsp salt"),
    (300, "g spaghetti"),
    (1, "lb chicken breast"),
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(MEASURED), min_size=1, max_size=7), st.sampled_from([0.5, 2, 3, 10]))
def test_scaling_a_recipe_and_its_servings_leaves_a_serving_unchanged(analyser, measured, factor):
    def scaled(by):
        lines = [f"{amount * by:g} {rest}" for amount, rest in measured]
        return serving(analyser, *lines, "salt and pepper to taste", servings=4 * by)

    assert scaled(factor) == pytest.approx(scaled(1), nan_ok=True)


def test_a_correction_fixes_a_name_at_any_amount():
    analyser = Analyser(load_food_table(), [Correction("Grelos", "spinach", grams_each=30)])

    lines = [analyser.line(text) for text in ("3 grelos", "200 g chopped grelos, washed")]

    assert [(line.food.name, line.grams, line.status, line.match, line.doubt) for line in lines] == [
        ("spinach", 90, "resolved", "exact", None),
        ("spinach", 200, "resolved", "exact", None),
    ]


def test_a_correction_does_not_hide_the_rest_of_the_line():
    analyser = Analyser(load_food_table(), [Correction("grelos", "spinach")])

    assert analyser.line("200 g grelos, fried in butter").allergens == {"milk"}


def test_a_household_food_of_unknown_allergens_is_weighed_but_clears_no_filter():
    relish = Food(0, "aunt's relish", (100.0,) + (math.nan,) * (len(NUTRIENTS) - 1), origin="household")
    analyser = Analyser(load_food_table().with_foods([relish]))

    analysis = analyser.analyse(Recipe("Lunch", ("50 g Aunt's relish",), servings=1))

    assert analysis.per_serving[:2] == (50, 50)
    assert math.isnan(analysis.per_serving[AMOUNTS.index("sodium_mg")])
    assert (analysis.exact, analysis.lines[0].doubt) == (False, None)


def test_a_correction_clears_a_name_that_holds_a_preposition():
    analyser = Analyser(load_food_table(), [Correction("grelos in zzqx", "spinach")])

    assert analyser.line("2 cups grelos in zzqx").match == "exact"


def test_an_unknown_remark_is_named_and_no_correction_clears_it():
    line = Analyser(load_food_table(), [Correction("onion", "onion")]).line("1 onion, rolled in zzqx")

    assert line.match == "near"
    assert "zzqx" in line.doubt


def test_fat_that_cooks_out_counts_only_if_it_stays_in_the_dish(analyser):
    drained = serving(analyser, "500 g beef mince", steps=("Brown the mince and drain.",))
    stewed = serving(analyser, "500 g beef mince", steps=("Brown the mince and simmer.",))

    assert drained["fat_g"] < 0.8 * stewed["fat_g"]
    assert drained["protein_g"] == stewed["protein_g"]


def test_meat_shrinks_unless_a_broth_catches_its_juices(analyser):
    assert serving(analyser, "400 g chicken breast")["grams"] == 300
    assert serving(analyser, "400 g chicken breast", "600 g water")["grams"] == 1000

import pytest

from platewise.catalog.build import build_catalog
from platewise.catalog.filters import UNKNOWN_INGREDIENT, RecipeFilter
from platewise.errors import PlatewiseError
from platewise.recipes.recipe import Recipe

LINES = {
    "shiitake": "100 g shiitake mushrooms",
    "porcini": "10 g dried porcini",
    "soup": "1 can cream of mushroom soup",
    "ghee": "1 tbsp ghee (optional)",
    "peanuts": "50 g peanuts",
    "walnuts": "50 g walnuts",
    "mussels": "500 g mussels",
    "prawns": "200 g prawns",
    "olives": "50 g black olives",
    "oil": "2 tbsp olive oil",
    "coriander": "1 bunch coriander",
    "bacon": "100 g bacon",
    "cherries": "100 g cherries",
    "bread": "2 slices bread",
    "potato bread": "2 slices potato bread",
    "ketchup": "2 tbsp ketchup",
    "either": "200 g courgettes or leeks",
    "red pepper": "2 red peppers",
    "seasoning": "1 tsp black pepper",
    "mystery": "1 jar zzyzx",
}


@pytest.fixture(scope="module")
def catalog():
    return build_catalog(
        Recipe("Dish", ("200 g rice", line), identifier=name, minutes=10 + 10 * (name == "bacon"))
        for name, line in LINES.items()
    )


def held(catalog, **words):
    passes = RecipeFilter.of(catalog.table, **words).mask(catalog)
    return {name for name, passed in zip(catalog.ids, passes, strict=True) if not passed}


@pytest.mark.parametrize(
    ("word", "wanted"),
    [
        ("Mushrooms", {"shiitake", "porcini", "soup"}),
        ("dairy", {"ghee", "soup", "potato bread"}),
        ("nuts", {"peanuts", "walnuts"}),
        ("tree_nut", {"walnuts"}),
        ("shellfish", {"mussels", "prawns"}),
        ("olives", {"olives"}),
        ("olive oil", {"oil"}),
        ("cilantro", {"coriander"}),
        ("pork", {"bacon"}),
        ("red meat", {"bacon"}),
        ("potatoes", {"potato bread"}),
        ("tomato", {"ketchup"}),
        ("leek", {"either"}),
        ("peppers", {"red pepper"}),
        ("cherry", {"cherries"}),
    ],
)
def test_an_avoided_word_holds_back_each_variant_and_whatever_is_unknown(catalog, word, wanted):
    assert held(catalog, avoid=[word]) == {*wanted, "mystery"}


def test_a_diet_may_be_spelt_as_free_from_an_allergen(catalog):
    assert held(catalog, diets=["Dairy-free"]) == held(catalog, avoid=["milk"])
    assert held(catalog, diets=["pork-free"]) == held(catalog, diets=["no pork"]) == {"bacon", "mystery"}


def test_a_time_limit_alone_does_not_need_every_ingredient_known(catalog):
    assert held(catalog, max_minutes=15) == {"bacon"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"avoid": ["penuts"]}, "Did you mean 'peanuts?'"),
        ({"avoid": [" "]}, "is not an allergen or a food"),
        ({"diets": ["keto"]}, "is not a diet"),
        ({"cuisine": "martian"}, "is not a cuisine"),
    ],
)
def test_an_unknown_word_is_an_error_and_not_a_filter_that_does_nothing(catalog, words, message):
    with pytest.raises(PlatewiseError, match=message):
        RecipeFilter.of(catalog.table, **words)


def test_each_exclusion_has_its_reason(catalog):
    both = RecipeFilter.of(catalog.table, diets=["vegan"]) | RecipeFilter(max_minutes=15)
    position = list(LINES).index

    assert both.reasons(catalog, position("bacon")) == ["is not vegan", "is not ready in 15 minutes"]
    assert both.reasons(catalog, position("mystery")) == [UNKNOWN_INGREDIENT]
    assert both.reasons(catalog, position("olives")) == []

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.dining.dishes.estimate import estimate_dish
from platewise.dining.dishes.terms import DATA, known_terms
from platewise.foods.vocabulary import ALLERGENS
from platewise.health.fsa import fsa_points


@pytest.mark.parametrize(
    ("lighter", "heavier"),
    [
        ("Green salad", "Double bacon cheeseburger"),
        ("Grilled chicken", "Fried chicken"),
        ("Tomato soup", "Chocolate brownie"),
        ("Fruit salad", "Carrot cake"),
        ("Espresso", "Vanilla milkshake"),
    ],
)
def test_lighter_dishes_score_better(lighter, heavier):
    assert estimate_dish(lighter).fsa < estimate_dish(heavier).fsa


@pytest.mark.parametrize("name", ["", "No. 42", "The Zorblax", "Grilled special", "Starter to warm up"])
def test_a_name_with_no_known_food_has_no_estimate(name):
    dish = estimate_dish(name)

    assert (dish.fsa, dish.per_100g, dish.lights) == (None, None, None)


def test_the_description_stands_in_for_a_fanciful_name():
    assert estimate_dish("The Zorblax", "Warm chocolate brownie").lights.sugars == "red"


@pytest.mark.parametrize(
    ("name", "description"),
    [("Cheesecake", "served with coffee"), ("Tea smoked duck", ""), ("Ribs in cola", "")],
)
def test_a_drink_beside_or_in_a_dish_does_not_water_it_down(name, description):
    assert estimate_dish(name, description).per_100g["fat_g"] > 10


def test_case_accents_and_plurals_change_nothing():
    assert estimate_dish("CRÈME BRÛLÉE & Cookies") == estimate_dish("creme brulee and cookie")


@pytest.mark.parametrize(
    ("name", "description", "likely", "not_listed"),
    [
        ("Pad thai", "with prawns", {"peanut", "crustacean"}, set()),
        ("Caesar salad", "", {"fish", "egg", "milk"}, set()),
        ("Chicken salad, no cheese", "", set(), {"milk"}),
        ("Salad, no onion, cheese", "", {"milk"}, set()),
        ("Salad no onion extra cheese", "", {"milk"}, set()),
        ("No bake cheesecake", "", {"milk"}, set()),
        ("Gluten-free pizza", "", {"milk"}, {"gluten"}),
        ("Gluten-free pasta with garlic bread", "", {"gluten"}, set()),
        ("Pizza", "gluten-free base available", {"gluten"}, set()),
        ("Lentil soup (vegan)", "", set(), {"milk", "egg"}),
        ("Soup with cream (vegan)", "", {"milk"}, set()),
        ("Salad with vegan cheese", "", set(), {"milk"}),
        ("Salad with vegan cheese or cheese", "", {"milk"}, set()),
    ],
)
def test_words_show_which_allergens_are_likely(name, description, likely, not_listed):
    found = set(estimate_dish(name, description).likely_allergens)

    assert likely <= found
    assert not found & not_listed


@pytest.mark.parametrize(
    ("name", "vegetarian_unlikely", "vegetarian_claimed"),
    [
        ("Pepperoni pizza", True, False),
        ("Veggie burger", False, False),
        ("Vegetarian lasagne", False, True),
        ("Meatballs (vegan)", False, True),
        ("Lasagne, can be made vegetarian", True, False),
        ("Non-vegetarian platter with lamb", True, False),
    ],
)
def test_diet_hints_follow_what_the_name_claims(name, vegetarian_unlikely, vegetarian_claimed):
    dish = estimate_dish(name)

    assert ("vegetarian" in dish.unlikely_diets) == vegetarian_unlikely
    assert ("vegetarian" in dish.claimed_diets) == vegetarian_claimed


def test_menu_words_use_only_known_tags():
    lines = (DATA / "menu_words.txt").read_text(encoding="utf-8").splitlines()
    tags = {tag for line in lines if line[:1].isdigit() for tag in line.partition(":")[0].split()[5:]}

    assert tags <= {*ALLERGENS, "meat", "pork", "alcohol", "style"}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(sorted(known_terms().values)) | st.text(max_size=5), max_size=5).map(" ".join)
)
def test_figures_are_possible_and_agree_with_the_score(name):
    dish = estimate_dish(name)

    if dish.per_100g:
        fat, saturates, sugars, sodium = dish.per_100g.values()
        assert 0 <= saturates <= fat <= 100
        assert 0 <= sugars <= 100
        assert abs(dish.fsa - fsa_points(fat, saturates, sugars, sodium)) <= 2

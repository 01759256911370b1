"""People's health rests on these flags, so each is checked against a second sign: its group or its name."""

import re

import pytest

from platewise.foods.table import load_food_table
from platewise.foods.vocabulary import ALLERGENS, DIETS, RED_MEAT_GROUPS

TABLE = load_food_table()
FOODS = TABLE.curated

#: For each flag: words that suggest it, and the names in which they are false friends.
SIGNS = {
    "milk": (
        "milk|butter|buttermilk|cream|creamy|cheese|yogh?urt|whey|ghee|custard|parmesan|cheddar|mozzarella",
        "vegan|dairy-free|non-?dairy|plant|soya?\\b|tofu|coconut|almond|cashew|^oat|(rice|hemp|flax|pea|nut"
        "|macadamia) milk|(nut|seed|pecan|pistachio|sunflower|sesame|apple|pumpkin|cocoa|cacao|cookie) butter"
        "|butter (bean|lettuce|pickle)|cream (of tartar|of wheat|soda|sherry|cracker|vodka)"
        "|cream-style corn|strawberry ice cream topping|balsamic cream"
        "|salad cream|creamy salad|marshmallow cream|custard (apple|powder)",
    ),
    "egg": (
        "egg|mayonnaise|mayo|meringue|aioli|brioche",
        "vegan|egg-free|eggless|plant|free-from|flax|chia|replacer|milk chocolate egg",
    ),
    "gluten": (
        "wheat|barley|rye|spelt|bread|pasta|noodle|couscous|oats?|malt|malted|beer|cracker|biscuit"
        "|cookie|cake|pastry",
        "gluten-free|(rice|corn|quinoa|lentil|pea|chickpea) (pasta|noodle|cake|cracker)"
        "|pasta (sauce|water|cooking)"
        "|(root|ginger) beer|whisk|(glass|cellophane|thread|bean|potato|shirataki|konjac|kelp|thai"
        "|vermicelli|pho|stick|zucchini|japchae) noodle"
        "|yeast|butter pickle|meringue|pastry cream|vodka|single malt|pop stick",
    ),
    "peanut": ("peanut|groundnut|satay", "$^"),
    "tree_nut": (
        "almond|walnut|pecan|cashew|hazelnut|pistachio|macadamia|praline|marzipan|pesto",
        "almond bark",
    ),
    "sesame": ("sesame|tahini|hummus", "$^"),
    "soy": ("soya?|soybean|tofu|miso|edamame|tempeh|teriyaki", "$^"),
    "fish": ("fish|anchovy|salmon|tuna|cod|worcestershire|caesar|dashi", "vegan|vegetarian|fish fry|kombu"),
    "crustacean": ("shrimp|prawn|crab|lobster|crayfish", "crab apple|(crab|shrimp) boil"),
    "mollusc": ("clam|mussel|oyster|squid|scallop|octopus", "mushroom|oyster cracker|vegan|vegetarian"),
    "celery": ("celery|celeriac", "$^"),
    "mustard": ("mustard|dijon", "$^"),
    "sulphite": ("wine|sherry|vermouth", "rice|shao|chinese|yeast"),
    "lupin": ("lupine?|lupini", "$^"),
    "no-pork": (
        "pork|bacon|ham|lard|chorizo|salami|gelatine?",
        "vegan|vegetarian|veggie|plant|soy|imitation|turkey",
    ),
    "pescatarian": (
        "beef|chicken|lamb|turkey|duck|veal|venison",
        "vegan|vegetarian|plant|tomato|lamb's lettuce|seitan|mock|duck (egg|sauce)|seasoning|salt|marinade"
        "|(wing|butter chicken) sauce",
    ),
    "no-alcohol": (
        "wine|beer|rum|vodka|brandy|whiske?y|liqueur|sherry",
        "vinegar|vinaigrette|alcohol|(root|ginger) beer|beer nut|yeast|sour mix",
    ),
    "vegan": ("honey", "honey crisp"),
}


def flags(food):
    return food.allergens | food.breaks_diets


def names_where(is_wrong):
    return [food.name for food in FOODS if is_wrong(food)]


@pytest.mark.parametrize("flag", SIGNS)
def test_a_name_that_suggests_an_ingredient_carries_its_flag(flag):
    words, false_friends = SIGNS[flag]
    suspects = [name for name in TABLE.names if re.search(rf"\b({words})\b", name)]

    assert suspects
    assert [
        n for n in suspects if flag not in flags(TABLE.names[n]) and not re.search(false_friends, n)
    ] == []


@pytest.mark.parametrize(
    ("groups", "one_of"),
    [
        ({"cheese"}, {"milk"}),
        ({"egg"}, {"egg"}),
        ({"fish"}, {"fish"}),
        ({"shellfish"}, {"crustacean", "mollusc"}),
        ({"soy"}, {"soy"}),
        ({"pork"}, {"no-pork"}),
        ({"alcohol"}, {"no-alcohol"}),
        (RED_MEAT_GROUPS | {"poultry"}, {"pescatarian"}),
    ],
)
def test_every_food_of_a_group_carries_the_groups_flag(groups, one_of):
    assert names_where(lambda food: food.group in groups and not flags(food) & one_of) == []


@pytest.mark.parametrize(
    ("cause", "broken"),
    [
        ("milk", "vegan"),
        ("egg", "vegan"),
        ("fish", "vegetarian"),
        ("crustacean", "vegetarian"),
        ("mollusc", "vegetarian"),
        ("no-pork", "pescatarian"),
        ("pescatarian", "vegetarian"),
        ("vegetarian", "vegan"),
    ],
)
def test_diets_follow_from_allergens_and_from_each_other(cause, broken):
    assert names_where(lambda food: cause in flags(food) and broken not in food.breaks_diets) == []


@pytest.mark.parametrize(
    ("claim", "flag"),
    [
        ("gluten-free", "gluten"),
        ("dairy-free", "milk"),
        ("egg-free", "egg"),
        ("vegan", "vegan"),
        ("vegetarian", "vegetarian"),
        ("alcohol-free", "no-alcohol"),
    ],
)
def test_a_free_from_food_lacks_what_it_says(claim, flag):
    assert [name for name, food in TABLE.names.items() if claim in name and flag in flags(food)] == []


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        ("hoisin sauce", "sesame soy gluten", "fish"),
        ("red curry paste", "crustacean", "milk"),
        ("kimchi", "fish crustacean", "gluten"),
        ("grana padano", "egg milk vegetarian", "pescatarian"),
        ("marshmallow", "no-pork vegetarian", "egg"),
        ("pie crust", "no-pork", "egg"),
        ("sausage", "gluten sulphite no-pork", "milk"),
        ("shaoxing wine", "gluten no-alcohol", "soy"),
        ("salad dressing", "egg milk mustard", "peanut"),
        ("pine nut", "tree_nut", "peanut"),
        ("oats", "gluten", "milk"),
        ("coconut cream", "", "milk tree_nut vegan"),
        ("red wine vinegar", "sulphite", "no-alcohol"),
        ("glutinous rice flour", "", "gluten"),
        ("chestnut mushroom", "", "tree_nut"),
        ("beef tomato", "", "vegan"),
    ],
)
def test_hidden_sources_are_flagged_and_false_friends_are_not(name, has, lacks):
    found = flags(TABLE.names[name])

    assert set(has.split()) <= found
    assert not set(lacks.split()) & found


def test_curated_foods_know_their_flags_and_fallback_foods_do_not():
    assert all(food.allergens <= set(ALLERGENS) and food.breaks_diets <= set(DIETS) for food in FOODS)
    assert all(food.allergens is None and food.breaks_diets is None for food in TABLE.fallback)


def test_sauces_and_cured_meats_send_people_to_the_label():
    assert (
        names_where(lambda food: food.group in {"sauce", "stock", "processed_meat"} and not food.packaged)
        == []
    )

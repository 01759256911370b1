"""What can be checked by reading the starter cookbook, without the food table."""

import re
from collections import Counter

from platewise.recipes.kinds import CUISINES, EQUIPMENT
from platewise.recipes.starter import starter_recipes

RECIPES = starter_recipes()

# Words of an ingredient line that could turn up in the steps without the food being used.
NOT_A_FOOD = re.compile(r"\b(tins?|ground|dried|fresh|frozen|cooked|small|large|boiling|warm)\b")
# Foods that slip into a method unlisted. Water is allowed for boiling.
EASILY_ASSUMED = ("oil", "salt", "sugar", "butter", "flour", "stock", "vinegar", "garlic", "lemon", "milk")


def stems(text):
    return {re.sub(r"(ies|es|s|e|y)$", "", word) for word in re.findall(r"[^\W\d]{3,}", text.lower())}


def method(recipe):
    return " ".join(recipe.steps).lower()


def test_there_are_200_dinners_and_20_sides():
    assert Counter(recipe.category for recipe in RECIPES) == {"main": 200, "side": 20}


def test_identifiers_and_titles_are_unique():
    assert len({recipe.identifier for recipe in RECIPES}) == len(RECIPES)
    assert len({recipe.title.casefold() for recipe in RECIPES}) == len(RECIPES)


def test_every_cuisine_has_dinners_and_no_other_word_is_used():
    assert {recipe.cuisine for recipe in RECIPES} == set(CUISINES) - {"unknown"}


def test_every_recipe_is_complete():
    for recipe in RECIPES:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", recipe.identifier)
        assert (recipe.source, recipe.measures) == ("platewise", "metric")
        assert recipe.servings in (4, 6), recipe.title
        assert recipe.description.endswith("."), recipe.title
        assert len(recipe.steps) >= 2, recipe.title
        assert set(recipe.equipment) <= set(EQUIPMENT), recipe.title


def test_every_ingredient_has_a_metric_amount():
    lines = {line for recipe in RECIPES for line in recipe.ingredients}

    assert [line for line in lines if not line[0].isdigit() or re.search(r"\b(cups?|oz|lb)\b", line)] == []


def test_every_ingredient_is_used_in_the_steps():
    unused = [
        (recipe.title, line)
        for recipe in RECIPES
        for line in recipe.ingredients
        if not stems(NOT_A_FOOD.sub("", line.split(",")[0])) & stems(method(recipe))
    ]

    assert unused == []


def test_steps_call_for_no_unlisted_staple():
    unlisted = [
        (recipe.title, food)
        for recipe in RECIPES
        for food in EASILY_ASSUMED
        if re.search(rf"\b{food}\b", method(recipe)) and food not in " ".join(recipe.ingredients)
    ]

    assert unlisted == []


def test_equipment_is_what_the_steps_use():
    signs = {
        "oven": r"heat the oven to \d+ °c",
        "grill": r"\bgrill\b",
        "blender": r"\bblend\b",
        "food processor": r"food processor",
        "hob": r"\b(boil|fry|simmer|sear|soften the|pan|saucepan|wok)\b",
    }
    wrong = [
        (recipe.title, tool)
        for recipe in RECIPES
        for tool, sign in signs.items()
        if (tool in recipe.equipment) != bool(re.search(sign, method(recipe)))
    ]

    assert wrong == []


def test_poultry_is_cooked_to_75_degrees():
    poultry = [
        recipe
        for recipe in RECIPES
        if any(re.search(r"(chicken|turkey|duck) (?!stock)", line) for line in recipe.ingredients)
    ]

    assert poultry
    assert [recipe.title for recipe in poultry if "75 °c" not in method(recipe)] == []


def test_the_total_time_leaves_room_around_the_longest_step():
    for recipe in RECIPES:
        longest = max(map(int, re.findall(r"(\d+) minutes", method(recipe))), default=0)

        assert recipe.minutes >= longest + 5, recipe.title

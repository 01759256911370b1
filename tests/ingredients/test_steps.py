"""A food that only a step names counts as it would in a line. What cannot be told holds the recipe."""

import random

import pytest

from platewise.foods.table import load_food_table
from platewise.ingredients.words import read_data
from platewise.recipes.recipe import Recipe

#: In a step these names far more often mean something else.
AMBIGUOUS = {
    "a1 sauce",
    "candy melts",
    "dab",
    "dry rub",
    "flat white",
    "red hots",
    "season-all",
    "simmer sauce",
}
AMBIGUOUS |= {"sweets", "top round", "v8", "veg", "vegetables"}


def analyse(analyser, step, *lines, title="Supper"):
    return analyser.analyse(Recipe(title, ("2 carrots", *lines), (step,)))


def flags(found):
    return {*found.allergens, *found.breaks_diets}


def test_no_flagged_food_of_the_table_passes_a_filter_by_standing_in_a_step(analyser):
    passed = set()
    for name, food in load_food_table().names.items():
        wanted = {*food.allergens, *food.breaks_diets}
        if wanted and "," not in name:
            found = analyse(analyser, f"Serve with {name}.")
            if found.exact and wanted - flags(found):
                passed.add(name)

    assert passed == AMBIGUOUS


@pytest.mark.parametrize(
    ("line", "step", "flag"),
    [
        ("1 onion", "Spread with Nutella.", "soy"),
        ("1 onion", "Fry hard and heap on toast.", "gluten"),
        ("1 apple", "Cover with crumble topping.", "gluten"),
        ("1 apple", "Fold in the raisins.", "sulphite"),
        ("1 apple", "Mix in dried cranberries.", "sulphite"),
        ("1 tsp garlic powder", "Season with the curry powder.", "mustard"),
        ("2 chicken breasts", "Pour in the chicken broth.", "celery"),
        ("200 g mushrooms", "Stir in the mushroom soup.", "milk"),
        ("1 tbsp cornflour", "Pour into the tart shell.", "gluten"),
        ("1 tsp vanilla extract", "Serve with fruit or vanilla ice cream.", "milk"),
        ("2 potatoes", "Serve over rice, toast or potatoes.", "gluten"),
        ("1 onion", "Stir in half & half.", "milk"),
        ("1 onion", "Add the mince and brown it.", "vegetarian"),
        ("1 onion", "Pour in the broth.", "celery"),
        ("1 apple", "Fold in crushed biscuits.", "gluten"),
        ("1 onion", "Serve in a bread bowl.", "gluten"),
        ("1 onion", "Lay an egg sheet on top.", "egg"),
        ("1 onion", "Top with wonton sheets.", "gluten"),
        ("1 onion", "Add the cheese press down.", "milk"),
        ("1 onion", "Add egg brush over.", "egg"),
        ("1 onion", "Prepare the cake mix.", "gluten"),
    ],
)
def test_a_step_raises_every_flag_of_its_food(analyser, line, step, flag):
    assert flag not in flags(analyse(analyser, "Cook.", line))
    assert flag in flags(analyse(analyser, step, line))


@pytest.mark.parametrize(
    ("step", "name"),
    [
        ("Drizzle with zorble and serve.", "zorble"),
        ("Just before serving, crumble a zorble over each.", "zorble"),
        ("Stir in 3 big spoonfuls of Hellmann's and chill.", "hellmann"),
        ("Cover with ready-rolled shortcrust, then bake.", "shortcrust"),
        ("Press chopped Reese's cups into the top.", "reese"),
        ("Serve with a prune filling.", "prune filling"),
    ],
)
def test_an_unknown_addition_is_named_and_clears_no_filter(analyser, step, name):
    found = analyse(analyser, step)

    assert not found.exact
    assert any(name in line.text for line in found.unlisted)


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("100 g mozzarella", "Top with the mozarella."),
        ("1 tbsp oil", "Add the oil and mix well, then cool briefly."),
        ("1 tbsp oil", "Blitz in a food processor and tip into a gratin dish."),
        ("1 tbsp oil", "Serve with your favourite toppings."),
        ("1 tbsp oil", "Finish with a sprinkle of salt."),
        ("1 tbsp oil", "Slice wafer thin and sear as you would a steak."),
        ("1 tbsp oil", "Roast until chestnut brown and as crunchy as peanuts."),
        ("1 tbsp oil", "Blend; there is no need for cream."),
        ("500 g beef mince", "Shape into little sausages. Baste with pan drippings."),
        ("300 g flour", "Roll the pie dough out, and keep the breads warm."),
        ("2 tomatoes", "Simmer the tomato sauce."),
    ],
)
def test_the_words_of_an_ordinary_step_neither_flag_nor_hold(analyser, line, step):
    found = analyse(analyser, step, line)

    assert found.exact
    assert flags(found) == flags(analyse(analyser, "Cook.", line))


@pytest.mark.parametrize(("title", "flag"), [("Peanut bowl", "peanut"), ("Salmon sheet pan supper", "fish")])
def test_a_vessel_in_a_title_excuses_no_food(analyser, title, flag):
    assert flag in flags(analyse(analyser, "Cook.", title=title))


def test_a_step_never_takes_a_flag_away_and_never_raises_an_error(analyser):
    chance = random.Random(3)
    pieces = [*read_data("words.toml").split(), *list(load_food_table().names)[::20], *",.;(é½\n🥜"]
    lines = ("2 eggs", "50 g butter")
    plain = flags(analyse(analyser, "Cook.", *lines))
    for _ in range(500):
        step = " ".join(chance.choices(pieces, k=chance.randrange(40)))

        assert flags(analyse(analyser, f"Serve with {step}", *lines)) >= plain, step

import math
import shutil
from dataclasses import replace

import pytest

from platewise.app import cookbook, review
from platewise.app.household import change_settings, save_member
from platewise.app.importing import import_records
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plan
from platewise.catalog.filters import RecipeFilter
from platewise.catalog.knowledge import OwnFood
from platewise.errors import NotFoundError, PlatewiseError
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import ImportedRecipe, Recipe

UNKNOWN = (None,) * 8


@pytest.fixture
def stocked(kitchen):
    shared = [ImportedRecipe(Recipe("Library stew", ("300 g zorbles", "1 onion"), servings=2))]
    import_records(kitchen, "library.json", shared, shared=True)
    cookbook.add_recipe(kitchen, Recipe("Mash", ("2 Zorbles, peeled", "1 tsp quibble"), servings=1))
    cookbook.add_recipe(kitchen, Recipe("Rice", ("100 g rice",), servings=1))
    return kitchen


def milk_free(kitchen):
    wanted = RecipeFilter.of(kitchen.catalog().table, avoid=["milk"])
    return {card.title for card in cookbook.find_recipes(kitchen, "", wanted).recipes}


def test_the_queue_puts_the_most_frequent_name_first(stocked):
    assert [(item.name.lower(), item.count) for item in review.review_queue(stocked)] == [
        ("zorbles", 2),
        ("quibble", 1),
    ]


def test_one_correction_fixes_every_amount_for_this_household_alone(stocked, neighbour):
    assert milk_free(stocked) == {"Rice"}
    review.correct(stocked, "zorbles", "potato", grams_each=120)

    assert cookbook.get_recipe(stocked, "mash").profile.analysis.lines[0].grams == 240
    assert milk_free(stocked) == {"Rice", "Library stew"}
    assert [item.name for item in review.review_queue(stocked)] == ["quibble"]
    assert milk_free(neighbour) == set()


def test_an_unknown_name_in_a_step_holds_the_recipe_until_it_is_explained(kitchen):
    bowl = Recipe("Bowl", ("100 g rice",), ("Boil, then drizzle with zorble.",), servings=1)
    import_records(kitchen, "library.json", [ImportedRecipe(bowl)], shared=True)
    cookbook.add_recipe(kitchen, replace(bowl, title="Own bowl"))
    assert milk_free(kitchen) == set()
    assert [(item.name, item.count) for item in review.review_queue(kitchen)] == [("zorble", 2)]

    review.correct(kitchen, "zorble", "olive oil")
    assert milk_free(kitchen) == {"Bowl", "Own bowl"}
    assert review.review_queue(kitchen) == []

    review.correct(kitchen, "zorble", "butter")
    assert milk_free(kitchen) == set()
    assert cookbook.get_recipe(kitchen, "own-bowl").profile.analysis.allergens == {"milk": bowl.steps}


def test_a_correction_survives_a_rebuild_and_can_be_undone(stocked, home):
    review.correct(stocked, "zorbles", "potato")
    shutil.rmtree(home / "derived", ignore_errors=True)
    reopened = Kitchen.default(Installation())
    assert "Library stew" in milk_free(reopened)

    review.undo(reopened, "Zorble")
    assert milk_free(reopened) == {"Rice"}
    with pytest.raises(NotFoundError):
        review.undo(reopened, "zorbles")


def test_a_correction_reaches_library_recipes_added_later(stocked):
    review.correct(stocked, "zorbles", "potato")
    stocked.catalog()
    import_records(stocked, "more.json", [ImportedRecipe(Recipe("Chips", ("1 kg zorbles",)))], shared=True)

    assert "Chips" in milk_free(stocked)


def test_a_new_food_has_unknown_allergens_even_when_it_is_like_another(stocked):
    review.add_food(stocked, OwnFood("zorbles", UNKNOWN), like="potato")
    assert not math.isnan(cookbook.get_recipe(stocked, "library-stew").profile.serving.kcal)
    assert milk_free(stocked) == {"Rice"}

    review.add_food(stocked, OwnFood("zorbles", UNKNOWN, allergens=(), breaks_diets=()), like="potato")
    assert "Library stew" in milk_free(stocked)

    added = review.add_food(stocked, OwnFood("zorbles", UNKNOWN, allergens=("dairy",), breaks_diets=()))
    assert (added.allergens, added.breaks_diets) == (("milk",), ("vegan",))
    assert milk_free(stocked) == {"Rice"}


def test_removing_one_own_food_keeps_the_others_right(stocked):
    for name in "zorbles", "quibble":
        review.add_food(stocked, OwnFood(name, UNKNOWN, allergens=(), breaks_diets=()), like="potato")
    stocked.catalog()
    review.undo(stocked, "zorbles")

    catalog = stocked.catalog()
    assert [catalog.table[index].name for index in catalog.foods[[1]].indices] == ["quibble"]


def test_a_correction_that_removes_an_allergen_asks_first(kitchen):
    cookbook.add_recipe(kitchen, Recipe("Sauce", ("50 g butter",)))
    with pytest.raises(review.AllergenRemovalError, match="milk"):
        review.correct(kitchen, "butter", "olive oil")
    assert milk_free(kitchen) == set()

    review.correct(kitchen, "butter", "olive oil", confirmed=True)
    assert milk_free(kitchen) == {"Sauce"}


def test_impossible_figures_and_unknown_foods_are_refused(kitchen):
    with pytest.raises(PlatewiseError, match="not a possible kcal"):
        review.add_food(kitchen, OwnFood("zorble", (math.nan, *UNKNOWN[1:])))
    with pytest.raises(PlatewiseError, match="Try 'potato'"):
        review.correct(kitchen, "zorble", "potatto")


def test_the_command_does_not_drop_an_allergen_without_a_yes(cli):
    refused = cli("review", "fix", "butter", "olive oil")
    assert (refused.status, "--yes" in refused.err) == (1, True)
    assert cli("review", "fix", "butter", "olive oil", "--yes").status == 0
    assert cli("review", "changes", "--json").rows == [
        {"name": "butter", "food": "olive oil", "grams_each": None}
    ]


@pytest.mark.parametrize(
    "name_it",
    [
        lambda kitchen: save_member(kitchen, Member("Ada", allergies=("zorblax",))),
        lambda kitchen: change_settings(kitchen, rules=("zorblax at most once",)),
        lambda kitchen: make_plan(kitchen, PlanRequest(days=1, avoid=("zorblax",)), save=True),
    ],
    ids=["allergy", "rule", "plan"],
)
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_food_that_a_limit_names_cannot_be_removed(starter_kitchen, name_it):
    for name in "zorblax", "flurb":
        review.add_food(starter_kitchen, OwnFood(name, UNKNOWN), like="carrot")
    name_it(starter_kitchen)

    with pytest.raises(PlatewiseError, match="while it is named in"):
        review.undo(starter_kitchen, "zorblax")
    review.undo(starter_kitchen, "flurb")
    assert [food.name for food in starter_kitchen.knowledge().foods] == ["zorblax"]

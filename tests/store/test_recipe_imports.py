from dataclasses import replace

import pytest

from platewise.recipes.recipe import Recipe
from platewise.store.recipe_imports import RecipeMerger
from platewise.store.recipes import RecipeRepository

SOUP = Recipe(
    "Pea soup", ("300 g peas", "1 onion", "1 litre stock"), ("Boil.",), identifier="1", source="a.example"
)
CAKE = Recipe("Cake", ("200 g flour", "3 eggs"), ("Bake.",), identifier="1", source="b.example")


def merge(kitchen, *recipes, file="a.json", dry_run=False):
    with kitchen.write() as db:
        return [
            found.outcome
            for found in RecipeMerger(kitchen.household_id, file, dry_run=dry_run).merge(db, recipes)
        ]


def stored(kitchen):
    with kitchen.read() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        return {row.id: row.recipe for row in repository.by_keys(repository.all_keys()).values()}


def test_a_second_import_changes_nothing_even_under_another_file_name(kitchen):
    assert merge(kitchen, SOUP, SOUP) == ["added", "unchanged"]
    assert merge(kitchen, SOUP, file="copy.json") == ["unchanged"]
    assert stored(kitchen) == {"1": SOUP}


def test_a_revised_recipe_is_updated_in_place(kitchen):
    revised = replace(SOUP, title="Green pea soup", steps=("Simmer.",))
    merge(kitchen, SOUP)

    assert merge(kitchen, revised, file="later.json") == ["updated"]
    assert stored(kitchen) == {"1": revised}


def test_a_persons_edit_outlives_the_same_file_and_a_revised_one(kitchen):
    mine = replace(SOUP, title="Our soup")
    merge(kitchen, SOUP)
    with kitchen.write() as db:
        RecipeRepository(db, kitchen.household_id).edit("1", mine)

    assert merge(kitchen, SOUP) == ["unchanged"]
    assert merge(kitchen, replace(SOUP, steps=("Simmer.",))) == ["edited"]
    assert stored(kitchen) == {"1": mine}


@pytest.mark.parametrize("sources", [("a.example", "b.example"), ("", ""), ("mealie", "mealie")])
def test_two_sources_with_one_identifier_do_not_collide(kitchen, sources):
    soup, cake = replace(SOUP, source=sources[0]), replace(CAKE, source=sources[1])

    assert merge(kitchen, soup) + merge(kitchen, cake, file="b.json") == ["added", "added"]
    assert merge(kitchen, soup) + merge(kitchen, cake, file="b.json") == ["unchanged", "unchanged"]
    assert stored(kitchen) == {"1": soup, "1-2": cake}


def test_namesakes_in_one_file_are_both_kept_and_stay_apart(kitchen):
    first = replace(SOUP, identifier=None)
    second = replace(first, steps=("Simmer.",))

    assert merge(kitchen, first, second) == ["added", "added"]
    assert merge(kitchen, second, first) == ["unchanged", "unchanged"]


def test_a_new_namesake_does_not_replace_one_that_the_file_still_holds(kitchen):
    old = replace(SOUP, identifier=None)
    new = replace(old, steps=("Simmer.",))
    merge(kitchen, old)

    assert merge(kitchen, new, old) == ["added", "unchanged"]
    assert set(stored(kitchen).values()) == {old, new}


def test_the_same_dish_through_another_program_is_no_duplicate(kitchen):
    merge(kitchen, SOUP)

    assert merge(kitchen, replace(SOUP, source="paprika", identifier="X9"), file="b") == ["unchanged"]


def test_a_dry_run_foretells_the_outcome_and_stores_nothing(kitchen):
    merge(kitchen, SOUP)
    batch = replace(SOUP, steps=("Simmer.",)), CAKE, CAKE

    foretold = merge(kitchen, *batch, dry_run=True)

    assert stored(kitchen) == {"1": SOUP}
    assert foretold == merge(kitchen, *batch) == ["updated", "added", "unchanged"]


def test_one_households_import_never_touches_anothers(kitchen, neighbour):
    merge(kitchen, SOUP)

    assert merge(neighbour, replace(SOUP, steps=("Simmer.",))) == ["added"]
    assert stored(kitchen) == {"1": SOUP}

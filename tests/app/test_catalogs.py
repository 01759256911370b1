import random
from contextlib import nullcontext

import numpy as np
import pytest

from platewise.app import catalogs, cookbook
from platewise.app.importing import import_records
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.catalog.build import build_catalog
from platewise.recipes.recipe import ImportedRecipe, Recipe

FOODS = ["rice", "lentils", "butter", "carrots", "salmon", "zorbles"]


def dish(number):
    lines = [f"{50 + number} g {food}" for food in random.Random(number).sample(FOODS, 1 + number % 4)]
    return Recipe(f"Dish {number}", tuple(lines), identifier=str(number), servings=2)


def stock(kitchen, numbers, **options):
    import_records(kitchen, "dishes.json", [ImportedRecipe(dish(number)) for number in numbers], **options)


@pytest.fixture
def analysed(monkeypatch):
    """The ids of the recipes that get analysed."""
    seen, real = [], catalogs.analyse_chunk

    def watching(knowledge, rows):
        seen.extend(row[1] for row in rows)
        return real(knowledge, rows)

    monkeypatch.setattr(catalogs, "analyse_chunk", watching)
    return seen


def reopened():
    return Kitchen.default(Installation())


def assert_same(found, wanted):
    assert list(found.titles) == list(wanted.titles)
    np.testing.assert_array_equal(found.per_serving, wanted.per_serving)
    np.testing.assert_array_equal(found.allergens, wanted.allergens)
    assert (found.foods != wanted.foods).nnz == 0


def test_one_change_analyses_one_recipe(kitchen, analysed):
    stock(kitchen, range(150))
    kitchen.catalog()
    analysed.clear()

    cookbook.edit_recipe(kitchen, "7", dish(700))
    assert kitchen.catalog().titles[7] == "Dish 700"
    assert analysed == ["7"]
    assert reopened().catalog().titles[7] == "Dish 700"
    assert analysed == ["7", "7"]


def test_the_same_object_serves_until_the_household_sees_a_change(kitchen, neighbour):
    stock(kitchen, range(3), shared=True)
    before = kitchen.catalog()
    assert neighbour.catalog() is before

    cookbook.add_recipe(neighbour, dish(9))
    assert kitchen.catalog() is before
    assert len(neighbour.catalog()) == 4


def test_any_run_of_changes_gives_what_a_fresh_build_gives(kitchen):
    rng = random.Random(1)
    stock(kitchen, range(110), shared=True)
    stock(kitchen, range(110, 220))
    wanted = {str(number): dish(number) for number in range(220)}
    for step in range(1000, 1030):
        chosen, action = rng.choice(list(wanted)), rng.choice(["add", "edit", "delete"])
        if action == "add":
            wanted[cookbook.add_recipe(kitchen, dish(step)).stored.id] = dish(step)
        elif action == "edit":
            wanted[chosen] = cookbook.edit_recipe(kitchen, chosen, dish(step)).stored.recipe
        else:
            del wanted[cookbook.delete_recipe(kitchen, chosen).id]
        assert list(kitchen.catalog().ids) == list(wanted)

    assert_same(kitchen.catalog(), build_catalog(wanted.values()))
    assert_same(reopened().catalog(), kitchen.catalog())


@pytest.mark.parametrize("damage", ["delete", "empty", "cut", "flip"])
def test_a_damaged_catalogue_file_is_rebuilt(kitchen, damage):
    stock(kitchen, range(120))
    (path,) = kitchen.installation.derived.glob("*.columns")
    data = path.read_bytes()
    path.unlink()
    if damage != "delete":
        path.write_bytes(
            {"empty": b"", "cut": data[:-99], "flip": data[:3000] + b"\xff" * 8 + data[3008:]}[damage]
        )

    assert_same(reopened().catalog(), build_catalog(map(dish, range(120))))
    assert path.read_bytes() == data


def test_a_new_food_table_or_reader_outdates_the_file(kitchen, analysed, monkeypatch, caplog):
    stock(kitchen, range(120))
    analysed.clear()
    monkeypatch.setattr(catalogs, "reading_version", lambda: "another")
    monkeypatch.setattr(catalogs, "WORTH_A_POOL", 100)
    monkeypatch.setattr(catalogs, "local_pool", nullcontext)

    reopened().catalog()
    assert len(analysed) == 120 and "Analysing 120 recipes first" in caplog.text


def test_workers_give_the_same_catalogue(kitchen, monkeypatch):
    monkeypatch.setattr(catalogs, "WORTH_A_POOL", 10)
    monkeypatch.setattr(catalogs, "CHUNK", 25)
    stock(kitchen, range(120))

    assert_same(kitchen.catalog(), build_catalog(map(dish, range(120))))


def test_readers_go_on_during_an_import_and_see_it_all_afterwards(kitchen):
    stock(kitchen, range(5))
    reader, sizes = reopened(), []

    def look(doing, _done, _total):
        if doing == "Storing recipes":
            sizes.append(len(reader.catalog()))

    reader.catalog()
    stock(kitchen, range(5, 150), progress=look)
    assert (sizes, len(reader.catalog())) == ([5], 150)

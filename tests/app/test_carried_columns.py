"""After an edit, a running process works out little, and answers as a new process would."""

import gc
import random
import weakref
from dataclasses import replace

import numpy as np
import pytest

from platewise.app import cookbook, review, training
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.people import household
from platewise.app.planning import make_plan
from platewise.app.rating_imports import import_rating_rows
from platewise.app.ratings import rate
from platewise.app.taste import Taste
from platewise.catalog.knowledge import OwnFood
from platewise.foods.vocabulary import NUTRIENTS
from platewise.formats.ratings import RatingRow
from platewise.planning import dishes
from platewise.recipes.recipe import Recipe
from platewise.taste import hybrid
from platewise.taste.traits import Looks

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
STEW = Recipe("Zorble stew", ("300 g lentils", "200 g zorbles", "20 g parsley"), servings=2, category="main")


@pytest.fixture
def kitchen(starter_kitchen, monkeypatch):
    """With a crowd, and more recipes than the model's pool."""
    monkeypatch.setattr(hybrid, "POOL", 160)
    ids, rng = list(starter_kitchen.catalog().ids), random.Random(0)
    rows = [
        RatingRow(str(user), recipe, rng.choice((2, 4, 5)), None, None, None, 1)
        for user in range(60)
        for recipe in rng.sample([*ids[:70], ids[-1]], 8)
    ]
    import_rating_rows(starter_kitchen, "rows", rows)
    rate(starter_kitchen, ids[3], 5)
    make_plan(starter_kitchen)
    return starter_kitchen


def answers(kitchen, start):
    found, taste, people = dishes.Dishes.of(kitchen.catalog()), Taste(kitchen), household(kitchen)
    columns = found.amounts, found.whole_plate, *found.likeness.traits, *found.open_packs
    plan = make_plan(kitchen, start).to_json()
    return [*columns, taste.appetite(people), taste.recommend(people), plan]


def test_each_kind_of_change_gives_what_a_new_process_gives(kitchen):
    ids, request = list(kitchen.catalog().ids), make_plan(kitchen).stored.request
    own_food = OwnFood("zorbles", (None,) * len(NUTRIENTS))
    for change in (
        lambda: cookbook.add_recipe(kitchen, STEW),
        lambda: cookbook.edit_recipe(kitchen, ids[3], replace(STEW, servings=3)),
        lambda: cookbook.edit_recipe(kitchen, ids[-5], STEW),
        lambda: cookbook.delete_recipe(kitchen, ids[10]),
        lambda: cookbook.restore_recipe(kitchen, ids[10]),
        lambda: review.correct(kitchen, "zorbles", "potato"),
        lambda: review.add_food(kitchen, own_food, like="carrot", confirmed=True),
        lambda: (training.train(kitchen, seed=1), cookbook.delete_recipe(kitchen, ids[100])),
    ):
        change()
        fresh = Installation()
        np.testing.assert_equal(answers(kitchen, request), answers(Kitchen.default(fresh), request))
        fresh.close()


def test_a_new_recipe_costs_its_own_rows_and_frees_the_old_catalogue(kitchen, monkeypatch):
    cookbook.add_recipe(kitchen, STEW)
    make_plan(kitchen)
    old, sizes, traits, looks = weakref.ref(kitchen.catalog()), [], dishes.traits_as_eaten, Looks.of
    monkeypatch.setattr(dishes, "traits_as_eaten", lambda part: sizes.append(len(part)) or traits(part))
    monkeypatch.setattr(Looks, "of", lambda *given: sizes.append(len(given[-1])) or looks(*given))

    gc.disable()
    try:
        cookbook.add_recipe(kitchen, replace(STEW, title="Another stew"))
        make_plan(kitchen)
        assert old() is None
    finally:
        gc.enable()
    # A week's reasons also look at its seven dinners.
    assert 0 < max(sizes) <= 7

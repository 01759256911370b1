"""A made-up cookbook whose facts the tests know without asking the planner."""

import random
from typing import NamedTuple

import pytest

from platewise.catalog.build import build_catalog
from platewise.recipes.recipe import Recipe

PROTEINS = ("beef mince", "pork loin", "chicken breast", "salmon", "cod", "prawns", "tofu", "chickpeas")
STARCHES = ("pasta", "rice", "couscous", None)
VEGETABLES = ("broccoli", "carrots", "spinach", "mushrooms", "leeks", "courgettes", "cabbage", None)
EXTRAS = ("butter", "cheddar", "peanuts", "olive oil", "olive oil", "zzyzx")


class Dish(NamedTuple):
    foods: frozenset
    minutes: int
    oven: bool
    course: str


class Cookbook(NamedTuple):
    catalog: object
    #: By recipe key.
    dishes: dict

    def __repr__(self):
        return f"<{len(self.dishes)} dishes>"


def make_cookbook(mains, sides=0, seed=0):
    rng, recipes, dishes = random.Random(seed), [], {}
    for number in range(mains + sides):
        course = "main" if number < mains else "side"
        grams = {rng.choice(VEGETABLES): rng.randint(200, 600), rng.choice(EXTRAS): rng.randint(10, 25)}
        grams |= {"onion": 100, "salt": 1}
        if course == "main":
            grams |= {rng.choice(PROTEINS): rng.randint(260, 400), rng.choice(STARCHES): rng.randint(80, 160)}
        elif number % 2:
            grams["potatoes"] = 300
        grams.pop(None, None)
        minutes, oven = rng.choice((15, 20, 25, 30, 45, 60, 90)), rng.random() < 0.3
        recipes.append(
            Recipe(
                f"Dish {number}",
                tuple(f"{amount} g {food}" for food, amount in grams.items()),
                ("Bake in the oven." if oven else "Simmer in a pan.",),
                servings=2,
                minutes=minutes,
                category=course,
            )
        )
        dishes[number + 1] = Dish(frozenset(grams), minutes, oven, course)
    return Cookbook(build_catalog(recipes), dishes)


@pytest.fixture(scope="session")
def cookbook():
    return make_cookbook(90, sides=20)


@pytest.fixture(scope="session")
def small_cookbook():
    return make_cookbook(11, seed=1)


@pytest.fixture(scope="session")
def large_cookbook():
    """Large enough for BOBO's bounds and the search's shortlist to leave recipes out."""
    return make_cookbook(1200, seed=2)

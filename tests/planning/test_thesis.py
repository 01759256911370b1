"""The worked example of Nielsen et al.'s bundles: five recipes, A to E."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from platewise.catalog.build import build_catalog
from platewise.errors import PlatewiseError
from platewise.planning.bobo import bundles
from platewise.planning.dishes import Dishes
from platewise.planning.objective import Objective
from platewise.planning.problem import Problem
from platewise.planning.solve import solve
from platewise.planning.weights import PRESETS, Weights
from platewise.recipes.recipe import Recipe

RECIPES = {
    "A": ("beef onion tomato pasta", (20, 200, 200, 80), 10, 3.7),
    "B": ("beef onion tomato rice", (10, 150, 140, 200), 8, 3.4),
    "C": ("lentils onion carrot", (10, 0, 0, 490), 2, 2.8),
    "D": ("salmon rice broccoli", (20, 130, 100, 250), 5, 3.1),
    "E": ("egg potato onion", (30, 120, 0, 350), 1, 2.5),
}
FOODS, GRAMS, COUNTS, RATINGS = zip(*RECIPES.values(), strict=True)


@pytest.fixture(scope="module")
def catalog():
    recipes = [Recipe("Dish", tuple(f"100 g {food}" for food in foods.split())) for foods in FOODS]
    return replace(build_catalog(recipes), pyramid_g=np.array(GRAMS, dtype=np.float32))


def problem(catalog, preset, counts=COUNTS, ratings=RATINGS):
    objective = Objective.of(catalog, Weights.preset(preset), (np.array(ratings) - 1) / 3, np.array(counts))
    return Problem(objective, 3, np.ones(5, dtype=bool))


def letters(positions):
    return "".join("ABCDE"[position] for position in positions)


def test_jaccard_ignores_amounts(catalog):
    likeness = Dishes.of(catalog).jaccard.take(np.arange(3))

    assert likeness.to(0) == pytest.approx([1, 0.6, 0.1667], abs=1e-4)
    assert likeness.to(1)[2] == pytest.approx(0.1667, abs=1e-4)


def test_a_bundle_has_the_four_terms_of_the_thesis(catalog):
    scored = problem(catalog, "Equal").objective.report([0, 1, 2])

    wanted = {"taste": 0.7667, "popularity": 0.6667, "diversity": 0.4593, "health": 0.8674}
    assert scored.terms == pytest.approx(wanted, abs=1e-4)
    assert scored.score == pytest.approx(0.69, abs=1e-4)


@pytest.mark.parametrize(
    ("preset", "wanted"),
    [("Equal", {"ADC": 0.7032, "BDA": 0.6961}), ("Health", {"ACD": 0.8831, "BDE": 0.8184})],
)
def test_bobo_picks_in_the_worked_order(catalog, preset, wanted):
    posed = problem(catalog, preset)

    picked = [list(bundle.values()) for bundle in islice(bundles(posed), 2)]

    assert {letters(week): posed.objective.report(week).score for week in picked} == pytest.approx(
        wanted, abs=1e-4
    )
    assert [letters(solution.week) for solution in solve(posed, "bobo", count=2)] == list(wanted)


def test_bobo_stops_when_the_pivots_run_out_and_offers_the_best_bundle_first(catalog):
    found = solve(problem(catalog, "Equal"), "bobo", count=15)

    assert len({frozenset(solution.week) for solution in found}) == len(found) == 3
    scores = [solution.scored.score for solution in found]
    assert scores == sorted(scores, reverse=True)


def test_with_nothing_rated_popularity_is_zero_and_ties_go_to_the_first_recipe(catalog):
    (found,) = solve(problem(catalog, "Pop", counts=[0] * 5, ratings=[3] * 5), "bobo")

    assert (letters(found.week), found.scored.score) == ("ABC", 0)


def test_the_named_terms_of_each_preset_share_one():
    assert len(PRESETS) == 11
    assert all(sum(Weights.preset(name).terms.values()) == 1 for name in PRESETS)
    assert Weights.preset("eapp+div").terms == {"taste": 0.5, "popularity": 0, "diversity": 0.5, "health": 0}
    with pytest.raises(PlatewiseError, match="Choose from Equal"):
        Weights.preset("Tasty")

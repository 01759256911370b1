from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.planning.bobo import bundles
from platewise.planning.dishes import Dishes
from platewise.planning.feasibility import any_week
from platewise.planning.needs import excesses, nutrient_score
from platewise.planning.objective import Objective
from platewise.planning.problem import Condition, Problem, Quota
from platewise.planning.solve import solve
from platewise.planning.weights import PRESETS, Weights

WEIGHTS = {"default": Weights(), **{name: Weights.preset(name) for name in PRESETS}}


def objective_of(catalog, weights="default", seed=0):
    rng, size = np.random.default_rng(seed), len(catalog)
    return Objective.of(
        catalog, WEIGHTS[weights], rng.beta(4, 4, size), rng.integers(50, size=size), {0: 0.5}
    )


def week_of(catalog, weights="default", seed=0, size=7):
    return Problem(objective_of(catalog, weights, seed), size, np.ones(len(catalog), dtype=bool))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(list(WEIGHTS)), st.lists(st.integers(0, 89), min_size=2, max_size=9, unique=True))
def test_a_replacement_scores_what_the_changed_week_scores_afresh(cookbook, weights, rows):
    objective, (new, *week) = objective_of(cookbook.catalog, weights), rows

    predicted = objective.take(np.arange(90)).with_each(np.array(week), 1 - np.eye(len(week)))[:, new]

    afresh = [objective.report([*week[:slot], new, *week[slot + 1 :]]) for slot in range(len(week))]
    assert predicted == pytest.approx([scored.score for scored in afresh], abs=1e-12)
    assert all(-1e-9 <= term <= 1 + 1e-9 for scored in afresh for term in scored.terms.values())


@pytest.mark.parametrize("weights", WEIGHTS)
def test_bobos_bounds_never_change_its_pick(large_cookbook, weights):
    problem = week_of(large_cookbook.catalog, weights)
    every = list(range(len(large_cookbook.catalog)))

    picked = list(next(bundles(problem)).values())

    for size in range(1, 7):
        scores = np.round([scored.score for scored in problem.objective.report_each(picked[:size], every)], 9)
        scores[picked[:size]] = -1
        assert picked[size] == scores.argmax()


@pytest.mark.parametrize("weights", ["default", "Equal", "Health", "Health+Div", "Eapp"])
@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_best_of_all_weeks_in_a_small_catalogue(small_cookbook, weights, seed):
    problem = week_of(small_cookbook.catalog, weights, seed, size=5)
    best = max(
        scored.score
        for start in combinations(range(10), 4)
        for scored in problem.objective.report_each(start, range(start[-1] + 1, 11))
    )

    assert solve(problem, seed=seed)[0].scored.score == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_under_tight_limits_a_week_is_found_exactly_when_one_exists(small_cookbook, seed):
    rng, objective = np.random.default_rng(seed), objective_of(small_cookbook.catalog, seed=seed)
    quick, cost, fish = rng.random(11) < 0.3, rng.uniform(1, 5, 11), rng.random(11) < 0.3
    servings = np.array([2.0, 2, 4])
    quotas = [Quota("budget", cost, servings, 19, money=True), Quota("fish", -1.0 * fish, np.ones(3), -1)]
    problem = Problem(
        objective, 3, np.ones(11, bool), {}, [Condition("quick", quick, frozenset({0, 1}))], quotas
    )
    weeks = [
        list(week)
        for week in permutations(range(11), 3)
        if quick[list(week[:2])].all() and cost[list(week)] @ servings <= 19 and fish[list(week)].any()
    ]

    found = solve(problem, seed=seed)

    assert bool(found) == bool(weeks) == (any_week(problem) is not None)
    if weeks:
        assert found[0].week in weeks
        assert found[0].scored.score == pytest.approx(max(objective.report(week).score for week in weeks))


@pytest.mark.parametrize("weights", ["default", "Equal", "Health"])
def test_the_search_beats_bobo_and_repeats_itself_with_the_same_seed(large_cookbook, weights):
    problem = week_of(large_cookbook.catalog, weights)

    (found,) = solve(problem, seed=3)

    assert found.scored.score > solve(problem, "bobo")[0].scored.score
    assert solve(problem, seed=3) == [found]


def test_several_plans_share_no_dinner(cookbook):
    found = solve(week_of(cookbook.catalog), count=4)

    assert len({recipe for solution in found for recipe in solution.week}) == 28


def test_salt_oil_and_an_onion_do_not_make_two_dishes_alike(cookbook):
    from platewise.catalog.build import build_catalog
    from platewise.recipes.recipe import Recipe

    basics = ("1 tsp salt", "3 tbsp olive oil", "1 onion", "1 tsp black pepper", "500 ml water")
    mains = {"Salmon": "salmon", "Beef": "beef mince", "Mince": "beef mince"}
    catalog = build_catalog(Recipe(title, (f"600 g {food}", *basics)) for title, food in mains.items())

    alike = Dishes.of(catalog).likeness.take(np.arange(3)).to(1)

    assert alike[2] - alike[0] > 0.45


@pytest.mark.parametrize(
    ("portion", "score"),
    [
        ((600, 720, 6, 27, 7.5, 15), 1),
        ((600, 100, 1, 2, 20, 50), 1),
        ((300, 720, 6, 27, 7.5, 15), 1 - 2 * 0.5 / 7),
        ((600, 1080, 60, 27, 7.5, 15), 1 - 1.5 / 7),
        ((600, np.nan, 6, 27, np.nan, 15), 1 - 2 / 7),  # unknown is not low
    ],
)
def test_nutrients_lose_points_only_on_the_wrong_side_of_their_targets(portion, score):
    assert nutrient_score(excesses(np.array(portion, dtype=float)[:, None])) == pytest.approx([score])

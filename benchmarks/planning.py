"""A week and a swap, taste scoring included, beside a plain-Python BOBO over 20,000 recipes.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.planning HOME [LARGER_HOME]

A home has recipes, ratings by users 1, 2, 3 and so on, and a trained model. `benchmarks.scale --keep`
leaves such homes. One plan is saved in the year 2999 and deleted again.
"""

import argparse
import datetime as dt
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.measuring import median_ms, run_command
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.people import imported_users
from platewise.app.planning import delete_plan, make_plan
from platewise.app.planning_changes import swap
from platewise.app.planning_choices import alternatives
from platewise.app.taste import Taste
from platewise.health.pyramid import DINNER
from platewise.planning.household import PlanRequest
from platewise.planning.objective import Objective
from platewise.planning.problem import Problem
from platewise.planning.solve import solve
from platewise.planning.weights import Weights

BASELINE_RECIPES = 20_000
START = dt.date(2999, 1, 7)
LIMITS = {
    "avoid": ("milk",),
    "max_minutes": 40,
    "budget": 30,
    "rules": ("fish at least twice", "pork at most once"),
}


def plain_score(bundle, each_pair_once):
    """The thesis' Equal score of (taste, popularity, foods, grams) tuples. Its formula sums ordered pairs."""
    size = len(bundle)
    taste, popularity = (sum(recipe[term] for recipe in bundle) / size for term in (0, 1))
    unlike = 0.0
    for n, (_, _, foods, _) in enumerate(bundle):
        for _, _, others, _ in bundle[:n] if each_pair_once else bundle:
            unlike += (1 + each_pair_once) * (1 - len(foods & others) / (len(foods | others) or 1))
    grams = [sum(recipe[3][tier] for recipe in bundle) for tier in range(4)]
    total = sum(grams) or 1
    health = sum(max(0, 1 - abs(g / total - t) / t) for g, t in zip(grams, DINNER, strict=True)) / 4
    return round((taste + popularity + unlike / size**2 + health) / 4, 9)


def plain_bobo(recipes, each_pair_once):
    week = [max(range(len(recipes)), key=lambda row: recipes[row][0])]
    while len(week) < 7:
        bundle = [recipes[row] for row in week]
        others = (row for row in range(len(recipes)) if row not in week)
        week.append(max(others, key=lambda row: plain_score([*bundle, recipes[row]], each_pair_once)))
    return week


def baseline_ms(kitchen, each_pair_once):
    """Its taste scores come free, and it must pick the same week as platewise's BOBO."""
    catalog, taste = kitchen.catalog(), Taste(kitchen)
    liking = taste.appetite(imported_users(kitchen, ["1"]))
    objective = Objective.of(catalog, Weights.preset("Equal"), liking, taste.counts)
    size = min(BASELINE_RECIPES, len(catalog))
    foods = [
        frozenset(row.tolist()) for row in np.split(catalog.foods.indices, catalog.foods.indptr[1 : size + 1])
    ]
    columns = (
        liking.tolist(),
        objective.own["popularity"].tolist(),
        foods[:size],
        objective.amounts.T.tolist(),
    )
    recipes = list(zip(*columns, strict=False))
    start = time.perf_counter()
    week = plain_bobo(recipes, each_pair_once)
    took = 1000 * (time.perf_counter() - start)
    assert week == solve(Problem(objective, 7, np.arange(len(catalog)) < size), "bobo")[0].week
    return took


def timings(kitchen):
    def week(**asked):
        return lambda number: make_plan(kitchen, PlanRequest(START, user=str(number + 1), **asked))

    found = {
        "a week": median_ms(week()),
        "a week by BOBO": median_ms(week(method="bobo")),
        "a week under five limits": median_ms(week(**LIMITS)),
        "28 days with lunches": median_ms(week(days=28, lunches=True), 3),
    }
    saved = make_plan(kitchen, PlanRequest(START, user="1"), save=True)
    try:
        found["five swaps, ranked"] = median_ms(lambda n: alternatives(kitchen, START + dt.timedelta(n % 7)))
        found["a swap, chosen and saved"] = median_ms(lambda n: swap(kitchen, START + dt.timedelta(n % 7)))
    finally:
        delete_plan(kitchen, saved.id)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("homes", type=Path, nargs="+")
    kitchens = [Kitchen.default(Installation(home)) for home in parser.parse_args().homes]
    plain, trimmed = (baseline_ms(kitchens[0], each_pair_once) for each_pair_once in (False, True))
    print(f"{'plain-Python BOBO':30}{plain:9.1f} ms")
    print(f"{'  with each pair scored once':30}{trimmed:9.1f} ms")
    for kitchen in kitchens:
        print(f"{len(kitchen.catalog()):,} recipes")
        for name, took in timings(kitchen).items():
            print(
                f"  {name:28}{took:9.1f} ms{plain / took:6.0f} and {trimmed / took:3.0f} times as fast",
                flush=True,
            )
        print(
            f"  {'platewise plan, from cold':28}{run_command(kitchen.installation.home, 'plan', '--user', 1)}"
        )
    with tempfile.TemporaryDirectory() as home:
        print("the starter cookbook")
        for name in "the very first plan", "platewise plan, from cold":
            print(f"  {name:28}{run_command(Path(home), 'plan')}")


if __name__ == "__main__":
    main()

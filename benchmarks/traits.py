"""How well courses and times are read, and what traits and scores cost for each recipe.

    python -m benchmarks.traits RECIPES COURSES

RECIPES is any recipe file with steps and stated times. COURSES is a CSV of `id,course` for some of them.
"""

import argparse
import csv
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

from platewise.catalog.profile import score_dish
from platewise.foods.table import load_food_table
from platewise.formats.reading import read_path
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.traits.describe import describe
from platewise.recipes.recipe import ImportedRecipe, Recipe


def report_courses(analyser: Analyser, recipes: list[Recipe], labels: dict[str, str]) -> None:
    called_main: dict[str, list[bool]] = {}
    for recipe in recipes:
        if recipe.identifier in labels:
            course = describe(recipe, analyser.analyse(recipe)).course
            called_main.setdefault(labels[recipe.identifier], []).append(course == "main")
    for label, calls in sorted(called_main.items()):
        print(f"{label:10} {len(calls):5} recipes  {fmean(calls):6.1%} called main")


def report_times(analyser: Analyser, recipes: list[Recipe]) -> None:
    pairs = [
        (
            describe(replace(r, minutes=None, cook_minutes=None, prep_minutes=None), analyser.analyse(r)),
            r.minutes,
        )
        for r in recipes
        if r.minutes and r.steps
    ]
    errors = [abs((traits.minutes or 0) / stated - 1) for traits, stated in pairs]
    quick = [stated for traits, stated in pairs if (traits.minutes or 0) <= 30]
    print(f"time, {len(pairs)} recipes: median error {median(errors):.0%}")
    for limit in 30, 45:
        print(f"estimated within 30 minutes, stated within {limit}: {fmean(s <= limit for s in quick):.0%}")


def report_speed(analyser: Analyser, recipes: list[Recipe]) -> None:
    analyses = [analyser.analyse(recipe) for recipe in recipes]
    start = time.process_time()
    traits = list(map(describe, recipes, analyses))
    described = time.process_time()
    list(map(score_dish, analyses, traits))
    for name, seconds in ("traits", described - start), ("scores", time.process_time() - described):
        print(f"{name}: {seconds / len(recipes) * 1e6:.0f} µs of CPU a recipe")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", type=Path)
    parser.add_argument("courses", type=Path)
    arguments = parser.parse_args()
    recipes = [item.recipe for item in read_path(arguments.recipes) if isinstance(item, ImportedRecipe)]
    with arguments.courses.open(newline="", encoding="utf-8") as file:
        labels = {row["id"]: row["course"] for row in csv.DictReader(file)}
    analyser = Analyser(load_food_table())
    report_courses(analyser, recipes, labels)
    report_times(analyser, recipes[5::10])
    report_speed(analyser, recipes[::10])


if __name__ == "__main__":
    main()

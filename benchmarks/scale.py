"""Import, train, recommend, plan and search as a catalogue grows. A million recipes take 15 minutes.

python -m benchmarks.scale RECIPES.jsonl.gz RATINGS.csv --sizes 59466 594660 1000000
"""

import argparse
import csv
import gzip
import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import orjson

from benchmarks.measuring import median_ms, run_command
from platewise.app import cookbook
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.people import imported_users
from platewise.app.planning import make_plan, scored_plan
from platewise.app.planning_desk import Desk
from platewise.app.taste import Taste
from platewise.planning.household import PlanRequest

AMOUNT = re.compile(r"^(\d+)?\s*(?:(\d+)/([1-9]\d*))?")
REMARKS = [
    "",
    "",
    ", divided",
    ", at room temperature",
    ", or as needed",
    ", plus more to serve",
    ", chilled",
]
QUERIES = ["chicken", "lentil soup", "choc", "salmon rice", "easy beef", "tofu", "pasta tomato", "apple pie"]


def varied(line: str, rng: random.Random) -> str:
    """Another amount and remark, so that the cache of lines gains little from the copies."""
    found = AMOUNT.match(line)
    if not found or not found[0].strip():
        return line
    amount = int(found[1] or 0) + (int(found[2]) / int(found[3]) if found[2] else 0)
    return f"{amount * rng.uniform(0.7, 1.3):.2f} {line[found.end() :].strip()}{rng.choice(REMARKS)}"


def grown(recipes: list[dict[str, Any]], size: int) -> Iterator[dict[str, Any]]:
    """The real recipes, then copies with varied lines and one line borrowed from another recipe."""
    rng = random.Random(0)
    for number in range(size):
        copy, recipe = number // len(recipes), recipes[number % len(recipes)]
        if copy:
            lines = [*recipe["recipeIngredient"], *rng.choice(recipes)["recipeIngredient"][-1:]]
            recipe = recipe | {
                "identifier": f"{recipe['identifier']}-{copy}",
                "name": f"{recipe['name']} {copy}",
                "recipeIngredient": [varied(line, rng) for line in lines],
            }
        yield recipe


def write_ratings(source: Path, target: Path, copies: int) -> int:
    """Each copy of a user rates the same dishes, each in one of its copies."""
    rng = random.Random(0)
    with source.open(newline="") as file:
        rows = list(csv.DictReader(file))
    with target.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["user_id", "recipe_id", "rating"])
        for copy in range(copies):
            for row in rows:
                version = rng.randrange(copies) if copy else 0
                user = f"{row['user_id']}-{copy}" if copy else row["user_id"]
                writer.writerow(
                    [user, f"{row['recipe_id']}-{version}" if version else row["recipe_id"], row["rating"]]
                )
    return copies * len(rows)


def time_requests(home: Path) -> None:
    kitchen = Kitchen.default(Installation(home))
    recipe = cookbook.get_recipe(kitchen, kitchen.catalog().ids[0]).stored

    def edit(number: int) -> None:
        cookbook.edit_recipe(kitchen, recipe.id, replace(recipe.recipe, notes=str(number)))
        kitchen.catalog()

    def edit_then_plan(number: int) -> None:
        edit(number)
        make_plan(kitchen, PlanRequest(user=str(number + 1)))

    requests = {
        "recommend 20": lambda n: Taste(kitchen).recommend(imported_users(kitchen, [str(n + 1)]), 20),
        "plan a week": lambda n: make_plan(kitchen, PlanRequest(user=str(n + 1))),
        "search": lambda n: cookbook.find_recipes(kitchen, QUERIES[n % len(QUERIES)]),
        "edit one recipe": edit,
        "edit, then plan": edit_then_plan,
    }
    for name, request in requests.items():
        print(f"  {name + ', warm':24}{median_ms(request, 5 if 'edit' in name else 24):8.1f} ms", flush=True)


def cost_of_shortlists(home: Path) -> None:
    """Score default weeks by tastes for every recipe, beside 30 times the search on those tastes."""
    requests = [PlanRequest(user=str(number + 1)) for number in range(20)]
    kitchen = Kitchen.default(Installation(home))
    weeks = [make_plan(kitchen, request).stored for request in requests]
    with mock.patch("platewise.taste.hybrid.POOL", len(kitchen.catalog())):
        kitchen = Kitchen.default(Installation(home))
        found = sum(scored_plan(Desk(kitchen), week).score for week in weeks)
        best = sum(make_plan(kitchen, replace(request, effort=30)).score for request in requests)
    print(f"  {'shortlists cost':24}{100 * (1 - found / best):8.2f} % of the score", flush=True)


def measure(recipes: list[dict[str, Any]], ratings: Path, size: int, folder: Path) -> None:
    home, recipe_file, rating_file = folder / f"home-{size}", folder / "recipes.jsonl", folder / "ratings.csv"
    lines, count = set(), 0
    with recipe_file.open("wb") as file:
        for recipe in grown(recipes, size):
            file.write(orjson.dumps(recipe) + b"\n")
            lines.update(map(hash, recipe["recipeIngredient"]))
            count += len(recipe["recipeIngredient"])
    rated = write_ratings(ratings, rating_file, max(1, size // len(recipes)))
    print(f"{size:,} recipes, {count:,} lines ({len(lines):,} distinct), {rated:,} ratings", flush=True)
    del lines
    steps = [("init", "--empty"), ("import", recipe_file), ("import-ratings", rating_file), ("train",)]
    for step in *steps, ("recommend", "--user", 17), ("plan", "--user", 17), ("recipes", "search", "tofu"):
        print(f"  {step[0] + ', command':24}{run_command(home, *step)}", flush=True)
    time_requests(home)
    cost_of_shortlists(home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recipes", type=Path)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+")
    parser.add_argument("--keep", type=Path, help="leave the homes in this folder")
    options = parser.parse_args()
    with gzip.open(options.recipes) as file:
        recipes = [orjson.loads(line) for line in file]
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.sizes or [len(recipes)]:
            measure(recipes, options.ratings, size, options.keep or Path(scratch))


if __name__ == "__main__":
    main()

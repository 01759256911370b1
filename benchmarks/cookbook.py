"""Time the cookbook's pages for one client, on a copy of a home.

python -m benchmarks.cookbook HOME
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from fastapi.testclient import TestClient

from benchmarks.measuring import median_ms
from platewise.app.accounts_tokens import start_session
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.ratings import rate
from platewise.app.review import correct, review_queue
from platewise.store.accounts import add_account
from platewise.web import cookies
from platewise.web.application import create_app
from platewise.web.recipe_links import recipe_url

WORDS = ("chicken", "tomato soup", "salt", "chocolate cake", "lentil", "easy pork", "cup", "garlic butter")
FILTERS = "diet=vegetarian&avoid=peanut&max_minutes=45&max_fsa=8&max_ingredients=12"


def measure(kitchen: Kitchen) -> None:
    with kitchen.write() as db:
        account = add_account(
            db, household_id=kitchen.household_id, email="timing@example.org", name="Timing", owner=False
        )
    client = TestClient(create_app(kitchen.installation), base_url="http://localhost")
    client.cookies.set(cookies.SESSION, start_session(kitchen.installation, account))
    catalog = kitchen.catalog()
    ids = [catalog.ids[n * len(catalog) // 30] for n in range(30)]
    for number, recipe_id in enumerate(ids[:10]):
        rate(kitchen, recipe_id, 1 + number % 5)
    pages = {
        "first page, with picks": ["/cookbook"],
        "later pages": [f"/cookbook?offset={24 * n}" for n in range(1, 9)],
        "words": [f"/cookbook?q={words}" for words in WORDS],
        "first letters": [f"/cookbook?q={letters}" for letters in ("c", "s", "ch", "t", "sa", "b")],
        "filters": [f"/cookbook?{FILTERS}"],
        "words and filters": [f"/cookbook?q={words}&{FILTERS}&order=healthiest" for words in WORDS],
        "own recipes": ["/cookbook?shelf=ours"],
        "for you": ["/cookbook/for-you"],
        "recipe": [recipe_url(recipe_id) for recipe_id in ids],
        "drawn plate": [f"/api{recipe_url(recipe_id)}/picture" for recipe_id in ids],
        "completion": [f"/api/foods/completions?line=2 {words[:3]}" for words in WORDS],
        "review queue": ["/cookbook/review"],
    }
    print(f"{len(catalog):,} recipes{'median':>24}{'mean CPU':>12}")
    for name, addresses in pages.items():
        client.get(addresses[-1]).raise_for_status()
        start = time.process_time()
        wall = median_ms(lambda n, some=addresses: client.get(some[n % len(some)]).raise_for_status(), 24)
        print(f"{name:28}{wall:7.1f} ms {40 * (time.process_time() - start):8.1f} ms")
    for item in review_queue(kitchen)[:1]:
        start = time.process_time()
        correct(kitchen, item.name, "tomato", confirmed=True)
        client.get("/cookbook/review").raise_for_status()
        print(f"{'correction, then the queue':39}{1000 * (time.process_time() - start):8.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(shutil.copytree(parser.parse_args().home, Path(folder, "home"))))
        measure(Kitchen.default(installation))
        installation.close()


if __name__ == "__main__":
    main()

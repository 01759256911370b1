"""Store a small home and its backup in today's format, for the tests that later versions must pass.

python scripts/store_sample_home.py

It holds one of everything that people store. What it holds is checked in tests/store/test_samples.py.
"""

import datetime as dt
import gzip
import io
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from platewise.app import accounts, cookbook, pantry, planning, prices, ratings, review, shopping, studies
from platewise.app import planning_changes as changes
from platewise.app.accounts_owner import change_options
from platewise.app.backups import back_up
from platewise.app.dining import claims, demand, managing
from platewise.app.household import change_settings, save_member
from platewise.app.importing import import_path
from platewise.app.installation import DATABASE_FILE, Installation
from platewise.app.kitchen import Kitchen
from platewise.app.rating_imports import import_ratings
from platewise.app.study_design import Design, Persona
from platewise.catalog.knowledge import OwnFood
from platewise.dining.places import Place
from platewise.foods.vocabulary import NUTRIENTS
from platewise.formats.sources import Source
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import Recipe
from platewise.store.schema import known_versions

SAMPLES = Path(__file__).resolve().parents[1] / "tests/store/samples"
MONDAY = dt.date(2031, 3, 3)


def stock_cookbook(kitchen: Kitchen, scratch: Path) -> None:
    lines = ("300 g red lentils", "2 zorbles", "1 l water")
    stew = Recipe("Gryte på linser", lines, ("Simmer.",), "stew", servings=3, minutes=25, category="main")
    cookbook.add_recipe(kitchen, stew)
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "green").save(photo, "PNG")
    cookbook.set_photo(kitchen, "stew", photo.getvalue())
    cookbook.edit_recipe(kitchen, "shakshuka", Recipe("Our shakshuka", ("4 eggs", "400 g tomatoes")))
    cookbook.delete_recipe(kitchen, "bibimbap")
    review.correct(kitchen, "zorbles", "carrot", grams_each=80)
    review.add_food(kitchen, OwnFood("house butter", (None,) * len(NUTRIENTS)), like="butter", confirmed=True)
    (scratch / "tea.json").write_text(
        '{"identifier": "tea", "name": "Tea", "recipeIngredient": ["1 tea bag"]}'
    )
    import_path(kitchen, scratch / "tea.json")
    (scratch / "ratings.csv").write_text("user_id,recipe_id,rating\n17,stew,9\n17,tea,2\n")
    import_ratings(kitchen, scratch / "ratings.csv", scale=(0, 10))


def plan_week(kitchen: Kitchen) -> None:
    child = save_member(kitchen, Member("Child", age=6, allergies=("peanut",), dislikes=("mushroom",)))
    change_settings(kitchen, name="Sample", max_minutes={"tuesday": 30}, rules=("fish at least once",))
    ratings.rate(kitchen, "stew", 4, member=child.id)
    ratings.record_event(kitchen, "stew", "favourite")
    planning.make_plan(kitchen, PlanRequest(MONDAY, avoid=("olive",), locks={1: "stew"}), save=True)
    changes.mark(kitchen, MONDAY + dt.timedelta(6), "out", note="Birthday")
    shopping.add_items(kitchen, ["soap"])
    entries = shopping.shopping_list(kitchen, MONDAY, MONDAY).entries
    shopping.tick(kitchen, shopping.entries_called(entries, "red lentils"))
    pantry.set_stock(kitchen, "cumin")
    prices.set_price(kitchen, "1 kg carrots", 2.5)


def run_restaurant(kitchen: Kitchen) -> None:
    restaurant = managing.add_restaurant(kitchen.installation, Place("The Corner"))
    claims.claim_restaurant(kitchen, restaurant)
    claims.decide_claim(kitchen.installation, kitchen.household_id, restaurant, approve=True)
    managing.save_dish(kitchen, restaurant, None, name="Soup", allergens=("celery",))
    sales = "date,Soup\n" + "".join(f"2024-03-{day:02},20\n" for day in range(1, 29))
    demand.upload_sales(kitchen, restaurant, Source.of_bytes(sales.encode(), "sales.csv"))


def main() -> None:
    os.environ.pop("PLATEWISE_DATABASE_URL", None)
    target = SAMPLES / known_versions()[-1]
    # A sample stands for what a release stored, so it is never written again.
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder, "home"))
        kitchen = Kitchen.default(installation)
        invitation = accounts.new_setup_secret(installation) or ""
        accounts.sign_up(installation, "owner@example.org", "Owner", "sample password", invitation, "")
        stock_cookbook(kitchen, Path(folder))
        plan_week(kitchen)
        run_restaurant(kitchen)
        change_options(installation, study_mode=True)
        persona = Persona(name="Likes stews", recipes=("stew",))
        studies.create_study(kitchen, Design(title="Layouts", personas=(persona,), bundles_per_layout=1))
        back_up(installation, target / "backup.zip")
        installation.close()
        database = installation.home / DATABASE_FILE
        with closing(sqlite3.connect(database)) as db:
            db.execute("VACUUM")
        (target / f"{DATABASE_FILE}.gz").write_bytes(gzip.compress(database.read_bytes()))


if __name__ == "__main__":
    main()

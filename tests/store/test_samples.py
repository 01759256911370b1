"""Homes and backups of every released format open whole. scripts/store_sample_home.py wrote them."""

import datetime as dt
import gzip
import io
from pathlib import Path

import pytest
from PIL import Image

from platewise.app import accounts, cookbook, pantry, planning, prices, ratings, shopping, studies
from platewise.app.backups import restore
from platewise.app.dining import demand, managing
from platewise.app.household import get_household
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.people import imported_users
from platewise.store.schema import known_versions

SAMPLES = Path(__file__).with_name("samples")
MONDAY = dt.date(2031, 3, 3)
each_format = pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)


def check_cookbook(kitchen):
    stew = cookbook.get_recipe(kitchen, "stew")
    assert (stew.stored.recipe.title, stew.stored.recipe.steps) == ("Gryte på linser", ("Simmer.",))
    assert stew.profile.analysis.lines[1].grams == 160
    assert Image.open(io.BytesIO(cookbook.get_photo(kitchen, "stew"))).size == (40, 30)
    assert cookbook.get_recipe(kitchen, "shakshuka").stored.recipe.title == "Our shakshuka"
    assert [card.id for card in cookbook.find_recipes(kitchen, "gryte").recipes] == ["stew"]
    assert "bibimbap" not in list(kitchen.catalog().ids)
    assert [food.name for food in kitchen.knowledge().foods] == ["house butter"]
    assert len(imported_users(kitchen, ["17"])[0].history) == 2
    household = get_household(kitchen)
    assert ratings.opinions(kitchen, household.members[0].id)[stew.stored.key].stars == 4
    assert ratings.opinions(kitchen)[stew.stored.key].favourite


def check_week(kitchen):
    household = get_household(kitchen)
    assert [(m.name, m.age, m.allergies) for m in household.members] == [("Child", 6, ("peanut",))]
    assert (household.settings.max_minutes, household.settings.rules) == (
        {"tuesday": 30},
        ("fish at least once",),
    )
    plan = planning.current_plan(kitchen, MONDAY)
    assert (plan.days[0].recipe_id, plan.days[0].locked, plan.stored.request.avoid) == (
        "stew",
        True,
        ("olive",),
    )
    assert (plan.days[6].state, plan.days[6].note) == ("out", "Birthday")
    entries = shopping.shopping_list(kitchen, MONDAY, MONDAY).entries
    assert ["lentil" in entry.food for entry in entries if entry.ticked] == [True]
    assert [entry.display for entry in entries if entry.own] == ["soap"]
    assert any("cumin" in item.food for item in pantry.list_pantry(kitchen))
    assert ["carrot" in price.food for price in prices.list_prices(kitchen, own_only=True)] == [True]


def check_the_rest(kitchen):
    assert accounts.log_in(kitchen.installation, "owner@example.org", "sample password", "", "api", "").secret
    restaurant, menu = managing.managed_menu(kitchen, 1)
    assert (restaurant.place.name, [each.dish.allergens for each in menu]) == ("The Corner", [("celery",)])
    assert demand.restaurant_outlook(kitchen, 1, demand.Wanted()).last_sale == dt.date(2024, 3, 28)
    assert [study.design.title for study in studies.list_studies(kitchen)] == ["Layouts"]


def check(installation):
    for part in check_cookbook, check_week, check_the_rest:
        part(Kitchen.default(installation))


def test_todays_format_has_a_sample():
    assert (SAMPLES / known_versions()[-1]).is_dir()


@each_format
def test_a_stored_home_opens_whole(sample, home):
    home.mkdir()
    (home / "platewise.sqlite").write_bytes(gzip.decompress((sample / "platewise.sqlite.gz").read_bytes()))

    check(Installation())


@each_format
def test_a_stored_backup_restores_whole(sample, installation):
    restore(installation, sample / "backup.zip")

    check(installation)

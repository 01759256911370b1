"""An allergy that is added after planning shows wherever the dish does."""

import csv
import datetime as dt
import io

import pytest

from platewise.app import planning_changes as changes
from platewise.app.cookbook import add_recipe, delete_recipe
from platewise.app.household import save_member
from platewise.planning.household import Member
from platewise.recipes.recipe import Recipe

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
MONDAY, TUESDAY = dt.date(2100, 3, 1), dt.date(2100, 3, 2)
SATAY = Recipe("Satay", ("400 g chicken breast", "100 g peanut butter", "200 g rice"), ("Grill.",), "ours")
ON_MONDAY = f"first={MONDAY}&last={MONDAY}"


@pytest.fixture
def client(starter_client):
    add_recipe(starter_client.kitchen, SATAY)
    changes.swap(starter_client.kitchen, MONDAY, "ours")
    return starter_client


def test_every_form_of_the_shopping_list_warns_by_name(client, cli):
    assert client.get("/api/shopping").json()["warnings"] == []
    save_member(client.kitchen, Member("Ada", allergies=("peanut",)))
    warning = "Monday 1 March. Not for Ada: Satay contains peanut."

    assert client.get("/api/shopping").json()["warnings"] == [{"date": str(MONDAY), "message": warning}]
    for address in "/shopping", "/api/shopping/export?format=text", "/api/shopping/export?format=markdown":
        assert "Not for Ada: Satay contains peanut" in client.get(address).text
    sheet = csv.DictReader(io.StringIO(client.get("/api/shopping/export?format=csv").text))
    assert {row["food"]: row["warning"] for row in sheet}["peanut butter"] == warning
    assert warning in cli("shopping").err


def test_a_list_warns_of_leftovers_that_are_eaten_after_its_last_day(client):
    changes.cook_twice(client.kitchen, MONDAY, TUESDAY)
    save_member(client.kitchen, Member("Bo"))
    save_member(client.kitchen, Member("Ada", allergies=("peanut",), away=("monday",)))

    assert client.get(f"/api/shopping?{ON_MONDAY}").json()["warnings"] == [
        {"date": str(MONDAY), "message": "Tuesday 2 March. Not for Ada: Satay contains peanut."}
    ]


def test_the_calendar_says_that_there_is_a_warning_but_not_whose(client):
    assert "warning" not in client.get("/api/calendar").text
    save_member(client.kitchen, Member("Ada", allergies=("peanut",)))

    feed = client.get("/api/calendar").text
    assert ("warning" in feed, "Ada" in feed, "peanut" in feed) == (True, False, False)


def test_a_deleted_recipe_is_not_cooked_as_if_it_were_safe(client):
    save_member(client.kitchen, Member("Ada", allergies=("peanut",)))
    delete_recipe(client.kitchen, "ours")

    assert "Cannot be checked" in client.get("/recipes/ours/cook").text
    assert "cannot be checked" in client.get("/shopping").text


def test_similar_recipes_suit_everybody_unless_asked_otherwise(client):
    save_member(client.kitchen, Member("Ada", allergies=("peanut",)))

    def with_peanut(query):
        found = client.get(f"/api/recipes/ours/similar{query}").json()
        return [
            one for one in found if "peanut" in client.get(f"/api/recipes/{one['id']}").json()["allergens"]
        ]

    assert with_peanut("") == [] != with_peanut("?suitable=false")

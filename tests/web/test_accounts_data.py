"""Taking one's data away."""

import io
from zipfile import ZipFile

import orjson
import pytest
from PIL import Image
from sqlalchemy import insert, select

from platewise.app import cookbook, ratings
from platewise.app.household import save_member
from platewise.app.importing import import_path
from platewise.app.kitchen import Kitchen
from platewise.app.training import train
from platewise.planning.household import Member
from platewise.recipes.recipe import Recipe
from platewise.store.dining.searches import pseudonym_of
from platewise.store.tables import all_tables
from platewise.store.tables.base import now
from platewise.store.tables.dining import searches


def furnish(kitchen, word):
    recipe = Recipe(f"{word} stew", ("200 g lentils", "1 onion"), (f"Stir the {word}.",), servings=2)
    recipe_id = cookbook.add_recipe(kitchen, recipe).stored.id
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(photo, "PNG")
    cookbook.set_photo(kitchen, recipe_id, photo.getvalue())
    save_member(kitchen, Member(f"Little {word}", age=4))
    ratings.rate(kitchen, recipe_id, 5)
    return recipe_id


def everything(installation):
    with installation.database.read() as db:
        return str([db.execute(select(table)).all() for table in all_tables().sorted_tables]).lower()


def test_the_export_holds_all_of_ones_own_and_nothing_else(client, neighbour_client, client_for, tmp_path):
    recipe_id = furnish(client.kitchen, "Quokka")
    furnish(neighbour_client.kitchen, "Wombat")
    client_for(client.kitchen, "Housemate")
    client.post("/api/account/tokens", json={"name": "Script"})

    archive = ZipFile(io.BytesIO(client.get("/api/account/export").content))

    text = "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".jsonl"))
    for wanted in "Stir the Quokka", "Little Quokka", "owner@example.org", "Script":
        assert wanted in text
    for unwanted in "Wombat", "neighbour@", "housemate@", "hash":
        assert unwanted not in text
    rating, named = (orjson.loads(archive.read(name)) for name in ("tables/ratings.jsonl", "library.jsonl"))
    assert (rating["stars"], rating["recipe_key"], named["id"]) == (5, named["key"], recipe_id)
    photo = archive.read(orjson.loads(archive.read("tables/photos.jsonl"))["content"])
    assert photo == cookbook.get_photo(client.kitchen, recipe_id)

    elsewhere = neighbour_client.kitchen
    assert import_path(elsewhere, archive.extract("recipes.zip", tmp_path)).added == 1
    assert cookbook.get_photo(elsewhere, cookbook.find_recipes(elsewhere, "quokka").recipes[0].id)


def test_deleting_the_last_account_leaves_no_trace_of_its_household(
    client, neighbour_client, monkeypatch, home
):
    monkeypatch.setattr("platewise.app.catalogs.MOST_UNPUBLISHED", 0)
    leaving = neighbour_client.kitchen
    furnish(client.kitchen, "Quokka")
    furnish(leaving, "Wombat")
    train(leaving)
    assert len(list(home.rglob(f"*-{leaving.household_id}*.columns"))) == 2

    assert neighbour_client.post("/api/account/delete", json={"email": "typo@example.org"}).status_code == 400
    assert (
        neighbour_client.post("/api/account/delete", json={"email": "neighbour@example.org"}).status_code
        == 204
    )

    stored = everything(leaving.installation)
    assert "quokka" in stored and "wombat" not in stored and "neighbour@" not in stored
    assert stored.count("jfif") == 1
    assert list(home.rglob(f"*-{leaving.household_id}*.columns")) == []
    assert [
        path for path in home.rglob("*") if path.is_file() and b"wombat" in path.read_bytes().lower()
    ] == []
    assert neighbour_client.get("/api/account").status_code == 401


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_household_stays_while_somebody_is_in_it(client, client_for):
    recipe_id = furnish(client.kitchen, "Quokka")

    client_for(client.kitchen, "Housemate").post("/settings/delete", data={"email": "housemate@example.org"})

    assert [each["name"] for each in client.get("/api/account/housemates").json()] == ["Owner"]
    assert cookbook.get_photo(client.kitchen, recipe_id)


def test_when_the_only_owner_leaves_the_command_line_starts_afresh(owner, kitchen, cli):
    furnish(kitchen, "Quokka")
    owner.submit("/settings/delete", email="ada@example.org", password="wrong")
    assert owner.whoami()

    owner.submit("/settings/delete", email="ada@example.org", password=owner.password)

    assert Kitchen.default(kitchen.installation).household_id != kitchen.household_id
    assert cli("recipes", "--json").rows == []
    assert "setup link" in owner.get("/signup").text


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_deletion_says_beforehand_what_else_goes(client, neighbour, client_for):
    other_owner = client_for(neighbour, "Other", owner=True)
    warning = "all that the command line has saved"

    assert warning in client.get("/settings").text and warning not in other_owner.get("/settings").text
    assert warning in other_owner.get("/settings/installation").text
    assert "Their household goes too" in client.get("/settings/installation").text
    client_for(neighbour, "Housemate")
    assert "Their household goes too" not in client.get("/settings/installation").text


def test_the_export_has_ones_own_restaurant_searches_and_no_empty_photo(client, neighbour, monkeypatch):
    moment = now()
    monkeypatch.setattr("platewise.app.accounts_data.now", lambda: moment)
    cookbook.set_photo(client.kitchen, furnish(client.kitchen, "Quokka"), None)
    with client.kitchen.write() as db:
        for kitchen, wish in (client.kitchen, "thai"), (neighbour, "pizza"):
            name = pseudonym_of(db, kitchen.household_id, moment)
            db.execute(insert(searches).values(id=wish, at=moment, pseudonym=name, located=False, wish=wish))

    archive = ZipFile(io.BytesIO(client.get("/api/account/export").content))

    assert orjson.loads(archive.read("tables/dining_searches.jsonl"))["wish"] == "thai"
    assert [name for name in archive.namelist() if name.startswith("files/")] == []

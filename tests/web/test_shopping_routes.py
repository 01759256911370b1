"""The list, the pantry, prices and the calendar, through the REST API and through forms."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from platewise.app.cookbook import add_recipe
from platewise.app.household import today
from platewise.recipes.recipe import Recipe

one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
LINES = "400 g chicken breast", "300 g rice", "2 onions", "3 carrots", "200 g spinach", "1 tsp ground cumin"


@pytest.fixture
def dinner(client):
    recipe = add_recipe(client.kitchen, Recipe("Chicken and rice", LINES, servings=2)).stored.id
    client.post(f"/api/meals/{today(client.kitchen)}/dinner/swap", json={"recipe_id": recipe, "lock": True})
    return recipe


def entries(client):
    return {entry["food"]: entry for entry in client.get("/api/shopping").json()["entries"]}


def send(client, *operations):
    return client.post("/api/shopping/operations", json={"operations": operations})


def test_people_who_tick_one_list_at_the_same_moment_lose_nothing(client, client_for, dinner):
    listed = list(entries(client).values())
    people = [client_for(client.kitchen, f"Shopper{number}") for number in range(len(listed))]

    def shop(number):
        entry = listed[number]
        tick = {"action": "tick", "item": entry["id"], "seen": entry["seen"], "id": f"tick-{number}"}
        add = {"action": "add", "item": f"own:{number}", "text": f"thing {number}", "id": f"add-{number}"}
        for _ in range(2):
            send(people[number], tick, add).raise_for_status()

    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(shop, range(len(people))))

    after = client.get("/api/shopping").json()["entries"]
    assert {entry["id"] for entry in after if entry["ticked"]} == {entry["id"] for entry in listed}
    assert sorted(entry["display"] for entry in after if entry["own"]) == [f"thing {n}" for n in range(6)]


def test_a_tick_that_arrives_late_does_not_undo_a_later_change(client, dinner):
    onion = entries(client)["onion"]
    about = {"item": onion["id"], "seen": onion["seen"]}
    send(client, {"action": "untick", **about}).raise_for_status()
    send(client, {"action": "tick", "at": "2020-01-01T12:00:00+01:00", **about}).raise_for_status()
    assert not entries(client)["onion"]["ticked"]


@one_database
def test_spoonfuls_from_a_jar_are_to_check_until_the_pantry_says_that_they_have_run_out(client, dinner):
    (cumin,) = (food for food, entry in entries(client).items() if entry["aisle"] == "check you have")
    assert "cumin" in cumin
    client.put("/api/pantry", json={"text": "0 g ground cumin"}).raise_for_status()
    assert entries(client)[cumin]["display"] == "1 tsp ground cumin (1 jar)"


@one_database
def test_the_pantry_prices_and_units_change_the_list(client, dinner):
    before = entries(client)["rice"]["grams"]
    client.put("/api/pantry", json={"text": "100 g rice"}).raise_for_status()
    assert entries(client)["rice"]["grams"] == before - 100
    assert client.delete("/api/pantry?food=rice").status_code == 204

    settings = {"units": "us", "currency": "usd", "per_euro": "1.0"}
    assert "how many USD make one euro" in client.post("/settings/household/units", data=settings).text
    client.post("/settings/household/units", data=settings | {"per_euro": "1.1"}).raise_for_status()
    client.put("/api/prices", json={"text": "500 g spinach", "price": 4}).raise_for_status()
    own = {"food": "spinach", "per_kg": 8, "currency": "USD", "estimate": False}
    assert client.get("/api/prices?own=true").json() == [own]
    assert " oz " in entries(client)["spinach"]["display"]


@one_database
def test_own_items_stay_text_in_the_page_and_in_a_spreadsheet(client, dinner):
    assert "=1+1 &lt;img&gt;" in client.post("/shopping", data={"text": "=1+1 <img>"}).text
    sheet = client.get("/api/shopping/export?format=csv")
    assert "'=1+1" in sheet.text and sheet.headers["content-disposition"].endswith('.csv"')

    client.post("/shopping", data={"tick": " " + entries(client)["=1+1 <img>"]["id"]})
    assert client.post("/api/shopping/clear").json() == {"removed": 1}


@one_database
def test_on_a_plans_last_day_the_page_lists_the_next_one(starter_client):
    now = today(starter_client.kitchen)
    for start in now - dt.timedelta(6), now + dt.timedelta(1):
        starter_client.post("/api/plans", json={"start": str(start)}).raise_for_status()
    assert starter_client.get("/shopping").headers["x-shopping-list"].startswith(f"first={start}")


def test_a_calendar_link_opens_the_calendar_alone_until_it_is_revoked(client, neighbour_client, dinner):
    link, anybody = (
        client.post("/api/calendar/links", json={}).json(),
        TestClient(client.app, "http://localhost"),
    )
    secret = link["url"].rpartition("/")[2].removesuffix(".ics")

    assert "SUMMARY:Dinner: Chicken and rice" in anybody.get(link["url"]).text
    assert anybody.get("/api/shopping", headers={"authorization": f"Bearer {secret}"}).status_code == 401
    assert secret not in client.get("/api/calendar/links").text
    assert neighbour_client.delete(f"/api/calendar/links/{link['id']}").status_code == 404
    assert client.delete(f"/api/calendar/links/{link['id']}").status_code == 204
    assert anybody.get(link["url"]).status_code == 404


@one_database
def test_the_manifests_icons_are_served_with_no_login(stranger):
    icons = stranger.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(stranger.get(icon["src"]).content.startswith(b"\x89PNG") for icon in icons)

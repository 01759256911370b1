import time
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from platewise.app.dining.maps import set_tile_server
from platewise.app.dining.search import find_restaurants
from platewise.app.dining.searches import record_search
from platewise.dining.search.query import Search
from platewise.store.tables.base import now
from platewise.store.tables.dining import searches
from platewise.web.application import create_app

API = "/api/dining"
ONE = f"{API}/restaurants/1"
SALES = {"file": ("sales.csv", "date,Soup\n" + "".join(f"2024-03-{day:02},20\n" for day in range(1, 29)))}
PLACES = "name,lat,lon,cuisine\n<b>Bold</b> Pizza,55.68,12.57,pizza\nNowhere,,,thai\n"


@pytest.fixture
def admin(client):
    answer = client.post(f"{API}/imports", data={"kind": "restaurants"}, files={"file": ("p.csv", PLACES)})
    assert answer.json()["added"] == 2
    return client


def stored_searches(kitchen):
    with kitchen.read() as db:
        return db.scalars(select(searches.c.wish)).all()


def test_a_search_is_answered_and_counted(admin):
    (found,) = admin.get(f"{API}/search", params={"q": "piza", "near": "55.68,12.58"}).json()["restaurants"]

    assert (found["km"], found["open_now"]) == (0.63, None)
    assert stored_searches(admin.kitchen) == ["pizza"]
    assert "<b>Bold" not in admin.get("/dining?q=pizza&within=&max_price=").text


@pytest.mark.parametrize(
    "query",
    [
        "within=nan&near=1,2",
        "within=2",
        "near=99,0",
        "limit=0",
        "diet=paleo",
        "max_price=9",
        "q=" + "a" * 201,
    ],
)
def test_a_bad_search_is_refused_with_a_reason(admin, query):
    assert admin.get(f"{API}/search?{query}").status_code == 400
    assert 'role="alert"' in admin.get(f"/dining?{query}").text


def test_an_owner_gets_in_only_once_approved(admin, neighbour_client):
    owner, approval = neighbour_client, f"{API}/approvals/1/{neighbour_client.kitchen.household_id}"
    private = [f"{ONE}/{part}" for part in ("forecast", "insights", "dishes")]
    private += [f"/dining/owner/1{part}" for part in ("", "/prep", "/audience", "/menu", "/dish", "/details")]

    assert owner.put(f"{ONE}/claim", json={"note": "Call us"}).json()["approved"] is False
    assert {owner.get(path).status_code for path in [*private, "/dining/data"]} == {403}
    assert owner.post(f"{ONE}/sales", files=SALES).status_code == owner.put(approval).status_code == 403

    assert admin.put(approval).status_code == 204
    assert {owner.get(path).status_code for path in private} == {200}
    assert owner.post(f"{ONE}/sales", files=SALES).json()["changed"] == 28
    assert owner.get(f"{ONE}/forecast").json()["series"][0]["days"][0]["value"] == pytest.approx(20, abs=1)
    assert {admin.get(path).status_code for path in private} == {403}
    assert owner.patch(ONE, json={"latitude": 1}).status_code == 403
    assert owner.patch(ONE, json={"hours": "9am-5pm"}).json()["place"]["hours"] == "Mo-Su 09:00-17:00"
    assert owner.delete(f"{ONE}/claim").status_code == 204
    assert owner.get(private[0]).status_code == 403


def test_a_dishs_recipe_gives_its_figures_but_stays_private(admin, neighbour_client):
    admin.post("/dining/restaurants/1/claim")
    recipe = {"ingredients": ["200 g red lentils", "50 g butter"], "servings": 2}
    saved = admin.post(f"{ONE}/dishes", json={"name": "House special", "recipe": recipe}).json()
    admin.patch(f"{ONE}/dishes/{saved['id']}", json={"allergens": ["celery"]})

    seen = neighbour_client.get(ONE)

    assert seen.json()["menu"][0]["facts"]["allergens"] == ["milk", "celery"]
    assert "lentils" not in seen.text + neighbour_client.get("/dining/restaurants/1").text
    assert admin.patch(f"{ONE}/dishes/{saved['id']}", json={"version": 1, "price": 3}).status_code == 409


def test_a_prep_sheet_needs_only_a_file(neighbour_client):
    answer = neighbour_client.post(f"{API}/prep", files=SALES, data={"days": 3})

    assert answer.json()["dates"] == ["2024-03-29", "2024-03-30", "2024-03-31"]
    assert (
        "no column named date"
        in neighbour_client.post("/dining/prep", files={"file": ("x.csv", "a,b\n1,2")}).text
    )


def test_pages_hold_for_a_restaurant_with_no_position_or_a_missing_one(admin):
    admin.post("/dining/restaurants/2/claim")

    for path in (
        "?q=thai&near=0,0&zoom=999",
        "/restaurants/2",
        "/owner/2",
        "/owner/2/audience",
        "/owner/2/details",
    ):
        assert admin.get(f"/dining{path}").status_code == 200
    assert {admin.get(f"/dining/restaurants/{n}").status_code for n in (3, 10**30)} == {404}


def test_tiles_load_only_from_a_server_that_the_owner_sets(admin):
    assert "<image" not in admin.get("/dining").text

    set_tile_server(admin.kitchen.installation, "https://tiles.example.org/{z}/{x}/{y}.png")

    answer = admin.get("/dining")
    assert 'href="https://tiles.example.org/15/17528/10255.png"' in answer.text
    assert "blob: https://tiles.example.org;" in answer.headers["content-security-policy"]
    assert (
        admin.post("/dining/data/tiles", data={"address": "https://a; script-src */{z}{x}{y}"}).status_code
        == 400
    )


def test_a_running_server_deletes_old_searches_unasked(kitchen):
    record_search(kitchen, Search("pho"), find_restaurants(kitchen, Search("pho")), now() - timedelta(61))
    assert stored_searches(kitchen) == ["pho"]

    with TestClient(create_app(kitchen.installation)):
        deadline = time.monotonic() + 10
        while stored_searches(kitchen) and time.monotonic() < deadline:
            time.sleep(0.01)

    assert stored_searches(kitchen) == []

"""A recipe site's token and routes."""

import pytest

from platewise.app import cookbook, planning, planning_changes
from platewise.app.household import change_settings, save_member
from platewise.app.training import train
from platewise.catalog.filters import RecipeFilter
from platewise.planning.household import Member

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def site(starter_client):
    secret = starter_client.post("/api/account/tokens", json={"kind": "service"}).json()["secret"]
    starter_client.cookies.clear()
    starter_client.headers["Authorization"] = f"Bearer {secret}"
    return starter_client


def ids_of(kitchen, cuisine):
    return [
        card.id
        for card in cookbook.find_recipes(kitchen, "", RecipeFilter(cuisine=cuisine), limit=99).recipes
    ]


def recommended(site, **asked):
    return [each["id"] for each in site.post("/api/service/recommendations", json=asked).json()["recipes"]]


def test_events_count_at_once_and_give_what_the_same_history_gives(site):
    indian = ids_of(site.kitchen, "indian")
    events = [{"user": 42, "recipe_id": recipe, "rating": 10} for recipe in indian[:5]]
    batch = {
        "events": [*events, {"user": "7", "recipe_id": "not-imported", "kind": "View"}],
        "scale": [1, 10],
    }
    assert not site.post("/api/service/recommendations", json={"user": "42"}).json()["known"]

    first, again = (site.post("/api/service/events", json=batch).json() for _ in range(2))

    assert (first["added"], first["skipped"], again["added"], again["unchanged"]) == (5, 1, 0, 5)
    assert first["reasons"][0].startswith("events:6: ")
    by_id = recommended(site, user="42")
    assert by_id == recommended(site, history=dict.fromkeys(indian[:5], 5))
    assert len(set(by_id) & set(indian[5:])) >= 3 and not set(by_id) & set(indian[:5])


@on_sqlite
def test_filters_hold_for_recommendations_and_similar_recipes(site):
    wanted = {"avoid": ["milk"], "diets": ["vegetarian"], "course": "main", "max_minutes": 40, "limit": 50}
    similar = site.get(
        "/api/service/similar", params={"recipe_id": ids_of(site.kitchen, "italian")[0], **wanted}
    )

    for found in recommended(site, **wanted), [each["id"] for each in similar.json()]:
        assert len(found) >= 5
        for recipe in (cookbook.get_recipe(site.kitchen, each).to_json() for each in found):
            assert "milk" not in recipe["allergens"] and "vegetarian" in recipe["diets"]
            assert recipe["course"] == "main" and recipe["minutes"] <= 40


@on_sqlite
def test_a_wrong_request_is_refused_and_an_unknown_recipe_is_named(site):
    for asked in (
        {"avoid": ["glutten"]},
        {"user": "a", "history": {}},
        {"history": {"x": 6}},
        {"scale": [5, 5]},
    ):
        assert site.post("/api/service/recommendations", json=asked).status_code == 400

    for route in "recommendations", "plans":
        assert site.post(f"/api/service/{route}", json={"history": {"new": 5}}).json()["unknown_recipes"] == [
            "new"
        ]


@on_sqlite
def test_a_sites_plans_know_nothing_of_the_token_holders_household(site):
    def plan(**whose):
        return site.post("/api/service/plans", json={"avoid": ["nuts"], "days": 5, **whose})

    history = dict.fromkeys(ids_of(site.kitchen, "thai")[:3], 5)
    before = [plan(user="u1").json(), plan(history=history).json(), plan().json()]
    save_member(site.kitchen, Member("Quokka", diets=("vegan",)))
    change_settings(site.kitchen, budget=30)
    saved = planning.make_plan(site.kitchen, save=True)
    planning_changes.lock(site.kitchen, saved.start)

    assert [plan(user="u1").json(), plan(history=history).json(), plan().json()] == before
    assert len(before[0]["plans"][0]["days"]) == 5 and before[0] != before[1]
    assert "recipe_key" not in str(before)
    assert len(planning.past_plans(site.kitchen)) == 1


def test_erasing_a_user_removes_their_events_and_the_models_that_learned_from_them(site, home):
    recipes = ids_of(site.kitchen, "french")[:3]
    events = [{"user": user, "recipe_id": recipe} for user in ("shop/1", "shop/2") for recipe in recipes]
    site.post("/api/service/events", json={"events": events})
    train(site.kitchen)

    assert site.delete("/api/service/users/shop%2F1").status_code == 204

    assert list(home.rglob("taste-*.columns")) == []
    assert site.delete("/api/service/users/shop%2F1").status_code == 404
    known = [
        site.post("/api/service/recommendations", json={"user": u}).json()["known"]
        for u in ("shop/1", "shop/2")
    ]
    assert known == [False, True]

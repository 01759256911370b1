"""Every route that the app has, called by those who must not get anything from it.

Requests are built from each route's own schema, with the first household's ids wherever one fits. A new route
is walked without a change here, unless it takes a new kind of id.
"""

import io
import re
from dataclasses import dataclass

import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from PIL import Image

from platewise.app import cookbook, pantry, planning, planning_changes, ratings, review, shopping
from platewise.app.accounts_data import delete_account
from platewise.app.accounts_owner import change_options
from platewise.app.accounts_tokens import create_token
from platewise.app.dining import claims, demand, managing
from platewise.app.household import change_settings, save_member, today
from platewise.app.import_jobs import queue_import
from platewise.app.jobs import run_waiting_jobs
from platewise.catalog.knowledge import OwnFood
from platewise.dining.places import Place
from platewise.foods.vocabulary import NUTRIENTS
from platewise.formats.sources import Source
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import Recipe
from platewise.store.household_data import owned_rows
from platewise.web.routing import GuardedRoute

#: In all that the first household has typed, and in nothing that is sent during the walk.
PRIVATE = "quokka"
PUBLIC = """
    /  /front/{dinner}.svg  /healthz  /reference  /manifest.webmanifest  /service-worker.js
    /calendar/{secret}.ics
    /login  /login/provider  /login/back  /signup  /reset  /api/login  /api/signup  /api/reset
    /study/{code}  /api/study/{code}  /sittings/{secret}  /api/sittings/{secret}
    /sittings/{secret}/recipes/{key}  /sittings/{secret}/recipes/{key}/picture
"""
SHARED_RECIPE = "shakshuka"
RECIPE_FIELDS = ("recipe_id", "recipe_ids", "recipe")


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return file.getvalue()


def furnish(client):
    """Give the household one of everything, and return its ids by the names that routes use for them."""
    kitchen, installation = client.kitchen, client.kitchen.installation
    lines = ("300 g lentils", "300 g rice", "2 onions")
    own = Recipe(
        "Quokka stew", lines, ("Stir, quokka.",), "private-1", servings=4, minutes=20, category="main"
    )
    recipe_id = cookbook.add_recipe(kitchen, own).stored.id
    cookbook.add_recipe(kitchen, Recipe("Quokka pie", ("2 quokkaberries", "1 quokkafruit")))
    cookbook.edit_recipe(kitchen, SHARED_RECIPE, Recipe("Quokka shakshuka", lines, servings=4))
    cookbook.delete_recipe(kitchen, "bibimbap")
    review.correct(kitchen, "quokkaberries", "blueberry")
    review.correct(kitchen, "onion", "peanut", confirmed=True)
    review.add_food(
        kitchen, OwnFood("quokka butter", (None,) * len(NUTRIENTS)), like="butter", confirmed=True
    )
    member = save_member(kitchen, Member("Little Quokka", age=6))
    change_settings(kitchen, name="Quokka Cottage")
    for each in recipe_id, SHARED_RECIPE:
        cookbook.set_photo(kitchen, each, picture("red"))
        ratings.rate(kitchen, each, 5, member=member.id)
        ratings.record_event(kitchen, each, "favourite")
    events = [
        {"user": f"user-{n}", "recipe_id": each} for n in range(5) for each in (recipe_id, "pizza-margherita")
    ]
    assert client.post("/api/service/events", json={"events": events}).status_code == 200
    plan = planning.make_plan(kitchen, PlanRequest(locks={1: recipe_id}), save=True)
    planning_changes.mark(kitchen, plan.end, "out", note="At the Quokka Arms")
    shopping.add_items(kitchen, ["quokka soap"])
    pantry.set_stock(kitchen, "quokka butter")
    job = queue_import(
        kitchen, content=b'{"name": "Quokka tea", "recipeIngredient": ["tea"]}', name="quokka.json"
    )
    restaurant = managing.add_restaurant(installation, Place("The Corner"))
    claims.claim_restaurant(kitchen, restaurant, "I am the quokka")
    claims.decide_claim(installation, kitchen.household_id, restaurant, approve=True)
    sales = "date,Quokka soup\n" + "".join(f"2024-03-{day:02},20\n" for day in range(1, 29))
    demand.upload_sales(kitchen, restaurant, Source.of_bytes(sales.encode(), "sales.csv"))
    dish = managing.save_dish(kitchen, restaurant, None, name="Soup")
    run_waiting_jobs(installation)
    change_options(installation, study_mode=True)
    kinds = {"token_id": "api", "invitation_id": "join", "session_id": "session", "link_id": "calendar"}
    return {
        **{
            name: create_token(installation, client.account, kind, "Quokka").id
            for name, kind in kinds.items()
        },
        **dict.fromkeys(RECIPE_FIELDS, recipe_id),
        **dict.fromkeys(("member_id", "member", "members"), member.id),
        **dict.fromkeys(("plan_id", "plan"), plan.id),
        **dict.fromkeys(("job_id", "job"), job),
        **dict.fromkeys(("date", "first", "to"), today(kitchen).isoformat()),
        **dict.fromkeys(("kind", "meal"), "dinner"),
        "last": plan.end.isoformat(),
        "account_id": client.account.id,
        "household_id": kitchen.household_id,
        "restaurant_id": restaurant,
        "dish_id": dish.id,
        "user": "user-1",
        "study_id": 1,
    }


@dataclass
class Call:
    method: str
    path: str
    operation: dict
    schemas: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def access(self):
        return self.operation["x-access"]

    def variants(self, ids):
        """With the first household's own recipe, and with the library's that it has edited."""
        shared = ids | dict.fromkeys(RECIPE_FIELDS, SHARED_RECIPE)
        return [ids] if self._request(ids) == self._request(shared) else [ids, shared]

    def send(self, client, ids):
        return client.request(self.method, **self._request(ids))

    def _request(self, ids):
        asked = {"path": {}, "query": {}}
        for each in self.operation.get("parameters", ()):
            if each["required"] or each["name"] in ids:
                assert each["name"] in ids or not each["name"].endswith("_id"), f"Furnish {each['name']}"
                asked[each["in"]][each["name"]] = self._value(each["name"], each["schema"], ids)
        options = {"params": asked["query"], "follow_redirects": False}
        if self.method == "POST" and "requestBody" not in self.operation:
            # Some pages read their form themselves.
            options["data"] = {"title": "Rice", "ingredients": "1 egg", "name": "onion", "food": "leek"}
        for media, content in list(self.operation.get("requestBody", {}).get("content", {}).items())[:1]:
            body = self._value("", content["schema"], ids)
            if media == "application/json":
                options["json"] = body
            else:
                options["data"] = {name: v for name, v in body.items() if not isinstance(v, tuple)}
                options["files"] = {name: v for name, v in body.items() if isinstance(v, tuple)}
        return {"url": self.path.format(**asked["path"]), **options}

    def _value(self, name, schema, ids):
        if "$ref" in schema or "anyOf" in schema:
            inner = (
                schema["anyOf"][0] if "anyOf" in schema else self.schemas[schema["$ref"].rpartition("/")[2]]
            )
            return self._value(name, inner, ids)
        if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
            return ids[name] if ids.get(name) in choices else choices[0]
        if schema.get("type") == "object":
            fields = schema.get("properties", {})
            wanted = [field for field in fields if field in schema.get("required", ()) or field in ids]
            return {field: self._value(field, fields[field], ids) for field in wanted}
        if schema.get("type") == "array":
            return [self._value(name, schema["items"], ids)]
        if "contentMediaType" in schema:
            return "photo.png", picture("blue")
        if name in ids:
            return str(ids[name]) if schema.get("type") == "string" else ids[name]
        plain = {
            "date": ids["date"],
            "date-time": ids["date"] + "T12:00:00Z",
            "string": "rice",
            "boolean": True,
        }
        return (
            plain.get(schema.get("format"))
            or plain.get(schema.get("type"))
            or max(schema.get("minimum", 1), 1)
        )


def calls_of(app):
    """Pages are not in the app's OpenAPI document, so a copy of the app describes them."""
    copy, unguarded = FastAPI(), []
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, GuardedRoute):
            copy.add_api_route(
                route.path,
                route.endpoint,
                methods=list(route.methods),
                response_model=None,
                openapi_extra=route.openapi_extra,
            )
        else:
            unguarded.append(route.path)
    assert unguarded == ["/openapi.json", "/static"]
    document = copy.openapi()
    return [
        Call(method.upper(), path, operation, document["components"]["schemas"])
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]


def rows_of(client):
    with client.kitchen.read() as db:
        owned = owned_rows(db, client.account.household_id, client.account.id)
        return {table: sorted(map(repr, rows)) for table, rows in owned}


def gist(answer):
    """Less what differs between any two answers: CSRF tokens, picture versions and the time of day."""
    if answer.content.startswith(b"PK"):
        return answer.status_code, len(answer.content)
    text = re.sub(
        r"[0-9a-f]{16}\.[0-9a-f]{64}|picture\?v=\w+|DTSTAMP:\w+|\b\d{13}\b",
        "",
        answer.content.decode("latin-1"),
    )
    return answer.status_code, answer.headers.get("location"), text


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_no_route_serves_a_caller_who_lacks_the_right_login(starter_client, neighbour_client, stranger):
    ids, calls = furnish(starter_client), calls_of(stranger.app)
    site = stranger.another()
    site.headers["Authorization"] = (
        "Bearer " + starter_client.post("/api/account/tokens", json={"kind": "service"}).json()["secret"]
    )
    before = rows_of(starter_client)

    assert {call.path for call in calls if call.access == "public"} == set(PUBLIC.split())
    for call in calls:
        answer, is_api = call.send(stranger, ids), call.path.startswith("/api/")
        assert PRIVATE not in answer.text.lower() and answer.status_code < 500, call
        if call.access != "public":
            assert (
                answer.status_code == 401 if is_api else answer.headers["location"].startswith("/login?")
            ), call
        if call.access == "owner":
            assert call.send(neighbour_client, ids).status_code == 403, call
        if call.access in ("account", "owner"):
            assert call.send(site, ids).status_code == (403 if is_api else 303), call
        assert (call.access == "service") == call.path.startswith("/api/service/"), call
    assert rows_of(starter_client) | {"tokens": []} == before | {"tokens": []}


def test_a_second_household_can_neither_see_nor_change_the_firsts_data(starter_client, neighbour, client_for):
    ids = furnish(starter_client)
    calls = [call for call in calls_of(starter_client.app) if call.access in ("account", "service")]
    reads = [call for call in calls if call.method == "GET"]
    seen_by_first = "".join(call.send(starter_client, ids).text.lower() for call in reads)
    for thing in "quokka stew", "little quokka", "quokka soap", "quokka arms", "quokka.json", "quokka soup":
        assert thing in seen_by_first
    second, before, refused = client_for(neighbour, "Second"), rows_of(starter_client), []

    for number, call in enumerate(call for call in calls if call.method != "GET"):
        for these in call.variants(ids):
            answer = call.send(second, these)
            assert PRIVATE not in answer.text.lower() and answer.status_code < 500, call
        refused += [str(call)] * (answer.status_code == 422)
        assert rows_of(starter_client) == before, call
        if second.get("/api/account").status_code == 401:
            second = client_for(neighbour, f"Second{number}")
    assert refused == []
    for call in reads:
        answer = call.send(second, ids)
        assert PRIVATE not in answer.text.lower() and answer.status_code < 500, call


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_second_household_reads_the_same_as_if_the_first_had_never_existed(
    client_for, starter_kitchen, neighbour
):
    """This also catches what leaks without a word: photos, ratings and corrections that tilt a result."""
    first, second = client_for(starter_kitchen, "First"), client_for(neighbour, "Second")
    ids = furnish(first)
    ratings.rate(neighbour, "pizza-margherita", 5)
    planning.make_plan(neighbour, save=True)
    reads = [
        call for call in calls_of(first.app) if call.method == "GET" and call.access in ("account", "service")
    ]
    asked = [(call, these) for call in reads for these in call.variants(ids)]

    def answers():
        week = planning.make_plan(neighbour).to_json()
        return {"a new week": week} | {
            (str(call), these["recipe"]): gist(call.send(second, these)) for call, these in asked
        }

    beside_first = answers()
    delete_account(neighbour.installation, first.account.id)
    for each in neighbour.installation, first.kitchen.installation:
        each.memory.clear()

    assert [name for name, answer in answers().items() if answer != beside_first[name]] == []

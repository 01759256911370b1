"""The cookbook's pages and routes, on both databases."""

import html
import io
import re
import zipfile
from urllib.parse import urlencode

import orjson
import pytest
from PIL import Image

from platewise.app import cookbook
from platewise.app.household import save_member
from platewise.app.jobs import run_waiting_jobs
from platewise.app.planning import make_plan
from platewise.planning.household import Member
from platewise.recipes.recipe import Recipe
from platewise.web.recipe_links import recipe_url

SOUP = {
    "title": "Leek soup",
    "servings": 2,
    "minutes": 25,
    "ingredients": ["2 leeks", "20 g butter", "500 ml water"],
    "steps": ["Soften the leeks in the butter for 5-8 minutes.", "Add the water and simmer."],
}
DAL = {"title": "Dal", "servings": 2, "minutes": 50, "ingredients": ["200 g red lentils", "600 ml water"]}


def add(client, recipe):
    response = client.post("/api/recipes", json=recipe)
    assert response.status_code == 201, response.text
    return response.json()["id"]


def found(client, query=""):
    return [card["id"] for card in client.get(f"/api/recipes?{query}").json()["recipes"]]


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def form_of(recipe, **changes):
    return {name: "\r\n".join(v) if isinstance(v, list) else v for name, v in (recipe | changes).items()}


def hidden_fields(response):
    return dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', response.text))


def schema_org(title, *lines):
    return orjson.dumps({"@type": "Recipe", "name": title, "recipeIngredient": lines})


def imported(client, **request):
    (job,) = client.post("/api/import", **request).json()
    assert job["state"] == "waiting"
    run_waiting_jobs(client.kitchen.installation)
    return client.get(f"/api/jobs/{job['id']}").json()


def test_search_filters_and_shelves_narrow_the_cookbook(client):
    add(client, SOUP), add(client, DAL), add(client, {"title": "Odd dal", "ingredients": ["1 zorbleberry"]})
    save_member(client.kitchen, Member("Ann", allergies=("dairy",)))
    client.post("/recipes/dal/favourite")
    client.put("/api/recipes/leek-soup/rating?member=ann", json={"rating": 4})

    assert found(client, "q=lent") == found(client, "shelf=favourites") == ["dal"]
    assert (
        found(client, "diet=vegan") == found(client, "avoid=milk") == found(client, "suitable=1") == ["dal"]
    )
    assert found(client, "max_minutes=30") == found(client, "shelf=rated") == ["leek-soup"]
    assert found(client, "max_ingredients=2&order=varied") == ["odd-dal", "dal"]
    assert "1 recipe" in words(client.get("/cookbook?q=&course=&max_minutes=30&max_fsa=&order="))
    assert "'vegn' is not a diet" in words(client.get("/cookbook?diet=vegn"))
    assert client.get("/api/recipes?diet=vegn").status_code == 400
    assert "Not for Ann: it contains milk" in words(client.get("/recipes/leek-soup"))
    assert "Cannot be checked for Ann" in words(client.get("/recipes/odd-dal/cook"))
    add(client, DAL | {"title": "More dal"}), add(client, SOUP | {"title": "More soup"})
    assert [one["id"] for one in client.get("/api/recommendations").json()] == ["more-dal"]
    assert client.get("/api/recipes/dal/similar?k=1").json()[0]["id"] == "more-dal"
    assert client.get("/api/ratings?member=Ann").json()[0]["rating"] == 4


def test_the_api_gives_the_command_lines_json_and_scales(client, cli):
    add(client, SOUP)
    assert (
        client.get("/api/recipes/leek-soup").json() == cli("recipes", "show", "leek-soup", "--json").rows[0]
    )
    method = client.get("/api/recipes/leek-soup/method?servings=4").json()
    assert method["steps"][0]["ingredients"] == ["4 leeks", "40 g butter"]
    assert method["steps"][0]["timers"] == [{"text": "5-8 minutes", "seconds": 300}]
    analysed = client.post("/api/analyze", json={"ingredients": ["1 egg"]}).json()
    assert analysed["allergen_causes"] == {"egg": ["1 egg"]}
    of_file = client.post(
        "/api/analyze/file", files={"file": ("a.json", schema_org("Eggs", "2 eggs"))}
    ).json()
    assert of_file["recipes"][0]["allergens"] == ["egg"]
    assert found(client) == ["leek-soup"]


def test_any_id_has_a_page_and_any_text_stays_text(client):
    ids = ["a/b", "..", ".", "~2F", "x/cook", "50% ?#é\\", "new", "//host"]
    for recipe_id in ids:
        nasty = f"<i>{recipe_id}</i>"
        recipe = Recipe(nasty, (nasty,), (nasty,), recipe_id, url="javascript://x/%0aalert(1)", tags=(nasty,))
        cookbook.add_recipe(client.kitchen, recipe)
    for recipe_id in ids:
        assert client.get("/api" + recipe_url(recipe_id)).json()["id"] == recipe_id
    pages = [recipe_url("x/cook") + end for end in ("", "/cook", "/edit")]
    for address in (*pages, "/cookbook", "/cookbook/review", "/cookbook/review/name?name=<i>"):
        page = client.get(address)
        assert page.status_code == 200
        assert "<i>" not in page.text and 'href="javascript' not in page.text


def test_unknown_allergens_and_figures_are_shown_as_unknown(client):
    add(client, {"title": "Mystery", "ingredients": ["1 zorbleberry"]}), add(client, DAL), add(client, SOUP)
    mystery = words(client.get("/recipes/mystery"))
    assert "Its allergens are unknown" in mystery and "Energy unknown unknown" in mystery
    assert "None of the 14" not in mystery
    assert "Milk 20 g butter" in words(client.get("/recipes/leek-soup"))
    dal = words(client.get("/recipes/dal"))
    assert "None of the 14 allergens was found" in dal and "safe" not in dal.lower()


def test_edits_of_different_fields_merge_and_a_clash_shows_both(client):
    add(client, SOUP)
    api, editor = "/api/recipes/leek-soup", "/recipes/leek-soup/edit"
    version, opened = client.get(api).json()["version"], hidden_fields(client.get(editor))
    assert client.patch(api, json={"notes": "Their note"}).json()["minutes"] == 25
    assert client.patch(api, json={"title": "X", "version": version}).status_code == 409

    client.post(editor, data=form_of(SOUP, title="My soup") | opened)
    assert [client.get(api).json()[name] for name in ("title", "notes")] == ["My soup", "Their note"]

    refused = client.post(editor, data=form_of(SOUP, notes="My note") | opened)
    assert refused.status_code == 409
    assert ">My note</textarea>" in refused.text and "<pre>Their note</pre>" in refused.text
    assert client.get(api).json()["notes"] == "Their note"
    client.post(editor, data=form_of(SOUP, title="My soup", notes="Both") | hidden_fields(refused))
    assert client.get(api).json()["notes"] == "Both"


def test_the_form_leaves_alone_what_was_not_touched(client):
    before = Recipe("Odd", ("1 egg",), ("Two\nlines",), "odd", url="page 12", tags=("a, b",), prep_minutes=3)
    cookbook.add_recipe(client.kitchen, before)
    form = {
        "title": "Odder",
        "ingredients": "1 egg",
        "steps": "Two\r\nlines",
        "tags": "a, b",
        "url": "page 12",
    }
    client.post("/recipes/odd/edit", data=form | hidden_fields(client.get("/recipes/odd/edit")))
    after = cookbook.get_recipe(client.kitchen, "odd").stored.recipe
    assert (after.title, after.steps, after.tags, after.prep_minutes) == ("Odder", before.steps, ("a, b",), 3)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_refused_form_comes_back_as_typed_and_stores_nothing(client):
    for fault, changes, files in (
        ("needs a title", {"title": " "}, None),
        ("Servings", {"servings": "nan"}, None),
        ("starts with https", {"url": "javascript:1"}, None),
        ("not a picture", {}, {"photo": ("a.svg", b"<svg/>")}),
    ):
        refused = client.post("/cookbook/new", data=form_of(SOUP, **changes), files=files)
        assert refused.status_code == 400
        assert fault in words(refused) and "2 leeks\n20 g butter" in refused.text
    assert "contains milk" in words(client.post("/cookbook/new", data=form_of(SOUP, check="")))
    assert found(client) == []


def test_another_household_gets_nothing_of_a_recipe(client, neighbour_client):
    add(client, SOUP | {"ingredients": ["2 zorbleberries"]})
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")
    client.put("/api/recipes/leek-soup/photo", files={"photo": photo.getvalue()})
    client.post("/api/review/foods", json={"name": "zorbleberry"})
    job = imported(client, data={"text": "nothing"})

    page, api = "/recipes/leek-soup", "/api/recipes/leek-soup"
    hidden = [page, page + "/cook", page + "/edit", api, api + "/picture", api + "/method", api + "/similar"]
    for address in (*hidden, "/api/export?id=leek-soup", f"/api/jobs/{job['id']}"):
        assert client.get(address).status_code == 200
        assert neighbour_client.get(address).status_code == 404
    for action in ("edit", "delete", "restore", "rating", "favourite", "cooked"):
        assert neighbour_client.post(f"{page}/{action}").status_code == 404
    stranger = save_member(neighbour_client.kitchen, Member("Cy")).id
    assert client.post(page + "/rating", data={"stars": 5, "member": stranger}).status_code == 404
    assert neighbour_client.delete(api + "/photo").status_code == 404
    for address in ("/cookbook", "/cookbook/review", "/cookbook/import", "/api/foods/completions?line=zor"):
        assert not re.search("(?i)leek|zorble|pasted text:", neighbour_client.get(address).text)
    assert "zorbleberry" in client.get("/api/foods/completions?line=2 zor").text


def test_removing_an_allergen_asks_first_and_can_be_undone(client):
    add(client, SOUP | {"steps": []})
    fix = {"name": "butter", "food": "olive oil"}
    assert client.post("/api/review/corrections", json=fix).status_code == 409
    assert "warn of milk" in words(client.post("/cookbook/review/fix", data=fix))
    assert client.get("/api/recipes/leek-soup").json()["allergens"] == ["milk"]
    client.post("/cookbook/review/fix", data=fix | {"confirmed": "true"})
    assert client.get("/api/recipes/leek-soup").json()["allergens"] == []
    assert client.get("/api/review/changes").json()["corrections"][0]["food"] == "olive oil"
    client.post("/cookbook/review/undo", data={"name": "butter"})
    assert client.get("/api/recipes/leek-soup").json()["allergens"] == ["milk"]
    assert client.post("/cookbook/review/fix", data={"name": "butter", "other": "xqzt"}).status_code == 400


def test_an_own_food_is_unknown_until_none_is_ticked(client):
    add(client, {"title": "Snack", "servings": 1, "ingredients": ["100 g zorbleberry"]})
    assert [item["name"] for item in client.get("/api/review").json()["items"]] == ["zorbleberry"]
    client.post("/cookbook/review/food", data={"name": "zorbleberry", "kcal": "70", "like": "apple"})
    assert found(client, "avoid=peanut") == []
    assert 'value="70' in client.get("/cookbook/review/name?name=zorbleberry").text
    ticks = {"allergens": ["none"], "breaks_diets": ["none"]}
    client.post("/cookbook/review/food", data={"name": "zorbleberry", "kcal": "70", **ticks})
    assert found(client, "avoid=peanut") == ["snack"]
    assert client.kitchen.knowledge().foods[0].group == "fruit"


def test_changes_warn_of_the_saved_meals_that_they_break(starter_client, cli):
    client = starter_client
    save_member(client.kitchen, Member("Ann", allergies=("lupin",)))
    first, second, *_ = [meal.recipe_id for meal in make_plan(client.kitchen, save=True).meals]

    edited = client.patch(f"/api/recipes/{first}", json={"ingredients": ["100 g lupin flour"]}).json()
    assert [warning["member"] for warning in edited["warnings"]] == ["Ann"]
    assert "contains lupin" in cli("review", "fix", "zorbleberry", "apple").err
    deleted = words(client.post(f"/recipes/{second}/delete"))
    assert "has been deleted, so it cannot be checked" in deleted and "no longer in your cookbook" in deleted
    assert [one["id"] for one in client.get("/api/deleted-recipes").json()] == [second]
    assert "Restore" in words(client.get("/cookbook/deleted"))
    assert client.post(f"/api/recipes/{second}/restore").json()["deleted"] is False
    assert "has been deleted" in cli("recipes", "delete", second).err
    assert imported(client, files={"file": ("a.json", schema_org("Eggs", "2 eggs"))})["warnings"]
    assert "contains lupin" in words(client.get("/cookbook/import"))


def test_imports_report_what_they_did_and_only_the_owner_shares(client, neighbour_client):
    file = {"file": ("C:\\fakepath\\a.jsonl", schema_org("Eggs", "2 eggs") + b"\n{broken\n")}
    tried = imported(client, files=file, data={"dry_run": True})["result"]
    assert (tried["file"], tried["added"], tried["skipped"], found(client)) == ("a.jsonl", 1, 1, [])
    assert neighbour_client.post("/api/import", files=file, data={"shared": True}).status_code == 403
    assert neighbour_client.post("/cookbook/import", files=file, data={"shared": True}).status_code == 403
    imported(client, files=file, data={"shared": True})
    assert found(neighbour_client) == ["eggs"]
    assert "a.jsonl:2" in words(client.get("/cookbook/import"))
    assert client.post("/api/import", data={"text": " "}).status_code == 400
    assert "only http" in imported(client, data={"url": "file:///recipe.json"})["error"]
    assert "Paste the recipe instead" in words(client.get("/cookbook/import"))


def test_an_export_downloads_under_the_recipes_name(client):
    add(client, SOUP | {"title": 'Crème "soup"'}), add(client, DAL)
    one = client.get("/api/export?" + urlencode({"id": "creme-soup", "format": "md"}))
    assert one.headers["content-disposition"] == "attachment; filename*=utf-8''Cr%C3%A8me%20soup.md"
    assert "2 leeks" in one.text
    archive = client.get("/cookbook/export/file?format=cooklang&own_only=true")
    assert len(zipfile.ZipFile(io.BytesIO(archive.content)).namelist()) == 2
    assert client.get("/api/export?format=md").status_code == 400


def test_a_portion_so_large_that_a_light_turns_red_gets_no_leaf(client):
    add(client, DAL), add(client, {"title": "Vat", "servings": 1, "ingredients": ["3 kg water", "5 g salt"]})
    cards = client.get("/api/recipes").json()["recipes"]
    assert [(card["fsa"], card["mostly_green"]) for card in cards] == [(4, True), (4, False)]
    assert client.get("/cookbook").text.count("Mostly green") == 1

"""Plans, meals and the household, through the REST API and through forms."""

import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from platewise.app import jobs
from platewise.app.cookbook import add_recipe, delete_recipe
from platewise.app.household import change_settings, get_household, save_member, today
from platewise.app.planning import current_plan, make_plans, plan_spans
from platewise.app.rating_imports import import_rating_rows
from platewise.app.ratings import rate
from platewise.formats.ratings import RatingRow
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import Recipe
from platewise.web.pages.week_cards import cards_of

one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
DATES = [str(dt.date(2100, 3, 1) + dt.timedelta(day)) for day in range(7)]
MEALS = [f"/meals/{date}/dinner" for date in DATES]


@pytest.fixture
def client(starter_client):
    return starter_client


@pytest.fixture
def plan(client):
    return client.post("/api/plans", json={"start": DATES[0]}).raise_for_status().json()


def ids(plan):
    return [day["recipe_id"] for day in plan["days"]]


@one_database
def test_a_plan_has_the_command_lines_fields_and_values(client, plan, cli):
    assert cli("week", "show", "--json").rows == [client.get("/api/plans/current").json()]
    assert plan["days"] == cli("week", "show", "--json").rows[0]["days"]
    assert cli("shopping", "--json").rows == client.get("/api/shopping").json()["entries"]
    assert cli("household", "--json").rows == [client.get("/api/household").json()]
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["Plan"]["properties"]) == set(plan)
    assert set(schemas["PlannedMeal"]["properties"]) == set(plan["days"][0])


def test_every_change_to_a_week_has_a_route(client, plan):
    def send(method, path, **body):
        return client.request(method, "/api" + path, json=body).raise_for_status().json()

    best = client.get(f"/api{MEALS[0]}/alternatives").json()[0]
    swapped = send("POST", f"{MEALS[0]}/swap", lock=True)
    assert (ids(swapped)[0], swapped["score"]) == (best["recipe_id"], pytest.approx(best["score"]))
    send("PUT", f"{MEALS[1]}/lock", locked=True)
    rolled = ids(send("POST", f"/plans/{plan['id']}/roll"))
    assert set(rolled) & set(ids(swapped)) == set(ids(swapped)[:2])
    send("POST", f"{MEALS[0]}/move", date=DATES[6])
    send("POST", f"{MEALS[1]}/leftovers", date=DATES[2])
    side = client.get(f"/api{MEALS[1]}/sides").json()[0]["id"]
    send("PUT", f"{MEALS[1]}/side", recipe_id=side)
    send("PUT", f"{MEALS[1]}/people", people=5)
    send("PUT", f"{MEALS[3]}/state", state="out", note="At Gran's")
    send("POST", f"/plans/{plan['id']}/rebalance", use_up=["spinach"])
    after = send("PUT", f"/plans/{plan['id']}/rating", stars=4)

    days = after["days"]
    assert (days[6]["recipe_id"], days[2]["recipe_id"], days[2]["leftovers_of"]) == (*rolled[:2], DATES[1])
    assert (days[1]["side"]["recipe_id"], days[1]["side"]["servings"]) == (side, 7)
    assert (days[3]["state"], days[3]["note"], after["rating"]) == ("out", "At Gran's", 4)
    assert client.get("/api/meals", params={"first": DATES[0]}).json() == days
    assert client.delete(f"/api/plans/{plan['id']}").status_code == 204
    assert client.get("/api/plans").json() == []


@one_database
def test_choices_are_not_saved_until_one_is_taken(client):
    choices = client.post("/api/plans/choices", json={"plans": 3}).json()
    assert plan_spans(client.kitchen) == []
    assert ids(client.post("/api/plans", json={"plans": 3, "choose": 2}).json()) == ids(choices[1])


@one_database
def test_a_choice_that_is_no_longer_on_offer_is_not_replaced_by_another(client):
    choice = re.search('name="choice" value="(.+?)"', client.get("/week/choices").text)[1]
    rate(client.kitchen, make_plans(client.kitchen, PlanRequest(), 3)[0].days[0].recipe_id, 1)

    assert "Pick again" in client.post("/week/new", data={"choice": choice}).text
    assert plan_spans(client.kitchen) == []


def test_people_who_change_one_week_at_the_same_moment_lose_nothing(client, client_for, plan):
    people = [client_for(client.kitchen, f"Cook{number}") for number in range(7)]

    def change(day):
        page = {"seen": ids(plan)[day], "locked": "true"}
        assert people[day].post(f"/week{MEALS[day]}/lock", data=page, follow_redirects=False).is_redirect
        people[day].put(f"/api{MEALS[day]}/people", json={"people": day + 3}).raise_for_status()

    with ThreadPoolExecutor(7) as pool:
        list(pool.map(change, range(7)))

    after = client.get(f"/api/plans/{plan['id']}").json()
    assert [(day["locked"], day["people"]) for day in after["days"]] == [(True, n + 3) for n in range(7)]
    assert after["version"] == plan["version"] + 14


def test_weeks_planned_at_the_same_moment_leave_one_whole_week(client, client_for):
    people = [client_for(client.kitchen, f"Cook{number}") for number in range(4)]

    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda person: person.post("/week/new", data={"start": DATES[0]}), people))

    assert all(page.text.count('<li class="meal ') == 7 for page in pages)
    assert len(plan_spans(client.kitchen)) == 1


def test_nobody_replaces_a_dish_that_they_have_not_seen(client, plan):
    theirs = client.post(f"/api{MEALS[0]}/swap", json={"version": plan["version"]}).json()

    assert client.post(f"/api{MEALS[0]}/swap", json={"version": plan["version"]}).status_code == 409
    for path, form in (
        (f"{MEALS[0]}/swap", {"seen": ids(plan)[0]}),
        (f"/plans/{plan['id']}/roll", {"version": plan["version"]}),
        (f"/plans/{plan['id']}/adjust", {"version": plan["version"], "cost": 4}),
    ):
        page = client.post("/week" + path, data=form).text
        assert "Somebody else has just changed" in page and theirs["days"][0]["recipe_id"] in page
    assert client.get("/api/plans/current").json()["days"] == theirs["days"]
    assert get_household(client.kitchen).settings.weights == {}


def test_priorities_are_saved_only_with_the_rebalanced_week(client, plan):
    change_settings(client.kitchen, diets=("vegetarian",), preset="Equal")
    before, address = get_household(client.kitchen), f"/week/plans/{plan['id']}/adjust"

    for food, refusal in ("zorbles", "zorbles"), ("salmon", "No plan can keep"):
        assert refusal in client.post(address, data={"cost": 4, "use_up": food}).text
        assert get_household(client.kitchen) == before
        assert current_plan(client.kitchen).version == plan["version"]

    assert "The week is rebalanced" in client.post(address, data={"cost": 4}).text
    settings, rebalanced = get_household(client.kitchen).settings, current_plan(client.kitchen)
    assert (settings.weights, settings.preset) == ({"cost": 0.7}, None)
    assert ids(client.post(f"/api/plans/{plan['id']}/rebalance").json()) == ids(rebalanced.to_json())


@one_database
def test_a_new_allergy_warns_by_name_and_holds_for_whatever_is_offered_or_chosen(client, plan):
    satay = Recipe("Satay <i>bowl</i>", ("300 g chicken", "50 g peanuts", "150 g rice"), servings=2)
    satay_id = add_recipe(client.kitchen, satay).stored.id
    client.post(f"/api{MEALS[0]}/swap", json={"recipe_id": satay_id}).raise_for_status()
    assert satay_id in client.get(f"/week{MEALS[1]}/swap?q=satay").text
    client.post("/api/household/members", json={"name": "Bo <b>", "allergies": ["nuts"]}).raise_for_status()

    assert client.get("/api/meals/warnings").json()[0]["member"] == "Bo <b>"
    for page in "/week", "/settings/household":
        assert "Not for Bo &lt;b&gt;: Satay &lt;i&gt;bowl&lt;/i&gt; contains peanut" in client.get(page).text
    assert satay_id not in client.get(f"/week{MEALS[1]}/swap?q=satay").text
    refused = client.post(f"/week{MEALS[1]}/swap", data={"seen": ids(plan)[1], "recipe_id": satay_id})
    assert "was not changed" in refused.text
    assert ids(client.get("/api/plans/current").json())[1] == ids(plan)[1]
    offered = client.get("/api/first-ratings?k=50").json()
    assert offered and not any({"peanut", "tree_nut"} & set(card["allergens"]) for card in offered)


@one_database
def test_limits_that_clash_are_named_and_the_week_stays(client, plan):
    client.patch("/api/household", json={"settings": {"diets": ["vegan"]}}).raise_for_status()
    client.patch("/api/household", json={"settings": {"rules": ["fish at least once"]}}).raise_for_status()

    refused = client.post("/api/plans", json={"start": DATES[0]})
    assert refused.status_code == 400 and "vegan; fish at least once" in refused.json()["detail"]
    assert "vegan; fish at least once" in client.post(f"/week/plans/{plan['id']}/roll").text
    assert ids(client.get("/api/plans/current").json()) == ids(plan)


@one_database
def test_the_welcome_keeps_what_was_typed_when_it_refuses_and_what_it_does_not_ask_about(client):
    known = save_member(client.kitchen, Member("Ada", kcal_a_day=2400, allergies=("nuts",), away=("friday",)))
    assert 'value="nuts"' in client.get("/welcome").text
    form = {"row": ["0", "1"], "0.id": known.id, "0.name": "Ada", "0.allergies": ["egg", "nuts"]}
    form |= {"weekdays": "30", "timezone": "Mars/Olympus"}

    refused = client.post("/welcome", data=form | {"1.allergies": "kiwi, penuts"})
    assert refused.status_code == 400 and "Did you mean" in refused.text and "kiwi, penuts" in refused.text
    assert get_household(client.kitchen).members == (known,)

    client.post("/welcome", data=form | {"1.allergies": "kiwi"}).raise_for_status()
    household = get_household(client.kitchen)
    assert [(m.name, m.allergies, m.kcal_a_day, m.away) for m in household.members] == [
        ("Ada", ("egg", "nuts"), 2400, ("friday",)),
        ("Person 2", ("kiwi",), None, ()),
    ]
    assert list(household.settings.max_minutes.values()) == [30] * 5


@one_database
def test_skipping_the_ratings_plans_a_week_once(client):
    client.post("/welcome/week")
    first = current_plan(client.kitchen)
    client.post("/welcome/week")
    assert (first.start, len(first.days)) == (today(client.kitchen), 7)
    assert current_plan(client.kitchen).id == first.id


@one_database
def test_a_dinner_put_on_a_free_day_is_planned_around(client, plan):
    day = today(client.kitchen) + dt.timedelta(2)
    form = {"recipe_id": ids(plan)[0], "lock": "true", "seen": "", "plan": ""}
    assert "Plan around it" in client.post(f"/week/meals/{day}/dinner/swap", data=form).text
    assert f'value="{today(client.kitchen)}"' in client.get("/week/new").text

    client.post("/week/new", data={"lunches": "on", "budget": ""}).raise_for_status()
    week = current_plan(client.kitchen)
    assert (week.days[2].recipe_id, len(week.meals)) == (ids(plan)[0], 14)


def test_a_new_plan_leaves_no_lunch_behind_that_no_week_shows(client):
    client.post("/api/plans", json={"start": DATES[0], "days": 3, "lunches": True})
    kept = client.put(f"/api/meals/{DATES[1]}/lunch/lock", json={"locked": True}).json()["lunches"][1]

    plan = client.post("/api/plans", json={"start": DATES[0], "days": 3}).json()
    assert [lunch["recipe_id"] for lunch in plan["lunches"]] == [kept["recipe_id"]]
    assert len(client.post(f"/api/meals/{DATES[2]}/lunch/swap", json={}).json()["lunches"]) == 2
    assert [saved["id"] for saved in client.get("/api/plans").json()] == [plan["id"]]


@one_database
def test_a_dish_is_praised_for_green_lights_only_if_its_card_shows_them(client):
    cards = [
        card
        for plan in make_plans(client.kitchen, PlanRequest(days=14), 6)
        for card in cards_of(client.kitchen, plan)
        if "green traffic lights" in card.meal.why
    ]
    assert cards
    for card in cards:
        assert sorted(card.lights.values()) in (["green"] * 4, ["amber", *["green"] * 3])


@one_database
def test_odd_weeks_are_drawn_in_every_layout(client):
    gone = add_recipe(client.kitchen, Recipe("Mystery", ("2 quandongs",))).stored.id
    for days in 1, 2, 28:
        client.post("/api/plans", json={"start": DATES[0], "days": days, "lunches": days == 2})
        client.post(f"/api{MEALS[0]}/swap", json={"recipe_id": gone}).raise_for_status()
        for view in "grid", "list", "pie":
            assert "Mystery" in client.get(f"/week?view={view}").text
    assert "pie-view" in client.get("/week").text

    delete_recipe(client.kitchen, gone)
    assert "has been deleted" in client.get("/week").text
    for state in "out", "planned", "skipped", "cooked":
        client.put(f"/api{MEALS[0]}/state", json={"state": state}).raise_for_status()
        for page in "", "/swap", "/move", "/side":
            client.get(f"/week{MEALS[0]}{page}").raise_for_status()


@one_database
def test_recipes_that_cannot_be_planned_are_mended_in_bulk(client):
    before = client.get("/api/plannable").json()["plannable"]
    stew = Recipe("Beef stew", ("2 kg beef", "2 kg potatoes", "1 kg carrots"), servings=1, category="main")
    stew_id = add_recipe(client.kitchen, stew).stored.id
    assert [card["id"] for card in client.get("/api/plannable/serving").json()] == [stew_id]

    client.post("/week/plannable", data={"recipe_id": [stew_id], "resize": "true"}).raise_for_status()
    assert client.get("/api/plannable").json()["plannable"] == before + 1


@one_database
def test_bad_input_is_refused_with_its_cause(client, plan):
    for method, path, body, status, cause in (
        ("POST", "/api/plans", {"days": 29}, 422, "days"),
        ("POST", "/api/plans", {"effort": 1000}, 422, "effort"),
        ("POST", "/api/plans", {"dayz": 3}, 422, "dayz"),
        ("POST", "/api/plans", {"avoid": ["penuts"]}, 400, "peanut"),
        ("POST", "/api/meals/9999-12-31/dinner/swap", {}, 422, "date"),
        ("POST", f"/api{MEALS[0]}/leftovers", {"date": DATES[6]}, 400, "3 days"),
        ("PUT", "/api/meals/2000-01-01/dinner/lock", {"locked": True}, 404, "No saved plan"),
        ("PATCH", "/api/household", {"settings": {"timezone": "../x"}}, 400, "time zone"),
        ("PATCH", "/api/household", {"name": "Ours", "version": 99}, 409, "Somebody else"),
    ):
        answer = client.request(method, path, json=body)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), body
    for number in "soon", "nan", "1e999":
        assert "not a number" in client.post("/settings/household", data={"monday": number}).text


def test_a_neighbour_sees_and_changes_nothing_of_the_week(client, neighbour_client, plan):
    member = client.post("/api/household/members", json={"name": "Ada"}).json()["id"]
    for method, path, body in (
        ("GET", f"/plans/{plan['id']}", None),
        ("DELETE", f"/plans/{plan['id']}", None),
        ("POST", f"/plans/{plan['id']}/roll", None),
        ("PUT", f"{MEALS[0]}/lock", {"locked": True}),
        ("PUT", f"/household/members/{member}", {"name": "Eve"}),
    ):
        assert neighbour_client.request(method, "/api" + path, json=body).status_code == 404
    assert "Nothing is planned yet" in neighbour_client.get(f"/week?plan={plan['id']}").text


@one_database
def test_a_guests_plan_knows_nothing_of_the_household(client):
    before = make_plans(client.kitchen, PlanRequest(), 1, guest=True)[0]
    save_member(client.kitchen, Member("Ada", diets=("vegan",)))
    client.post("/api/plans", json={})
    client.put(f"/api/meals/{before.start}/dinner/state", json={"state": "out", "note": "Private"})

    assert make_plans(client.kitchen, PlanRequest(), 1, guest=True)[0].to_json() == before.to_json()


@one_database
def test_advice_to_run_a_command_is_given_on_the_command_line_alone(client, cli):
    add_recipe(client.kitchen, Recipe("Mystery stew", ("1 kg zorblax",), category="main"))
    answers = [
        *map(
            client.get, ("/api/plannable", "/api/plans/current", "/api/recipes/nothing", "/recipes/nothing")
        ),
        client.get("/api/ratings", params={"member": "Nobody"}),
        client.post("/cookbook/review/undo", data={"name": "leek"}),
    ]

    assert [answer.status_code for answer in answers] == [200, 404, 404, 404, 404, 404]
    assert [answer.url for answer in answers if "`platewise" in answer.text] == []
    assert "`platewise plan --save`" in cli("week", "show").err


@one_database
def test_names_notes_and_items_take_any_script_and_emoji_but_no_controls(client, plan):
    def statuses(text):
        item = {"action": "add", "item": "own:1", "text": text}
        answers = (
            client.post("/api/shopping/operations", json={"operations": [item]}),
            client.put(f"/api{MEALS[0]}/state", json={"state": "out", "note": text}),
            client.post("/api/household/members", json={"name": text}),
            client.patch("/api/household", json={"name": text}),
        )
        return {answer.is_success for answer in answers}

    for text in "ginger \U0001fada", "\U0001f469\u200d\U0001f373", "\u0633\u06cc\u0628\u200c\u0647\u0627":
        assert statuses(text) == {True}
    assert statuses("red\x1b[31m") == statuses("milk\u202e") == {False}


@one_database
def test_a_page_undoes_only_the_change_that_it_has_seen(client, plan, cli):
    here = f"/plans/{plan['id']}"
    rolled = client.post(f"/api{here}/roll").json()
    client.post(f"/api{MEALS[0]}/swap", json={})

    assert "Somebody else" in client.post(f"/week{here}/undo", data={"version": rolled["version"]}).text
    assert ids(client.post(f"/api{here}/undo").json()) == ids(rolled)
    assert ids(cli("week", "undo", "--json").rows[0]) == ids(plan)


@one_database
def test_no_request_waits_for_a_model_to_be_trained(client, plan, monkeypatch):
    rows = [RatingRow("7", recipe, 5, None, None, None, 1) for recipe in ids(plan)]
    import_rating_rows(client.kitchen, "rows", rows)
    # The worker sleeps throughout, so any model would be a request's doing.
    monkeypatch.setattr(jobs, "POLL_SECONDS", 3600)
    installation = client.kitchen.installation

    with jobs.background_worker(installation):
        for asked in {}, {"preset": "Equal"}:
            assert client.post("/api/plans", json={"start": DATES[0], **asked}).status_code == 201
        for page in "/week", f"/week{MEALS[0]}/swap", "/welcome/taste", f"/recipes/{ids(plan)[0]}":
            assert client.get(page).status_code == 200

    assert not list(installation.derived.glob("taste-*.columns"))
    assert jobs.run_waiting_jobs(installation) >= 2
    assert len(list(installation.derived.glob("taste-*.columns"))) == 2

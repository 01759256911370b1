"""Study mode, from the design to the t-tests."""

import csv
import io
import math
import re
from collections import Counter
from datetime import timedelta
from zipfile import ZipFile

import pytest
from sqlalchemy import update

from platewise.app import cookbook, studies
from platewise.app.accounts_tokens import create_token
from platewise.app.study_design import Design, Persona, steps_for
from platewise.app.study_results import paired_tests
from platewise.recipes.recipe import Recipe
from platewise.store.studies import StudyRepository
from platewise.store.tables.base import now
from platewise.store.tables.studies import participants

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def researcher(starter_client):
    starter_client.patch("/api/installation", json={"study_mode": True})
    return starter_client


@pytest.fixture
def study(researcher):
    personas = [persona.model_dump() for persona in studies.suggested_personas(researcher.kitchen)[:2]]
    personas[0]["name"] = "=1+1"
    design = {"title": "Pilot", "personas": personas, "bundles_per_layout": 1, "questions": ["It was clear."]}
    made = researcher.post("/api/studies", json=design).json()
    return researcher.patch(f"/api/studies/{made['id']}", json={"open": True}).json()


def joined(visitor, study):
    return "/api/sittings/" + visitor.post(f"/api/study/{study['code']}").json()["secret"]


def take_part(visitor, study, clarity, before_each=lambda: None):
    address, seen = joined(visitor, study), []
    asked = visitor.get(address).json()
    while step := asked["step"]:
        values = {"bundle": [3], "questionnaire": [clarity.get(step["layout"])]}.get(step["kind"], [])
        seen += [tuple(day["recipe_id"] for day in asked["week"]["days"])] if asked["week"] else []
        before_each()
        answer = {
            "number": asked["number"],
            "values": values,
            "favourite": "grid",
            "text": '@SUM(A1), "naïve"',
        }
        asked = visitor.post(address, json=answer).json()
    return seen


def sheet(researcher, study, name):
    content = researcher.get(f"/api/studies/{study['id']}/{name}.csv").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_study_mode_is_off_until_an_owner_turns_it_on(client):
    assert [client.get(address).status_code for address in ("/studies", "/api/studies")] == [404, 404]


def test_each_six_participants_take_every_order_and_each_sees_every_bundle_once():
    design = Design(title="A", personas=[Persona(name="B", recipes=["c"])])
    everybody = [[s for s in steps_for(design, "seed", n) if s.kind == "bundle"] for n in range(1, 61)]
    orders = [tuple(step.layout for step in steps[::5]) for steps in everybody]

    assert all(len(set(orders[start : start + 6])) == 6 for start in range(0, 60, 6))
    assert orders[:6] != orders[6:12]
    assert all(sorted(step.bundle for step in steps) == list(range(15)) for steps in everybody)
    assert len(Counter((step.bundle, step.layout) for steps in everybody for step in steps)) == 45


def test_the_paired_test_gives_the_figures_of_students_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]

    tested, constant, _ = paired_tests(
        "Sleep", {"grid": first, "list": second, "pie": [v + 0.1 for v in first]}
    )

    assert (tested.t, tested.p, tested.p_holm) == pytest.approx((-4.0621, 0.002833, 3 * 0.002833), rel=1e-3)
    assert (constant.t, constant.p, constant.p_holm) == (None, None, None)


def test_a_study_ends_in_sheets_of_answers_times_and_tests(researcher, study, stranger):
    def think():
        with researcher.kitchen.write() as db:
            db.execute(update(participants).values(last_step_at=now() - timedelta(hours=1)))

    weeks = [take_part(stranger, study, {"grid": 5, "list": 4, "pie": pie}, think) for pie in (1, 2, 3)]
    stranger.post(joined(stranger, study), json={"number": 0})

    assert len(set(weeks[0])) == 3 and set(weeks[0]) == set(weeks[2]) != set(weeks[1])
    answers = sheet(researcher, study, "answers")
    assert Counter(row["finished"] for row in answers) == {"1": 3 * 8, "0": 1}
    assert all(3600 <= float(row["seconds"]) < 3900 for row in answers[:-1])
    assert (answers[0]["persona"], answers[7]["text"]) == ("'=1+1", '\'@SUM(A1), "naïve"')
    tests = {(row["measure"], row["first"], row["second"]): row for row in sheet(researcher, study, "tests")}
    clarity = tests["It was clear.", "grid", "pie"]
    assert (clarity["n"], float(clarity["t"])) == ("3", pytest.approx(3 * math.sqrt(3)))
    assert tests["It was clear.", "grid", "list"]["p"] == ""
    assert {row["recipe_id"] for row in sheet(researcher, study, "bundles")} == {
        r for w in weeks for b in w for r in b
    }
    assert "3 of 4 finished" in researcher.get(f"/studies/{study['id']}").text


@on_sqlite
def test_the_first_answer_stands_and_a_wrong_one_is_refused(researcher, study, stranger):
    address = joined(stranger, study)

    def answer(number, *values):
        return stranger.post(address, json={"number": number, "values": values}).status_code

    assert [answer(1, 2), answer(0), answer(1, 5), answer(1), answer(1, 2), answer(1, 4)] == [
        409,
        200,
        400,
        400,
        200,
        200,
    ]
    assert [row["value"] for row in sheet(researcher, study, "answers")] == ["", "2"]
    researcher.patch(f"/api/studies/{study['id']}", json={"open": False})
    assert (answer(2, 3), stranger.get(f"/study/{study['code']}").status_code) == (403, 403)


@on_sqlite
def test_the_design_is_fixed_while_there_are_answers(researcher, study, stranger):
    address, changed = f"/api/studies/{study['id']}", study["design"] | {"questions": ["It was fun."]}
    sitting = joined(stranger, study)
    assert researcher.put(address, json=changed).status_code == 409

    researcher.delete(f"{address}/answers")

    assert stranger.get(sitting).status_code == 404
    assert researcher.put(f"{address}?version=1", json=changed).json()["design"] == changed
    assert researcher.put(f"{address}?version=1", json=changed).status_code == 409


@on_sqlite
def test_participants_see_the_studys_recipes_and_no_others(researcher, study, stranger):
    private = cookbook.add_recipe(researcher.kitchen, Recipe("Family secret", ("1 egg",))).stored.key
    page = joined(stranger, study).removeprefix("/api")
    shown = re.search(rf"{page}/recipes/\d+", stranger.get(page).text)[0]

    assert [stranger.get(shown + end).status_code for end in ("", "/picture")] == [200, 200]
    assert [stranger.get(f"{page}/recipes/{private}{end}").status_code for end in ("", "/picture")] == [
        404,
        404,
    ]


@on_sqlite
def test_an_owner_of_another_household_does_not_see_the_study(study, client_for, neighbour):
    other = client_for(neighbour, "Other", owner=True)

    assert other.get("/api/studies").json() == []
    for method, end in (
        ("GET", "/results"),
        ("GET", "/answers.csv"),
        ("DELETE", "/answers"),
        ("DELETE", "/participants/1"),
        ("DELETE", ""),
    ):
        assert other.request(method, f"/api/studies/{study['id']}{end}").status_code == 404


@on_sqlite
def test_the_form_takes_titles_and_keeps_what_was_typed_when_it_refuses(researcher):
    card = cookbook.find_recipes(researcher.kitchen, "curry").recipes[0]
    cookbook.delete_recipe(researcher.kitchen, "bibimbap")
    form = {"title": "Pilot", "persona_name": ["Sam", ""], "persona_about": ["", ""], "stars": 4}
    form |= {"bundles_per_layout": 1, "layouts": ["grid", "pie"], "persona_recipes": [card.title.upper(), ""]}

    for wrong, message in (
        ({"layouts": "grid"}, "at least two"),
        ({"persona_recipes": "Moon pie"}, "Moon pie"),
        ({"persona_recipes": "bibimbap"}, "was deleted"),
        ({"persona_recipes": ""}, "Personas 1 recipes: it should have at least 1 item, not 0."),
        ({"persona_name": ["Sam", "sam"], "persona_recipes": [card.id, card.id]}, "its own name"),
    ):
        answer = researcher.post("/studies/new", data=form | wrong)
        assert answer.status_code == 400 and message in answer.text and 'value="Sam"' in answer.text
    researcher.post("/studies/new", data=form)

    (saved,) = researcher.get("/api/studies").json()
    assert saved["design"]["personas"] == [{"name": "Sam", "about": "", "recipes": [card.id]}]


def test_the_number_of_somebody_who_withdrew_never_means_somebody_else(researcher, study, stranger):
    address, (_, withdrawn) = f"/studies/{study['id']}", (joined(stranger, study) for _ in range(2))
    stranger.post(withdrawn, json={"number": 0})

    researcher.post(f"{address}/participants/2/delete")
    joined(stranger, study)
    researcher.delete(f"/api{address}/participants/2")

    assert [each["number"] for each in researcher.get(f"/api{address}/results").json()["participants"]] == [
        1,
        3,
    ]
    assert (stranger.get(withdrawn).status_code, sheet(researcher, study, "answers")) == (404, [])
    assert researcher.delete(f"/api{address}/participants/4").status_code == 404
    assert researcher.delete(f"/api{address}/participants/").status_code == 404
    researcher.delete(f"/api{address}/answers")
    assert stranger.get(joined(stranger, study)).json()["participant"] == 1


@on_sqlite
def test_coming_back_to_the_link_carries_on_and_a_shared_device_takes_turns(researcher, study, stranger):
    link = f"/study/{study['code']}"
    first = stranger.submit(link).headers["location"]

    assert "Participant 1 began" in stranger.get(link).text
    assert stranger.submit(link).headers["location"] == first
    second, again = (stranger.submit(link, after="1").headers["location"] for _ in range(2))
    assert first != second == again and "You are participant 2" in stranger.get(second).text

    copy = researcher.post("/api/studies", json=study["design"]).json()
    researcher.patch(f"/api/studies/{copy['id']}", json={"open": True})
    assert stranger.submit(f"/study/{copy['code']}").headers["location"] != second


@on_sqlite
def test_the_sheet_of_bundles_names_the_side_dishes_that_were_shown(researcher, study):
    stew, rice = (
        cookbook.add_recipe(researcher.kitchen, Recipe(title, ("1 egg",))).stored.key
        for title in ("Stew", "Boiled")
    )
    with researcher.kitchen.write() as db:
        bundles = [[[(stew, rice, ""), (stew, None, "")]], []]
        StudyRepository(db, researcher.kitchen.household_id).change(study["id"], bundles=bundles)

    rows = sheet(researcher, study, "bundles")

    assert [(row["title"], row["side_title"]) for row in rows] == [("Stew", "Boiled"), ("Stew", "")]


@on_sqlite
def test_only_an_owners_export_holds_the_answers(researcher, study, stranger, client_for):
    joined(stranger, study)

    def exported(client):
        return {
            n
            for n in ZipFile(io.BytesIO(client.get("/api/account/export").content)).namelist()
            if "stud" in n
        }

    assert exported(researcher) == {"tables/studies.jsonl", "tables/study_participants.jsonl"}
    assert exported(client_for(researcher.kitchen, "Housemate")) == set()


@on_sqlite
@pytest.mark.parametrize("end", ["demoted", "deleted", "moved"])
def test_a_study_closes_when_no_owner_is_left_to_look_after_it(
    researcher, study, stranger, client_for, neighbour, end
):
    client_for(researcher.kitchen, "Housemate")
    other = client_for(neighbour, "Other", owner=True)
    address = f"/api/installation/accounts/{researcher.account.id}"
    assert stranger.get(f"/study/{study['code']}").status_code == 200

    if end == "demoted":
        other.patch(address, json={"owner": False})
    elif end == "deleted":
        other.delete(address)
    else:
        secret = create_token(neighbour.installation, other.account, "join", "").secret
        researcher.post("/api/account/move", json={"invitation": secret})

    assert stranger.get(f"/study/{study['code']}").status_code == 403

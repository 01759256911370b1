import subprocess
import sys

import pytest

START = ("--start", "2131-03-05")


def test_a_plan_has_the_fields_that_scripts_rely_on(cli):
    (plan,) = cli(
        "plan", *START, "--people", 4, "--days", 3, "--preset", "Equal", "--method", "bobo", "--json"
    ).rows

    assert (plan["user"], plan["method"]) == (None, "bobo")
    assert plan["score"] == pytest.approx(sum(plan["terms"].values()) / 4)
    assert list(plan["terms"]) == ["taste", "popularity", "diversity", "health"]
    assert [(day["date"], day["servings"]) for day in plan["days"]] == [
        (f"2131-03-0{n}", 4) for n in (5, 6, 7)
    ]
    assert {"recipe_id", "title", "minutes", "minutes_estimated", "why"} <= set(plan["days"][0])
    assert "recipe_key" not in plan["days"][0]


def test_people_see_the_days_and_the_balance(cli):
    ran = cli("plan", *START)

    assert all(word in ran.out for word in ("Mon 5", "Sun 11", "kcal", "FSA", "Pyramid balance", "Fibre"))


def test_users_are_planned_in_order_with_their_lock(cli, tmp_path):
    (tmp_path / "users.txt").write_text("7\n3\n")
    locked = cli("plan", "--json").rows[0]["days"][0]["recipe_id"]

    plans = cli("plan", *START, "--users", tmp_path / "users.txt", "--lock", f"fri={locked}", "--json").rows

    assert [(plan["user"], plan["days"][4]["recipe_id"]) for plan in plans] == [("7", locked), ("3", locked)]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (("--avoid", "penuts"), 1, "Did you mean"),
        (("--diet", "vegan", "--rule", "fish at least once"), 1, "vegan; fish at least once"),
        (("--lock", "2=nothing"), 1, "no recipe with the id"),
        (("--lock", "9=1"), 1, "from 1 to 7"),
        (("--start", "03/04/2027"), 1, "not a date"),
        (("--preset", "Tasty"), 1, "not a preset"),
        (("--lock", "pizza"), 2, "DAY=RECIPE_ID"),
        (("--plans", 2, "--save"), 2, "--choose"),
    ],
)
def test_a_bad_request_gets_its_cause_and_no_plan(cli, options, status, message):
    ran = cli("plan", *options, "--json")

    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_a_saved_week_is_changed_by_weekday_and_warns_of_a_new_allergy(cli):
    choices = cli("plan", *START, "--plans", 2, "--rule", "fish at least twice", "--json").rows
    cli("plan", *START, "--plans", 2, "--rule", "fish at least twice", "--choose", 2, "--save")
    for command in (
        ("lock", "fri"),
        ("leftovers", "mon", "tue"),
        ("out", "sat"),
        ("cooked", "mon"),
        ("rate", 5),
    ):
        assert cli("week", *command).status == 0

    (week,) = cli("week", "--json").rows

    assert week["days"][0]["recipe_id"] == week["days"][1]["recipe_id"] == choices[1]["days"][0]["recipe_id"]
    assert (week["days"][4]["locked"], week["days"][5]["state"], week["rating"]) == (True, "out", 5)
    assert "Not for Ada" in cli("household", "add", "Ada", "--diet", "vegan").err
    assert {warning["member"] for warning in cli("week", "check", "--json").rows} == {"Ada"}


def test_editing_a_member_adds_to_their_allergies_and_never_replaces_them(cli):
    cli("household", "add", "Ada", "--allergy", "egg", "--allergy", "nuts")
    cli("household", "set", "--max-minutes", "weekdays=30", "--max-minutes", "fri=0")

    (household,) = cli("household", "edit", "ada", "--allergy", "sesame", "--drop", "Eggs", "--json").rows

    assert household["members"][0]["allergies"] == ["nuts", "sesame"]
    assert list(household["settings"]["max_minutes"]) == ["monday", "tuesday", "wednesday", "thursday"]


def test_an_ordinary_plan_loads_no_slow_library():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "import platewise.cli; platewise.cli.main(['plan'])"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout

    assert not {"numba", "gensim", "scipy.optimize"} & set(loaded.split())

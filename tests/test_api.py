import datetime as dt
import re
import subprocess
import sys
from pathlib import Path

import pytest

import platewise

ROOT = Path(__file__).parents[1]
MONDAY = dt.date(2031, 3, 3)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_documented_examples_run(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    exec("\n".join(examples), {})

    assert len(capsys.readouterr().out.splitlines()) > 7


def test_the_api_and_the_command_line_give_the_same_week(cli):
    with platewise.Platewise() as home:
        week = home.plan(start=MONDAY, diet="vegetarian", avoid=["nuts"], seed=3)

    options = "--start", MONDAY, "--diet", "vegetarian", "--avoid", "nuts", "--seed", 3
    assert cli("plan", *options, "--json").rows == [week.to_json()]


def test_a_saved_week_can_be_changed_and_shopped_for():
    with platewise.Platewise() as home:
        home.add_member(platewise.Member("Child", age=6, allergies=("egg",)))
        own = home.add_recipe(
            platewise.Recipe("Plain quinoa", ("120 g quinoa",), servings=1, category="main")
        )
        home.plan(start=MONDAY, save=True)
        week = home.swap(MONDAY, own)

        assert week.days[0].title == "Plain quinoa"
        assert not any("egg" in home.recipe(day.recipe_id).allergens for day in week.days)
        assert any("quinoa" in entry.food for entry in home.shopping().entries)


def test_rated_recipes_are_not_recommended_and_bad_input_is_one_kind_of_error():
    with platewise.Platewise() as home:
        liked = home.search("lentil")[0].id
        home.rate(liked, 5)

        assert liked not in [suggestion.id for suggestion in home.recommend(k=50)]
        for mistake in (lambda: home.rate(liked, 9), lambda: home.plan(days=0), lambda: home.recipe("none")):
            with pytest.raises(platewise.PlatewiseError):
                mistake()


def test_an_exported_cookbook_opens_in_another_home(tmp_path):
    with platewise.Platewise() as home, platewise.Platewise(tmp_path / "other", empty=True) as other:
        written = home.export(tmp_path / "recipes.json")
        soup = home.search("lentil soup")[0].id

        assert other.import_recipes(tmp_path / "recipes.json").added == written
        assert [each.title for each in other.similar(soup, 3)] == [
            each.title for each in home.similar(soup, 3)
        ]


def test_similar_recipes_keep_to_the_households_allergies(cli):
    with platewise.Platewise() as home:
        home.add_member(platewise.Member("Child", allergies=("egg",)))
        alike = [each.id for each in home.similar("shakshuka")]

        assert len(alike) == 10
        assert not any("egg" in home.recipe(each).allergens for each in alike)
    assert [row["id"] for row in cli("similar", "shakshuka", "--json").rows] == alike


def test_a_large_batch_of_ratings_retrains_the_model(tmp_path):
    with platewise.Platewise() as home:
        for recipe, fans in ("shakshuka", 2), ("harira", 60):
            rows = "".join(f"{user},{recipe}\n" for user in range(fans))
            (tmp_path / "likes.csv").write_text(f"user_id,recipe_id\n{rows}")
            home.import_ratings(tmp_path / "likes.csv")

            assert home.recommend("newcomer", k=1)[0].id == recipe


def test_evaluations_and_restaurants_are_those_of_the_command_line(cli, tmp_path):
    cli("dining", "demo")
    with platewise.Platewise() as home:
        assert (
            list(home.evaluate("health").records())
            == cli("evaluate", "health", "-o", tmp_path, "--json").rows
        )
        found = [each.id for each in home.restaurants("pizza", near="Exampleton").restaurants]

    assert found
    assert found == [
        row["id"] for row in cli("dining", "search", "pizza", "--near", "Exampleton", "--json").rows
    ]


def test_the_command_line_starts_without_the_heavy_libraries():
    program = "import sys, platewise.cli.root as root; root.create_cli(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout

    assert not {"numpy", "sqlalchemy", "fastapi", "numba"} & set(loaded.split())


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_shell_completes_commands(shell, monkeypatch):
    asked = {"_PLATEWISE_COMPLETE": f"complete_{shell}", "COMP_WORDS": "platewise sho", "COMP_CWORD": "1"}
    asked |= {"_TYPER_COMPLETE_ARGS": "platewise sho", "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    for name, value in asked.items():
        monkeypatch.setenv(name, value)

    assert (
        "shopping"
        in subprocess.run([sys.executable, "-m", "platewise"], capture_output=True, text=True).stdout
    )

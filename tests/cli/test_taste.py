import subprocess
import sys

import pytest

from platewise.taste.registry import MODELS


@pytest.fixture
def ids(cli):
    return [recipe["id"] for recipe in cli("recommend", "-k", 3, "--json").rows[0]["recipes"]]


@pytest.fixture
def write(tmp_path):
    def write(*lines):
        (tmp_path / "file.csv").write_text("\n".join(lines))
        return tmp_path / "file.csv"

    return write


def test_every_model_recommends_and_predicts_in_the_order_and_on_the_scale_given(cli, ids, write):
    file = write("user_id,recipe_id,rating", f"7,{ids[0]},90", f"7,{ids[1]},70", f"8,{ids[0]},80")
    assert cli("import-ratings", file, "--scale", "0-100", "--json").rows[0]["added"] == 3

    for model in MODELS:
        lists = cli("recommend", "--users", write("8", "7"), "-k", 2, "--model", model, "--json").rows
        pairs = write("user_id,recipe_id", f"7,{ids[2]}", "7,nothing", f"new,{ids[0]}")
        known, unknown, new = cli("predict", pairs, "--model", model, "--json").rows

        assert [(row["user"], len(row["recipes"])) for row in lists] == [("8", 2), ("7", 2)]
        assert {"id", "title", "score", "fsa"} <= set(lists[0]["recipes"][0])
        assert 60 < known["rating"] <= 100 and 60 < new["rating"] <= 100
        assert unknown == {"user": "7", "recipe": "nothing", "rating": None}


def test_a_rating_shows_in_reasons_likes_and_first_ratings(cli):
    first = cli("first-ratings", "--json").rows[0]
    assert cli("rate", first["id"], 5).status == 0

    assert first["title"] in str([one["why"] for one in cli("recommend", "--json").rows[0]["recipes"]])
    assert cli("likes", "--json").rows[0]["likes"]
    assert first["id"] not in [card["id"] for card in cli("first-ratings", "--json").rows]
    assert len(cli("similar", first["id"], "-k", 4, "--json").rows) == 4

    assert cli("unrate", first["id"]).status == 0
    assert "nothing so far" in cli("likes").out


def test_limits_hold_for_recommendations_and_first_ratings(cli):
    cards = cli("first-ratings", "-k", 999, "--diet", "vegan", "--avoid", "gluten", "--json").rows
    limits = "--diet", "vegan", "--avoid", "gluten", "--course", "main", "--max-minutes", 35
    listed = cli("recommend", "-k", 999, *limits, "--json").rows[0]["recipes"]

    assert listed and not any({"gluten", "milk", "egg", "fish"} & set(card["allergens"]) for card in cards)
    assert {recipe["id"] for recipe in listed} == {card["id"] for card in cards if card["minutes"] <= 35}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("rate", "nothing", 4), 1, "no recipe with the id"),
        (("rate", "caf\udce9", 4), 1, "UTF-8"),
        (("rate", "nothing", 7), 1, "from 1 to 5"),
        (("train", "--model", "magic"), 1, "Choose from"),
        (("recommend", "--member", "Zed"), 1, "no member called"),
        (("recommend", "--health", 2), 2, "--health"),
        (("recommend", "--user", 1, "--member", "Zed"), 2, "only one"),
        (("recommend", "--user", "stranger"), 0, "count as new"),
        (("erase-user", "stranger"), 1, "no user"),
        (("train", "--seed", 10**30), 1, "A seed runs"),
        (("recommend", "--health", "nan"), 2, "--health"),
    ],
)
def test_a_mistake_is_named(cli, arguments, status, cause):
    ran = cli(*arguments)

    assert ran.status == status and cause in ran.err


def test_scoring_imports_no_training_library(cli, ids, write):
    cli("import-ratings", write("user_id,recipe_id", f"7,{ids[0]}"))
    for model in "svd", "doc2vec", "hybrid":
        assert cli("train", "--model", model).status == 0
    script = """
import contextlib, sys
from platewise.cli import main
for model in "svd", "doc2vec", "hybrid":
    with contextlib.suppress(SystemExit):
        main(["recommend", "--user", "7", "--model", model, "--json"])
print([name for name in ("numba", "gensim", "sklearn") if name in sys.modules])
"""
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()

    assert len(lines) == 4 and lines[-1] == "[]"


def test_the_command_that_has_to_train_says_so_and_keeps_its_output_clean(cli, ids, write):
    cli("import-ratings", write("user_id,recipe_id,rating", f"7,{ids[0]},5"))
    command = [sys.executable, "-m", "platewise", "recommend", "--user", "7", "--json"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))

    assert first.stderr.startswith("Training the hybrid taste model first.") and not second.stderr
    assert first.stdout == second.stdout

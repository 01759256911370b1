import gzip
import io
import threading
from datetime import date
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import orjson
import pytest

from platewise.app import cookbook, ratings
from platewise.app.fetching import ALLOWED_HOSTS
from platewise.app.jobs import enqueue, job_status, run_waiting_jobs
from tests.formats.samples import dish, picture, zipped

BASE = ["600 g chicken thighs", "2 onions", "3 carrots", "500 g potatoes"]
PASTE = "Pancakes\nIngredients\n{} eggs\n100 g flour\nMethod\nFry."


def counts(ran):
    return [tuple(row[name] for name in ("added", "updated", "unchanged", "skipped")) for row in ran.rows]


def test_the_summary_gives_each_skip_its_reason_and_a_second_import_adds_nothing(kitchen, cli, tmp_path):
    file = tmp_path / "all.jsonl"
    file.write_bytes(orjson.dumps(dish(video="https://example.com/v")) + b"\n{oops}\n")

    dry, first, second = (
        cli("import", file, "--dry-run", "--json"),
        cli("import", file),
        cli("import", file, "--json"),
    )

    assert counts(dry) + counts(second) == [(1, 0, 0, 1), (0, 0, 1, 1)]
    assert "1 added, 0 updated, 0 unchanged, 1 skipped" in first.out
    assert "Left behind: videos" in first.out
    assert "all.jsonl:2: not valid JSON" in first.err


def test_a_file_that_breaks_off_changes_nothing(kitchen, cli, tmp_path):
    lines = b"\n".join(orjson.dumps(dish(f"Soup {n}")) for n in range(3000))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(lines)[:-20])

    ran = cli("import", tmp_path / "cut.gz")

    assert (ran.status, cookbook.find_recipes(kitchen).total) == (1, 0)
    assert "cut short" in ran.err


def test_photo_and_opinions_come_along_but_never_replace_a_rating_given_here(kitchen, cli, tmp_path):
    recipe = dish(identifier="soup", platewise={"rating": 5, "favourite": True, "cooked_on": ["2026-02-03"]})
    (tmp_path / "a.zip").write_bytes(zipped({"recipe.json": recipe, "full.jpg": picture()}))

    cli("import", tmp_path / "a.zip")
    assert list(ratings.opinions(kitchen).values()) == [ratings.Opinion(5, True, [date(2026, 2, 3)])]
    assert cookbook.get_photo(kitchen, "soup").startswith(b"\xff\xd8")

    ratings.rate(kitchen, "soup", 2)
    cli("import", tmp_path / "a.zip")
    assert list(ratings.opinions(kitchen).values()) == [ratings.Opinion(2, True, [date(2026, 2, 3)])]


def test_one_paste_never_replaces_another_of_the_same_name(kitchen, cli, monkeypatch):
    def paste(eggs):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PASTE.format(eggs).encode())))
        return counts(cli("import", "-", "--json"))

    assert paste(2) + paste(3) + paste(2) == [(1, 0, 0, 0), (1, 0, 0, 0), (0, 0, 1, 0)]


def test_a_recipe_with_no_amounts_has_unknown_nutrition(kitchen, cli, tmp_path):
    (tmp_path / "a.csv").write_text("name,ingredients\nRice pudding,\"['rice', 'milk', 'sugar']\"")

    (row,) = cli("analyze", tmp_path / "a.csv", "--json").rows

    assert row["per_serving"]["kcal"] is None


@pytest.fixture
def site(tmp_path):
    script = f'<script type="application/ld+json">{orjson.dumps(dish()).decode()}</script>'
    (tmp_path / "soup.html").write_text(f"<html>{script}</html>")
    (tmp_path / "news.html").write_text("<html><p>No food here.</p></html>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_web_address_goes_through_the_guard_and_each_failure_offers_pasting(kitchen, cli, site):
    refused = cli("import", f"{site}/soup.html")
    kitchen.installation.set_setting(ALLOWED_HOSTS, [site.removeprefix("http://")])
    empty, missing = cli("import", f"{site}/news.html"), cli("import", f"{site}/gone.html")

    for ran, cause in (refused, "not a public address"), (empty, "no recipe"), (missing, "404"):
        assert (ran.status, cause in ran.err, "paste" in ran.err) == (1, True, True)
    assert counts(cli("import", f"{site}/soup.html", "--json")) == [(1, 0, 0, 0)]
    assert cookbook.get_recipe(kitchen, "pea-soup").stored.recipe.url == f"{site}/soup.html"


def test_a_background_job_takes_an_address_or_a_paste_but_never_a_path(kitchen, site, tmp_path):
    kitchen.installation.set_setting(ALLOWED_HOSTS, [site.removeprefix("http://")])
    jobs = [
        enqueue(kitchen, "import", {"url": f"{site}/soup.html"}),
        enqueue(kitchen, "import", {}, PASTE.format(2).encode()),
        enqueue(kitchen, "import", {"url": (tmp_path / "soup.html").as_uri()}),
    ]

    run_waiting_jobs(kitchen.installation)

    assert [job_status(kitchen, job).state for job in jobs] == ["done", "done", "failed"]
    assert cookbook.find_recipes(kitchen).total == 2


@pytest.mark.parametrize(("quantities", "is_known"), [("c(1, 2)", True), ("c(1, 2, NA)", False)])
def test_a_list_that_lacks_some_foods_is_never_taken_to_fit_a_diet(
    kitchen, cli, tmp_path, quantities, is_known
):
    header = "Name,RecipeIngredientQuantities,RecipeIngredientParts"
    (tmp_path / "a.csv").write_text(f'{header}\nBrine,"{quantities}","c(""salt"", ""water"")"')

    (row,) = cli("analyze", tmp_path / "a.csv", "--json").rows

    assert (row["exact"], row["diets"] is not None) == (is_known, is_known)


def test_an_update_that_makes_a_saved_meal_unfit_is_warned_of(cli, tmp_path):
    def update(*lines):
        recipe = dish("Chicken stew", identifier="stew", recipeIngredient=[*BASE, *lines], recipeYield=4)
        (tmp_path / "a.json").write_bytes(orjson.dumps(recipe))
        return cli("import", tmp_path / "a.json")

    update()
    plan = ("--start", "2131-03-05", "--days", 1, "--avoid", "peanuts", "--lock", "1=stew", "--save")
    assert cli("plan", *plan).status == 0

    assert "Warning" not in update("1 leek").err
    assert "Warning for the saved dinner on 2131-03-05" in update("50 g peanuts").err


@pytest.mark.parametrize("opinion", [{"rating": 5}, {"favourite": True}, {"cooked_on": ["2026-02-03"]}])
def test_an_imported_opinion_feeds_taste(cli, tmp_path, opinion):
    recipe = dish("Chicken stew", recipeIngredient=BASE, platewise=opinion)
    (tmp_path / "a.json").write_bytes(orjson.dumps(recipe))

    cli("import", tmp_path / "a.json")

    assert "Chicken stew" in str([one["why"] for one in cli("recommend", "--json").rows[0]["recipes"]])

"""Time each feature through the command line, Python, REST and pages, on a small home and a large one.

python -m benchmarks.interfaces [LARGE_HOME]

The small home is a new one with the starter cookbook. The large one is copied first, and must use SQLite.
Each has a family with an allergy, ten ratings, a saved week and the demo town. Commands start from cold;
the rest are warm, and REST and pages go over a real socket. A figure is a median, in milliseconds.
"""

import argparse
import datetime as dt
import gzip
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

import orjson

import platewise
from benchmarks.measuring import median_ms, run_command
from benchmarks.serving import Client, clients_of, serving
from platewise.web.recipe_links import recipe_url
from scripts.postgresql import free_port

Call = Callable[[int], object]

WORDS = ("chicken", "tomato soup", "salt", "chocolate cake", "lentil", "easy pork", "garlic butter")
CRAVINGS = ("pizza", "romantic dinner", "suhsi", "cheap noodles", "vegan burger")


class Feature(NamedTuple):
    """Each call gets a number, with which it varies its input."""

    command: Call | None = None
    python: Call | None = None
    rest: Call | None = None
    page: Call | None = None


def first_dish(packed_page: bytes) -> str:
    return gzip.decompress(packed_page).decode().split('name="seen" value="')[1].partition('"')[0]


def features(home: Path, api: platewise.Platewise, client: Client) -> dict[str, Feature]:
    today = dt.date.fromisoformat(orjson.loads(client.request("GET", "/api/plans/current"))["start"])
    meal = f"/meals/{today}/dinner"

    def command(*arguments: object) -> object:
        return run_command(home, *arguments)

    def get(address: str) -> bytes:
        return client.request("GET", address)

    def submit(address: str, **fields: object) -> bytes:
        """Send a form, and load the page that it leads to."""
        headers = client.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        client.connection.request("POST", address, urlencode(fields), headers)
        answer = client.connection.getresponse()
        content = answer.read()
        assert answer.status in (200, 303), (address, answer.status)
        return get(answer.headers["location"].partition("#")[0]) if answer.status == 303 else content

    week_pages: list[bytes] = []

    def swap_on_the_page(_: int) -> None:
        """The form names the dish that the page showed, and is refused if that has changed."""
        seen = first_dish(week_pages.pop() if week_pages else get("/week"))
        week_pages.append(submit(f"/week{meal}/swap", seen=seen))
        assert first_dish(week_pages[-1]) != seen

    def recipe(n: int) -> str:
        return client.recipes[n % len(client.recipes)][0]

    def url(n: int) -> str:
        return recipe_url(recipe(n))

    def words(n: int) -> str:
        return WORDS[n % len(WORDS)]

    def craving(n: int) -> str:
        return CRAVINGS[n % len(CRAVINGS)]

    def week(n: int) -> dt.date:
        return today + dt.timedelta(weeks=n + 1)

    def lines(n: int) -> tuple[str, ...]:
        return f"{200 + n} g red lentils", f"{n + 1} carrots, diced", "2 x 400g tins tomatoes", "salt"

    def soup(n: int) -> platewise.Recipe:
        return platewise.Recipe(f"Soup {n}", lines(n), servings=4)

    def soup_file(n: int) -> Path:
        document = {"@type": "Recipe", "name": f"Soup {n}", "recipeIngredient": lines(n)}
        (home / "soup.json").write_bytes(orjson.dumps(document))
        return home / "soup.json"

    def soup_form(n: int) -> dict[str, str]:
        return {"title": f"Soup {n}", "ingredients": "\n".join(lines(n))}

    return {
        "search": Feature(
            lambda n: command("recipes", "search", words(n)),
            lambda n: api.search(words(n)),
            lambda n: get(f"/api/recipes?q={quote(words(n))}"),
            lambda n: get(f"/cookbook?q={quote(words(n))}"),
        ),
        "show a recipe": Feature(
            lambda n: command("recipes", "show", recipe(n)),
            lambda n: api.recipe(recipe(n)),
            lambda n: get(f"/api{url(n)}"),
            lambda n: get(url(n)),
        ),
        "draw its plate": Feature(rest=lambda n: get(f"/api{url(n)}/picture")),
        "analyse a recipe": Feature(
            lambda n: command("analyze", soup_file(n)),
            lambda n: platewise.analyze(soup(n)),
            lambda n: client.request("POST", "/api/analyze", {"ingredients": lines(n)}),
            lambda n: submit("/cookbook/reading", **soup_form(n)),
        ),
        "recommend": Feature(
            lambda _: command("recommend"),
            lambda _: api.recommend(),
            lambda _: get("/api/recommendations"),
            lambda _: get("/cookbook/for-you"),
        ),
        "similar recipes": Feature(
            lambda n: command("similar", recipe(n)),
            lambda n: api.similar(recipe(n)),
            lambda n: get(f"/api{url(n)}/similar"),
        ),
        "show the week": Feature(
            lambda _: command("week"), None, lambda _: get("/api/plans/current"), lambda _: get("/week")
        ),
        "swap a dinner": Feature(
            lambda _: command("week", "swap", today),
            lambda _: api.swap(today),
            lambda _: client.request("POST", f"/api{meal}/swap", {"version": None}),
            swap_on_the_page,
        ),
        "shopping list": Feature(
            lambda _: command("shopping"),
            lambda _: api.shopping(),
            lambda _: get("/api/shopping"),
            lambda _: get("/shopping"),
        ),
        "plan and save a week": Feature(
            lambda n: command("plan", "--save", "--start", week(n)),
            lambda n: api.plan(start=week(n), save=True),
            lambda n: client.request("POST", "/api/plans", {"start": week(n)}),
            lambda n: submit("/week/new", start=week(n)),
        ),
        "review queue": Feature(
            lambda _: command("review"), None, lambda _: get("/api/review"), lambda _: get("/cookbook/review")
        ),
        "find a restaurant": Feature(
            lambda n: command("dining", "search", craving(n)),
            lambda n: api.restaurants(craving(n)),
            lambda n: get(f"/api/dining/search?q={quote(craving(n))}"),
            lambda n: get(f"/dining?q={quote(craving(n))}"),
        ),
        "rate": Feature(
            lambda n: command("rate", recipe(n), 4),
            lambda n: api.rate(recipe(n), 5),
            lambda n: client.request("PUT", f"/api{url(n)}/rating", {"rating": 3}),
            lambda n: submit(f"{url(n)}/rating", stars=4),
        ),
        "add a recipe": Feature(
            lambda n: command("import", soup_file(n)),
            lambda n: api.add_recipe(soup(100 + n)),
            lambda n: client.request("POST", "/api/recipes", {"title": f"Stew {n}", "ingredients": lines(n)}),
            lambda n: submit("/cookbook/new", **soup_form(200 + n)),
        ),
        "add one, then plan": Feature(
            python=lambda n: (api.add_recipe(soup(300 + n)), api.plan(start=week(n)))
        ),
    }


def measure(home: Path, only: str) -> None:
    port = free_port()
    run_command(home, "dining", "demo")
    (client,) = clients_of(home, 1, port)
    with serving(home, port, 1), platewise.Platewise(home) as api:
        print(f"{'':22}" + "".join(f"{name:>9}" for name in Feature._fields))
        for name, feature in features(home, api, client).items():
            if only not in name:
                continue
            cells = []
            for call, repeats in zip(feature, (3, 14, 14, 14), strict=True):
                # The server closes a connection that has been idle for some seconds.
                client.connection.close()
                cells.append(f"{median_ms(call, repeats):9.1f}" if call else f"{'-':>9}")
            print(f"{name:22}{''.join(cells)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("large", type=Path, nargs="?")
    parser.add_argument("--only", default="", help="a word of the features to time")
    options = parser.parse_args()
    os.environ.pop("PLATEWISE_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder, "small"), options.only)
        if options.large:
            measure(Path(shutil.copytree(options.large, Path(folder, "large"))), options.only)


if __name__ == "__main__":
    main()

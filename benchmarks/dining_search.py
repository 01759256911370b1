"""Restaurant search among generated restaurants, through the use case, the route, the page and the command.

    python -m benchmarks.dining_search [--restaurants 1000 100000]

All lie in one city of 60 km, so that distance rules few out. A third have a menu of twelve dishes, and the
household has ratings and an allergy. The route and the page include storing the search, which a server does
after it has answered.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random

from fastapi.testclient import TestClient

from benchmarks.measuring import median_ms, run_command
from platewise.app.accounts_tokens import start_session
from platewise.app.dining.index import current_index
from platewise.app.dining.merging import Summary, save_menu
from platewise.app.dining.search import find_restaurants
from platewise.app.household import save_member
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.ratings import rate
from platewise.dining.geography import Point
from platewise.dining.places import Dish, Place, Reputation
from platewise.dining.search.query import Search
from platewise.dining.search.topics import known_topics
from platewise.planning.household import Member
from platewise.store.accounts import add_account
from platewise.store.dining import restaurants
from platewise.web.application import create_app
from platewise.web.cookies import SESSION

HERE = Point(51.5, -0.1)
DAYS = ("Mo-Su", "Tu-Su", "Mo-Sa", "We-Su")
SEARCHES = {
    "no words": Search("", HERE),
    "a cuisine": Search("italian", HERE),
    "a dish, two typos": Search("chiken biryni", HERE),
    "an occasion, open now": Search("dinner", HERE, open_now=True),
    "every filter": Search("cheap salad lunch", HERE, 10, True, 2, ("vegetarian",), True),
    "nothing matches": Search("zzyzxqwv", HERE),
}


def fill(kitchen, count):
    draw = Random(0)
    names = {
        kind: sorted({t.name for t in known_topics().values.values() if t.kind == kind})
        for kind in ("cuisine", "dish", "food")
    }
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]

    def clock(first, last):
        return f"{draw.randint(first, last) % 24:02}:{draw.randrange(0, 60, 15):02}"

    places = [
        Place(
            " ".join("".join(draw.choices(syllables, k=draw.randint(2, 3))) for _ in range(2)).title(),
            latitude=HERE.latitude + draw.uniform(-0.27, 0.27),
            longitude=HERE.longitude + draw.uniform(-0.43, 0.43),
            timezone="Europe/London",
            cuisines=tuple(draw.sample(names["cuisine"], 2)),
            diets=("vegetarian",) * (draw.random() < 0.3),
            hours=f"{draw.choice(DAYS)} {clock(6, 17)}-{clock(18, 29)}",
            price=draw.randint(1, 4),
        )
        for _ in range(count)
    ]
    dishes = [Dish(f"{food} {dish}") for food in names["food"] for dish in names["dish"]]
    with kitchen.write() as db:
        revision = restaurants.begin_change(db)
        ids = restaurants.add(db, places, revision)
        save_menu(
            db, [(key, dish) for key in ids[::3] for dish in draw.sample(dishes, 12)], revision, Summary()
        )
        for key in ids[::10]:
            restaurants.set_reputation(db, key, Reputation((20, draw.uniform(-10, 20))), revision)
    save_member(kitchen, Member("Adult", allergies=("peanut",)))
    for recipe_id in list(kitchen.catalog().ids)[:60:3]:
        rate(kitchen, recipe_id, draw.randint(2, 5))


def logged_in(kitchen):
    with kitchen.write() as db:
        account = add_account(
            db, household_id=kitchen.household_id, email="timed@example.org", name="Timed", owner=False
        )
    client = TestClient(create_app(kitchen.installation), base_url="http://localhost")
    client.cookies.set(SESSION, start_session(kitchen.installation, account))
    return client


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def measure(count):
    with tempfile.TemporaryDirectory() as home:
        kitchen = Kitchen.default(Installation(Path(home)))
        fill(kitchen, count)
        times = {"building the index": timed(lambda: current_index(kitchen.installation))}
        for name, search in SEARCHES.items():
            times[name] = median_ms(lambda _, search=search: find_restaurants(kitchen, search))
        client = logged_in(kitchen)
        for name, path in ("a cuisine: route", "/api/dining/search"), ("a cuisine: page", "/dining"):
            address = f"{path}?q=italian&near={HERE.latitude},{HERE.longitude}"
            times[name] = median_ms(lambda _, address=address: client.get(address).raise_for_status())
        times["a cuisine: cold command"] = (
            1000 * run_command(Path(home), "dining", "search", "italian").seconds
        )
        with kitchen.write() as db:
            restaurants.touch(db, [1], restaurants.begin_change(db))
        times["the first after an edit"] = timed(lambda: find_restaurants(kitchen, SEARCHES["a cuisine"]))
        kitchen.installation.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--restaurants", type=int, nargs="+", default=[1000, 100_000])
    counts = parser.parse_args().restaurants
    columns = [measure(count) for count in counts]
    print(f"{'Milliseconds':<26}" + "".join(f"{count:>10,}" for count in counts))
    for name in columns[0]:
        print(f"{name:<26}" + "".join(f"{column[name]:>10.1f}" for column in columns))


if __name__ == "__main__":
    main()

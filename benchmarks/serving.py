"""Time a real `platewise serve` with many clients at once, and count failed and lost writes.

python -m benchmarks.serving HOME [--clients 20] [--workers 1] [--seconds 40]

HOME is copied first, and must use SQLite. If its recipes are in the shared library, the clients form
households of two. Otherwise they all share the command line's household.

There are three rounds: one client alone; all clients, each pausing a second on average between requests,
which is still far quicker than people browse; and all clients with no pause, which measures the queue.
"""

import argparse
import datetime as dt
import gzip
import itertools
import os
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import numpy as np
import orjson
import psutil

from platewise.app.accounts_tokens import start_session
from platewise.app.household import get_household, save_member
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plan
from platewise.app.planning_welcome import dinners_to_rate
from platewise.app.ratings import rate
from platewise.planning.household import Member
from platewise.store.accounts import add_account
from platewise.store.household_data import add_household
from platewise.web.cookies import SESSION, csrf_token
from platewise.web.recipe_links import recipe_url
from scripts.postgresql import free_port

#: Each kind of request, with its share of them all.
MIX = {
    "week": 20,
    "recipe": 20,
    "shopping": 10,
    "cookbook": 5,
    "search": 25,
    "rate": 8,
    "add item": 8,
    "new week": 4,
}
GROUPS = {"pages": ("week", "recipe", "shopping", "cookbook"), "writes": ("rate", "add item")}


class Client:
    def __init__(self, number: int, session: str, recipes: list[tuple[str, str]], port: int) -> None:
        self.number, self.recipes, self.random = number, recipes, random.Random(number)
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {
            "Cookie": f"{SESSION}={session}",
            "X-CSRF-Token": csrf_token(SimpleNamespace(cookies={SESSION: session})),
            "Accept-Encoding": "gzip",
            "Content-Type": "application/json",
        }
        #: What the server said that it had saved.
        self.stars: dict[str, int] = {}
        self.items: set[str] = set()
        self.weeks: dict[str, int] = {}
        self.counter = itertools.count()

    def request(self, method: str, address: str, body: object = None) -> bytes:
        self.connection.request(method, address, body and orjson.dumps(body), self.headers)
        answer = self.connection.getresponse()
        content = answer.read()
        if answer.status >= 300:
            raise HTTPException(f"{method} {address}: {answer.status} {content[:200]!r}")
        is_packed_json = address.startswith("/api/") and answer.getheader("content-encoding")
        return gzip.decompress(content) if is_packed_json else content

    def do(self, kind: str) -> None:
        recipe, title = self.random.choice(self.recipes)
        if kind == "recipe":
            self.request("GET", recipe_url(recipe))
        elif kind == "search":
            words = " ".join(title.split()[-self.random.randint(1, 2) :])
            narrower = self.random.choice(["", "", "&max_minutes=30", "&diet=vegetarian"])
            self.request("GET", f"/cookbook?q={quote(words)}{narrower}")
        elif kind == "rate":
            stars = self.random.randint(1, 5)
            self.request("PUT", f"/api{recipe_url(recipe)}/rating", {"rating": stars})
            self.stars[recipe] = stars
        elif kind == "add item":
            item = f"own:{self.number}-{next(self.counter)}"
            self.request(
                "POST",
                "/api/shopping/operations",
                {"operations": [{"action": "add", "item": item, "text": item}]},
            )
            self.items.add(item)
        elif kind == "new week":
            # Each client plans a week of its own, so that every saved plan can be looked for afterwards.
            start = str(dt.date.today() + dt.timedelta(weeks=1 + self.number))
            plan = self.request("POST", "/api/plans", {"start": start, "seed": next(self.counter)})
            self.weeks[start] = orjson.loads(plan)["id"]
        else:
            self.request("GET", f"/{kind}")

    def browse(self, seconds: float, pause: float) -> list[tuple[str, float]]:
        """Return each request's kind and milliseconds."""
        end, timed = time.monotonic() + seconds, []
        self.connection.close()
        while time.monotonic() < end:
            time.sleep(self.random.uniform(0, 2 * pause))
            (kind,), start = self.random.choices(list(MIX), list(MIX.values())), time.perf_counter()
            try:
                self.do(kind)
            except (OSError, HTTPException) as error:
                print(error, file=sys.stderr)
                self.connection.close()
                kind = "failed"
            timed.append((kind, 1000 * (time.perf_counter() - start)))
        return timed

    def lost_writes(self) -> int:
        self.connection.close()
        stars = {each["recipe"]: each["rating"] for each in orjson.loads(self.request("GET", "/api/ratings"))}
        items = {each["id"] for each in orjson.loads(self.request("GET", "/api/shopping"))["entries"]}
        plans = {
            day: orjson.loads(self.request("GET", f"/api/plans/current?date={day}"))["id"]
            for day in self.weeks
        }
        return (
            len(self.stars.items() - stars.items())
            + len(self.items - items)
            + len(self.weeks.items() - plans.items())
        )


def furnished(kitchen: Kitchen) -> Kitchen:
    """A family with an allergy, ten ratings and this week planned."""
    if not get_household(kitchen).members:
        save_member(kitchen, Member("Adult", dislikes=("olives",)))
        save_member(kitchen, Member("Child", age=7, allergies=("peanut",)))
    for number, card in enumerate(dinners_to_rate(kitchen, 10)):
        rate(kitchen, card.id, 1 + (number + kitchen.household_id) % 5)
    make_plan(kitchen, save=True)
    return kitchen


def clients_of(home: Path, count: int, port: int) -> list[Client]:
    installation = Installation(home)
    kitchen = furnished(Kitchen.default(installation))
    catalog = kitchen.catalog()
    is_shared = 2 * len(installation.catalogs.library()) > len(catalog)
    rows = random.Random(0).sample(range(len(catalog)), min(len(catalog), 200 * count))
    clients = []
    for number in range(count):
        if is_shared and number and number % 2 == 0:
            with installation.database.write() as db:
                household = add_household(db)
            kitchen = furnished(Kitchen(installation, household))
        with kitchen.write() as db:
            account = add_account(
                db, household_id=kitchen.household_id, email=f"{number}@example.org", name="Timed"
            )
        recipes = [(catalog.ids[row], catalog.titles[row]) for row in rows[number::count]]
        clients.append(Client(number, start_session(installation, account), recipes, port))
    print(f"{len(catalog):,} recipes; {count} clients in {(count + 1) // 2 if is_shared else 1} household(s)")
    installation.close()
    return clients


@contextmanager
def serving(home: Path, port: int, workers: int) -> Iterator[psutil.Popen]:
    command = [sys.executable, "-m", "platewise", "serve", "--port", str(port), "--workers", str(workers)]
    with (home / "log").open("w") as log:
        server = psutil.Popen(command, env=os.environ | {"PLATEWISE_HOME": str(home)}, stdout=log, stderr=log)
    try:
        while server.poll() is None:
            with suppress(OSError):
                probe = HTTPConnection("127.0.0.1", port)
                probe.request("GET", "/healthz")
                probe.getresponse()
                break
            time.sleep(0.1)
        else:
            sys.exit((home / "log").read_text())
        yield server
    finally:
        server.terminate()
        server.wait()


def measure(name: str, server: psutil.Popen, clients: list[Client], seconds: float, pause: float) -> None:
    def processor_seconds() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))

    times, before, start = defaultdict(list), processor_seconds(), time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        for kind, ms in itertools.chain(*pool.map(lambda client: client.browse(seconds, pause), clients)):
            times[kind].append(ms)
    count = sum(map(len, times.values()))
    rate, cost = count / (time.perf_counter() - start), 1000 * (processor_seconds() - before) / count
    print(f"\n{name}: {rate:.0f} requests/s, {cost:.1f} ms of processor each, {len(times['failed'])} failed")
    print(f"  {'':10} {'requests':>8} {'median':>8} {'95th':>8}")
    for label, kinds in (GROUPS | {kind: (kind,) for kind in MIX}).items():
        if found := [ms for kind in kinds for ms in times[kind]]:
            print(
                f"  {label:10} {len(found):8} {np.median(found):5.0f} ms {np.percentile(found, 95):5.0f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    for name, default in ("clients", 20), ("workers", 1), ("seconds", 40):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    os.environ.pop("PLATEWISE_DATABASE_URL", None)
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(shutil.copytree(options.home, Path(folder, "home")))
        clients = clients_of(home, options.clients, port)
        with serving(home, port, options.workers) as server:
            for client, kind in itertools.product(clients, MIX):
                client.do(kind)
            measure("One client", server, clients[:1], options.seconds / 4, 0)
            measure("All, with pauses", server, clients, options.seconds, 1)
            measure("All, with no pause", server, clients, options.seconds / 2, 0)
            written = sum(len(client.stars) + len(client.items) + len(client.weeks) for client in clients)
            print(f"\nLost writes: {sum(client.lost_writes() for client in clients)} of {written:,}")


if __name__ == "__main__":
    main()

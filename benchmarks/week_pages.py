"""Time the week's and the shopping list's pages and routes for one client.

python -m benchmarks.week_pages HOME

HOME is copied first, so it stays as it is.
"""

import datetime as dt
import shutil
import sys
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient

from benchmarks.measuring import median_ms
from platewise.app.accounts_tokens import start_session
from platewise.app.household import save_member, today
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning_welcome import dinners_to_rate
from platewise.app.ratings import rate
from platewise.planning.household import Member
from platewise.store.accounts import add_account
from platewise.web.application import create_app
from platewise.web.cookies import SESSION


def client_of(kitchen: Kitchen) -> TestClient:
    """A family with an allergy and ten ratings, logged in."""
    save_member(kitchen, Member("Timed adult", dislikes=("olives",)))
    save_member(kitchen, Member("Timed child", age=7, allergies=("peanut",)))
    for number, card in enumerate(dinners_to_rate(kitchen, 10)):
        rate(kitchen, card.id, 1 + number % 5)
    with kitchen.write() as db:
        account = add_account(
            db, household_id=kitchen.household_id, email="timed@example.org", name="Timed", owner=False
        )
    client = TestClient(create_app(kitchen.installation), base_url="http://localhost")
    client.cookies.set(SESSION, start_session(kitchen.installation, account))
    client.headers["x-csrf-token"] = client.get("/week").text.split('csrf-token" content="')[1].split('"')[0]
    client.event_hooks["response"] = [lambda response: response.is_error and response.raise_for_status()]
    return client


def calls(client: TestClient, start: dt.date) -> dict:
    plan = client.post("/api/plans", json={}).json()["id"]
    meal, later = f"/meals/{start}/dinner", lambda n: str(start + dt.timedelta(7 * n + 7))
    entry = client.get("/api/shopping").json()["entries"][0]
    tick = {"action": "tick", "item": entry["id"], "seen": entry["seen"]}
    pages = "/week", "/shopping", "/welcome/taste", "/settings/household", "/week/plannable", "/api/shopping"
    return {
        **{f"GET {page}": lambda _, page=page: client.get(page) for page in pages},
        "alternatives, page": lambda _: client.get(f"/week{meal}/swap"),
        "tick": lambda _: client.post("/api/shopping/operations", json={"operations": [tick]}),
        "lock": lambda n: client.put(f"/api{meal}/lock", json={"locked": n % 2 == 1}),
        "swap": lambda _: client.post(f"/api{meal}/swap", json={}),
        "roll, and its page": lambda _: client.post(f"/week/plans/{plan}/roll"),
        "new week": lambda n: client.post("/api/plans", json={"start": later(n)}),
        "new week, and its page": lambda n: client.post("/week/new", data={"start": later(n + 30)}),
        "three choices, page": lambda n: client.get(f"/week/choices?start={later(n + 50)}"),
        "GET /week/past": lambda _: client.get("/week/past"),
    }


def main(home: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        kitchen = Kitchen.default(Installation(shutil.copytree(home, Path(folder) / "home")))
        print(f"{len(kitchen.catalog()):,} recipes; the median of 20")
        with client_of(kitchen) as client:
            for name, call in calls(client, today(kitchen)).items():
                print(f"{name:26}{median_ms(call):8.1f} ms", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

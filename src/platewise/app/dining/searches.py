"""Keeping searches for owners' panels, as each household allows, and deleting them on time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from threading import Event, Thread

from platewise.app.dining.index import current_index
from platewise.app.dining.search import Results
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.dining.audience import AGES, PARTIES, Seen, square_of
from platewise.dining.places import tidy
from platewise.dining.search.query import Search
from platewise.errors import PlatewiseError, StorageError
from platewise.store.dining import searches
from platewise.store.dining.searches import Sharing
from platewise.store.tables.base import now as utc_now

MOST_WISH = 60
UPKEEP_SECONDS = 3600


def record_search(kitchen: Kitchen, search: Search, results: Results, now: datetime | None = None) -> None:
    """Turning a page, or opening the list with nothing asked, is no search."""
    if search.offset or not (search.text.strip() or search.near or search.diets):
        return
    now = now or utc_now()
    points = (point for found in results.restaurants if (point := found.place.point))
    point = search.near or next(points, None)
    asked = dict.fromkeys([*search.diets, *results.understood.split()])
    # Digits are more often a house or a telephone number than a dish.
    wish = tidy(" ".join(word for word in asked if not any(map(str.isdigit, word))), MOST_WISH)
    with kitchen.write() as db:
        searches.forget_old(db, now)
        sharing = searches.get_sharing(db, kitchen.household_id)
        if sharing.counted:
            latitude, longitude = square_of(point) if point else (None, None)
            who = searches.pseudonym_of(db, kitchen.household_id, now)
            hour = now.replace(minute=0, second=0, microsecond=0)
            located = search.near is not None
            searches.add(
                db, [Seen(hour, who, latitude, longitude, located, wish, sharing.age, sharing.party)]
            )


def forget_old_searches(installation: Installation, now: datetime | None = None) -> int:
    with installation.database.write() as db:
        return searches.forget_old(db, now or utc_now())


@contextmanager
def upkeep(installation: Installation) -> Iterator[None]:
    """While a server runs: delete old searches every hour, and have the index ready for the next search."""
    stop = Event()

    def work() -> None:
        while not stop.is_set():
            with suppress(StorageError):
                forget_old_searches(installation)
                current_index(installation)
            stop.wait(UPKEEP_SECONDS)

    thread = Thread(target=work, name="dining upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=5)


def get_sharing(kitchen: Kitchen) -> Sharing:
    with kitchen.read() as db:
        return searches.get_sharing(db, kitchen.household_id)


def set_sharing(kitchen: Kitchen, sharing: Sharing) -> Sharing:
    for answer, choices in (sharing.age, AGES), (sharing.party, PARTIES):
        if answer is not None and answer not in choices:
            raise PlatewiseError(f"{answer[:60]!r} is not one of the choices: {', '.join(choices)}.")
    with kitchen.write() as db:
        searches.set_sharing(db, kitchen.household_id, sharing, utc_now())
    return sharing

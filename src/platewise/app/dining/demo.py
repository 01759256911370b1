"""Loading and removing the made-up town."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection
from tzlocal import get_localzone_name

from platewise.app.dining.merging import Summary, save_menu, save_reviews, scored
from platewise.app.household import get_household
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.dining.demo.town import Town
from platewise.store.dining import owners, restaurants, searches
from platewise.store.tables.base import now


def load_demo(kitchen: Kitchen) -> int:
    """For the installation's owner only. Replace any earlier copy, and return the restaurant to manage."""
    timezone = get_household(kitchen).settings.timezone or get_localzone_name() or "UTC"
    town = Town(now(), timezone)
    places, menus, written = zip(*town.restaurants(), strict=True)
    rows = [scored(kitchen.installation, reviews) for reviews in written]
    with kitchen.write() as db:
        _remove(db)
        revision = restaurants.begin_change(db)
        ids = restaurants.add(db, places, revision, demo=True)
        save_menu(
            db,
            [(key, dish) for key, menu in zip(ids, menus, strict=True) for dish in menu],
            revision,
            Summary(),
        )
        save_reviews(db, [(key, row) for key, own in zip(ids, rows, strict=True) for row in own], revision)
        searches.add(db, town.searches(), demo=True)
        owners.add_claim(db, kitchen.household_id, ids[0], "Part of the made-up town.")
        owners.settle_claim(db, kitchen.household_id, ids[0], approve=True)
        sales = town.sales(menus[0], datetime.now(ZoneInfo(timezone)).date())
        owners.SalesRepository(db, kitchen.household_id, ids[0]).merge(list(sales))
    return ids[0]


def remove_demo(installation: Installation) -> int:
    """For the installation's owner only. Return how many restaurants went."""
    with installation.database.write() as db:
        return _remove(db)


def _remove(db: Connection) -> int:
    searches.remove_demo(db)
    return restaurants.remove(db, None)

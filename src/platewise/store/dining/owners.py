"""Who manages which restaurant, and each manager's own sales."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from sqlalchemy import Connection, delete, func, select, update

from platewise.dining.sales import Sale, supersedes
from platewise.errors import NotFoundError
from platewise.store.database import upsert
from platewise.store.dining.restaurants import MOST_ID
from platewise.store.tables.dining import managers, restaurants, sales
from platewise.store.tables.households import households


@dataclass(frozen=True, slots=True)
class Claim:
    household_id: int
    restaurant_id: int
    approved: bool
    note: str
    asked_at: datetime
    household: str
    restaurant: str
    demo: bool


def claims(db: Connection, household_id: int) -> list[Claim]:
    return _claims(db, household_id)


def everyones_claims(db: Connection) -> list[Claim]:
    return _claims(db, None)


def add_claim(db: Connection, household_id: int, restaurant_id: int, note: str) -> None:
    upsert(db, managers, [{"household_id": household_id, "restaurant_id": restaurant_id, "note": note}])


def settle_claim(db: Connection, household_id: int, restaurant_id: int, *, approve: bool) -> None:
    """Approve a claim, or else delete it."""
    step = update(managers).values(approved=True) if approve else delete(managers)
    step = step.where(managers.c.household_id == household_id, managers.c.restaurant_id == restaurant_id)
    if max(abs(household_id), abs(restaurant_id)) > MOST_ID or not db.execute(step).rowcount:
        raise NotFoundError(f"Household {household_id} has no claim to restaurant {restaurant_id}.")


def _claims(db: Connection, household_id: int | None) -> list[Claim]:
    name = restaurants.c.place["name"].as_string()
    query = (
        select(managers, households.c.name, name, restaurants.c.demo)
        .select_from(managers.join(households).join(restaurants))
        .order_by(managers.c.approved, restaurants.c.name_key, managers.c.household_id)
    )
    if household_id is not None:
        query = query.where(managers.c.household_id == household_id)
    found = (Claim(*row) for row in db.execute(query))
    return [replace(claim, asked_at=claim.asked_at.replace(tzinfo=UTC)) for claim in found]


class SalesRepository:
    """What one household has uploaded for one restaurant. A later or fellow manager sees none of it."""

    def __init__(self, db: Connection, household_id: int, restaurant_id: int) -> None:
        self._db = db
        self._owner = {"household_id": household_id, "restaurant_id": restaurant_id}
        self._owned = (sales.c.household_id == household_id) & (sales.c.restaurant_id == restaurant_id)

    def merge(self, new: Sequence[Sale]) -> int:
        """Return how many were new or changed."""
        days = [sale.day for sale in new]
        query = select(*sales.c[Sale._fields]).where(self._owned, sales.c.day.between(min(days), max(days)))
        old = {sale.key: sale for sale in map(Sale._make, self._db.execute(query))}
        rows = [
            {**self._owner, **sale._asdict(), "dish_key": key[1]}
            for sale in new
            if (key := sale.key) not in old or supersedes(sale, old[key])
        ]
        upsert(self._db, sales, rows)
        return len(rows)

    def by_day(self) -> list[Sale]:
        """With each day's till lines added up, at the moment of the last."""
        sums = func.max(sales.c.moment), func.sum(sales.c.quantity), func.count().filter(sales.c.sold_out) > 0
        query = (
            select(sales.c.day, func.min(sales.c.dish), sales.c.basis, *sums)
            .where(self._owned)
            .group_by(sales.c.day, sales.c.dish_key, sales.c.basis)
            .order_by(sales.c.day.desc())
        )
        return list(map(Sale._make, self._db.execute(query)))

    def remove(self, first: date = date.min, last: date = date.max) -> int:
        return self._db.execute(delete(sales).where(self._owned, sales.c.day.between(first, last))).rowcount

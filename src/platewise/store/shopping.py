"""The ticks, own items, pantry, prices and shopping settings of exactly one household."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, func, or_, select

from platewise.errors import PlatewiseError
from platewise.shopping.marks import OWN, Operation, Seen
from platewise.shopping.measures import Units
from platewise.store.database import upsert
from platewise.store.households import HouseholdRepository
from platewise.store.tables.base import now
from platewise.store.tables.shopping import pantry, prices, shopping_settings
from platewise.store.tables.shopping import shopping_marks as marks
from platewise.store.tables.shopping import shopping_operations as received

MOST_OWN_ITEMS = 1000
_OPERATIONS_KEPT = dt.timedelta(days=90)


@dataclass(frozen=True)
class ShoppingSettings:
    units: Units = "metric"
    currency: str = "EUR"
    #: What the shipped estimates, which are in euros, are multiplied by.
    per_euro: float = 1.0


class Stock(NamedTuple):
    food: str
    grams: float | None
    counted_on: dt.date


class OwnItem(NamedTuple):
    id: str
    text: str
    ticked: bool


class ShoppingRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id

    def apply(self, operations: Sequence[Operation]) -> None:
        HouseholdRepository(self._db, self._household_id).hold()
        arrived = now()
        ids, items = [op.id for op in operations], [op.item for op in operations]
        known = set(
            self._db.scalars(select(received.c.id).where(self._own(received), received.c.id.in_(ids)))
        )
        rows = self._db.execute(select(marks).where(self._own(marks), marks.c.item.in_(items)))
        latest = {(row.item, row.mark): (row.at, row.operation) for row in rows}
        changes = {}
        for op in sorted(operations, key=lambda op: (_utc(op.at), op.id)):
            if op.id in known:
                continue
            known.add(op.id)
            # A clock that runs ahead must not outvote what others do later.
            at = min(_utc(op.at), arrived)
            if (at, op.id) > latest.get((op.item, op.mark), (dt.datetime.min, "")):
                change = {"item": op.item, "mark": op.mark, "value": op.value, "at": at, "operation": op.id}
                changes[op.item, op.mark] = change
        self._put(marks, *changes.values())
        self._put(received, *({"id": name, "received_at": arrived} for name in known))
        old = received.c.received_at < arrived - _OPERATIONS_KEPT
        self._db.execute(delete(received).where(self._own(received), old))
        listed = select(func.count()).where(self._own(marks), marks.c.mark == "text", marks.c.value != "")
        if (self._db.scalar(listed) or 0) > MOST_OWN_ITEMS:
            raise PlatewiseError(f"A list holds {MOST_OWN_ITEMS:,} items of your own. Clear the ticked ones.")

    def own_items(self) -> list[OwnItem]:
        query = select(marks).where(self._own(marks), marks.c.item.startswith(OWN), marks.c.value != "")
        rows = self._db.execute(query).all()
        ticked = {row.item for row in rows if row.mark == "tick"}
        return [OwnItem(row.item, row.value, row.item in ticked) for row in rows if row.mark == "text"]

    def ticks(self, first: dt.date, last: dt.date) -> dict[str, Seen]:
        """Each item's tick, if that is the last word on it in any list that shares a date with these."""
        starts, ends = func.substr(marks.c.mark, 1, 10), func.substr(marks.c.mark, 12, 10)
        apart = or_(marks.c.item.startswith(OWN), starts > str(last), ends < str(first))
        rows = self._db.execute(select(marks).where(self._own(marks), ~apart))
        values = {row.item: row.value for row in sorted(rows, key=lambda row: (row.at, row.operation))}
        return {item: Seen.read(value) for item, value in values.items() if value}

    def settings(self) -> ShoppingSettings:
        row = self._db.execute(select(shopping_settings).where(self._own(shopping_settings))).one_or_none()
        return ShoppingSettings(row.units, row.currency, row.per_euro) if row else ShoppingSettings()

    def set_settings(self, settings: ShoppingSettings) -> None:
        self._put(shopping_settings, asdict(settings))

    def stocks(self) -> list[Stock]:
        rows = self._db.execute(select(pantry).where(self._own(pantry)))
        return sorted(Stock(row.food, row.grams, row.counted_on) for row in rows)

    def set_stock(self, stock: Stock) -> None:
        self._put(pantry, stock._asdict())

    def remove_stock(self, food: str) -> bool:
        return self._db.execute(delete(pantry).where(self._own(pantry), pantry.c.food == food)).rowcount > 0

    def own_prices(self, currency: str) -> dict[str, float]:
        rows = self._db.execute(select(prices).where(self._own(prices), prices.c.currency == currency))
        return {row.food: row.per_kg for row in rows}

    def set_price(self, food: str, currency: str, per_kg: float | None) -> None:
        if per_kg is None:
            chosen = prices.c.food == food, prices.c.currency == currency
            self._db.execute(delete(prices).where(self._own(prices), *chosen))
        else:
            self._put(prices, {"food": food, "currency": currency, "per_kg": per_kg})

    def _own(self, table: Table) -> ColumnElement[bool]:
        return table.c.household_id == self._household_id

    def _put(self, table: Table, *rows: dict[str, Any]) -> None:
        upsert(self._db, table, [{"household_id": self._household_id, **row} for row in rows])


def _utc(time: dt.datetime) -> dt.datetime:
    return time.astimezone(dt.UTC).replace(tzinfo=None) if time.tzinfo else time

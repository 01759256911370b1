"""Exactly one household's corrections and foods of its own."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Table, delete, select

from platewise.ingredients.results import Correction
from platewise.store.database import upsert
from platewise.store.recipes import CATALOG_COUNTER
from platewise.store.settings import advance_counter
from platewise.store.tables.recipes import corrections, household_foods


class CorrectionRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id

    def corrections(self) -> tuple[Correction, ...]:
        query = select(corrections.c.name, corrections.c.food, corrections.c.grams_each)
        rows = self._db.execute(query.where(corrections.c.household_id == self._household_id))
        return tuple(Correction(*row) for row in sorted(rows))

    def foods(self) -> list[dict[str, Any]]:
        query = select(household_foods.c.document).where(household_foods.c.household_id == self._household_id)
        return list(self._db.scalars(query.order_by(household_foods.c.id)))

    def put_correction(self, correction: Correction) -> None:
        self._put(
            corrections, correction.name, {"food": correction.food, "grams_each": correction.grams_each}
        )

    def put_food(self, name: str, document: Mapping[str, Any]) -> None:
        self._put(household_foods, name, {"document": document})

    def remove_correction(self, name: str) -> bool:
        return self._remove(corrections, name)

    def remove_food(self, name: str) -> bool:
        return self._remove(household_foods, name)

    def _put(self, table: Table, name: str, values: Mapping[str, Any]) -> None:
        advance_counter(self._db, CATALOG_COUNTER)
        row = {"household_id": self._household_id, "name": name, **values}
        upsert(self._db, table, [row], on=("household_id", "name"))

    def _remove(self, table: Table, name: str) -> bool:
        advance_counter(self._db, CATALOG_COUNTER)
        query = delete(table).where(table.c.household_id == self._household_id, table.c.name == name)
        return self._db.execute(query).rowcount > 0

"""Dishes, with the figures that search needs kept beside them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from platewise.dining.dishes.facts import dish_facts
from platewise.dining.places import LISTED_DIETS, Dish, name_key
from platewise.foods.vocabulary import ALLERGENS, to_mask
from platewise.store.database import batches, upsert
from platewise.store.dining.restaurants import tuples
from platewise.store.tables.dining import dishes

_DETAILS = ("price", "currency", "allergens", "diets", "recipe")


class StoredDish(NamedTuple):
    id: int
    restaurant_id: int
    dish: Dish
    #: An owner has changed it, so the installation's imports leave it alone.
    edited: bool
    version: int


def of_restaurants(db: Connection, ids: Iterable[int]) -> list[StoredDish]:
    return [
        StoredDish(
            row.id,
            row.restaurant_id,
            Dish(row.name, row.description, **tuples(row.details)),
            row.edited,
            row.version,
        )
        for batch in batches(list(ids))
        for row in db.execute(select(dishes).where(dishes.c.restaurant_id.in_(batch)).order_by(dishes.c.id))
    ]


def save(db: Connection, menu: Sequence[tuple[int, Dish, int]], *, edited: bool = False) -> None:
    """Each entry is a restaurant, a dish that replaces any of the same name there, and its new version."""
    rows = [
        {"restaurant_id": restaurant_id, **_columns(dish), "edited": edited, "version": version}
        for restaurant_id, dish, version in menu
    ]
    upsert(db, dishes, rows, on=["restaurant_id", "name_key"])


def replace(db: Connection, old: StoredDish, dish: Dish) -> None:
    db.execute(
        update(dishes)
        .where(dishes.c.id == old.id)
        .values(**_columns(dish), edited=True, version=old.version + 1)
    )


def remove(db: Connection, old: StoredDish) -> None:
    db.execute(delete(dishes).where(dishes.c.id == old.id))


def _columns(dish: Dish) -> dict[str, Any]:
    facts = dish_facts(dish)
    return {
        "name_key": name_key(dish.name),
        "name": dish.name,
        "description": dish.description,
        "details": {name: getattr(dish, name) for name in _DETAILS},
        "fsa": None if facts.drink else facts.fsa,
        "allergens": to_mask((*facts.allergens, *facts.likely_allergens), ALLERGENS),
        "diets": to_mask(facts.diets, LISTED_DIETS),
    }

"""Restaurants, and the counters that tell every process's search index of a change."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from platewise.dining.places import Place, Reputation, Restaurant, name_key
from platewise.dining.search.listing import Listing, MenuLine
from platewise.errors import ConflictError, NotFoundError
from platewise.store.database import batches
from platewise.store.settings import advance_counter, read_counter
from platewise.store.tables.dining import dishes, restaurants

CHANGES, REMOVALS = "restaurant changes", "restaurant removals"
MOST_ID = 2**31 - 1

_ROW = select(*restaurants.c["id", "place", "reputation", "demo", "edited", "version"])


def begin_change(db: Connection) -> int:
    """Call this first in any transaction that changes restaurants. It makes other such writers wait."""
    return advance_counter(db, CHANGES)


def counters(db: Connection) -> tuple[int, int]:
    return read_counter(db, CHANGES), read_counter(db, REMOVALS)


def counts(db: Connection) -> tuple[int, int]:
    every, demo = db.execute(select(func.count(), func.count().filter(restaurants.c.demo))).one()
    return every, demo


def get(db: Connection, restaurant_id: int) -> Restaurant:
    found = _where(db, restaurants.c.id == restaurant_id) if 0 < restaurant_id <= MOST_ID else []
    if not found:
        raise NotFoundError(f"There is no restaurant {restaurant_id}.")
    return found[0]


def known_as(db: Connection, names: Iterable[str], refs: Iterable[str] = ()) -> list[Restaurant]:
    """Those with one of these names, or one of these identifiers in their source."""
    wanted = (restaurants.c.name_key, set(map(name_key, names))), (restaurants.c.ref, set(refs))
    found = {
        restaurant.id: restaurant
        for column, values in wanted
        for batch in batches(sorted(values - {""}))
        for restaurant in _where(db, column.in_(batch))
    }
    return [found[key] for key in sorted(found)]


def add(db: Connection, places: Sequence[Place], revision: int, *, demo: bool = False) -> list[int]:
    if not places:
        return []
    rows = [{**_columns(place), "revision": revision, "demo": demo} for place in places]
    return list(
        db.scalars(insert(restaurants).returning(restaurants.c.id, sort_by_parameter_order=True), rows)
    )


def replace(db: Connection, places: dict[int, Place], revision: int, *, edited: bool = False) -> None:
    step = update(restaurants).where(restaurants.c.id == bindparam("key"))
    if places:
        db.execute(
            step.values(version=restaurants.c.version + 1, revision=revision, edited=edited),
            [{"key": key, **_columns(place)} for key, place in places.items()],
        )


def check_version(what: str, found: int, expected: int | None) -> None:
    if expected not in (None, found):
        raise ConflictError(f"{what} was changed after you opened it. Open it again, and redo your change.")


def touch(db: Connection, ids: Iterable[int], revision: int) -> None:
    for batch in batches(list(ids)):
        db.execute(update(restaurants).where(restaurants.c.id.in_(batch)).values(revision=revision))


def set_reputation(db: Connection, restaurant_id: int, reputation: Reputation, revision: int) -> None:
    step = update(restaurants).where(restaurants.c.id == restaurant_id)
    db.execute(step.values(reputation=_fields(reputation), revision=revision))


def remove(db: Connection, restaurant_id: int | None) -> int:
    """Remove one restaurant, or with `None` the made-up town. Menus, reviews, claims and sales go too."""
    begin_change(db)
    advance_counter(db, REMOVALS)
    chosen = restaurants.c.demo if restaurant_id is None else restaurants.c.id == restaurant_id
    return db.execute(delete(restaurants).where(chosen)).rowcount


def listings(db: Connection, after_revision: int) -> list[Listing]:
    changed = restaurants.c.revision > after_revision
    lines = select(*dishes.c["restaurant_id", *MenuLine._fields]).join(restaurants).where(changed)
    menus = defaultdict(list)
    for row in db.execute(lines.order_by(dishes.c.id)):
        menus[row[0]].append(MenuLine._make(row[1:]))
    return [Listing(found, tuple(menus.get(found.id, ()))) for found in _where(db, changed)]


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Restaurant]:
    return [
        Restaurant(key, Place(**tuples(place)), Reputation(**tuples(reputation)), *rest)
        for key, place, reputation, *rest in db.execute(_ROW.where(condition).order_by(restaurants.c.id))
    ]


def tuples(record: dict[str, Any]) -> dict[str, Any]:
    """JSON gives lists back where tuples went in."""
    return {name: tuple(value) if type(value) is list else value for name, value in record.items()}


def _columns(place: Place) -> dict[str, Any]:
    return {"name_key": name_key(place.name), "ref": place.ref, "place": _fields(place)}


def _fields(record: Place | Reputation) -> dict[str, Any]:
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in values if value != field.default}

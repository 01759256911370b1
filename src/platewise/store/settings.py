"""The installation's settings, and counters that tell other processes of a change."""

from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from platewise.store.database import upsert
from platewise.store.tables.installation import counters, settings

_SETTING = select(settings.c.value).where(settings.c.name == bindparam("name"))
_COUNTER = select(counters.c.value).where(counters.c.name == bindparam("name"))


def get_setting(db: Connection, name: str, default: Any = None) -> Any:
    value = db.scalar(_SETTING, {"name": name})
    return default if value is None else value


def set_setting(db: Connection, name: str, value: Any) -> None:
    upsert(db, settings, [{"name": name, "value": value}])


def read_counter(db: Connection, name: str) -> int:
    return db.scalar(_COUNTER, {"name": name}) or 0


def advance_counter(db: Connection, name: str) -> int:
    """Return the next value. The row stays locked until commit, so values appear in order."""
    step = update(counters).where(counters.c.name == name).values(value=counters.c.value + 1)
    value: int | None = db.scalar(step.returning(counters.c.value))
    if value is None:
        first = {"name": name, "value": 0}
        upsert(db, counters, [first], keep=True)
        return advance_counter(db, name)
    return value

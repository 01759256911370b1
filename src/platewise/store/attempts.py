"""Counting attempts in the database, so that a limit holds across processes."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import Connection, delete, func, insert, select

from platewise.errors import TooOftenError
from platewise.store.settings import advance_counter
from platewise.store.tables.accounts import attempts
from platewise.store.tables.base import now

WINDOW_MINUTES = 15


def count_attempt(db: Connection, limits: Mapping[str, int]) -> list[int]:
    """Count one against each subject, unless one is at its limit. Return what `forgive` takes."""
    advance_counter(db, "attempts")
    db.execute(delete(attempts).where(attempts.c.at < now() - timedelta(minutes=WINDOW_MINUTES)))
    for subject, most in limits.items():
        if db.execute(select(func.count()).where(attempts.c.subject == subject)).scalar_one() >= most:
            raise TooOftenError(f"There were too many tries. Wait {WINDOW_MINUTES} minutes.")
    return list(db.scalars(insert(attempts).returning(attempts.c.id), [{"subject": s} for s in limits]))


def forgive(db: Connection, attempt_ids: list[int]) -> None:
    db.execute(delete(attempts).where(attempts.c.id.in_(attempt_ids)))

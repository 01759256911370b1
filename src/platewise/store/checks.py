"""What `platewise doctor` asks of the database. PostgreSQL keeps its own files and indexes sound."""

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DatabaseError

from platewise.store.tables.installation import jobs


def integrity_faults(db: Connection) -> list[str]:
    if db.dialect.name != "sqlite":
        return []
    faults = [fault for fault in db.exec_driver_sql("PRAGMA quick_check(5)").scalars() if fault != "ok"]
    orphans = db.exec_driver_sql("PRAGMA foreign_key_check").all()
    return faults + [f"a row of {row.table} names a missing row of {row.parent}" for row in orphans[:5]]


def search_index_is_sound(db: Connection) -> bool:
    if db.dialect.name == "sqlite":
        try:
            db.exec_driver_sql("INSERT INTO recipe_search(recipe_search, rank) VALUES ('integrity-check', 1)")
        except DatabaseError:
            return False
    return True


def rebuild_search_index(db: Connection) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("INSERT INTO recipe_search(recipe_search) VALUES ('rebuild')")


def jobs_by_state(db: Connection) -> dict[str, int]:
    counts = db.execute(select(jobs.c.state, func.count()).group_by(jobs.c.state).order_by(jobs.c.state))
    return {state: count for state, count in counts}  # noqa: C416

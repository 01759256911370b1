"""All that belongs to a household or an account, found by following the tables' own foreign keys."""

import re
from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, Result, Table, delete, insert, or_, select

from platewise.store.database import Database
from platewise.store.tables import all_tables
from platewise.store.tables.accounts import accounts
from platewise.store.tables.dining import searches
from platewise.store.tables.households import households

_WITHHELD = re.compile("secret|token|_hash$|^attachment$")


def add_household(db: Connection) -> int:
    key: int = db.execute(insert(households).values(name="Home").returning(households.c.id)).scalar_one()
    return key


def owned_rows(db: Connection, household_id: int, account_id: int) -> Iterator[tuple[str, Result]]:  # type: ignore[type-arg]
    """Yield each table's rows that would be deleted with the household, less secrets and other accounts'."""
    owned: dict[Table, ColumnElement[bool]] = {
        households: households.c.id == household_id,
        accounts: accounts.c.id == account_id,
    }
    for table in all_tables().sorted_tables:
        keys = [k for k in table.foreign_keys if k.ondelete == "CASCADE" and k.column.table in owned]
        # A row that names its account or household belongs to that one, whatever else it refers to.
        for owner in accounts, households:
            keys = [key for key in keys if key.column.table is owner] or keys
        if keys and table not in owned:
            owned[table] = or_(*(k.parent.in_(select(k.column).where(owned[k.column.table])) for k in keys))
        if table in owned:
            columns = [column for column in table.c if not _WITHHELD.search(column.name)]
            yield table.name, db.execute(select(*columns).where(owned[table]))


def searches_under(db: Connection, pseudonym: str) -> Result:  # type: ignore[type-arg]
    """No key ties a restaurant search to its household, so `owned_rows` does not find them."""
    return db.execute(select(searches).filter_by(pseudonym=pseudonym).order_by(searches.c.at))


def delete_account(db: Connection, account_id: int) -> None:
    db.execute(delete(accounts).where(accounts.c.id == account_id))


def delete_household(db: Connection, household_id: int) -> None:
    db.execute(delete(households).where(households.c.id == household_id))


def wipe_traces(database: Database) -> None:
    """SQLite keeps deleted words in its search index, and deleted rows in its log, until told otherwise."""
    if database.is_sqlite:
        with database.write() as db:
            db.exec_driver_sql("INSERT INTO recipe_search(recipe_search) VALUES ('optimize')")
        with database.engine.connect() as db:
            # Waiting long for a reader would hold up every writer. The log is overwritten soon in any case.
            db.exec_driver_sql("PRAGMA busy_timeout = 1000")
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            db.invalidate()

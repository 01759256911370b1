"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError, ProgrammingError

from platewise.errors import PlatewiseError, StorageError

Item = TypeVar("Item")

WRITE_WAIT_SECONDS = 60
#: Values in one `IN (...)`; SQLite takes 32,766 and PostgreSQL 65,535.
BATCH = 2000


class Database:
    def __init__(self, url: str | URL) -> None:
        self.engine = _create_engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"

    def read(self) -> AbstractContextManager[Connection]:
        """One consistent view of the database, which blocks no writer."""
        return self._transaction("BEGIN", "REPEATABLE READ")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that commits when the block ends. Keep it short, and never nest two.

        SQLite has one writer at a time and PostgreSQL has many, so guard a read-then-write
        with the row's version or `with_for_update()`.
        """
        return self._transaction("BEGIN IMMEDIATE", "READ COMMITTED")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, sqlite_begin: str, isolation: str) -> Iterator[Connection]:
        try:
            with self.engine.connect() as db:
                if self.is_sqlite:
                    db.exec_driver_sql(sqlite_begin)
                else:
                    db.execution_options(isolation_level=isolation)
                yield db
                db.commit()
        except (IntegrityError, ProgrammingError):
            raise
        except (DatabaseError, InterfaceError) as error:
            cause = str(error.orig).strip().splitlines()[0]
            raise StorageError(
                f"The database cannot be used: {cause}. Nothing was changed by this step; "
                "`platewise doctor` checks the installation."
            ) from error


def upsert(
    db: Connection,
    table: Table,
    rows: Sequence[Mapping[str, Any]],
    on: Sequence[str] = (),
    *,
    keep: bool = False,
) -> None:
    """Insert rows. One that clashes on `on` (by default the primary key) is updated, or left if `keep`."""
    if not rows:
        return
    if db.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        statement: Any = sqlite.insert(table)
    else:
        from sqlalchemy.dialects import postgresql

        statement = postgresql.insert(table)
    unique = list(on) or [column.name for column in table.primary_key]
    changes = {name: statement.excluded[name] for name in rows[0] if name not in unique}
    if changes and not keep:
        db.execute(statement.on_conflict_do_update(index_elements=unique, set_=changes), rows)
    else:
        db.execute(statement.on_conflict_do_nothing(index_elements=unique), rows)


def batches(items: Sequence[Item], size: int = BATCH) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _create_engine(address: str | URL) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    # Parameters hold people's data and password hashes, so they stay out of error messages and logs.
    options = {"hide_parameters": True, "pool_size": 10, "max_overflow": 50}
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, connect_args={"timeout": WRITE_WAIT_SECONDS}, **options)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise PlatewiseError(
            "PLATEWISE_DATABASE_URL is not a PostgreSQL address. Write it as postgresql://user:password@host/name."
        )
    try:
        return create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True, **options)
    except ImportError as error:
        raise PlatewiseError("PostgreSQL needs the `postgres` extra: pip install '.[postgres]'.") from error


def _prepare_sqlite(connection: Any, _record: object) -> None:
    # The driver's own transactions leave out reads and schema changes, so `Database` begins them.
    connection.isolation_level = None
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON":
        connection.execute(f"PRAGMA {pragma}")

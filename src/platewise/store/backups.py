"""A whole database as one zip file of JSON Lines, which either kind of database can load."""

import base64
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from typing import IO, Any

import orjson
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Date,
    DateTime,
    LargeBinary,
    MetaData,
    Table,
    func,
    insert,
    select,
)
from sqlalchemy.exc import OperationalError, StatementError

from platewise.errors import InputError
from platewise.store.schema import known_versions, stored_version, upgrade

MANIFEST = "platewise-backup.json"
#: The largest row is a queued upload.
MOST_ROW_BYTES = 1 << 30
BATCH_BYTES = 8 << 20


def write_backup(db: Connection, file: IO[bytes]) -> dict[str, int]:
    """Write what one transaction sees, and return each table's number of rows."""
    counts = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for table in stored_tables(db):
            name = str(table.name)
            counts[name] = 0
            at_once = 20 if any(isinstance(column.type, LargeBinary) for column in table.c) else 2000
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=at_once)
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
                for rows in db.execute(query).mappings().partitions():
                    member.write(b"".join(_line(dict(row)) for row in rows))
                    counts[name] += len(rows)
        archive.writestr(MANIFEST, orjson.dumps({"format": stored_version(db), "rows": counts}))
    return counts


def read_manifest(path: Path) -> tuple[str, dict[str, int]]:
    """Return a backup's format version and its tables' numbers of rows."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(MANIFEST) as member:
            manifest = orjson.loads(member.read(1 << 20))
        return str(manifest["format"]), dict(manifest["rows"])
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        fix = "For another application's backup, use `platewise import`"
        raise InputError(str(path), None, "this is not a platewise backup, or it is damaged", fix) from error


def load_backup(db: Connection, path: Path) -> dict[str, int]:
    """Replace everything. Tables are built as at the backup's version, filled, then upgraded."""
    version, counts = read_manifest(path)
    if version not in known_versions():
        raise InputError(
            str(path), None, f"a newer platewise wrote this (format {version})", "Upgrade platewise"
        )
    db.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    for table in reversed(stored_tables(db)):
        table.drop(db)
    db.exec_driver_sql("DROP TABLE IF EXISTS recipe_search")
    upgrade(db, version)
    try:
        with zipfile.ZipFile(path) as archive:
            for table in stored_tables(db):
                with archive.open(f"{table.name}.jsonl") as member:
                    if _load_table(db, table, member) != counts[table.name]:
                        raise ValueError(table.name)
    except OperationalError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        StatementError,
    ) as error:
        raise InputError(str(path), None, "this backup is damaged", "Nothing was changed") from error
    upgrade(db, known_versions()[-1])
    return counts


def stored_tables(db: Connection) -> list[Table]:
    """The tables as the database has them, parents first, without its search index and version."""
    found = MetaData()
    found.reflect(db, only=lambda name, _: not name.startswith(("recipe_search", "alembic_")))
    for column in (column for table in found.tables.values() for column in table.c):
        if isinstance(column.type, JSON):
            column.type.none_as_null = bool(column.nullable)
    return found.sorted_tables


def _line(row: dict[str, Any]) -> bytes:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(row, default=lambda data: base64.b64encode(data).decode(), option=options)


def _load_table(db: Connection, table: Table, member: IO[bytes]) -> int:
    decoders = {column.name: decoder for column in table.c if (decoder := _decoder(column))}

    def batch() -> Iterator[dict[str, Any]]:
        start = member.tell()
        while member.tell() - start < BATCH_BYTES and (line := member.readline(MOST_ROW_BYTES)):
            row = orjson.loads(line)
            yield row | {
                name: decode(row[name]) for name, decode in decoders.items() if row[name] is not None
            }

    count = 0
    for rows in iter(lambda: list(batch()), []):
        db.execute(insert(table), rows)
        count += len(rows)
    if db.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        db.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
    return count


def _decoder(column: Column[Any]) -> Callable[[str], Any] | None:
    kinds: dict[type, Callable[[str], Any]] = {
        LargeBinary: base64.b64decode,
        DateTime: datetime.fromisoformat,
        Date: date.fromisoformat,
    }
    return next((decode for kind, decode in kinds.items() if isinstance(column.type, kind)), None)

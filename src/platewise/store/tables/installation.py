"""What belongs to the installation as a whole."""

from sqlalchemy import JSON, BigInteger, Column, DateTime, Index, Integer, LargeBinary, Table, Text

from platewise.store.tables.base import household_column, metadata, now

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    Column("kind", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    # An uploaded file, kept here until the job ends so that any server can run it.
    Column("attachment", LargeBinary),
    Column("state", Text, nullable=False, default="waiting"),
    Column("attempts", Integer, nullable=False, default=0),
    Column("progress", Text, nullable=False, default=""),
    Column("result", JSON),
    Column("created_at", DateTime, nullable=False, default=now),
    Column("seen_at", DateTime, nullable=False, default=now),
    Index(None, "state"),
    sqlite_autoincrement=True,
)

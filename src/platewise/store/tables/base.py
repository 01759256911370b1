"""What all tables share."""

from datetime import UTC, datetime

from sqlalchemy import Column, ForeignKey, Integer, MetaData

# Named constraints let a migration change them on both databases.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

#: The household that owns the shared library. It has no members and nobody acts as it.
LIBRARY = 0


def household_column(*, primary_key: bool = False) -> Column[int]:
    """The owner of a row. Deleting a household deletes all that it owns."""
    owner = ForeignKey("households.id", ondelete="CASCADE")
    return Column("household_id", Integer, owner, nullable=False, primary_key=primary_key)


def version_column() -> Column[int]:
    """Counts edits, so that a write based on an old reading can be refused."""
    return Column("version", Integer, nullable=False, default=1)


def now() -> datetime:
    """Times are stored in UTC with no zone, which both databases hand back unchanged."""
    return datetime.now(UTC).replace(tzinfo=None)

"""Studies that compare the week's layouts, and their participants, who have no accounts."""

from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, Table, Text, UniqueConstraint

from platewise.store.tables.base import household_column, metadata, now, version_column

studies = Table(
    "studies",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    # In the link that participants get. The researcher must be able to read it again.
    Column("secret", Text, nullable=False, unique=True),
    Column("design", JSON, nullable=False),
    # For each persona, the weeks that are shown: lists of [recipe key, side's key, reason].
    Column("bundles", JSON, nullable=False),
    Column("open", Boolean, nullable=False, default=False),
    Column("created_at", DateTime, nullable=False, default=now),
    version_column(),
    sqlite_autoincrement=True,
)

participants = Table(
    "study_participants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("study_id", Integer, ForeignKey("studies.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("persona", Integer, nullable=False),
    # All that they will be asked, in order, each with its answer and time once it is given.
    Column("steps", JSON, nullable=False),
    Column("last_step_at", DateTime, nullable=False, default=now),
    UniqueConstraint("study_id", "number"),
    sqlite_autoincrement=True,
)

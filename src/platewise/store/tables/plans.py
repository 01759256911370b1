"""Saved plans and their meals. Dates are plain dates, with no time or zone to drift."""

from sqlalchemy import JSON, Boolean, Column, Date, DateTime, Float, ForeignKey, Index, Integer, Table, Text

from platewise.store.tables.base import household_column, metadata, now, version_column

plans = Table(
    "plans",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    # The `PlanRequest`, whose limits go on holding when the plan is changed.
    Column("request", JSON, nullable=False),
    # The keys of recipes that were rolled or swapped away, latest first.
    Column("passed_over", JSON, nullable=False, default=list),
    # Its request, `passed_over` and meals before each of its last changes, latest first.
    Column("earlier", JSON, nullable=False, server_default="[]"),
    Column("rating", Integer),
    Column("created_at", DateTime, nullable=False, default=now),
    version_column(),
    Index(None, "household_id"),
    sqlite_autoincrement=True,
)

meals = Table(
    "meals",
    metadata,
    household_column(primary_key=True),
    Column("date", Date, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("plan_id", Integer, ForeignKey("plans.id", ondelete="CASCADE"), nullable=False),
    Column("recipe_key", Integer, ForeignKey("recipes.key", ondelete="SET NULL")),
    Column("side_key", Integer, ForeignKey("recipes.key", ondelete="SET NULL")),
    Column("state", Text, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("leftovers_of", Date),
    Column("people", Float),
    Column("why", Text, nullable=False),
    Column("note", Text, nullable=False),
    Index(None, "plan_id"),
)

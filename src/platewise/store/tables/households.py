"""Households and the people who eat in them."""

from sqlalchemy import JSON, Column, DateTime, Integer, Table, Text, UniqueConstraint

from platewise.store.tables.base import household_column, metadata, now, version_column

households = Table(
    "households",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("settings", JSON, nullable=False, default=dict),
    Column("created_at", DateTime, nullable=False, default=now),
    version_column(),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    Column("name", Text, nullable=False),
    # Age or energy need, allergens, diet, dislikes and the days they eat at home.
    Column("profile", JSON, nullable=False, default=dict),
    version_column(),
    UniqueConstraint("household_id", "name"),
    sqlite_autoincrement=True,
)

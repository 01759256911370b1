"""What people add to a shopping list, and their pantry and prices. The list itself comes from the plan."""

from sqlalchemy import Column, Date, DateTime, Float, Table, Text

from platewise.store.tables.base import household_column, metadata

# The latest operation on each mark of each item.
shopping_marks = Table(
    "shopping_marks",
    metadata,
    household_column(primary_key=True),
    Column("item", Text, primary_key=True),
    Column("mark", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("operation", Text, nullable=False),
)

# Operations that have arrived, so that one sent again does nothing.
shopping_operations = Table(
    "shopping_operations",
    metadata,
    household_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("received_at", DateTime, nullable=False),
)

shopping_settings = Table(
    "shopping_settings",
    metadata,
    household_column(primary_key=True),
    Column("units", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("per_euro", Float, nullable=False),
)

pantry = Table(
    "pantry",
    metadata,
    household_column(primary_key=True),
    Column("food", Text, primary_key=True),
    # Null is a food that is always kept in.
    Column("grams", Float),
    Column("counted_on", Date, nullable=False),
)

prices = Table(
    "prices",
    metadata,
    household_column(primary_key=True),
    Column("food", Text, primary_key=True),
    Column("currency", Text, primary_key=True),
    Column("per_kg", Float, nullable=False),
)

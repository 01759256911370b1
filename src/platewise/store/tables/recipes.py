"""Recipes, their photos, and a household's corrections to how they are read."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from platewise.store.tables.base import household_column, metadata, now, version_column

recipes = Table(
    "recipes",
    metadata,
    Column("key", Integer, primary_key=True),
    household_column(),
    # Set on a household's own version of a library recipe, which goes by the library recipe's key.
    Column("replaces", Integer, ForeignKey("recipes.key", ondelete="CASCADE")),
    Column("public_id", Text, nullable=False),
    # The `Recipe` as JSON.
    Column("document", Text, nullable=False),
    Column("search_title", Text, nullable=False),
    Column("search_body", Text, nullable=False),
    # How a second import knows the recipe again.
    Column("identity", BigInteger, nullable=False),
    Column("content_hash", BigInteger, nullable=False),
    Column("imported_hash", BigInteger),
    Column("imported_from", Text),
    Column("edited", Boolean, nullable=False, default=False),
    # A deleted recipe stays, because past weeks and ratings name it.
    Column("deleted", Boolean, nullable=False, default=False),
    # The value of the "catalog" counter at the last change.
    Column("revision", BigInteger, nullable=False),
    Column("created_at", DateTime, nullable=False, default=now),
    version_column(),
    UniqueConstraint("public_id", "household_id"),
    UniqueConstraint("replaces", "household_id"),
    Index(None, "household_id", "revision"),
    Index(None, "household_id", "deleted", "replaces"),
    Index(None, "identity"),
    Index(None, "content_hash"),
    sqlite_autoincrement=True,
)

photos = Table(
    "photos",
    metadata,
    Column("recipe_key", Integer, ForeignKey("recipes.key", ondelete="CASCADE"), primary_key=True),
    household_column(primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

corrections = Table(
    "corrections",
    metadata,
    household_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("food", Text, nullable=False),
    Column("grams_each", Float),
)

household_foods = Table(
    "household_foods",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    Column("name", Text, nullable=False),
    Column("document", JSON, nullable=False),
    UniqueConstraint("household_id", "name"),
)

"""Restaurants, which every household sees, and sales and claims, which belong to one."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from platewise.store.tables.base import household_column, metadata, now, version_column


def _restaurant_column(*, primary_key: bool = False, nullable: bool = False) -> Column[int]:
    parent = ForeignKey("restaurants.id", ondelete="CASCADE")
    return Column("restaurant_id", Integer, parent, primary_key=primary_key, nullable=nullable)


restaurants = Table(
    "restaurants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name_key", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("place", JSON, nullable=False),
    Column("reputation", JSON, nullable=False, default=dict),
    Column("demo", Boolean, nullable=False, default=False),
    Column("edited", Boolean, nullable=False, default=False),
    # The change counter when it, its menu or its reviews last changed. The search index follows this.
    Column("revision", BigInteger, nullable=False),
    version_column(),
    Index(None, "name_key"),
    Index(None, "ref"),
    Index(None, "revision"),
    sqlite_autoincrement=True,
)

dishes = Table(
    "restaurant_dishes",
    metadata,
    Column("id", Integer, primary_key=True),
    _restaurant_column(),
    Column("name_key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    # Price, declared allergens and diets, and the recipe.
    Column("details", JSON, nullable=False),
    # Worked out on saving, for search.
    Column("fsa", Integer),
    Column("allergens", Integer, nullable=False),
    Column("diets", Integer, nullable=False),
    Column("edited", Boolean, nullable=False, default=False),
    version_column(),
    UniqueConstraint("restaurant_id", "name_key"),
    sqlite_autoincrement=True,
)

reviews = Table(
    "restaurant_reviews",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    # A post may be about no restaurant.
    _restaurant_column(nullable=True),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", DateTime),
    # A keyed hash. Names are not kept.
    Column("author", Text, nullable=False),
    Column("score", Float),
    Column("aspects", JSON, nullable=False),
    Column("topics", JSON, nullable=False),
    Index(None, "restaurant_id", "at"),
)

managers = Table(
    "restaurant_managers",
    metadata,
    household_column(primary_key=True),
    _restaurant_column(primary_key=True),
    Column("approved", Boolean, nullable=False, default=False),
    Column("note", Text, nullable=False, default=""),
    Column("asked_at", DateTime, nullable=False, default=now),
    Index(None, "restaurant_id"),
)

sales = Table(
    "restaurant_sales",
    metadata,
    household_column(primary_key=True),
    _restaurant_column(primary_key=True),
    Column("day", Date, primary_key=True),
    Column("dish_key", Text, primary_key=True),
    Column("basis", Text, primary_key=True),
    Column("moment", Text, primary_key=True),
    Column("dish", Text, nullable=False),
    Column("quantity", Float),
    Column("sold_out", Boolean, nullable=False),
    Index(None, "restaurant_id"),
)

diners = Table(
    "diners",
    metadata,
    household_column(primary_key=True),
    Column("counted", Boolean, nullable=False),
    Column("age", Text),
    Column("party", Text),
)

# A search has no serial number and no minute, either of which would help to tell whose it is.
searches = Table(
    "dining_searches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("pseudonym", Text, nullable=False),
    Column("latitude", Float),
    Column("longitude", Float),
    Column("located", Boolean, nullable=False),
    Column("wish", Text, nullable=False),
    Column("age", Text),
    Column("party", Text),
    Column("demo", Boolean, nullable=False, default=False),
    Index(None, "at"),
    Index(None, "latitude"),
)

pseudonym_keys = Table(
    "pseudonym_keys",
    metadata,
    Column("period", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
)

"""Who thinks what of which recipe."""

from sqlalchemy import BigInteger, Column, DateTime, Float, ForeignKey, Integer, Table, Text, UniqueConstraint

from platewise.store.tables.base import household_column, metadata

raters = Table(
    "raters",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    # "imported" (a user id in a file, never an account), "member", or "household" for all its members.
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("member_id", Integer, ForeignKey("members.id", ondelete="CASCADE"), index=True),
    UniqueConstraint("household_id", "kind", "name"),
    sqlite_autoincrement=True,
)


def _pair() -> list[Column[int]]:
    return [
        Column("rater_id", Integer, ForeignKey("raters.id", ondelete="CASCADE"), primary_key=True),
        Column(
            "recipe_key", Integer, ForeignKey("recipes.key", ondelete="CASCADE"), primary_key=True, index=True
        ),
    ]


ratings = Table(
    "ratings",
    metadata,
    *_pair(),
    # Null is a like.
    Column("stars", Float),
    Column("low", Float, nullable=False),
    Column("high", Float, nullable=False),
    Column("at", DateTime),
)

events = Table(
    "events",
    metadata,
    *_pair(),
    Column("kind", Text, primary_key=True),
    Column("at", DateTime, primary_key=True),
    Column("weight", Float, nullable=False),
)

# Running counts, by which a saved model is known to be stale.
rating_totals = Table(
    "rating_totals",
    metadata,
    household_column(primary_key=True),
    Column("changes", BigInteger, nullable=False, default=0),
    Column("erasures", BigInteger, nullable=False, default=0),
)

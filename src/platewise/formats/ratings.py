"""Who rated, cooked or looked at which recipe, and the users and pairs that models are asked about."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from platewise.errors import InputError
from platewise.formats.sources import Source
from platewise.formats.tables import Row, read_table
from platewise.formats.unpacking import unzipped

_USER = ("user", "author_id", "reviewer_id", "member_id", "customer_id", "uid")
_PAIR = {"user_id": _USER, "recipe_id": ("recipe", "item_id", "item")}
_COLUMNS = _PAIR | {
    "rating": ("ratings", "stars", "score", "rate", "star_rating"),
    "time": (
        "timestamp",
        "date",
        "datetime",
        "rated_at",
        "created_at",
        "date_submitted",
        "date_last_modified",
    ),
    "kind": ("event", "event_type", "event_kind", "action"),
    "weight": (),
    "review": (),
}


class RatingRow(NamedTuple):
    user: str
    recipe: str
    #: `None` where the row only shows interest: no rating column, an event, or Food.com's 0.
    rating: float | None
    #: In UTC, which a time with no zone is taken to be in.
    time: datetime | None
    #: The event's name in lower case, such as "view" or "cooked".
    kind: str | None
    weight: float | None
    line: int


def read_ratings(file: Path | Source) -> Iterator[RatingRow | InputError]:
    """Yield each row, or the error of a bad one. Raise if the file is unreadable or has no good row."""
    table = read_table(file, _COLUMNS, required=tuple(_PAIR))
    has_time, has_kind, has_weight = (name in table.columns for name in ("time", "kind", "weight"))
    # On Food.com a review can come without stars, which its files write as 0.
    zero_is_unrated = "review" in table.columns
    if (
        "rating" not in table.columns
        and len([name for name in table.header if name.strip()]) > len(table.columns)
        and not has_kind
    ):
        unknown = next(
            name for n, name in enumerate(table.header) if name.strip() and n not in table.columns.values()
        )
        cause = f"there is no rating column, and it is unclear whether {unknown.strip()!r} is one"
        raise table.source.error(cause, "Name it rating, or remove it to count each row as a like")
    # Among ratings a gap is no like. In a log of events or reviews, rows without stars are expected.
    needs_rating = "rating" in table.columns and not (has_kind or has_weight or zero_is_unrated)
    first_error, any_good = None, False
    for row in table:
        try:
            rating = row.number("rating")
            if rating is None and needs_rating:
                raise row.error("rating is empty", "Fill it in or remove the row")
            record = RatingRow(
                row.identifier("user_id"),
                row.identifier("recipe_id"),
                None if zero_is_unrated and rating == 0 else rating,
                _utc(row) if has_time else None,
                (row.text("kind").lower() or None) if has_kind else None,
                row.number("weight") if has_weight else None,
                row.line,
            )
        except InputError as error:
            first_error = first_error or error
            yield error
        else:
            any_good = True
            yield record
    if not any_good:
        raise first_error or table.source.error("the file has a header but no ratings")


def _utc(row: Row) -> datetime | None:
    time = row.time("time")
    if time and not 1900 < time.year < 3000:
        raise row.error(f"time is in the year {time.year}", "Write it like 2027-03-10")
    return time and (time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))


def read_pairs(file: Path | Source) -> list[tuple[str, str]]:
    """(user, recipe) in the file's order. A bad row raises, as answers are matched to rows by position."""
    table = read_table(file, _PAIR, required=tuple(_PAIR))
    pairs = [(row.identifier("user_id"), row.identifier("recipe_id")) for row in table]
    if not pairs:
        raise table.source.error("the file has a header but no rows")
    return pairs


def read_users(path: Path) -> list[str]:
    """One id a line, or a table with a user_id column."""
    source = unzipped(Source.of_path(path))
    try:
        table = read_table(source, {"user_id": _USER}, required=["user_id"])
    except InputError:
        users = [user for line in source.lines() if (user := line.strip().rstrip(",;").strip('"'))]
    else:
        users = [row.identifier("user_id") for row in table]
    if not users:
        raise source.error("the file names no user", "Write one user id a line")
    return users

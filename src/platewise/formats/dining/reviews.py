"""Reviews and social posts: a text or a rating, and whose restaurant it is about."""

from datetime import UTC
from math import isfinite
from typing import Literal

from platewise.dining.places import MOST_TEXT, Place, Review, tidy
from platewise.errors import InputError, PlatewiseError
from platewise.formats import cells
from platewise.formats.dining.columns import DAY, REVIEW_TEXT, Headers, Reading, filled, open_table
from platewise.formats.dining.counts import FIRST_YEAR, LAST_YEAR, TOTALS
from platewise.formats.dining.places import RESTAURANT, RESTAURANT_ID
from platewise.formats.sources import Source
from platewise.formats.tables import Row

COLUMNS = {
    "text": (*REVIEW_TEXT, "caption", "full_text", "tweet"),
    "restaurant": RESTAURANT,
    "restaurant_id": RESTAURANT_ID,
    "rating": ("stars", "score"),
    "date": (*DAY, "created_at", "timestamp", "datetime", "review_date", "posted_at", "published", "time"),
    "author": ("user", "user_id", "reviewer", "username", "account"),
}
STARS = (1.0, 5.0)


def read_reviews(
    file: Source,
    headers: Headers | None = None,
    *,
    kind: Literal["review", "post"] = "review",
    scale: tuple[float, float] = STARS,
    of_one: bool = False,
) -> Reading[tuple[Place | None, Review]]:
    """A post need not be about a restaurant. Nor need a review name one if `of_one`."""
    if not (scale[0] < scale[1] and isfinite(scale[1] - scale[0])):
        raise PlatewiseError("Give the scale as the lowest and the highest rating, such as 1 and 5.")
    try:
        table = open_table(file, COLUMNS, ["text"], headers)
    except InputError as error:
        try:
            table = open_table(file, COLUMNS, ["rating"], headers)
        except InputError:
            raise error from None
    must_name = kind == "review" and not of_one
    if must_name and not table.columns.keys() & {"restaurant", "restaurant_id"}:
        raise table.source.error(
            "there is no column named restaurant", "Add one, or say whose reviews these are"
        )
    reading = Reading[tuple[Place | None, Review]]()
    for row in table:
        if not row.fault and row.text("restaurant").lower() in TOTALS and not row.text("text"):
            continue
        # A wrong scale would misread the ratings that happen to fit it, so it stops the whole file.
        rating = None if row.fault or kind == "post" else _rating(row, scale)
        with reading.skipping_faults():
            ref = tidy(row.identifier("restaurant_id")) if filled(row, "restaurant_id") else ""
            place = Place(tidy(row.text("restaurant")), ref)
            if must_name and not (place.name or ref):
                raise row.error("the review names no restaurant", "Fill it in or remove the row")
            text = "\n".join(
                filter(None, (tidy(line, MOST_TEXT) for line in filled(row, "text")[:MOST_TEXT].splitlines()))
            )
            if not text and rating is None:
                raise row.error("the row has neither a text nor a rating")
            at = row.time("date")
            if at and not FIRST_YEAR <= at.year <= LAST_YEAR:
                raise row.error(f"date is {row.text('date')}", "Write it like 2027-03-10")
            if at and at.tzinfo:
                at = at.astimezone(UTC).replace(tzinfo=None)
            review = Review(text, kind, rating, at, tidy(filled(row, "author")))
            reading.items.append((place if place.name or ref else None, review))
    return reading


def _rating(row: Row, scale: tuple[float, float]) -> float | None:
    low, high = scale
    if not (readings := cells.numbers(row.text("rating"))):
        return None
    stars = min(readings.values())
    if not low <= stars <= high:
        raise row.error(
            f"rating is {stars:g}, outside the scale of {low:g} to {high:g}", "Give the file's scale"
        )
    return 2 * (stars - low) / (high - low) - 1

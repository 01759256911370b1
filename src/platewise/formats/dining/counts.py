"""Daily counts: one row for each series and day."""

import unicodedata
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from platewise.formats.dining.columns import DAY, Headers, open_table
from platewise.formats.sources import Source
from platewise.formats.tables import Row

COLUMNS = {
    "series": ("dish", "item", "product", "restaurant", "store", "store_id", "unique_id", "name"),
    "date": DAY,
    "value": (
        "count",
        "quantity",
        "qty",
        "sold",
        "units",
        "guests",
        "visitors",
        "covers",
        "demand",
        "sales",
        "y",
    ),
    "closed": ("is_closed", "off_menu"),
    "sold_out": ("is_sold_out", "ran_out", "stockout"),
}
#: The name of the only series of a file with no series column.
ONLY_SERIES = "total"
FIRST_YEAR, LAST_YEAR = 1900, 2200
MAX_VALUE = 1e12

TOTALS = frozenset(["total", "totals", "grand total", "sum"])
_FLAGS = dict.fromkeys(("1", "1.0", "true", "yes", "y", "x"), True) | dict.fromkeys(
    ("", "0", "0.0", "false", "no", "n", "-"), False
)


class DailyCount(NamedTuple):
    series: str
    date: date
    #: `None` on a day that was closed, off the menu or not recorded.
    value: float | None
    sold_out: bool


def read_daily_counts(file: Path | Source, headers: Headers | None = None) -> Iterator[DailyCount]:
    """A row that repeats an earlier one counts once. One that contradicts it is an error."""
    table = open_table(file, COLUMNS, ["date", "value"], headers)
    named, has_closed, has_sold_out = (column in table.columns for column in ("series", "closed", "sold_out"))
    # A date is written once for each series, and reading it is most of the work.
    dates: dict[str, date] = {}
    seen: dict[tuple[str, date], DailyCount] = {}
    for row in table:
        written = row.text("date")
        if written.lower() in TOTALS or (not written and row.text("series").lower() in TOTALS):
            continue
        day = dates.get(written) or dates.setdefault(written, read_day(row))
        value = None if has_closed and read_flag(row, "closed") else _value(row)
        series = _series(row.identifier("series")) if named else ONLY_SERIES
        count = DailyCount(series, day, value, has_sold_out and read_flag(row, "sold_out"))
        first = seen.setdefault((series, day), count)
        if first is count:
            yield count
        elif first != count:
            fix = (
                "Keep one row a day"
                if named
                else "Keep one row a day, or name the column that holds the series"
            )
            raise row.error(f"{series} already has a different row for {day}", fix)
    if not seen:
        raise table.source.error("there are no rows under the header", "Add one row for each day")


@lru_cache(maxsize=4096)
def _series(name: str) -> str:
    """Names that look the same are one series."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def read_day(row: Row) -> date:
    day = row.date("date")
    if day is None or not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise row.error(f"date is {row.text('date') or 'empty'}", "Write it like 2027-03-10")
    return day


def _value(row: Row) -> float | None:
    if row.text("value").lower() == "closed":
        return None
    value = row.number("value")
    if value is not None and not 0 <= value <= MAX_VALUE:
        raise row.error(
            f"value is {row.text('value')}, which is no count", "Write 0 or more, or nothing for a closed day"
        )
    return value


def read_flag(row: Row, column: str) -> bool:
    text = row.text(column)
    if text.lower() not in _FLAGS:
        raise row.error(f"{column} is {text[:60]!r}", "Write yes or no")
    return _FLAGS[text.lower()]

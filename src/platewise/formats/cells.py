"""Every way to read a cell as a number or a date. The table picks one, or says that it cannot."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")
#: Gives a cell's value under each style of writing that fits it.
Reader = Callable[[str], dict[str, T]]

ANY, POINT, COMMA, DAY_FIRST, MONTH_FIRST = "any", "point", "comma", "day first", "month first"
MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "\\n"])

_NUMBER_STYLES = {
    POINT: (
        re.compile(r"[-+]?(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*[, '’]\d{3})+)(?:\.\d*)?(?:e[-+]?\d+)?", re.I),
        ",",
    ),
    COMMA: (re.compile(r"[-+]?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:e[-+]?\d+)?", re.I), "."),
}
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_CLOCK = re.compile(
    r"[\sT,]+(?:at )?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
    r"\s*(?:([ap])\.?m\.?)?\s*(Z|UTC|GMT|[-+]\d\d:?\d\d)?$",
    re.I,
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+", re.I)


def as_text(value: Any) -> str:
    """A workbook's or a JSON record's value as a CSV file would hold it."""
    if isinstance(value, list):
        return "\n".join(map(as_text, value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def numbers(text: str) -> dict[str, float]:
    text = unicodedata.normalize("NFKC", text[:60]).replace("−", "-").strip("$€£¥₹' ")
    found = {}
    for style, (pattern, grouping) in _NUMBER_STYLES.items():
        if pattern.fullmatch(text):
            try:
                number = float(re.sub(f"[{grouping} '’]", "", text).replace(",", "."))
            except ValueError:
                continue
            if math.isfinite(number):
                found[style] = number
    return found


@lru_cache(maxsize=4096)
def times(text: str) -> dict[str, datetime]:
    text = " ".join(text[:60].split())
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", text, re.A):
        seconds = float(text)
        return {ANY: datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)}
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        # A spreadsheet's own count of days, left when a cell loses its date format.
        return {ANY: datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86400))}
    if found := _iso(text):
        return {ANY: found}
    clock = ""
    if match := _CLOCK.search(text):
        hour, minute, second, half, zone = match.groups()
        hour = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
        clock = f"T{hour:02}:{minute}:{second or '00'}{'Z' if zone and zone.isalpha() else zone or ''}"
        text = text[: match.start()]
    days = _days(_WEEKDAY.sub("", text).lower())
    return {
        style: found for style, (y, m, d) in days.items() if (found := _iso(f"{y:04}-{m:02}-{d:02}{clock}"))
    }


def _iso(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _days(text: str) -> dict[str, tuple[int, int, int]]:
    parts = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|[年月日]", " ", text))
    digits = [part for part in parts if part.isdecimal()]
    months = [
        n for part in parts for n, name in enumerate(_MONTHS, 1) if len(part) > 2 and name.startswith(part)
    ]
    if len(parts) != 3:
        return {}
    if len(digits) == 2 and months:
        day, year = reversed(digits) if len(digits[0]) == 4 else digits
        return {ANY: (_year(year), months[0], int(day))}
    if len(digits) != 3:
        return {}
    first, second, last = digits
    if len(first) == 4:
        return {ANY: (int(first), int(second), int(last))}
    readings = {DAY_FIRST: (_year(last), int(second), int(first))}
    # Nobody who writes dates with full stops puts the month first.
    return readings if "." in text else readings | {MONTH_FIRST: (_year(last), int(first), int(second))}


def _year(text: str) -> int:
    if len(text) == 2:
        return int(text) + (2000 if int(text) < 69 else 1900)
    return int(text) if len(text) == 4 else 0

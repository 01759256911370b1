"""My Recipe Box's CSV export."""

from typing import Any

from platewise.formats import values as v
from platewise.formats.wording import minutes_of

MARKS = ({"inactivetime", "instructions"}, {"originalpicture", "instructions"})
COLUMNS = ("inactive time",)
NOT_KEPT = ("the source's nutrition figures", "videos")


def adjust(found: dict[str, Any]) -> None:
    found["servings"] = found.get("amount")
    parts = (minutes_of(found.get(name)) or 0 for name in ("prep_time", "cook_time", "inactive time"))
    found["time"] = minutes_of(found.get("time")) or sum(parts)
    for name in ("category", "tags"):
        found[name] = [part for names in v.names_of(found.get(name)) for part in names.split(";")]

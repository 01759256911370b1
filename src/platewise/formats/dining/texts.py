"""Review texts and dish names, as the estimators take them."""

from pathlib import Path

from platewise.formats.dining.columns import DISH_DESCRIPTION, DISH_NAME, REVIEW_TEXT, Headers, open_table
from platewise.formats.sources import Source
from platewise.formats.tables import header_key

_SURELY_THE_DISH = ("menus.name", "dish_name", "item_name")


def read_review_texts(file: Path | Source, headers: Headers | None = None) -> list[str]:
    return [row.text("text") for row in open_table(file, {"text": REVIEW_TEXT}, ["text"], headers)]


def read_dish_texts(file: Path | Source, headers: Headers | None = None) -> list[tuple[str, str]]:
    """Each dish's name and description."""
    table = open_table(file, {"name": DISH_NAME, "description": DISH_DESCRIPTION}, ["name"], headers)
    # Beside a column for the dish, a plain "name" is the restaurant's.
    keys = [header_key(cell) for cell in table.header]
    specific = [keys.index(key) for key in map(header_key, _SURELY_THE_DISH) if key in keys]
    if specific and "name" not in (headers or {}):
        table.columns["name"] = specific[0]
    return [(row.text("name"), row.text("description")) for row in table]

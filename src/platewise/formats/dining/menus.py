"""Menus: one row for each dish, with its restaurant's name or identifier, and perhaps its details."""

import re
import unicodedata
from contextlib import suppress

from platewise.catalog.filters import allergens_called
from platewise.dining.places import Dish, Place, tidy
from platewise.errors import InputError
from platewise.foods.vocabulary import ALLERGENS
from platewise.formats import cells
from platewise.formats.dining import places
from platewise.formats.dining.columns import DISH_DESCRIPTION, DISH_NAME, Headers, Reading, filled, open_table
from platewise.formats.sources import Source
from platewise.formats.tables import Row

MOST_DESCRIPTION = 1000

#: A plain "name" is the dish's, unless another column is: then it is the restaurant's.
COLUMNS = {
    "dish": (*DISH_NAME, "name"),
    "restaurant": (*places.RESTAURANT, "chain", "name"),
    "restaurant_id": places.RESTAURANT_ID,
    "id": (),
    "description": DISH_DESCRIPTION,
    "amount": ("price", "menus.amountMin", "item_price", "dish_price", "menus.amountMax"),
    "currency": ("menus.currency",),
    "allergens": ("contains",),
    "dish_diets": ("diets", "diet"),
    **places.DETAILS,
}
_MONEY = re.compile(r"([^\d\s-]{0,4})\s*(-?\d(?:[\d.,' ]*\d)?(?:[eE][-+]\d+)?)(?:[.,]-)?\s*(\D{0,4})")


def read_menus(
    file: Source, headers: Headers | None = None, *, of_one: bool = False
) -> Reading[tuple[Place | None, Dish]]:
    """With `of_one` the caller knows the restaurant, and the file need not name it."""
    renamed = {
        {"price": "amount", "name": "dish"}.get(name, name): header
        for name, header in (headers or {}).items()
    }
    table = open_table(file, COLUMNS, ["dish"], renamed)
    if not of_one and not table.columns.keys() & {"restaurant", "restaurant_id"}:
        raise table.source.error("there is no column named restaurant", "Add one, or say whose menu this is")
    # A plain "id" is the restaurant's only where the rows describe restaurants too.
    own_id = "id" if "latitude" in table.columns and "restaurant_id" not in table.columns else "restaurant_id"
    gathered, reading = places.RowPlaces("restaurant", own_id), Reading[tuple[Place | None, Dish]]()
    rows = []
    for row in table:
        with reading.skipping_faults():
            dish = _dish(row, reading.notes)
            named = row.text("restaurant") or row.text(own_id)
            rows.append((gathered.add(row) if named or not of_one else None, dish))
    found = gathered.finished(reading)
    reading.items = [(found.get(key), dish) for key, dish in rows]
    return reading


def _dish(row: Row, notes: list[str]) -> Dish:
    if not (name := tidy(row.text("dish"))):
        raise row.error("the dish has no name", "Fill it in or remove the row")
    allergens: set[str] = set()
    for word in places.read_list(filled(row, "allergens").replace(" and ", ",")):
        if word.endswith("free") or not (named := allergens_called(word)):
            fix = f"List what the dish contains, from {', '.join(ALLERGENS).replace('_', ' ')}"
            raise row.error(f"{word!r} is not an allergen", fix)
        allergens.update(named)
    price, currency = _price(row, notes)
    return Dish(
        name,
        tidy(filled(row, "description"), MOST_DESCRIPTION),
        price,
        tidy(filled(row, "currency") or currency, 8),
        tuple(allergen for allergen in ALLERGENS if allergen in allergens),
        places.listed_diets(places.read_list(row.text("dish_diets"))),
    )


def _price(row: Row, notes: list[str]) -> tuple[float | None, str]:
    text = unicodedata.normalize("NFKC", filled(row, "amount")[:60])
    price, currency = None, ""
    if money := _MONEY.fullmatch(text):
        currency, readings = (money[1] or money[3]).strip(), set(cells.numbers(money[2]).values())
        with suppress(InputError):
            price = readings.pop() if len(readings) == 1 else row.number("amount")
    if text and (price is None or price < 0):
        notes.append(str(row.error(f"the price {text!r} is left unknown", "Write it like 12.50")))
        return None, ""
    return price or None, currency

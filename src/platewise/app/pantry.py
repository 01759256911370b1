"""What the household has at home."""

import datetime as dt
from dataclasses import dataclass

from platewise.app.household import today
from platewise.app.kitchen import Kitchen
from platewise.app.prices import read_food, shopping_settings
from platewise.app.shopping import needs_between, stock_left
from platewise.errors import NotFoundError
from platewise.shopping.packs import measured
from platewise.store.shopping import ShoppingRepository, Stock


@dataclass(frozen=True)
class PantryItem:
    food: str
    #: What was counted, less what the meals before today have used. `None` is always kept in.
    grams: float | None
    display: str
    counted_on: dt.date


def list_pantry(kitchen: Kitchen) -> list[PantryItem]:
    with kitchen.read() as db:
        stocks = ShoppingRepository(db, kitchen.household_id).stocks()
    now, table, units = today(kitchen), kitchen.knowledge().table, shopping_settings(kitchen).units
    since = min((stock.counted_on for stock in stocks if stock.grams), default=now)
    eaten = needs_between(kitchen, since, now) if since < now else []
    items = []
    for stock in stocks:
        grams, food = stock_left(stock, eaten, now), table.by_name(stock.food)
        shown = measured(food, grams, units) if food and grams else "always in" if grams is None else "none"
        items.append(PantryItem(stock.food, grams and round(grams, 1), shown, stock.counted_on))
    return items


def set_stock(kitchen: Kitchen, *texts: str) -> list[PantryItem]:
    """Record "200 g rice" as today's count, "cumin" as always kept in, or "0 g flour" as run out.

    If one text is refused, none is recorded.
    """
    now, counted = today(kitchen), [read_food(kitchen, text) for text in texts]
    with kitchen.write() as db:
        for food, grams in counted:
            ShoppingRepository(db, kitchen.household_id).set_stock(Stock(food.name, grams, now))
    items = {item.food: item for item in list_pantry(kitchen)}
    return [items[food.name] for food, _ in counted]


def remove_stock(kitchen: Kitchen, *names: str) -> None:
    """Remove all of these foods, or none."""
    listed = {item.food for item in list_pantry(kitchen)}
    foods = dict.fromkeys(name if name in listed else read_food(kitchen, name)[0].name for name in names)
    with kitchen.write() as db:
        for food in foods:
            if not ShoppingRepository(db, kitchen.household_id).remove_stock(food):
                raise NotFoundError(f"The pantry has no {food}.")

"""Estimated prices in the household's currency, its own prices, and its units."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError
from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.shopping.measures import Units
from platewise.shopping.needs import as_sold, is_known
from platewise.store.households import HouseholdRepository
from platewise.store.shopping import ShoppingRepository, ShoppingSettings

_HIGHEST = 1e9


@dataclass(frozen=True)
class Price:
    food: str
    #: Of a kilogram as bought. `None` is unknown.
    per_kg: float | None
    currency: str
    #: The shipped estimate, and not the household's own figure.
    estimate: bool


def shopping_settings(kitchen: Kitchen) -> ShoppingSettings:
    with kitchen.read() as db:
        return ShoppingRepository(db, kitchen.household_id).settings()


def change_shopping_settings(
    kitchen: Kitchen,
    *,
    units: Units | None = None,
    currency: str | None = None,
    per_euro: float | None = None,
) -> ShoppingSettings:
    """Own prices stay with the currency that they were given in."""
    if units not in (None, "metric", "us"):
        raise PlatewiseError(f"{units!r} is not a kind of units. Choose metric or us.")
    if currency is not None and not re.fullmatch("[A-Z]{3}", currency := currency.strip().upper()):
        raise PlatewiseError("Write the currency as its three letters, such as GBP or USD.")
    if per_euro is not None and not 1 / _HIGHEST < per_euro < _HIGHEST:
        raise PlatewiseError("The rate to the euro must be a number above zero.")
    with kitchen.write() as db:
        HouseholdRepository(db, kitchen.household_id).hold()
        repository = ShoppingRepository(db, kitchen.household_id)
        settings = repository.settings()
        if currency not in (None, settings.currency):
            if per_euro is None and currency != "EUR":
                raise PlatewiseError(f"The estimates are in euros. Say how many {currency} make one euro.")
            settings = replace(settings, currency=currency or "", per_euro=1.0)
        settings = replace(settings, units=units or settings.units, per_euro=per_euro or settings.per_euro)
        repository.set_settings(settings)
    return settings


def price_array(kitchen: Kitchen, table: FoodTable) -> NDArray[np.float32]:
    """The price of a kilogram by `Food.index`, in the household's currency. NaN is unknown."""
    settings, own = _read(kitchen)
    prices = table.price * np.float32(settings.per_euro)
    for name, per_kg in own.items():
        if food := table.by_name(name):
            prices[food.index] = per_kg
    return prices


def list_prices(kitchen: Kitchen, query: str = "", *, own_only: bool = False) -> list[Price]:
    """Return the prices of the foods with these letters in one of their names."""
    settings, own = _read(kitchen)
    wanted = query.strip().casefold()
    found = {food.name: food for name, food in kitchen.knowledge().table.names.items() if wanted in name}
    return [_price(found[name], settings, own) for name in sorted(found) if name in own or not own_only]


def set_price(kitchen: Kitchen, what: str, price: float | None) -> Price:
    """`what` is a food, priced by the kg, or an amount such as "6 eggs". `None` restores the estimate."""
    if price is not None and not 0 <= price < _HIGHEST:
        raise PlatewiseError("A price must be a number, and not below zero.")
    food, grams = read_food(kitchen, what)
    if grams is not None and grams < 0.01:
        raise PlatewiseError("Give the price of an amount above zero, such as 500 g.")
    with kitchen.write() as db:
        repository = ShoppingRepository(db, kitchen.household_id)
        per_kg = None if price is None else price * 1000 / (grams or 1000)
        repository.set_price(food.name, repository.settings().currency, per_kg)
    return _price(food, *_read(kitchen))


def read_food(kitchen: Kitchen, text: str) -> tuple[Food, float | None]:
    """Read "rice" or "500 g rice" as a food that shops sell, and its weight if one is given."""
    knowledge = kitchen.knowledge()
    if food := knowledge.table.names.get(text.strip().casefold()):
        return as_sold(food, 0, knowledge.table)[0], None
    line = knowledge.analyser.line(text, shopping_settings(kitchen).units)
    if not is_known(line) or len(line.parts) > 1:
        raise PlatewiseError(
            f'{text[:80]!r} is not one food that platewise knows. Write it as "rice" or "500 g rice".'
        )
    food, grams = as_sold(line.parts[0].food, line.parts[0].bought_grams or 0.0, knowledge.table)
    return food, None if line.quantity is None else grams


def _read(kitchen: Kitchen) -> tuple[ShoppingSettings, dict[str, float]]:
    with kitchen.read() as db:
        repository = ShoppingRepository(db, kitchen.household_id)
        settings = repository.settings()
        return settings, repository.own_prices(settings.currency)


def _price(food: Food, settings: ShoppingSettings, own: dict[str, float]) -> Price:
    per_kg = own.get(food.name, food.price and food.price * settings.per_euro)
    return Price(food.name, per_kg and round(per_kg, 2), settings.currency, food.name not in own)

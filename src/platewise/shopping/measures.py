"""Weights, volumes and fractions as a cook would write them."""

import math
from typing import Literal

from platewise.ingredients.units import GRAMS, MILLILITRES

Units = Literal["metric", "us"]

_SIGNS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_FINER = _SIGNS | {1 / 6: "⅙", 3 / 8: "⅜", 5 / 8: "⅝", 7 / 8: "⅞"}
_US = MILLILITRES["us"]
_CLOSE_ENOUGH = 0.04


def decimal(number: float, digits: int = 3) -> str:
    """So many significant digits, but never fewer than the whole part has."""
    if number <= 0:
        return "0"
    places = max(0, digits - 1 - math.floor(math.log10(number)))
    text = f"{number:.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def fraction(number: float, *, roughly: bool = False) -> str:
    """A kitchen fraction such as 1½ where one is close, or the nearest if `roughly`; else a decimal."""
    whole, part = divmod(number, 1)
    nearest = min(_SIGNS if roughly and number > 1 else _FINER, key=lambda share: abs(share - part))
    if number >= 10 and (roughly or abs(part - 0.5) > 1e-6):
        nearest = round(part)
    if whole + nearest and (roughly or abs(nearest - part) <= _CLOSE_ENOUGH * number):
        return f"{int(whole + nearest) or ''}{_FINER[nearest]}"
    if 0.001 < number < 0.1 and (parts := round(1 / number)) in (16, 32, 64):
        return f"1/{parts}"
    return decimal(number, 2 if number > 0.1 else 1)


def round_up(number: float, step: float) -> float:
    """A hair over a step, as conversions leave, is not another step."""
    return max(1, math.ceil(number / step - 0.1)) * step


def weight(grams: float, units: Units) -> str:
    """A weight to buy, rounded up."""
    if units == "us":
        ounces = round_up(grams / GRAMS["ounce"], 0.25 if grams < 55 else 1)
        return f"{fraction(ounces)} oz" if ounces < 16 else f"{fraction(round_up(ounces / 16, 0.25))} lb"
    return _metric(grams, "g", "kg")


def volume(millilitres: float, units: Units) -> str:
    """A volume to buy, rounded up."""
    if millilitres < 0.6:
        return "a pinch of"
    spoon = MILLILITRES[units]["teaspoon"]
    if millilitres < 2.8 * spoon:
        return f"{fraction(round_up(millilitres / spoon, 0.25 if millilitres < spoon else 0.5))} tsp"
    if millilitres < 12.2 * spoon:
        return f"{fraction(round_up(millilitres / (3 * spoon), 0.5))} tbsp"
    if units == "metric":
        return _metric(millilitres, "ml", "l")
    cups = round_up(millilitres / _US["cup"], 0.25)
    return f"{fraction(cups)} {'cups' if cups > 1 else 'cup'}"


def _metric(amount: float, small: str, large: str) -> str:
    amount = round_up(amount, 1 if amount < 10 else 5 if amount < 300 else 10 if amount < 1000 else 50)
    return f"{amount:.0f} {small}" if amount < 1000 else f"{decimal(amount / 1000, 4)} {large}"

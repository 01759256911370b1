"""From grams of a food to what goes in the trolley: "2 tins of chickpeas", "3 onions"."""

import math
import re
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.ingredients.units import GRAMS
from platewise.shopping.measures import Units, decimal, volume, weight
from platewise.shopping.names import in_bulk, plural

_POURED = frozenset({"water", "stock", "milk", "cream", "drink", "alcohol", "vinegar", "oil"})
SPOONED_AISLES = frozenset({"herbs and spices", "oils and sauces", "baking"})
#: Packs that are much the same size in every shop, so that the list can lead with their number.
_STANDARD = frozenset({"tin", "bunch", "bulb", "head", "ball"})
#: What one of a food is called, where its own name will not do.
_ONE_OF = dict.fromkeys(("broccoli", "chicory", "radicchio", "escarole", "pak choi", "baby pak choi"), "head")
_ONE_OF |= {"fennel": "bulb", "lemongrass": "stalk", "garlic": "clove", "celery": "stick"}
_CUTS = re.compile(" (section|segment|slice|chunk|wedge)$")
_US_PACKS = {"tin": "can", "punnet": "basket", "pot": "tub"}
#: Recipes' tins and the table's differ by this much and are the same tin.
_SLACK = 0.08
#: Grams of a vegetable that is worth buying cut, if little is needed.
_LARGE = 400


class Purchase(NamedTuple):
    display: str
    #: Grams that are paid for, in whole packs.
    paid: float
    #: Grams that somebody who bought `display` is sure to have.
    covers: float


def purchase(food: Food, name: str, grams: float, units: Units, each: float | None = None) -> Purchase:
    """`each` is the weight of one, if the recipes count the food."""
    kind, size = food.pack or ("", 0.0)
    if food.name in _ONE_OF:
        name = name.removesuffix(f" {_ONE_OF[food.name]}")
    packs = max(1, math.ceil(grams / size * (1 - _SLACK))) if size else 0
    if kind == "piece" and piece_grams(food):
        one = each or size
        count = _count(grams / one, exact=each is not None)
        shown = _counted(count, food, name if each else _CUTS.sub("", name))
        if food.aisle == "meat and fish" or (one > _LARGE and grams < 0.3 * one):
            shown += f" ({weight(grams, units)} needed)"
        return Purchase(shown, count * one, max(grams, count * one))
    word = _US_PACKS.get(kind, kind) if units == "us" else kind
    some = f"{packs} {plural(word) if packs > 1 else word}"
    one_of = each or (piece_grams(food) if food.group == "egg" or food.name in _ONE_OF else None)
    count = _count(grams / one_of, exact=True) if one_of else 0
    if kind in _STANDARD and food.aisle not in SPOONED_AISLES:
        detail = f"{measured(food, grams, units)} needed"
        if count and kind != "tin":
            part = _ONE_OF.get(food.name, "")
            detail = f"{count} {plural(part) if count > 1 and part else part}".rstrip() + " needed"
        elif kind == "tin":
            name = name.removeprefix("canned ").removeprefix("tinned ")
            detail = _pack_size(size, units) + " each" * (packs > 1)
        return Purchase(f"{some} of {in_bulk(name)} ({detail})", packs * size, max(grams, packs * size))
    # Other packs come in many sizes, so the amount leads and the packs are a hint.
    if one_of:
        shown, covers = _counted(count, food, name), count * one_of
        hint = f"about {weight(covers, units)}" if not size or food.aisle == "meat and fish" else some
    else:
        shown, covers = f"{measured(food, grams, units)} {in_bulk(name)}", grams
        full = measured(food, size, units) if is_poured(food) else _pack_size(size, units)
        hint = some if packs < 2 else f"{some} of {full}"
        hint = hint if size and kind != "piece" else ""
    if food.group == "egg":
        return Purchase(shown, packs * size or covers, covers)
    return Purchase(shown + f" ({hint})" * bool(hint), packs * size or covers, max(grams, covers, size / 2))


def measured(food: Food, grams: float, units: Units) -> str:
    """By volume if it is poured or it is a few spoonfuls from a jar, and otherwise by weight."""
    millilitres = grams / (food.density or 1)
    if is_poured(food):
        return volume(millilitres, units).replace("pinch", "dash")
    jarred = food.aisle in SPOONED_AISLES or (food.pack and food.pack[0] in ("jar", "tube"))
    most = 20 if food.group in ("vegetable", "fruit") else 61
    return (
        volume(millilitres, units) if jarred and food.density and millilitres < most else weight(grams, units)
    )


def is_poured(food: Food) -> bool:
    if food.state == "dry" or "yog" in food.name:
        return False
    kind = food.pack[0] if food.pack else "carton"
    liquid = food.group in _POURED or food.aisle == "drinks"
    return kind == "bottle" or (liquid and kind in ("carton", "pot", "tin"))


def piece_grams(food: Food) -> float | None:
    """The bought weight of one. A knob of ginger has no usual size, so it has none."""
    one = food.portions.get("piece", 0) / (1 - food.refuse)
    if food.pack and food.pack[0] == "piece":
        return None if "inch" in food.portions and one < food.pack[1] / 2 else food.pack[1]
    return one or None


def _pack_size(grams: float, units: Units) -> str:
    if units == "us":
        return f"{decimal(grams / GRAMS['ounce'], 2)} oz"
    return f"{grams:.0f} g" if grams < 1000 else weight(grams, units)


def _count(pieces: float, *, exact: bool) -> int:
    return max(1, math.ceil(pieces - (0.02 if exact else 0.15)))


def _counted(count: int, food: Food, name: str) -> str:
    part = "cob" if name.endswith("corn") else _ONE_OF.get(food.name)
    if part and part not in name:
        return f"{count} {plural(part) if count > 1 else part} of {name}"
    if food.group in ("fish", "oily_fish") and "fillet" in food.portions and "fillet" not in name:
        name += " fillet"
    return f"{count} {plural(name) if count > 1 else name}"

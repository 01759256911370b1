"""Plain names that stand for a made product, as their amount or maker shows: "2 scoops vanilla"."""

from platewise.foods.food import Food
from platewise.ingredients.matcher import Matched
from platewise.ingredients.parser import ParsedLine
from platewise.ingredients.qualifiers import PRODUCE
from platewise.ingredients.words import MAKERS_OF_DISHES

#: Groups that only come in these units as the flavour of something else.
_FLAVOUR_IN = {"scoop": {"fruit"}, "loaf": PRODUCE | {"nut"}, "bar": PRODUCE | {"nut"}, "box": {"potato"}}
_PLAIN = PRODUCE | {"potato", "rice", "nut", "salt", "poultry", "beef", "lamb", "fish"}
_MOST_TRUFFLES = 3

#: A line is looked into only if it has one of these.
SUSPECT_WORDS = MAKERS_OF_DISHES | {"vanilla", "cocoa", "truffle", "whipped", "mashed", "white"}
SUSPECT_UNITS = frozenset(_FLAVOUR_IN)


def is_misnomer(food: Food, text: str, parsed: ParsedLine, matched: Matched) -> bool:
    unit, words = parsed.container or parsed.unit, matched.words
    if not MAKERS_OF_DISHES.isdisjoint(words) and _is_plain(food):
        return True
    if unit in _FLAVOUR_IN and food.group in _FLAVOUR_IN[unit] and not food.packaged:
        return True
    if food.name == "vanilla extract" and "extract" not in words:
        return unit in ("scoop", "pint", "quart", "tub", "carton") or "french" in words
    if food.name == "cocoa powder" and "powder" not in words:
        drunk = unit in ("packet", "envelope", "sachet") or "mug" in text
        return drunk or not words.isdisjoint(("instant", "prepared"))
    if food.name == "truffle":
        return unit is None and matched.leading == {"truffle"} and (parsed.quantity or 0) > _MOST_TRUFFLES
    if "whipped" in words or ("mashed" in words and "leftover" in words):
        return food.group in ("potato", "vegetable")
    # "2 whites" are egg whites, except beside leeks and spring onions.
    return "white" in words and " whites" in text and food.group not in ("egg", "vegetable", "herb")


def _is_plain(food: Food) -> bool:
    bare = not food.packaged or food.state == "canned"
    return (bare and food.group in _PLAIN) or food.name == "vanilla extract"

"""From an amount of a food to grams."""

from typing import NamedTuple

from platewise.foods.food import Food
from platewise.ingredients.amounts import Amount
from platewise.ingredients.matcher import Matched
from platewise.ingredients.parser import ParsedLine
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.units import CONTAINERS, GRAMS, INCHES, MILLILITRES
from platewise.ingredients.words import FORMS, PREPARATION


class Weight(NamedTuple):
    edible: float
    bought: float
    guessed: bool = False


_US_CUP = MILLILITRES["us"]["cup"]
_DENSITY = {
    "herb": 0.2,
    "spice": 0.5,
    "vegetable": 0.55,
    "fruit": 0.65,
    "flour": 0.53,
    "oil": 0.92,
    "fat": 0.93,
}
_DENSITY |= {
    "cheese": 0.48,
    "nut": 0.52,
    "seed": 0.6,
    "pasta": 0.42,
    "bread": 0.25,
    "grain": 0.6,
    "sweet": 0.7,
}
_DENSITY |= dict.fromkeys((*FLESH_GROUPS, "potato"), 0.62) | {"rice": 0.8, "pulse": 0.75, "salt": 1.2}
_LIQUIDS = frozenset({"water", "stock", "milk", "cream", "drink", "alcohol", "vinegar", "sauce", "oil"})
_SPOONS = {"small": 0.8, "scant": 0.9, "rounded": 1.2, "generous": 1.2, "heaped": 1.4, "heaping": 1.4}
_SIZES = {"small": 0.7, "sm": 0.7, "little": 0.7, "thin": 0.7, "mini": 0.35, "miniature": 0.35, "baby": 0.4}
_SIZES |= {"large": 1.35, "lg": 1.35, "lrg": 1.35, "big": 1.35, "thick": 1.4, "jumbo": 1.5, "giant": 1.8}

#: Loose measures in millilitres, which hold for any food.
_LOOSE = {"pinch": 0.35, "dash": 0.6, "drop": 0.05, "grind": 0.3, "sprinkle": 2.0, "splash": 10.0}
_LOOSE |= {"drizzle": 10.0, "glug": 20.0, "squeeze": 7.0, "squirt": 7.0, "dollop": 25.0, "spoonful": 15.0}
_LOOSE |= {"shot": 40.0, "jigger": 44.0, "glass": 200.0, "pat": 5.0, "knob": 16.0}
#: Units that may borrow another's weight.
_LIKE = {
    "package": ("envelope", "box", "bag"),
    "packet": ("envelope", "package"),
    "sachet": ("envelope",),
    "envelope": ("package",),
    "rasher": ("slice",),
    "strip": ("slice",),
    "rib": ("stalk", "piece"),
    "stick": ("stalk", "piece"),
    "stalk": ("stick", "piece"),
    "bulb": ("head", "piece"),
    "head": ("bulb", "piece"),
    "bundle": ("bunch",),
    **dict.fromkeys(("fillet", "link", "ear", "ball", "sheet", "bar", "square", "block"), ("piece",)),
    **dict.fromkeys(("box", "bag", "carton", "container", "tub", "pouch", "pot", "tube"), ("package",)),
}
_COUNTED = (
    "piece",
    "fillet",
    "link",
    "ear",
    "stalk",
    "clove",
    "head",
    "sheet",
    "slice",
    "cube",
    "leaf",
    "sprig",
)
#: Grams where the table gives none for the food.
_USUAL = {"can": 400, "jar": 350, "bottle": 500, "sachet": 15, "packet": 28, "envelope": 28, "pot": 150}
_USUAL |= {
    "slice": 25,
    "rasher": 25,
    "strip": 10,
    "clove": 3,
    "leaf": 1,
    "sprig": 1,
    "stalk": 40,
    "stick": 30,
}
_USUAL |= {"bunch": 120, "bundle": 120, "head": 500, "loaf": 450, "fillet": 140, "sheet": 20, "cube": 10}
_USUAL |= {"square": 28, "wedge": 15, "scoop": 50, "handful": 35, "thumb": 20, "rack": 700, "bar": 50}
_USUAL |= {"sleeve": 110, "block": 250} | dict.fromkeys(CONTAINERS - _USUAL.keys(), 300)
_USUAL |= {"chunk": 15, "segment": 12, "spear": 40, "ring": 30, "floret": 20}
_FRAGMENTS = frozenset({"slice", "strip", "wedge", "chunk", "segment", "spear", "ring", "floret", "cube"})
_UNITS_AFTER_NAMES = _FRAGMENTS | CONTAINERS - {"tube"} | {"sprig", "bunch", "leaf", "handful"}
_CONDIMENTS = frozenset({"sauce", "sugar", "oil", "vinegar", "stock", "spice"})
_SINGLE_SERVE = {"pot": 40.0, "sachet": 15.0, "packet": 15.0}
#: Grams over the square of the width in inches, from SR28's 6, 8, 10 and 12 inch tortillas.
_TORTILLA = 0.75
_PIECE = {"herb": 1.0, "spice": 0.5, "salt": 1.0, "nut": 2.0, "seed": 1.0, "sweet": 15.0, "sugar": 4.0}
_PIECE |= {
    "shellfish": 20.0,
    "bread": 50.0,
    "cheese": 25.0,
    "pasta": 20.0,
    "sauce": 15.0,
    "processed_meat": 50.0,
}
_PIECE |= {
    "beef": 200.0,
    "pork": 170.0,
    "lamb": 130.0,
    "poultry": 150.0,
    "fish": 150.0,
    "fat": 15.0,
    "oil": 10.0,
}
#: Grams in a dish for four, where a line gives no amount.
_UNSTATED = {"salt": 1.0, "spice": 0.5, "herb": 4.0, "oil": 10.0, "fat": 10.0, "sugar": 10.0, "flour": 10.0}
_UNSTATED |= {"vinegar": 10.0, "sauce": 20.0, "seed": 8.0, "nut": 20.0, "cheese": 25.0, "water": 100.0}
_UNSTATED |= dict.fromkeys((*FLESH_GROUPS, "potato", "pulse", "soy"), 250.0) | {"processed_meat": 60.0}
_UNSTATED |= {"rice": 150.0, "pasta": 200.0, "bread": 100.0, "stock": 200.0, "egg": 50.0}
#: Said before the name, these mean that the food was weighed without its bones, peel or shell.
_READY = (
    PREPARATION | FORMS | {"boneless", "shelled", "pitted", "cooked", "frozen", "minced", "mashed", "meat"}
)
_FRUIT_PARTS = {"juice": "juice", "juiced": "juice", "zest": "zest", "zested": "zest", "rind": "zest"}
_CUTS = ("sliced", "shredded", "grated", "mashed", "cubed", "chopped", "half", "whole")
_CUP_OF = {cut: f"cup {'halves' if cut == 'half' else cut}" for cut in _CUTS}


def weigh(line: ParsedLine, food: Food, matched: Matched, system: str) -> Weight:
    quantity, unit = line.quantity, line.unit
    if quantity is None:
        return _of_edible(_unstated(food, matched), food, guessed=True)
    stated = line.each or line.same
    if unit in GRAMS or unit in MILLILITRES[system]:
        if unit not in GRAMS and line.same and line.same.unit in GRAMS:
            return _measure(line.same.quantity, line.same.unit, line, food, matched, system)
        weight = _measure(quantity, unit, line, food, matched, system)
        if line.extra:
            more = _measure(line.extra.quantity, line.extra.unit, line, food, matched, system)
            weight = Weight(weight.edible + more.edible, weight.bought + more.bought, weight.guessed)
        return weight
    one = _one(line, food, matched)
    if stated and (stated.unit in GRAMS or line.each or one.guessed or food.group in _LIQUIDS):
        weight = _measure(stated.quantity, stated.unit, line, food, matched, system)
        times = quantity if _is_each(stated, weight, one, line) else 1.0
        return Weight(weight.edible * times, weight.bought * times, weight.guessed)
    return Weight(one.edible * quantity, one.bought * quantity, one.guessed)


def _is_each(stated: Amount, weight: Weight, one: Weight, line: ParsedLine) -> bool:
    """Tell "4 steaks (200 g)" from "4 tomatoes (400 g)" by what one usually weighs."""
    count = line.quantity or 0.0
    if stated is line.each:
        # "3 to 4 (1 pound) chicken breasts" says how many make a pound.
        ranged = line.unit is None and any(amount.high > amount.low for amount in line.amounts[:1])
        return not (ranged and not one.guessed and weight.edible > 2 * one.edible)
    if count <= 1 or one.guessed or not weight.edible or not one.edible:
        return False
    # "About" mostly goes with a total.
    divide = count ** (0.2 if "about" in line.remarks or "~" in line.remarks else 0.5)
    return weight.edible / one.edible < divide and "total" not in line.remarks


def _measure(
    quantity: float, unit: str | None, line: ParsedLine, food: Food, matched: Matched, system: str
) -> Weight:
    if unit in GRAMS:
        grams = quantity * GRAMS[unit]
        if food.drained < 1 and (line.container or "canned" in matched.leading):
            return Weight(grams * food.drained, grams)
        if not food.refuse or not _READY.isdisjoint(matched.leading) or "boneless" in matched.words:
            return _of_edible(grams, food)
        return Weight(grams * (1 - food.refuse), grams)
    if unit not in MILLILITRES[system]:
        return _of_edible(quantity * food.portions.get("stick", 113.0), food)
    heap = _SPOONS.get(line.size or "", 1.0)
    # A heap adds far less to a cup than to a spoon.
    millilitres = quantity * MILLILITRES[system][unit] * (min(heap, 1.15) if unit == "cup" else heap)
    if line.container == "can" and food.group not in _LIQUIDS:
        return Weight(millilitres * food.drained, millilitres)
    guessed = food.density is None and food.group not in _LIQUIDS
    return _of_edible(millilitres * _density(food, matched), food, guessed=guessed)


def _density(food: Food, matched: Matched) -> float:
    for cut in _CUTS:
        if cut in matched.words and _CUP_OF[cut] in food.portions:
            return food.portions[_CUP_OF[cut]] / _US_CUP
    return food.density or _DENSITY.get(food.group, 1.0)


def _one(line: ParsedLine, food: Food, matched: Matched) -> Weight:
    """The weight of one of what the line counts."""
    portions, unit = food.portions, line.unit
    size = line.size if line.size in _SIZES else _size_among(matched.leading | matched.states, food)
    scale = _SIZES.get(size or "", 1.0)
    if unit in INCHES or (line.inches and "inch" in portions):
        inches = line.inches or INCHES[unit or "inch"]
        return _of_edible(inches * portions.get("inch", 15.0), food, guessed="inch" not in portions)
    if line.inches and food.name.endswith("tortilla") and line.inches < 16:
        return _of_edible(_TORTILLA * line.inches**2, food)
    if line.inches and food.name == "pizza base" and line.inches < 20:
        return _of_edible(portions["piece"] * (line.inches / 12) ** 2, food)
    if unit is None and (part := _part_of_fruit(food, matched)):
        return Weight(part * scale, _of_edible(portions.get("piece", part) * scale, food).bought)
    if unit in (None, "piece"):
        unit = _unit_in_name(food, matched)
    if unit:
        return _one_unit(unit, scale, food, matched)
    if size and size in portions:
        return _of_edible(portions[size], food)
    counted = next((portions[kind] for kind in _COUNTED if kind in portions), None)
    if counted is None and food.pack and food.group not in _PIECE:
        return _one_pack(food.pack[1], food)
    return _of_edible((counted or _PIECE.get(food.group, 80.0)) * scale, food, guessed=counted is None)


def _unit_in_name(food: Food, matched: Matched) -> str | None:
    """The cloves of "3 garlic cloves", but not the bag of "1 tea bag"."""
    for word in sorted(matched.leading):
        if word in food.portions and word not in _SIZES and word != "piece":
            return word
        if word == "ball" and food.group == "fruit":
            return "chunk"
        if word in _UNITS_AFTER_NAMES and word not in food.name and food.group not in FLESH_GROUPS:
            return word
    return None


def _one_unit(unit: str, scale: float, food: Food, matched: Matched) -> Weight:
    portions = food.portions
    if unit in _SINGLE_SERVE and food.group in _CONDIMENTS and portions.keys().isdisjoint((unit, "envelope")):
        return _of_edible(_SINGLE_SERVE[unit], food, guessed=True)
    for kind in (unit, *_LIKE.get(unit, ())):
        if kind in portions:
            grams = portions[kind] * scale
            return Weight(grams * food.drained, grams) if unit in CONTAINERS else _of_edible(grams, food)
    if unit in _LOOSE:
        return _of_edible(_LOOSE[unit] * scale * _density(food, matched), food)
    if food.pack and (food.pack[0] == unit or unit in CONTAINERS - {"sachet", "envelope"}):
        return _one_pack(food.pack[1], food)
    grams = _USUAL.get(unit, 50.0) * scale
    if unit in ("cube", "leaf") and portions.get("piece", 99) < 30:
        return _of_edible(portions["piece"], food)
    if unit in _FRAGMENTS and "piece" in portions:
        grams = min(grams, portions["piece"] / 5)
    return _of_edible(grams / 3 if food.group == "herb" and grams > 10 else grams, food, guessed=True)


def _one_pack(bought: float, food: Food) -> Weight:
    return Weight(bought * food.drained * (1 - food.refuse), bought, guessed=True)


def _part_of_fruit(food: Food, matched: Matched) -> float | None:
    """Grams from one citrus fruit of which only the juice or zest is used."""
    if "juice" not in food.portions:
        return None
    used = {_FRUIT_PARTS[word] for word in matched.words if word in _FRUIT_PARTS}
    return sum(food.portions.get(part, 0.0) for part in used)


def _size_among(words: frozenset[str], food: Food) -> str | None:
    """A size word, unless the food's own name has it: a baby carrot is not a small baby carrot."""
    return min((word for word in words if word in _SIZES and word not in food.name), default=None)


def _unstated(food: Food, matched: Matched) -> float:
    if "spray" in matched.leading:
        return 1.0
    grams = _UNSTATED.get(food.group, 30.0)
    if not matched.words.isdisjoint(("garnish", "topping", "optional", "desired", "taste")):
        return min(grams, 30.0)
    if food.group in ("vegetable", "fruit") and matched.words.isdisjoint(("serve", "serving")):
        grams = min(food.portions.get("piece", 80.0), 300.0)
    return grams


def _of_edible(grams: float, food: Food, *, guessed: bool = False) -> Weight:
    return Weight(grams, grams / ((1 - food.refuse) * food.drained), guessed)

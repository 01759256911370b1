"""What a dish calls for, as the foods that a shop sells."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.ingredients.results import Line, Part
from platewise.shopping.names import name_used, spoken

#: Foods that are one part of another. Different parts of the same lemon or egg serve one dish.
_PART_OF = {f"{fruit} {part}": fruit for fruit in ("lemon", "lime") for part in ("juice", "zest")}
_PART_OF |= {"orange zest": "orange", "egg yolk": "egg", "egg white": "egg"}
#: Foods that are made at home: what from, and how many grams of it go into one gram.
_MADE_FROM = {
    "mashed potato": ("potato", 0.9),
    "flax egg": ("ground flaxseed", 0.14),
    "spinach, cooked": ("spinach", 1.3),
    "polenta, cooked": ("polenta", 0.2),
    "oats, cooked": ("oats", 0.17),
    "bacon, cooked": ("bacon", 3.0),
    "lemon wedge": ("lemon", 1.0),
    "lime wedge": ("lime", 1.0),
}
_COOKED_AT_HOME = frozenset({"rice", "pasta", "grain", "potato", "egg"})
_COUNTING_UNITS = (None, "piece", "fillet", "link", "ear", "cube")


@dataclass(frozen=True)
class Dish:
    """A recipe that is cooked once, at `factor` times its written amounts."""

    date: dt.date
    recipe_id: str
    title: str
    lines: Sequence[Line]
    factor: float = 1.0
    cooked: bool = False


@dataclass(frozen=True)
class Need:
    #: Needs with the same item are one entry of the list.
    item: str
    dish: Dish
    #: `None` for a line that is listed as written.
    food: Food | None
    #: The food's name as the recipe has it, or the whole line.
    name: str
    #: Grams to buy or, for a line as written, how many times over.
    amount: float
    aisle: str
    #: Whether the line gives an amount. If not, `amount` is a guess.
    stated: bool = True
    #: How many, where the line counts them.
    pieces: float | None = None
    optional: bool = False


def food_item(name: str) -> str:
    return f"food:{name}"


def needs_of(dish: Dish, table: FoodTable) -> list[Need]:
    needs: list[Need] = []
    parts: dict[str, dict[str, list[Need]]] = defaultdict(lambda: defaultdict(list))
    for line in dish.lines:
        if line.status == "heading":
            continue
        if not is_known(line):
            needs.append(_as_written(dish, line))
            continue
        for part in line.parts:
            for need in _of_part(dish, line, part, table):
                shares_one = part.food.name in _PART_OF
                (parts[need.item][part.food.name] if shares_one else needs).append(need)
    for uses in parts.values():
        needs += max(uses.values(), key=lambda use: sum(need.amount for need in use))
    return needs


def is_known(line: Line) -> bool:
    """A near match may be another food altogether, so it is never bought under that food's name."""
    foods = [part.food.name for part in line.parts if part.bought_grams is not None]
    return line.match == "exact" and 0 < len(foods) == len(line.parts) and "kitchen supply" not in foods


def as_sold(food: Food, grams: float, table: FoodTable) -> tuple[Food, float]:
    """Return the food to buy and its weight: lemons for lemon juice, dry rice for cooked."""
    if food.name in _PART_OF and "piece" in food.portions and (whole := table.by_name(_PART_OF[food.name])):
        return whole, grams / food.portions["piece"] * whole.portions["piece"] / (1 - whole.refuse)
    name, share = _MADE_FROM.get(food.name, ("", 1.0))
    if source := table.names.get(name):
        return source, grams * share
    raw = table.names.get(food.name.removesuffix(", cooked"), food)
    if raw is not food and food.name.endswith(", cooked") and food.group in _COOKED_AT_HOME:
        return raw, grams / raw.swell / (1 - raw.refuse)
    return food, grams


def _of_part(dish: Dish, line: Line, part: Part, table: FoodTable) -> Iterator[Need]:
    if part.food.group == "water" and part.food.staple:
        return
    food, grams = as_sold(part.food, (part.bought_grams or 0.0) * dish.factor, table)
    name = name_used(part.food, line.name or "") if food is part.food else spoken(food.name)
    stated = line.quantity is not None and grams > 0
    need = Need(food_item(food.name), dish, food, name, grams, food.aisle, stated, optional=line.optional)
    counted = stated and line.unit in _COUNTING_UNITS and len(line.parts) == 1 and food is part.food
    # "2 celery sticks" and "3 basil leaves" count something other than the food.
    if counted and line.quantity and {"piece", "fillet", "link", "ear"} & food.portions.keys():
        need = replace(need, pieces=line.quantity * dish.factor)
    yield need


def _as_written(dish: Dish, line: Line) -> Need:
    text = " ".join(line.text.split())
    item = "line:" + hashlib.sha256(text.casefold().encode(errors="replace")).hexdigest()[:16]
    aisle = line.food.aisle if line.food else "other"
    return Need(item, dish, None, text, dish.factor, aisle, stated=line.quantity is not None)

"""Merge the needs of many dishes into one list, less what is at home or already bought."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from platewise.foods.food import Food
from platewise.foods.vocabulary import AISLES
from platewise.shopping.marks import Seen
from platewise.shopping.measures import Units, fraction
from platewise.shopping.names import in_bulk, spoken
from platewise.shopping.needs import Need
from platewise.shopping.packs import SPOONED_AISLES, measured, piece_grams, purchase

#: The last aisle of a list: staples, spoonfuls from jars, and what the pantry covers.
CHECK = "check you have"
_ORDER = (*AISLES, CHECK)
#: A shortfall below this share of the amount is rounding.
_ROUNDING = 0.005
_KEEPS_DAYS, _SPOONFULS_G = 28, 75
#: Words that make no other kind of a food.
_PLAIN_WORDS = frozenset({"fresh", "ground", "white", "granulated", "plain", "raw", "whole", "clove", "root"})
_PLAIN_WORDS |= {"leaf", "powder"}


@dataclass(frozen=True)
class Use:
    date: dt.date
    recipe_id: str
    title: str


@dataclass(frozen=True)
class Entry:
    id: str
    #: The name in the food table, or else the words as written.
    food: str
    aisle: str
    #: The weight to buy for the whole plan, less the pantry. `None` is unknown.
    grams: float | None
    #: What is still to buy or, once ticked, all of it.
    display: str
    note: str = ""
    ticked: bool = False
    #: Some is already bought or cooked, and `display` is the rest.
    more: bool = False
    own: bool = False
    #: An estimate for whole packs. `None` is unknown.
    cost: float | None = None
    needed_for: Sequence[Use] = ()
    #: To send back with a tick.
    seen: str = ""

    def to_json(self) -> dict[str, Any]:
        uses = [{**asdict(use), "date": use.date.isoformat()} for use in self.needed_for]
        return {**asdict(self), "needed_for": uses}


@dataclass(frozen=True)
class ListWarning:
    """Something is wrong with a meal that the list buys for."""

    #: The day on which it is cooked, as in an entry's `needed_for`.
    date: dt.date
    message: str


@dataclass(frozen=True)
class ShoppingList:
    first: dt.date
    last: dt.date
    #: In the order of the aisles.
    entries: list[Entry]
    units: Units
    currency: str
    warnings: Sequence[ListWarning] = ()

    @property
    def aisles(self) -> dict[str, list[Entry]]:
        grouped = defaultdict(list)
        for entry in self.entries:
            grouped[entry.aisle].append(entry)
        return dict(grouped)

    @property
    def cost(self) -> float | None:
        """Of the entries that have a price, leaving out those to check."""
        known = [entry.cost for entry in self.entries if entry.aisle != CHECK and entry.cost is not None]
        return round(sum(known), 2) if known else None

    @property
    def unpriced(self) -> int:
        return sum(entry.cost is None and entry.aisle != CHECK for entry in self.entries)

    @property
    def cost_text(self) -> str:
        if self.cost is None:
            return ""
        rest = f", plus {self.unpriced} with no price" if self.unpriced else ""
        return f"About {self.cost:,.0f} {self.currency} in whole packs at estimated prices{rest}."

    def to_json(self) -> dict[str, Any]:
        return {
            "first": self.first.isoformat(),
            "last": self.last.isoformat(),
            "entries": [entry.to_json() for entry in self.entries],
            "units": self.units,
            "currency": self.currency,
            "estimated_cost": self.cost,
            "unpriced": self.unpriced,
            "warnings": [{**asdict(warning), "date": warning.date.isoformat()} for warning in self.warnings],
        }


@dataclass(frozen=True)
class Shopper:
    """All that a list depends on besides its dishes."""

    first: dt.date
    last: dt.date
    units: Units = "metric"
    #: By item: grams at home for these dates, or `None` for a food that is always kept in.
    pantry: Mapping[str, float | None] = field(default_factory=dict)
    #: By item: the amount already bought for these dates.
    bought: Mapping[str, float] = field(default_factory=dict)
    #: By the food's name: the price of a kilogram.
    prices: Mapping[str, float | None] = field(default_factory=dict)


def merge(needs: Iterable[Need], shopper: Shopper) -> list[Entry]:
    """Return one entry for each item, whatever the order of the needs."""
    by_item = defaultdict(list)
    for need in sorted(needs, key=lambda need: (need.dish.date, need.dish.recipe_id, need.name, need.amount)):
        by_item[need.item].append(need)
    return in_order(_entry(group, shopper) for group in by_item.values())


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (_ORDER.index(entry.aisle), entry.food.casefold(), entry.id))


def _entry(needs: Sequence[Need], shopper: Shopper) -> Entry:
    item, food, name, aisle = needs[0].item, needs[0].food, needs[0].name, needs[0].aisle
    total, stated = sum(need.amount for need in needs), any(need.stated for need in needs)
    at_home = shopper.pantry.get(item, None if food and _is_in_most_cupboards(food, total) else 0.0)
    check = at_home is None or (at_home > 0 and at_home >= total * (1 - _ROUNDING))
    taken_off = 0.0 if check else at_home or 0.0
    amount = total - taken_off
    cooked = sum(need.amount for need in needs if need.dish.cooked) - taken_off
    got = max(shopper.bought.get(item, 0.0), cooked)
    ticked = got > 0 and (got >= amount * (1 - _ROUNDING) or not stated)
    more = got > 0 and not ticked
    left = amount - got if more else amount

    notes = ["on top of what you have already got"] * more + ["optional"] * all(n.optional for n in needs)
    uses = dict.fromkeys(Use(need.dish.date, need.dish.recipe_id, need.dish.title) for need in needs)
    entry = Entry(item, name, aisle, None, name, ticked=ticked, more=more, needed_for=tuple(uses))
    covers = left
    if food is None:
        if stated and fraction(left) != "1":
            entry = replace(entry, display=f"{name} (× {fraction(left)})")
    else:
        name, kinds = _name(food, needs, shopper.units)
        notes += kinds + [f"after {measured(food, taken_off, shopper.units)} from the pantry"] * (
            taken_off > 0
        )
        each = _each(food, needs)
        display, _, covers = purchase(food, name, left, shopper.units, each)
        if not stated:
            display = in_bulk(name)
        elif check and not each:
            display = f"{measured(food, left, shopper.units)} {in_bulk(name)}"
        price = shopper.prices.get(food.name)
        paid = purchase(food, name, amount, shopper.units, each).paid
        entry = replace(
            entry,
            food=food.name,
            aisle=CHECK if check else aisle,
            grams=round(amount, 1 if amount >= 1 else 4) if stated else None,
            display=display,
            cost=round(price * paid / 1000, 2) if price is not None and (stated or food.pack) else None,
        )
    seen = Seen(shopper.first, shopper.last, max(covers + got * more, 0.0001))
    return replace(entry, note="; ".join(notes), seen=str(seen))


def _is_in_most_cupboards(food: Food, grams: float) -> bool:
    """A staple, or a few spoonfuls from a jar that keeps for weeks: not worth buying again unchecked."""
    keeps = food.aisle in SPOONED_AISLES and (food.keeps_days is None or food.keeps_days >= _KEEPS_DAYS)
    little = min(_SPOONFULS_G, food.pack[1] / 2) if food.pack else 0
    return food.staple or (keeps and grams <= little)


def _name(food: Food, needs: Sequence[Need], units: Units) -> tuple[str, list[str]]:
    """Return the recipes' own name for a food or, if they differ, the table's with a note of each kind."""
    kinds: dict[str, float] = defaultdict(float)
    for need in needs:
        kinds[need.name] += need.amount
    usual = spoken(food.name)
    if len({frozenset(kind.split()) - _PLAIN_WORDS for kind in kinds}) == 1:
        return min(kinds, key=len), []
    others = [
        f"{measured(food, grams, units)} {in_bulk(kind)}"
        for kind, grams in kinds.items()
        if not set(kind.split()) <= _PLAIN_WORDS.union(usual.split())
    ]
    return usual, [f"includes {', '.join(others)}"] if others else []


def _each(food: Food, needs: Sequence[Need]) -> float | None:
    """The weight of one, such that two large onions and a small one make three."""
    usual = piece_grams(food)
    by_the_piece = food.pack is not None and food.pack[0] == "piece"
    counted = [need for need in needs if need.pieces]
    if not counted or not (len(counted) == len(needs) or (usual and by_the_piece)):
        return None
    pieces = sum(need.pieces or need.amount / (usual or 1) for need in needs)
    return sum(need.amount for need in needs) / pieces

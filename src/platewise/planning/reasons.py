"""A few words on why a dish is in the plan."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from platewise.foods.vocabulary import AMOUNTS
from platewise.health.amounts import Amounts
from platewise.health.fsa import traffic_lights
from platewise.planning.limits import Limits
from platewise.planning.meals import Meal
from platewise.planning.weights import DEFAULT_WEIGHTS
from platewise.recipes.kinds import CUISINES, PROTEINS

#: Gives a reason from people's taste for each catalogue position, where there is one.
TasteReasons = Callable[[Sequence[int]], Sequence[str | None]]

_EFFECTS = {
    "taste": ("more to your taste", "less to your taste"),
    "popularity": ("more popular", "less popular"),
    "diversity": ("more varied", "less varied"),
    "health": ("healthier", "less healthy"),
    "cost": ("cheaper", "dearer"),
    "perishables": ("fewer open packs", "more open packs"),
    "ease": ("easier", "less easy"),
}
#: Of the score. A term's own change would mislead, since the minor terms move most.
_NOTICEABLE = 0.002
_PROTEIN_NAMES = {"fish": "fish", "shellfish": "seafood", "pulse": "pulses", "soy": "soya"}
_QUICK_MINUTES, _RICH_IN_FIBRE, _RICH_IN_PROTEIN = 25, 10, 35


def explained(limits: Limits, meals: Sequence[Meal], from_taste: TasteReasons) -> list[Meal]:
    """Give a reason to each dish that has none."""
    positions = limits.catalog.positions([meal.recipe_key or -1 for meal in meals]).tolist()
    wanting = {n: position for n, position in enumerate(positions) if position >= 0 and not meals[n].why}
    rows = list(wanting.values())
    whys = dict(zip(wanting, reasons_for(limits, rows, from_taste(rows) if rows else ()), strict=True))
    return [replace(meal, why=whys[n]) if n in whys else meal for n, meal in enumerate(meals)]


def reasons_for(limits: Limits, positions: Sequence[int], from_taste: Sequence[str | None]) -> list[str]:
    """Return, for each recipe, the first reason that applies and that no earlier recipe was given."""
    found: list[str] = []
    for position, liked in zip(positions, from_taste, strict=True):
        reasons = chain(_uses(limits, position), [liked] if liked else [], _merits(limits, position))
        found.append(next((why for why in reasons if why not in found), liked or "Balances the other dishes"))
    return found


def effects(changes: Mapping[str, float]) -> list[tuple[str, bool]]:
    """Put the largest changes to a plan's terms in words, each with whether it is for the better."""
    sizes = {term: abs(change) * DEFAULT_WEIGHTS[term] for term, change in changes.items()}
    terms = sorted((term for term in sizes if sizes[term] >= _NOTICEABLE), key=lambda term: -sizes[term])
    return [(_EFFECTS[term][changes[term] < 0], changes[term] > 0) for term in terms[:3]]


def effect(changes: Mapping[str, float]) -> str:
    return ", ".join(words for words, _ in effects(changes)) or "much the same"


def _uses(limits: Limits, position: int) -> Iterator[str]:
    if words := [word for word in limits.request.use_up if limits.use_amounts(word)[position]]:
        yield f"Uses up the {' and the '.join(words)}"


def _merits(limits: Limits, position: int) -> Iterator[str]:
    catalog = limits.catalog
    amounts = dict(zip(AMOUNTS, catalog.per_serving[position] * limits.dishes.portion[position], strict=True))
    for rule in limits.rules:
        if rule.at_least and limits.rule_amounts(rule)[position]:
            yield f"For your rule: {rule}"
    if protein := _PROTEIN_NAMES.get(PROTEINS[catalog.protein[position]]):
        yield f"Brings {protein} to the week"
    if catalog.minutes[position] <= _QUICK_MINUTES:
        yield "Quick to make"
    if amounts["fibre_g"] >= _RICH_IN_FIBRE:
        yield f"Rich in fibre: {np.floor(amounts['fibre_g']):.0f} g a portion"
    if traffic_lights(Amounts(*catalog.per_serving[position].tolist())).mostly_green:
        yield "Mostly green traffic lights"
    if amounts["protein_g"] >= _RICH_IN_PROTEIN:
        yield f"Rich in protein: {np.floor(amounts['protein_g']):.0f} g a portion"
    if (cuisine := CUISINES[catalog.cuisine[position]]) != "unknown":
        yield f"Something {cuisine.title()}, for variety"

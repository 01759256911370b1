"""A recipe in brief, as lists show it."""

import math
from dataclasses import dataclass
from typing import SupportsFloat, SupportsIndex

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import ALLERGENS, AMOUNTS, from_mask
from platewise.health.amounts import Amounts
from platewise.health.fsa import traffic_lights
from platewise.recipes.kinds import COURSES, CUISINES


@dataclass(frozen=True)
class RecipeCard:
    id: str
    title: str
    course: str
    cuisine: str | None
    minutes: int | None
    minutes_estimated: bool
    kcal: int | None
    fsa: int | None
    #: At least three green traffic lights, and no red one.
    mostly_green: bool
    ingredient_count: int
    #: Those that were found. Unless `exact`, there may be others.
    allergens: list[str]
    exact: bool


def card_at(catalog: Catalog, position: SupportsIndex) -> RecipeCard:
    row = int(position)
    cuisine = CUISINES[catalog.cuisine[row]]
    return RecipeCard(
        id=catalog.ids[row],
        title=catalog.titles[row],
        course=COURSES[catalog.course[row]],
        cuisine=None if cuisine == "unknown" else cuisine,
        minutes=whole(catalog.minutes[row]),
        minutes_estimated=bool(catalog.minutes_estimated[row]),
        kcal=whole(catalog.per_serving[row, AMOUNTS.index("kcal")]),
        fsa=whole(catalog.fsa[row]),
        mostly_green=traffic_lights(Amounts(*catalog.per_serving[row].tolist())).mostly_green,
        ingredient_count=int(catalog.line_count[row]),
        allergens=from_mask(int(catalog.allergens[row]), ALLERGENS),
        exact=bool(catalog.exact[row]),
    )


def whole(value: SupportsFloat) -> int | None:
    return round(float(value)) if math.isfinite(value) else None

"""The cookbook as one household sees it: what suits everyone, what they may like, and what they keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from platewise.app.cookbook import own_keys
from platewise.app.household import get_household
from platewise.app.kitchen import Kitchen
from platewise.app.ratings import opinions
from platewise.app.taste import Suggestion
from platewise.catalog.cards import RecipeCard, card_at
from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import UNKNOWN_INGREDIENT, RecipeFilter
from platewise.planning.household import PlanRequest
from platewise.planning.limits import Limits
from platewise.store.recipes import RecipeRepository, StoredRecipe

Shelf = Literal["all", "ours", "favourites", "rated"]


@dataclass(frozen=True)
class RatedRecipe:
    recipe: str
    title: str
    rating: float | None
    favourite: bool
    #: Dates as 2027-01-31.
    cooked_on: list[str]


def everyones_filter(kitchen: Kitchen) -> RecipeFilter:
    """What a recipe must pass to suit every member's allergies, diets and dislikes, and the kitchen."""
    return _limits(kitchen, kitchen.catalog()).everyones_filter()


def objections(kitchen: Kitchen, key: int) -> list[str]:
    """Say who may not eat a recipe, and why."""
    catalog = kitchen.catalog()
    position = int(catalog.positions(key))
    wishes, found = _limits(kitchen, catalog).everyones_wishes(), []
    if position < 0:
        return ["Cannot be checked for your household: it is deleted."] * any(w.about_food for w in wishes)
    for wish in wishes:
        for reason in wish.filter.reasons(catalog, position)[:1]:
            verdict = "Cannot be checked" if reason == UNKNOWN_INGREDIENT else "Not"
            found.append(f"{verdict} for {wish.member or 'your household'}: it {reason}.")
    return list(dict.fromkeys(found))


def keys_on(kitchen: Kitchen, shelf: Shelf) -> NDArray[np.int64] | None:
    """`None` is every recipe."""
    if shelf == "all":
        return None
    if shelf == "ours":
        return own_keys(kitchen, kitchen.catalog())
    return np.fromiter(marked_keys(kitchen, shelf), np.int64)


def marked_keys(kitchen: Kitchen, shelf: Literal["favourites", "rated"]) -> set[int]:
    """What anybody in the household has given a heart, or stars."""
    return {
        key
        for member in (None, *(member.id for member in get_household(kitchen).members))
        for key, said in opinions(kitchen, member).items()
        if (said.favourite if shelf == "favourites" else said.stars)
    }


def cards_for(kitchen: Kitchen, suggestions: Sequence[Suggestion]) -> list[tuple[RecipeCard, str | None]]:
    """Return each suggestion's card and reason."""
    catalog = kitchen.catalog()
    with kitchen.read() as db:
        keys = RecipeRepository(db, kitchen.household_id).keys_of(found.id for found in suggestions)
    rows = catalog.positions(np.array([keys.get(found.id, -1) for found in suggestions]))
    return [(card_at(catalog, row), one.why) for row, one in zip(rows, suggestions, strict=True) if row >= 0]


def rated_recipes(kitchen: Kitchen, member: int | None = None) -> list[RatedRecipe]:
    said = opinions(kitchen, member)
    with kitchen.read() as db:
        found = RecipeRepository(db, kitchen.household_id).by_keys(said)
    return [
        RatedRecipe(
            stored.id,
            stored.recipe.title,
            said[key].stars,
            said[key].favourite,
            sorted(day.isoformat() for day in said[key].cooked_on),
        )
        for key, stored in sorted(found.items())
    ]


def deleted_recipes(kitchen: Kitchen, limit: int = 200) -> list[StoredRecipe]:
    """The last to be deleted comes first."""
    with kitchen.read() as db:
        return RecipeRepository(db, kitchen.household_id).deleted(limit)


def _limits(kitchen: Kitchen, catalog: Catalog) -> Limits:
    household = get_household(kitchen)
    return Limits(catalog, household.settings, household.members, PlanRequest())

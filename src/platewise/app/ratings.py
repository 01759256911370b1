"""What a household says about recipes: stars, favourites, and what it cooked or skipped."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time

from sqlalchemy import Connection

from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError
from platewise.recipes.recipe import ImportedRecipe
from platewise.store.ratings import NO_TIME, Event, Rating, RatingRepository
from platewise.store.recipes import RecipeRepository, StoredRecipe
from platewise.store.tables.base import now

Scale = tuple[float, float]

STARS: Scale = (1, 5)
#: What an event counts for beside a like of 1, unless its log says otherwise.
EVENT_WEIGHTS = {"viewed": 0.15, "saved": 0.7, "cooked": 1.0, "favourite": 1.5, "skipped": -0.3}


@dataclass
class Opinion:
    """What one member, or the household as a whole, has said about one recipe."""

    stars: float | None = None
    favourite: bool = False
    cooked_on: list[date] = field(default_factory=list)


def check_stars(stars: float, scale: Scale) -> None:
    low, high = scale
    if not (math.isfinite(high - low) and low < high):
        raise PlatewiseError("A scale runs from a lower number to a higher one, such as 1-5.")
    if not low <= stars <= high:
        raise PlatewiseError(f"A rating runs from {low:g} to {high:g}, so it cannot be {stars:g}.")


def rate(kitchen: Kitchen, recipe_id: str, stars: float | None, *, member: int | None = None) -> StoredRecipe:
    """Give 1 to 5 stars, or take them back with `None`. With no member, it speaks for the household."""
    if stars is not None:
        check_stars(stars, STARS)
    with kitchen.write() as db:
        recipe = RecipeRepository(db, kitchen.household_id).by_id(recipe_id)
        repository = RatingRepository(db, kitchen.household_id)
        rater = repository.add_own_rater(member)
        repository.remove_rating(rater, recipe.key)
        if stars is not None:
            repository.merge_ratings([Rating(rater, recipe.key, stars, *STARS, now())])
    return recipe


def record_event(
    kitchen: Kitchen,
    recipe_id: str,
    kind: str,
    *,
    member: int | None = None,
    day: date | None = None,
    undo: bool = False,
) -> StoredRecipe:
    """Note an event of `EVENT_WEIGHTS`, which counts once a day. A favourite has no day and counts once."""
    if kind not in EVENT_WEIGHTS:
        raise PlatewiseError(f"{kind!r} is not an event. Choose from {', '.join(EVENT_WEIGHTS)}.")
    with kitchen.write() as db:
        recipe = RecipeRepository(db, kitchen.household_id).by_id(recipe_id, deleted_too=True)
        repository = RatingRepository(db, kitchen.household_id)
        event = _event(repository.add_own_rater(member), recipe.key, kind, day or date.today())
        if undo:
            repository.remove_event(event)
        else:
            repository.merge_events([event])
    return recipe


def opinions(kitchen: Kitchen, member: int | None = None) -> dict[int, Opinion]:
    """Return what this member, or the household as a whole, has said, by recipe key."""
    with kitchen.read() as db:
        repository = RatingRepository(db, kitchen.household_id)
        raters = [rater for who, rater in repository.own_raters().items() if who == member]
        found = {rating.recipe_key: Opinion(rating.stars) for rating in repository.ratings(raters)}
        for event in repository.events(raters):
            if event.kind == "favourite":
                found.setdefault(event.recipe_key, Opinion()).favourite = True
            elif event.kind == "cooked":
                found.setdefault(event.recipe_key, Opinion()).cooked_on.append(event.at.date())
    return found


def keep_own_opinions(db: Connection, household_id: int, records: Mapping[int, ImportedRecipe]) -> None:
    """Keep the stars, favourites and cooking dates that came with recipes. Stars given here already stay."""
    said = {
        key: record
        for key, record in records.items()
        if record.rating or record.favourite or record.cooked_on
    }
    if not said:
        return
    repository = RatingRepository(db, household_id)
    rater = repository.add_own_rater(None)
    stars = [Rating(rater, key, record.rating, *STARS, None) for key, record in said.items() if record.rating]
    repository.merge_ratings(stars, keep=True)
    repository.merge_events(
        [_event(rater, key, "favourite", NO_TIME) for key, record in said.items() if record.favourite]
        + [_event(rater, key, "cooked", day) for key, record in said.items() for day in set(record.cooked_on)]
    )


def _event(rater: int, key: int, kind: str, day: date) -> Event:
    at = NO_TIME if kind == "favourite" else datetime.combine(day, time())
    return Event(rater, key, kind, at, EVENT_WEIGHTS[kind])

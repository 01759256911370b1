"""What a recipe site asks for its own users. The household's members, limits and weeks play no part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from platewise.app.importing import ImportSummary
from platewise.app.kitchen import Kitchen
from platewise.app.people import Person, imported_users, visitor
from platewise.app.planning import make_plans
from platewise.app.planning_results import Plan
from platewise.app.rating_imports import import_rating_rows
from platewise.app.ratings import STARS, Scale, check_stars
from platewise.app.training import queue_due_training
from platewise.errors import PlatewiseError
from platewise.formats.ratings import RatingRow
from platewise.planning.household import PlanRequest
from platewise.store.recipes import RecipeRepository


@dataclass(frozen=True)
class Guest:
    """One of the site's users, by their id or by the stars that they gave. With neither, a newcomer."""

    user: str | None
    stars: Mapping[str, float]
    scale: Scale
    #: Recipes of the history that the cookbook lacks. A site may well be ahead of its last import.
    unknown_recipes: list[str]


def guest_of(kitchen: Kitchen, user: str | None, history: Mapping[str, float] | None, scale: Scale) -> Guest:
    if user is not None and history is not None:
        raise PlatewiseError("Give a user or a history, not both.")
    history = history or {}
    for stars in scale[0], *history.values():
        check_stars(stars, scale)
    with kitchen.read() as db:
        keys = RecipeRepository(db, kitchen.household_id).keys_of(history)
    known = {recipe: stars for recipe, stars in history.items() if recipe in keys}
    return Guest(user, known, scale, [recipe for recipe in history if recipe not in keys])


def person_of(kitchen: Kitchen, guest: Guest) -> Person:
    if guest.user is None:
        return visitor(kitchen, guest.stars, guest.scale)
    return imported_users(kitchen, [guest.user])[0]


def plans_for(kitchen: Kitchen, guest: Guest, request: PlanRequest, count: int) -> list[Plan]:
    """Nothing is saved."""
    if guest.user is not None:
        return make_plans(kitchen, replace(request, user=guest.user), count, guest=True)
    (low, high), (least, most) = guest.scale, STARS
    history = {
        recipe: least + (most - least) * ((stars - low) / (high - low))
        for recipe, stars in guest.stars.items()
    }
    return make_plans(kitchen, request, count, history=history, guest=True)


def add_events(kitchen: Kitchen, rows: Sequence[RatingRow], scale: Scale) -> ImportSummary:
    """They count for their users at once, and for everybody from the next training."""
    summary = import_rating_rows(kitchen, "events", rows, scale=scale)
    queue_due_training(kitchen)
    return summary

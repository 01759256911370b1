"""How much of a cookbook can be planned, why the rest cannot, and how to mend many recipes at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from platewise.app.kitchen import Kitchen
from platewise.app.planning_desk import Desk
from platewise.catalog.cards import RecipeCard, card_at
from platewise.catalog.filters import UNKNOWN_INGREDIENT, Mask, one_of
from platewise.errors import PlatewiseError
from platewise.health.intake import DINNER_KCAL
from platewise.planning import dishes
from platewise.planning.household import PlanRequest, check_range
from platewise.recipes.kinds import COURSES
from platewise.store.recipes import RecipeRepository

MOST_AT_ONCE = 5000

_REVIEW = "The review queue lists the names; one correction mends every recipe that uses it."
#: The code and the advice for each reason that can be mended.
_MENDABLE = {
    dishes.NO_INGREDIENTS: ("empty", "Edit the recipes, or import them again."),
    dishes.NOT_MAIN: ("course", "If some are dinners, set their course to main."),
    dishes.TOO_LITTLE_KNOWN: ("unread", _REVIEW),
    dishes.ODD_SERVING: ("serving", "Resize them, which sets their servings."),
    UNKNOWN_INGREDIENT: ("inexact", _REVIEW),
}


@dataclass(frozen=True)
class Obstacle:
    #: For `held_back`: empty, course, unread, serving, inexact, or limit-1 and so on.
    code: str
    reason: str
    count: int
    #: Empty for the household's own limits.
    fix: str


@dataclass(frozen=True)
class Plannable:
    recipes: int
    #: Dinners that suit every member, on a day with time to spare.
    plannable: int
    #: Each other recipe is counted once, under its first reason.
    obstacles: list[Obstacle]


def plannable(kitchen: Kitchen) -> Plannable:
    desk = Desk(kitchen)
    obstacles = [obstacle for obstacle, _ in _obstacles(desk) if obstacle.count]
    return Plannable(len(desk.catalog), len(desk.catalog) - sum(o.count for o in obstacles), obstacles)


def held_back(kitchen: Kitchen, code: str, *, offset: int = 0, limit: int | None = 50) -> list[RecipeCard]:
    """Return the recipes that one obstacle holds back."""
    desk = Desk(kitchen)
    masks = {obstacle.code: mask for obstacle, mask in _obstacles(desk)}
    rows = np.flatnonzero(masks[one_of(code, tuple(masks), "a reason")])[offset:][:limit]
    return [card_at(desk.catalog, row) for row in rows]


def fix_recipes(
    kitchen: Kitchen,
    recipe_ids: Sequence[str],
    *,
    course: str | None = None,
    servings: float | None = None,
    minutes: int | None = None,
    resize: bool = False,
) -> int:
    """Change all of these recipes or none, and return how many changed.

    `resize` sets each recipe's servings to the number of dinners that its energy makes.
    """
    if len(recipe_ids) > MOST_AT_ONCE:
        raise PlatewiseError(f"Up to {MOST_AT_ONCE:,} recipes can be fixed at once. Name fewer.")
    if not (course or resize) and servings is None and minutes is None:
        raise PlatewiseError("Say what to change: the course, the servings or the minutes, or resize them.")
    check_range("The number of servings", servings, 1, 1000)
    check_range("The time in minutes", minutes, 1, 100_000)
    course = course and one_of(course, COURSES, "a course")
    catalog, changed = kitchen.catalog(), 0
    total_kcal = dishes.Dishes.of(catalog).kcal * catalog.servings
    with kitchen.write() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        for recipe_id in dict.fromkeys(recipe_ids):
            stored = repository.by_id(recipe_id)
            old, row = stored.recipe, int(catalog.positions(stored.key))
            new = replace(old, minutes=minutes or old.minutes)
            if resize and row >= 0 and total_kcal[row] > 0:
                new = replace(new, servings=max(1, round(float(total_kcal[row]) / DINNER_KCAL)))
            if servings:
                new = replace(new, servings=servings)
            if course and course != old.category:
                # The old category stays as a tag, so that nothing the owner wrote is lost.
                new = replace(new, category=course, tags=tuple(filter(None, (*old.tags, old.category))))
            if new != old:
                repository.edit(recipe_id, new)
                changed += 1
    return changed


def _obstacles(desk: Desk) -> list[tuple[Obstacle, Mask]]:
    limits = desk.limits(PlanRequest())
    reasons, left = dict(limits.dishes.obstacles), limits.dishes.dinners.copy()
    wishes = limits.everyones_wishes()
    own = {
        reason + (f" ({wish.member})" if wish.member else ""): held
        for wish in wishes
        for reason, held in wish.filter.exclusions(desk.catalog).items()
        if reason != UNKNOWN_INGREDIENT
    }
    if limits.budget is not None:
        own["has no known cost, which the budget needs"] = np.isnan(limits.dishes.cost(desk.prices))
    own[UNKNOWN_INGREDIENT] = ~desk.catalog.exact & any(wish.about_food for wish in wishes)
    for reason, held in own.items():
        reasons[reason] = held & left
        left &= ~held
    codes = {reason: (f"limit-{number}", "") for number, reason in enumerate(own, 1)} | _MENDABLE
    return [
        (Obstacle(codes[reason][0], reason, int(held.sum()), codes[reason][1]), held)
        for reason, held in reasons.items()
    ]

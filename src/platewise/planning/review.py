"""Check a plan against the limits as they stand now. Recipes, allergies and who eats may all have changed."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from platewise.catalog.filters import UNKNOWN_INGREDIENT
from platewise.errors import PlatewiseError
from platewise.planning.limits import NOBODY_HOME, Limits, cooking
from platewise.planning.meals import Meal, mended
from platewise.planning.problem import SLACK


@dataclass(frozen=True)
class Breach:
    meal: Meal
    message: str
    member: str | None = None
    #: It is about what somebody eats, and not about time or equipment.
    about_food: bool = False
    in_side: bool = False


def breaches(limits: Limits, meals: Sequence[Meal]) -> list[Breach]:
    """Return what is wrong with each meal that is still to be eaten: locks, sides and leftovers too."""
    return list(dict.fromkeys(breach for meal in meals for breach in _breaches(limits, meal)))


def _breaches(limits: Limits, meal: Meal) -> Iterator[Breach]:
    if (meal.state, meal.note) == ("out", NOBODY_HOME) and not limits.nobody_home(meal):
        names = " and ".join(member.name for member in limits.eaters(meal)) or "the household"
        yield Breach(meal, f"Nothing is planned for {names}")
    if meal.state != "planned":
        return
    if limits.nobody_home(meal) and not meal.locked:
        yield Breach(meal, f"{NOBODY_HOME} to eat it")
    catalog = limits.catalog
    for key, in_side in (meal.recipe_key, False), (meal.side_key, True):
        if key is None:
            continue
        position = int(catalog.positions(key))
        if position < 0:
            dish = "The side" if in_side else "The recipe"
            yield Breach(meal, f"{dish} has been deleted, so it cannot be checked", in_side=in_side)
            continue
        for wish in limits.wishes(meal):
            if limits.dishes.passing(wish.filter)[position]:
                continue
            reason = wish.filter.reasons(catalog, position)[0]
            doubt = "Cannot be checked" if reason == UNKNOWN_INGREDIENT else "Not"
            whose = f"{doubt} for {wish.member}: " if wish.member else ""
            yield Breach(
                meal, f"{whose}{catalog.titles[position]} {reason}", wish.member, wish.about_food, in_side
            )


def checked_locks(limits: Limits, meals: Sequence[Meal], since: dt.date = dt.date.min) -> list[Meal]:
    """Refuse to plan around a dish that somebody must not eat. A side that they must not eat just goes."""
    found = [breach for breach in breaches(limits, meals) if breach.about_food and breach.meal.date >= since]
    for breach in found:
        if not breach.in_side:
            raise PlatewiseError(
                f"{breach.meal.label} cannot stay as it is. {breach.message}. Swap that meal."
            )
    return _without_sides(meals, found)


def checked_change(
    limits: Limits, before: Sequence[Meal], after: Sequence[Meal], drop_sides: bool
) -> list[Meal]:
    """Refuse a change that newly serves somebody what they must not eat."""
    known = {(breach.meal.when, breach.message) for breach in breaches(limits, before)}
    new = [b for b in breaches(limits, after) if b.about_food and (b.meal.when, b.message) not in known]
    for breach in new:
        if not (breach.in_side and drop_sides):
            raise PlatewiseError(
                f"{breach.meal.label} was not changed. {breach.message}. Choose something else."
            )
    return _without_sides(after, new)


def _without_sides(meals: Sequence[Meal], found: Sequence[Breach]) -> list[Meal]:
    cooked_at = {Meal(b.meal.leftovers_of).when if b.meal.leftovers_of else b.meal.when for b in found}
    return mended([replace(meal, side_key=None) if meal.when in cooked_at else meal for meal in meals])


def broken_quotas(limits: Limits, meals: Sequence[Meal]) -> list[str]:
    """Return a sentence for each rule or budget that the plan does not keep."""
    cooked = [(meal, position) for meal, position in cooking(limits, meals) if position is not None]
    slots, week = [meal for meal, _ in cooked], {slot: position for slot, (_, position) in enumerate(cooked)}
    broken = [
        f"The plan does not keep to {quota.name}"
        + (f" in the week from {quota.since}" if quota.since else "")
        for quota in limits.quotas(slots, meals)
        if quota.used(week) > quota.most + SLACK
    ]
    if limits.budget is not None:
        cost = limits.dishes.cost(limits.prices)
        unpriced = [limits.catalog.titles[position] for position in week.values() if np.isnan(cost[position])]
        broken += [f"The budget leaves out {title}, whose cost is not known" for title in unpriced]
    return broken

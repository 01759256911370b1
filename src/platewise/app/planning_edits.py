"""What every change to a saved plan shares: reading it, checking it and saving it beside other writers."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

from platewise.app.kitchen import Kitchen
from platewise.app.planning import scored_plan
from platewise.app.planning_desk import Desk
from platewise.app.planning_results import Plan
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning.meals import KINDS, Kind, Meal, find
from platewise.planning.reasons import explained
from platewise.planning.review import checked_change
from platewise.store.households import HouseholdRepository
from platewise.store.plans import PlanRepository, StalePlanError, StoredPlan
from platewise.store.recipes import RecipeRepository

#: Each lost race is another writer's success, so this many people can change one plan at the same moment.
_TRIES = 25

P = ParamSpec("P")


def retrying(change: Callable[P, Plan]) -> Callable[P, Plan]:
    """Start again from the new plan if somebody else saved between this change's reading and writing."""

    @wraps(change)
    def retried(*args: P.args, **kwargs: P.kwargs) -> Plan:
        for _ in range(_TRIES - 1 if kwargs.get("version") is None else 0):
            with suppress(StalePlanError):
                return change(*args, **kwargs)
        return change(*args, **kwargs)

    return retried


@retrying
def if_still(
    kitchen: Kitchen, date: dt.date, kind: Kind, recipe_id: str | None, change: Callable[[int | None], Plan]
) -> Plan:
    """Call `change` with the plan's version if this meal still has the dish that somebody saw on it.

    So changes to different days never get in each other's way, and nobody replaces a dish unseen.
    """
    plan = plan_at(kitchen, date, kind, None)
    meal = find(plan.meals, date, kind) if plan else Meal(date, kind)
    key = None if meal.state == "out" else meal.recipe_key
    with kitchen.read() as db:
        found = RecipeRepository(db, kitchen.household_id).by_keys([key] if key else [], deleted_too=True)
    if (found[key].id if key in found else None) != recipe_id:
        raise ConflictError(f"Somebody else has just changed {meal.label}. Look at it, and try again.")
    return change(plan.version if plan else None)


def plan_at(kitchen: Kitchen, date: dt.date, kind: Kind, version: int | None) -> StoredPlan | None:
    if kind not in KINDS:
        raise PlatewiseError(f"{kind!r} is not a meal. Choose lunch or dinner.")
    with kitchen.read() as db:
        plans = PlanRepository(db, kitchen.household_id).touching(date, date)
    plan = next((p for p in plans if any((m.date, m.kind) == (date, kind) for m in p.meals)), None)
    if version is not None and (plan is None or plan.version != version):
        raise StalePlanError
    return plan


def open_meal(
    kitchen: Kitchen, date: dt.date, kind: Kind, version: int | None
) -> tuple[Desk, StoredPlan, Meal]:
    plan = plan_at(kitchen, date, kind, version)
    if plan is None:
        raise NotFoundError(f"No saved plan has a {kind} on {date}. Plan that day first.")
    return Desk(kitchen), plan, find(plan.meals, date, kind)


def open_plan(kitchen: Kitchen, plan_id: int, version: int | None) -> tuple[Desk, StoredPlan]:
    with kitchen.read() as db:
        plan = PlanRepository(db, kitchen.household_id).get(plan_id)
    if version not in (None, plan.version):
        raise StalePlanError
    return Desk(kitchen), plan


def commit(
    desk: Desk,
    plan: StoredPlan,
    meals: Sequence[Meal],
    *,
    also: Sequence[tuple[StoredPlan, Sequence[Meal]]] = (),
    chose_side: bool = False,
    undoable: bool = True,
    weights: Mapping[str, float] | None = None,
) -> Plan:
    """Check a plan's new meals, fill any that are open, and save them with any new `weights`."""
    notes: Sequence[str] = ()
    changed = []
    for before, after in (plan, meals), *also:
        after = checked_change(desk.limits(before.request), before.meals, after, drop_sides=not chose_side)
        if any(meal.is_open for meal in after):
            tastes = desk.tastes(before.request)
            planner = desk.planner(replace(before, meals=after), tastes)
            (filled,) = planner.fill(after)
            after, notes = explained(planner.limits, filled.meals, tastes.reasons), filled.notes
        # To undo half of a trade between two plans would double one dish and lose the other.
        changed.append(replace(before, meals=after, earlier=() if also else before.earlier))
    with desk.kitchen.write() as db:
        if weights:
            households = HouseholdRepository(db, desk.kitchen.household_id)
            household = households.begin_change(None)
            households.set_settings(household.settings.reweighted(weights), household.name)
        repository = PlanRepository(db, desk.kitchen.household_id)
        saved = [
            repository.update(each, undoable=undoable and not also) if each.id else repository.add(each)
            for each in changed
        ]
    return scored_plan(desk, saved[0], notes)

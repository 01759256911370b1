"""Changing a saved plan. A meal is named by its date.

With `version`, a change is refused if the plan is no longer that one. Without, it joins what others did.

A change that would serve somebody what they must not eat is refused. A dish chosen by hand may run past a
time limit, a rule or the budget, and the plan then carries a warning.
"""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace

from platewise.app.kitchen import Kitchen
from platewise.app.planning_desk import Desk
from platewise.app.planning_edits import commit, open_meal, open_plan, plan_at, retrying
from platewise.app.planning_results import Plan
from platewise.app.ratings import record_event
from platewise.errors import PlatewiseError
from platewise.planning import meals as changes
from platewise.planning.household import MOST_DAYS, MOST_PEOPLE, PlanRequest, check_range
from platewise.planning.limits import sittings
from platewise.planning.meals import STATES, Kind, Meal, State, find, mended, put
from platewise.planning.reasons import reasons_for
from platewise.planning.review import checked_locks
from platewise.recipes.typed import is_one_line
from platewise.store.plans import PlanRepository, StoredPlan

LONGEST_NOTE = 500
#: Rolling again stays away from this many earlier rolls.
_ROLLS_REMEMBERED = 4


@retrying
def swap(
    kitchen: Kitchen,
    date: dt.date,
    recipe_id: str | None = None,
    *,
    kind: Kind = "dinner",
    lock: bool = False,
    version: int | None = None,
) -> Plan:
    """Put a recipe on a meal, or with none the best alternative. A date with no plan gets one of its own."""
    desk = Desk(kitchen)
    plan = plan_at(kitchen, date, kind, version) or _with_new_meal(kitchen, Meal(date, kind))
    meal, tastes = _uncooked(find(plan.meals, date, kind)), desk.tastes(plan.request)
    planner = desk.planner(plan, tastes)
    if recipe_id is not None:
        key, why = desk.key_of(recipe_id), "Your choice"
    elif best := list(planner.alternatives(plan.meals, meal, 1)[1]):
        key, (why,) = int(desk.catalog.keys[best[0]]), reasons_for(planner.limits, best, tastes.reasons(best))
    else:
        raise PlatewiseError("No other recipe fits that meal. Add recipes, or choose one by its id.")
    chosen = replace(meal.emptied(), recipe_key=key, locked=lock, why=why)
    meals = planner.with_side(mended(put(plan.meals, chosen)), chosen)
    return commit(desk, _passing_over(plan, [meal]), meals)


@retrying
def lock(
    kitchen: Kitchen, date: dt.date, locked: bool = True, *, kind: Kind = "dinner", version: int | None = None
) -> Plan:
    """Keep a meal as it is when the plan is rebalanced, rolled or made again."""
    desk, plan, meal = open_meal(kitchen, date, kind, version)
    if locked:
        checked_locks(desk.limits(plan.request), sittings(meal, plan.meals))
    return commit(desk, plan, put(plan.meals, replace(meal, locked=locked)))


@retrying
def rebalance(
    kitchen: Kitchen,
    plan_id: int,
    *,
    use_up: Sequence[str] | None = None,
    weights: Mapping[str, float] | None = None,
    version: int | None = None,
) -> Plan:
    """Plan again around the locked, cooked and past meals. `use_up` replaces the plan's foods to use up.

    `weights` become the household's, but only together with the new meals.
    """
    desk, plan = open_plan(kitchen, plan_id, version)
    if weights:
        desk.household = replace(desk.household, settings=desk.household.settings.reweighted(weights))
    if use_up is not None:
        plan = replace(plan, request=replace(plan.request, use_up=tuple(use_up)))
    return commit(desk, plan, _reopened(desk, plan), weights=weights)


@retrying
def roll(kitchen: Kitchen, plan_id: int, *, version: int | None = None) -> Plan:
    """As `rebalance`, but with other dishes than now and than in the last few rolls."""
    desk, plan = open_plan(kitchen, plan_id, version)
    meals = _reopened(desk, plan)
    gone = [old for old, new in zip(plan.meals, meals, strict=True) if new.recipe_key is None]
    return commit(desk, _passing_over(plan, gone), meals)


@retrying
def move(
    kitchen: Kitchen,
    date: dt.date,
    to: dt.date,
    *,
    kind: Kind = "dinner",
    to_kind: Kind | None = None,
    version: int | None = None,
) -> Plan:
    """Let two meals trade places, in one plan or two. Moving to an unplanned date leaves this one out."""
    desk, plan, meal = open_meal(kitchen, date, kind, version)
    to_kind = to_kind or kind
    other = plan_at(kitchen, to, to_kind, None)
    if other is None:
        if abs((to - date).days) > MOST_DAYS:
            raise PlatewiseError(f"A meal can move up to {MOST_DAYS} days. Plan that week, then swap it in.")
        other = plan = replace(plan, meals=put(plan.meals, Meal(to, to_kind, state="out")))
    both = put(plan.meals, *other.meals)
    traded = changes.moved(both, _uncooked(meal), _uncooked(find(both, to, to_kind)))
    edits = []
    for stored in (plan, other) if other.id != plan.id else (plan,):
        times = {meal.when for meal in stored.meals}
        edits.append((stored, mended([meal for meal in traded if meal.when in times])))
    return commit(desk, *edits[0], also=edits[1:])


@retrying
def cook_twice(
    kitchen: Kitchen,
    date: dt.date,
    again: dt.date,
    *,
    again_kind: Kind = "dinner",
    version: int | None = None,
) -> Plan:
    """Cook enough at one dinner to eat the leftovers at a later meal. A lunch is added if there is none."""
    desk, plan, source = open_meal(kitchen, date, "dinner", version)
    holder = plan_at(kitchen, again, again_kind, None)
    if holder and holder.id != plan.id:
        raise PlatewiseError(
            f"{again} belongs to another plan. Choose a day of this one, or an unplanned day."
        )
    later = _uncooked(find(plan.meals, again, again_kind)) if holder else Meal(again, again_kind)
    if later.locked:
        raise PlatewiseError(f"{later.label} is locked. Unlock it first.")
    return commit(desk, plan, changes.with_leftovers(plan.meals, source, later))


@retrying
def mark(
    kitchen: Kitchen,
    date: dt.date,
    state: State,
    *,
    kind: Kind = "dinner",
    note: str | None = None,
    version: int | None = None,
) -> Plan:
    """Mark a meal cooked, skipped, out, or planned again. Cooked and skipped teach taste; out does not."""
    desk, plan, meal = open_meal(kitchen, date, kind, version)
    if state not in STATES:
        raise PlatewiseError(f"{state!r} is not a state. Choose from {', '.join(STATES)}.")
    if meal.recipe_key is None and state in ("cooked", "skipped"):
        raise PlatewiseError(f"Nothing is planned for {meal.label}. Swap a recipe in first.")
    if note is not None and not (len(note) <= LONGEST_NOTE and is_one_line(note)):
        raise PlatewiseError(f"A note is one line of up to {LONGEST_NOTE} characters.")
    note = note if note is not None else meal.note if state == meal.state else ""
    marked = replace(meal, state=state, note=note)
    result = commit(desk, plan, mended(put(plan.meals, marked)))
    _teach(desk, meal, state)
    return result


@retrying
def set_people(
    kitchen: Kitchen,
    date: dt.date,
    people: float | None,
    *,
    kind: Kind = "dinner",
    version: int | None = None,
) -> Plan:
    """Cook one meal for this many adult portions, or with `None` for the usual number."""
    check_range("The number of people", people, 0.5, MOST_PEOPLE)
    desk, plan, meal = open_meal(kitchen, date, kind, version)
    return commit(desk, plan, put(plan.meals, replace(meal, people=people)))


@retrying
def set_side(
    kitchen: Kitchen,
    date: dt.date,
    recipe_id: str | None,
    *,
    kind: Kind = "dinner",
    version: int | None = None,
) -> Plan:
    """Choose a meal's side, or with `None` do without."""
    desk, plan, meal = open_meal(kitchen, date, kind, version)
    if meal.recipe_key is None or meal.leftovers_of:
        raise PlatewiseError(f"Nothing is cooked on {meal.label}, so it takes no side of its own.")
    sided = replace(meal, side_key=desk.key_of(recipe_id) if recipe_id else None)
    return commit(desk, plan, mended(put(plan.meals, sided)), chose_side=True)


@retrying
def rate_plan(kitchen: Kitchen, plan_id: int, stars: int | None, *, version: int | None = None) -> Plan:
    """Give a whole plan 1 to 5 stars. As in the thesis, no model learns from it."""
    check_range("The rating", stars, 1, 5)
    desk, plan = open_plan(kitchen, plan_id, version)
    return commit(desk, replace(plan, rating=stars), plan.meals)


@retrying
def undo(kitchen: Kitchen, plan_id: int, *, version: int | None = None) -> Plan:
    """Take back the last change to a plan's meals, whoever made it."""
    desk, plan = open_plan(kitchen, plan_id, version)
    if not plan.earlier:
        raise PlatewiseError("This plan has no change to undo.")
    earlier = plan.undone()
    result = commit(desk, replace(earlier, meals=plan.meals), earlier.meals, undoable=False)
    states = {(meal.when, meal.recipe_key): meal.state for meal in earlier.meals}
    for meal in plan.meals:
        _teach(desk, meal, states.get((meal.when, meal.recipe_key), meal.state))
    return result


def _with_new_meal(kitchen: Kitchen, meal: Meal) -> StoredPlan:
    """A lunch joins the plan of that day's dinner, and a dinner that of its lunch."""
    with kitchen.read() as db:
        plans = PlanRepository(db, kitchen.household_id).touching(meal.date, meal.date)
    plan = plans[0] if plans else StoredPlan(PlanRequest(meal.date, 1), [])
    return replace(plan, meals=put([meal], *plan.meals))


def _uncooked(meal: Meal) -> Meal:
    if meal.state == "cooked":
        raise PlatewiseError(f"{meal.label} is already cooked. Mark it planned first.")
    return meal


def _teach(desk: Desk, meal: Meal, state: State) -> None:
    """Tell taste of a meal's new state, and take back what its old one told."""
    position = int(desk.catalog.positions(meal.recipe_key or -1))
    if position < 0 or state == meal.state or meal.leftovers_of:
        return
    for event, undo in (meal.state, True), (state, False):
        if event in ("cooked", "skipped"):
            record_event(desk.kitchen, desk.catalog.ids[position], event, day=meal.date, undo=undo)


def _reopened(desk: Desk, plan: StoredPlan) -> list[Meal]:
    limits = desk.limits(plan.request)
    meals = limits.attended(changes.reopened(plan.meals, desk.today), desk.today)
    if meals == list(plan.meals):
        raise PlatewiseError(
            "Every meal of this plan is locked, done or past. Unlock one, or make a new plan."
        )
    return checked_locks(limits, meals, desk.today)


def _passing_over(plan: StoredPlan, gone: Sequence[Meal]) -> StoredPlan:
    keys = dict.fromkeys([*(meal.recipe_key for meal in gone if meal.recipe_key), *plan.passed_over])
    return replace(plan, passed_over=list(keys)[: _ROLLS_REMEMBERED * max(len(plan.meals), 7)])

"""Changing a saved plan. A meal is named by its date.

With `version`, a change is refused if the plan is no longer that one. Without, it joins what others did.

A change that would serve somebody what they must not eat is refused. A dish chosen by hand may run past a
time limit, a rule or the budget, and the plan then carries a warning.
"""

import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

from platewise.app.cookbook import find_recipes
from platewise.app.kitchen import Kitchen
from platewise.app.planning import scored_plan
from platewise.app.planning_desk import Desk
from platewise.app.planning_results import Alternative, Plan
from platewise.app.ratings import record_event
from platewise.catalog.cards import RecipeCard, card_at, whole
from platewise.catalog.filters import RecipeFilter
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning import meals as changes
from platewise.planning.household import MOST_DAYS, MOST_PEOPLE, PlanRequest, check_range
from platewise.planning.limits import sittings
from platewise.planning.meals import KINDS, STATES, Kind, Meal, State, find, mended, put
from platewise.planning.reasons import effect, explained, reasons_for
from platewise.planning.review import checked_change, checked_locks
from platewise.planning.sides import sides_for
from platewise.recipes.typed import is_one_line
from platewise.store.plans import PlanRepository, StalePlanError, StoredPlan
from platewise.store.recipes import RecipeRepository

MOST_ALTERNATIVES = 50
LONGEST_NOTE = 500
#: Rolling again stays away from this many earlier rolls.
_ROLLS_REMEMBERED = 4
#: Each lost race is another writer's success, so this many people can change one plan at the same moment.
_TRIES = 25

P = ParamSpec("P")


def _retried(change: Callable[P, Plan]) -> Callable[P, Plan]:
    """Start again from the new plan if somebody else saved between this change's reading and writing."""

    @wraps(change)
    def retried(*args: P.args, **kwargs: P.kwargs) -> Plan:
        for _ in range(_TRIES - 1 if kwargs.get("version") is None else 0):
            with suppress(StalePlanError):
                return change(*args, **kwargs)
        return change(*args, **kwargs)

    return retried


@_retried
def if_still(
    kitchen: Kitchen, date: dt.date, kind: Kind, recipe_id: str | None, change: Callable[[int | None], Plan]
) -> Plan:
    """Call `change` with the plan's version if this meal still has the dish that somebody saw on it.

    So changes to different days never get in each other's way, and nobody replaces a dish unseen.
    """
    plan = _plan_at(kitchen, date, kind, None)
    meal = find(plan.meals, date, kind) if plan else Meal(date, kind)
    key = None if meal.state == "out" else meal.recipe_key
    with kitchen.read() as db:
        found = RecipeRepository(db, kitchen.household_id).by_keys([key] if key else [], deleted_too=True)
    if (found[key].id if key in found else None) != recipe_id:
        raise ConflictError(f"Somebody else has just changed {meal.label}. Look at it, and try again.")
    return change(plan.version if plan else None)


def alternatives(
    kitchen: Kitchen, date: dt.date, *, kind: Kind = "dinner", count: int = 5
) -> list[Alternative]:
    """Return the best other dishes for a meal, within every limit, and what each does to the plan."""
    check_range("The number of alternatives", count, 1, MOST_ALTERNATIVES)
    desk, plan, meal = _open(kitchen, date, kind, None)
    planner = desk.planner(plan, desk.tastes(plan.request))
    now, found = planner.alternatives(plan.meals, meal, count)
    catalog, dishes, rows = desk.catalog, planner.limits.dishes, list(found)
    result, liked = [], desk.tastes(plan.request).reasons(rows) if rows else []
    for row, why in zip(rows, reasons_for(planner.limits, rows, liked), strict=True):
        scored = found[row]
        moves = {term: value - (now or scored).terms[term] for term, value in scored.terms.items()}
        result.append(
            Alternative(
                recipe_id=catalog.ids[row],
                title=catalog.titles[row],
                minutes=whole(catalog.minutes[row]),
                minutes_estimated=bool(catalog.minutes_estimated[row]),
                kcal=whole(dishes.kcal[row] * dishes.portion[row]),
                fsa=whole(catalog.fsa[row]),
                why=why,
                score=scored.score,
                score_change=scored.score - (now or scored).score,
                term_changes=moves,
                effect=effect(moves),
                recipe_key=int(catalog.keys[row]),
            )
        )
    return result


def side_choices(
    kitchen: Kitchen, date: dt.date, *, kind: Kind = "dinner", count: int = 8
) -> list[RecipeCard]:
    """Return the best sides for a meal that are within its limits."""
    check_range("The number of sides", count, 1, MOST_ALTERNATIVES)
    desk, plan, meal = _open(kitchen, date, kind, None)
    conditions = desk.limits(plan.request).conditions([meal], plan.meals)
    main = int(desk.catalog.positions(meal.recipe_key or -1))
    if main < 0:
        return []
    rows = sides_for(desk.catalog, desk.tastes(plan.request).taste, conditions, main)
    return [card_at(desk.catalog, row) for row in rows[:count]]


def search_for_meal(
    kitchen: Kitchen, date: dt.date, query: str, *, kind: Kind = "dinner"
) -> list[RecipeCard]:
    """Search the recipes that everybody at a meal, and at its leftovers, may eat."""
    desk, plan, meal = _open(kitchen, date, kind, None)
    limits, allowed = desk.limits(plan.request), RecipeFilter()
    for sitting in sittings(meal, plan.meals):
        for wish in limits.wishes(sitting):
            allowed |= wish.filter if wish.about_food else RecipeFilter()
    return find_recipes(kitchen, query, allowed, limit=12).recipes


@_retried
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
    plan = _plan_at(kitchen, date, kind, version) or _with_new_meal(kitchen, Meal(date, kind))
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
    return _commit(desk, _passing_over(plan, [meal]), meals)


@_retried
def lock(
    kitchen: Kitchen, date: dt.date, locked: bool = True, *, kind: Kind = "dinner", version: int | None = None
) -> Plan:
    """Keep a meal as it is when the plan is rebalanced, rolled or made again."""
    desk, plan, meal = _open(kitchen, date, kind, version)
    if locked:
        checked_locks(desk.limits(plan.request), sittings(meal, plan.meals))
    return _commit(desk, plan, put(plan.meals, replace(meal, locked=locked)))


@_retried
def rebalance(
    kitchen: Kitchen, plan_id: int, *, use_up: Sequence[str] | None = None, version: int | None = None
) -> Plan:
    """Plan again around the locked, cooked and past meals. `use_up` replaces the plan's foods to use up."""
    desk, plan = _open_plan(kitchen, plan_id, version)
    if use_up is not None:
        plan = replace(plan, request=replace(plan.request, use_up=tuple(use_up)))
    return _commit(desk, plan, _reopened(desk, plan))


@_retried
def roll(kitchen: Kitchen, plan_id: int, *, version: int | None = None) -> Plan:
    """As `rebalance`, but with other dishes than now and than in the last few rolls."""
    desk, plan = _open_plan(kitchen, plan_id, version)
    meals = _reopened(desk, plan)
    gone = [old for old, new in zip(plan.meals, meals, strict=True) if new.recipe_key is None]
    return _commit(desk, _passing_over(plan, gone), meals)


@_retried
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
    desk, plan, meal = _open(kitchen, date, kind, version)
    to_kind = to_kind or kind
    other = _plan_at(kitchen, to, to_kind, None)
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
    return _commit(desk, *edits[0], also=edits[1:])


@_retried
def cook_twice(
    kitchen: Kitchen,
    date: dt.date,
    again: dt.date,
    *,
    again_kind: Kind = "dinner",
    version: int | None = None,
) -> Plan:
    """Cook enough at one dinner to eat the leftovers at a later meal. A lunch is added if there is none."""
    desk, plan, source = _open(kitchen, date, "dinner", version)
    holder = _plan_at(kitchen, again, again_kind, None)
    if holder and holder.id != plan.id:
        raise PlatewiseError(
            f"{again} belongs to another plan. Choose a day of this one, or an unplanned day."
        )
    later = _uncooked(find(plan.meals, again, again_kind)) if holder else Meal(again, again_kind)
    if later.locked:
        raise PlatewiseError(f"{later.label} is locked. Unlock it first.")
    return _commit(desk, plan, changes.with_leftovers(plan.meals, source, later))


@_retried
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
    desk, plan, meal = _open(kitchen, date, kind, version)
    if state not in STATES:
        raise PlatewiseError(f"{state!r} is not a state. Choose from {', '.join(STATES)}.")
    if meal.recipe_key is None and state in ("cooked", "skipped"):
        raise PlatewiseError(f"Nothing is planned for {meal.label}. Swap a recipe in first.")
    if note is not None and not (len(note) <= LONGEST_NOTE and is_one_line(note)):
        raise PlatewiseError(f"A note is one line of up to {LONGEST_NOTE} characters.")
    note = note if note is not None else meal.note if state == meal.state else ""
    marked = replace(meal, state=state, note=note)
    result = _commit(desk, plan, mended(put(plan.meals, marked)))
    _teach(desk, meal, state)
    return result


@_retried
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
    desk, plan, meal = _open(kitchen, date, kind, version)
    return _commit(desk, plan, put(plan.meals, replace(meal, people=people)))


@_retried
def set_side(
    kitchen: Kitchen,
    date: dt.date,
    recipe_id: str | None,
    *,
    kind: Kind = "dinner",
    version: int | None = None,
) -> Plan:
    """Choose a meal's side, or with `None` do without."""
    desk, plan, meal = _open(kitchen, date, kind, version)
    if meal.recipe_key is None or meal.leftovers_of:
        raise PlatewiseError(f"Nothing is cooked on {meal.label}, so it takes no side of its own.")
    sided = replace(meal, side_key=desk.key_of(recipe_id) if recipe_id else None)
    return _commit(desk, plan, mended(put(plan.meals, sided)), chose_side=True)


@_retried
def rate_plan(kitchen: Kitchen, plan_id: int, stars: int | None, *, version: int | None = None) -> Plan:
    """Give a whole plan 1 to 5 stars. As in the thesis, no model learns from it."""
    check_range("The rating", stars, 1, 5)
    desk, plan = _open_plan(kitchen, plan_id, version)
    return _commit(desk, replace(plan, rating=stars), plan.meals)


def _plan_at(kitchen: Kitchen, date: dt.date, kind: Kind, version: int | None) -> StoredPlan | None:
    if kind not in KINDS:
        raise PlatewiseError(f"{kind!r} is not a meal. Choose lunch or dinner.")
    with kitchen.read() as db:
        plans = PlanRepository(db, kitchen.household_id).touching(date, date)
    plan = next((p for p in plans if any((m.date, m.kind) == (date, kind) for m in p.meals)), None)
    if version is not None and (plan is None or plan.version != version):
        raise StalePlanError
    return plan


def _with_new_meal(kitchen: Kitchen, meal: Meal) -> StoredPlan:
    """A lunch joins the plan of that day's dinner, and a dinner that of its lunch."""
    with kitchen.read() as db:
        plans = PlanRepository(db, kitchen.household_id).touching(meal.date, meal.date)
    plan = plans[0] if plans else StoredPlan(PlanRequest(meal.date, 1), [])
    return replace(plan, meals=put([meal], *plan.meals))


def _open(kitchen: Kitchen, date: dt.date, kind: Kind, version: int | None) -> tuple[Desk, StoredPlan, Meal]:
    plan = _plan_at(kitchen, date, kind, version)
    if plan is None:
        raise NotFoundError(f"No saved plan has a {kind} on {date}. Plan that day first.")
    return Desk(kitchen), plan, find(plan.meals, date, kind)


def _open_plan(kitchen: Kitchen, plan_id: int, version: int | None) -> tuple[Desk, StoredPlan]:
    with kitchen.read() as db:
        plan = PlanRepository(db, kitchen.household_id).get(plan_id)
    if version not in (None, plan.version):
        raise StalePlanError
    return Desk(kitchen), plan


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


def _commit(
    desk: Desk,
    plan: StoredPlan,
    meals: Sequence[Meal],
    *,
    also: Sequence[tuple[StoredPlan, Sequence[Meal]]] = (),
    chose_side: bool = False,
) -> Plan:
    """Check a plan's new meals, fill any that are open, and save."""
    notes: Sequence[str] = ()
    changed = []
    for before, after in (plan, meals), *also:
        after = checked_change(desk.limits(before.request), before.meals, after, drop_sides=not chose_side)
        if any(meal.is_open for meal in after):
            tastes = desk.tastes(before.request)
            planner = desk.planner(replace(before, meals=after), tastes)
            (filled,) = planner.fill(after)
            after, notes = explained(planner.limits, filled.meals, tastes.reasons), filled.notes
        changed.append(replace(before, meals=after))
    with desk.kitchen.write() as db:
        repository = PlanRepository(db, desk.kitchen.household_id)
        saved = [repository.update(each) if each.id else repository.add(each) for each in changed]
    return scored_plan(desk, saved[0], notes)

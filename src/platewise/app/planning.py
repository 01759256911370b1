"""Making, saving and reading plans."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from platewise.app.executors import local_pool, map_in_order
from platewise.app.household import today
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.people import imported_users
from platewise.app.planning_desk import Desk, Tastes
from platewise.app.planning_results import MealWarning, Plan, PlannedMeal
from platewise.errors import NotFoundError, PlatewiseError
from platewise.planning.household import MOST_PLANS, PlanRequest, check_range
from platewise.planning.limits import Limits
from platewise.planning.meals import KINDS, Meal, mended, put, reopened
from platewise.planning.reasons import explained
from platewise.planning.review import breaches, checked_locks
from platewise.store.database import batches
from platewise.store.plans import PlanRepository, Span, StoredPlan

#: Weeks at the default effort below which starting workers takes longer than the work.
WORTH_A_POOL = 500
_USERS_A_TASK = 20


def make_plan(
    kitchen: Kitchen,
    request: PlanRequest | None = None,
    *,
    history: Mapping[str, float] | None = None,
    save: bool = False,
) -> Plan:
    """Plan for the household's taste, for `request.user`'s, or for a `history` of 1 to 5 stars by recipe id.

    Saved meals on the same dates stay if they are locked, cooked, skipped or out.
    """
    (plan,) = make_plans(kitchen, request or PlanRequest(), 1, history=history)
    return save_plan(kitchen, plan) if save else plan


def make_plans(
    kitchen: Kitchen,
    request: PlanRequest,
    count: int,
    *,
    history: Mapping[str, float] | None = None,
    guest: bool = False,
) -> list[Plan]:
    """Return up to `count` plans to choose from, best first. The same call gives the same plans.

    A `guest`'s plans know nothing of the household's members, limits, taste or saved meals.
    """
    check_range("The number of plans", count, 1, MOST_PLANS)
    desk = Desk(kitchen, guest=guest)
    if guest and history is None and request.user is None:
        history = {}
    blank, around = _blank(desk, request)
    return _fill(desk, blank, around, desk.tastes(request, history), count)


def plan_for_users(
    kitchen: Kitchen,
    users: Sequence[str],
    request: PlanRequest,
    count: int = 1,
    executor: Executor | None = None,
) -> Iterator[Plan]:
    """Yield each imported user's plans, in order. An executor's workers must see the same home folder."""
    check_range("The number of plans", count, 1, MOST_PLANS)
    desk = Desk(kitchen)
    blank, around = _blank(desk, request)
    with ExitStack() as stack:
        if (
            executor is None
            and len(users) * count * max(request.effort, 1) >= WORTH_A_POOL
            and len(users) > 1
        ):
            executor = stack.enter_context(local_pool())
        if executor is None:
            yield from _for_each(desk, users, blank, around, count)
            return
        # The first is planned here, so that a missing model is trained once, and not by every worker.
        yield from _for_each(desk, users[:1], blank, around, count)
        place = kitchen.installation.home, kitchen.household_id
        size = max(1, round(_USERS_A_TASK / max(request.effort, 1)))
        calls = ((*place, some, blank, around, count) for some in batches(users[1:], size))
        for plans in map_in_order(executor, plan_chunk, calls):
            yield from plans


def plan_chunk(
    home: Path, household_id: int, users: Sequence[str], blank: StoredPlan, around: Sequence[Meal], count: int
) -> list[Plan]:
    """What a worker runs."""
    return list(_for_each(Desk(Kitchen(_installation(home), household_id)), users, blank, around, count))


def save_plan(kitchen: Kitchen, plan: Plan) -> Plan:
    """Save a plan that was just made, in place of any meals on the same dates."""
    with kitchen.write() as db:
        stored = PlanRepository(db, kitchen.household_id).add(plan.stored)
    days, lunches = (
        [replace(meal, plan_id=stored.id) for meal in meals] for meals in (plan.days, plan.lunches)
    )
    return replace(plan, id=stored.id, version=stored.version, stored=stored, days=days, lunches=lunches)


def get_plan(kitchen: Kitchen, plan_id: int, *, scored: bool = True) -> Plan:
    """Return a saved plan, checked against the household as it is now."""
    with kitchen.read() as db:
        stored = PlanRepository(db, kitchen.household_id).get(plan_id)
    return scored_plan(Desk(kitchen), stored) if scored else Desk(kitchen).describe(stored, None)


def plan_spans(kitchen: Kitchen) -> list[Span]:
    with kitchen.read() as db:
        return PlanRepository(db, kitchen.household_id).spans()


def first_free_day(kitchen: Kitchen) -> dt.date:
    """Return where a new plan would start: today, or after the plans that run on from today."""
    day = today(kitchen)
    for span in plan_spans(kitchen):
        # A lone dinner is planned around, not after.
        if span.start <= day <= span.end and span.start < span.end:
            day = span.end + dt.timedelta(1)
    return day


def current_plan(kitchen: Kitchen, date: dt.date | None = None) -> Plan:
    """Return the saved plan of a date, by default today's; failing that the next one, or else the last."""
    return scored_plan(Desk(kitchen), _current(kitchen, date))


def plan_in_view(kitchen: Kitchen, plan_id: int | None) -> tuple[Plan | None, list[Span]]:
    """Return that plan, unscored, and every plan's dates. If it is gone, return today's or the next."""
    desk = Desk(kitchen)
    with kitchen.read() as db:
        repository = PlanRepository(db, kitchen.household_id)
        spans, stored = repository.spans(), None
        if plan_id and any(span.id == plan_id for span in spans):
            stored = repository.get(plan_id)
        elif any(span.end >= desk.today for span in spans):
            stored = repository.nearest(desk.today)
    return desk.describe(stored, None) if stored else None, spans


def current_plan_id(kitchen: Kitchen, date: dt.date | None = None) -> int:
    return _current(kitchen, date).id or 0


def current_dates(kitchen: Kitchen, date: dt.date | None = None) -> list[dt.date]:
    """Return the dates of `current_plan`, or none if no plan is saved."""
    stored = _nearest(kitchen, date)
    return sorted({meal.date for meal in stored.meals}) if stored else []


def past_plans(kitchen: Kitchen, *, offset: int = 0, limit: int = 20) -> list[Plan]:
    """Return saved plans, the latest first and without scores."""
    desk = Desk(kitchen)
    with kitchen.read() as db:
        found = PlanRepository(db, kitchen.household_id).latest(offset, limit)
    return [desk.describe(stored, None) for stored in found]


def meals_between(
    kitchen: Kitchen, first: dt.date, last: dt.date, *, with_leftovers: bool = False
) -> list[PlannedMeal]:
    """Return the saved meals from the first date to the last, both included, whichever plans they are in.

    `with_leftovers` adds the later meals that are cooked on those dates.
    """

    def wanted(meal: PlannedMeal) -> bool:
        dates = meal.date, meal.leftovers_of if with_leftovers else None
        return any(date and first <= date <= last for date in dates)

    desk = Desk(kitchen)
    with kitchen.read() as db:
        found = PlanRepository(db, kitchen.household_id).touching(first, last)
    meals = (meal for stored in found for meal in desk.describe_meals(stored) if wanted(meal))
    return sorted(meals, key=lambda meal: (meal.date, KINDS.index(meal.meal)))


def upcoming_warnings(kitchen: Kitchen) -> list[MealWarning]:
    """Check every saved meal from today on. Call it after a change to a recipe, an allergy or who eats."""
    desk = Desk(kitchen)
    with kitchen.read() as db:
        found = PlanRepository(db, kitchen.household_id).touching(desk.today, dt.date.max)
    return [
        MealWarning(breach.meal.date, breach.meal.kind, breach.member, breach.message)
        for stored in found
        for breach in breaches(desk.limits(stored.request), stored.meals)
        if breach.meal.date >= desk.today
    ]


def delete_plan(kitchen: Kitchen, plan_id: int) -> None:
    with kitchen.write() as db:
        PlanRepository(db, kitchen.household_id).remove(plan_id)


def scored_plan(desk: Desk, stored: StoredPlan, notes: Sequence[str] = ()) -> Plan:
    planner = desk.planner(stored, desk.tastes(stored.request))
    return desk.describe(stored, planner.score(stored.meals), notes, planner.limits)


def _current(kitchen: Kitchen, date: dt.date | None) -> StoredPlan:
    stored = _nearest(kitchen, date)
    if stored is None:
        raise NotFoundError("No plan is saved yet.", on_command_line="Make one with `platewise plan --save`.")
    return stored


def _nearest(kitchen: Kitchen, date: dt.date | None) -> StoredPlan | None:
    date = date or today(kitchen)
    with kitchen.read() as db:
        return PlanRepository(db, kitchen.household_id).nearest(date)


def _blank(desk: Desk, request: PlanRequest) -> tuple[StoredPlan, list[Meal]]:
    """Return the plan with only what is already settled in it, and the saved meals near it."""
    start = request.start or desk.today
    request = replace(request, start=start)
    limits = desk.limits(request)
    dates = [start + dt.timedelta(day) for day in range(request.days)]
    blank = [Meal(date, kind) for date in dates for kind in (KINDS if request.lunches else KINDS[1:])]
    around, times = desk.meals_around(dates[0], dates[-1]), {meal.when for meal in blank}
    saved = mended([meal for meal in around if meal.date in dates and (meal.recipe_key or meal.note)])
    # A plan without lunches takes over the settled ones, and ends the others.
    kept = [meal for meal in reopened(saved, start) if meal.when in times or not meal.is_open]
    meals = limits.attended(put(blank, *kept), start)
    around = [meal for meal in around if meal.date not in dates]
    return StoredPlan(request, checked_locks(limits, _with_locks(desk, limits, meals))), around


def _with_locks(desk: Desk, limits: Limits, meals: list[Meal]) -> list[Meal]:
    dinners, locks = [meal for meal in meals if meal.kind == "dinner"], []
    for day, recipe_id in limits.request.locks.items():
        if dinners[day - 1].state == "cooked":
            raise PlatewiseError(f"{dinners[day - 1].label} is already cooked. Lock another day.")
        chosen = replace(dinners[day - 1].emptied(), recipe_key=desk.key_of(recipe_id))
        locks.append(replace(chosen, locked=True, why="Your choice"))
    for breach in breaches(limits, locks):
        raise PlatewiseError(f"{breach.meal.label} cannot be locked. {breach.message}. Lock another recipe.")
    return mended(put(meals, *locks))


def _fill(desk: Desk, blank: StoredPlan, around: Sequence[Meal], tastes: Tastes, count: int) -> list[Plan]:
    planner = desk.planner(blank, tastes, around)
    limits = planner.limits
    return [
        desk.describe(
            replace(blank, meals=explained(limits, filled.meals, tastes.reasons)),
            filled.scored,
            (*tastes.notes, *filled.notes),
            limits,
        )
        for filled in planner.fill(blank.meals, count)
    ]


def _for_each(
    desk: Desk, users: Sequence[str], blank: StoredPlan, around: Sequence[Meal], count: int
) -> Iterator[Plan]:
    for user, person in zip(users, imported_users(desk.kitchen, users), strict=True):
        theirs = replace(blank, request=replace(blank.request, user=user))
        yield from _fill(desk, theirs, around, desk.tastes_of(theirs.request, [person]), count)


@lru_cache(maxsize=1)
def _installation(home: Path) -> Installation:
    if not home.is_dir():
        raise PlatewiseError(
            f"A worker cannot see the home folder {home}. Share it, or plan without a cluster."
        )
    return Installation(home)

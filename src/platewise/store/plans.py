"""The saved plans of exactly one household. Across them, a date has at most one lunch and one dinner."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from platewise.errors import ConflictError, NotFoundError
from platewise.planning.household import PlanRequest
from platewise.planning.meals import Meal, mended, put
from platewise.store.households import HouseholdRepository, from_document
from platewise.store.tables.plans import meals, plans

_MEAL_COLUMNS = [meals.c[field.name] for field in fields(Meal)]
_LARGEST_ID = 2**31 - 1
MOST_UNDONE = 10


@dataclass(frozen=True)
class StoredPlan:
    request: PlanRequest
    meals: Sequence[Meal]
    passed_over: Sequence[int] = ()
    rating: int | None = None
    #: `None` until it is saved.
    id: int | None = None
    version: int | None = None
    #: For `undone`.
    earlier: Sequence[Mapping[str, Any]] = ()

    def undone(self) -> "StoredPlan":
        """Return the plan as it was before its last change."""
        last, *rest = self.earlier
        return replace(
            self,
            request=_request(last["request"]),
            meals=[_meal(document) for document in last["meals"]],
            passed_over=last["passed_over"],
            earlier=rest,
        )


class Span(NamedTuple):
    id: int
    start: dt.date
    end: dt.date


class StalePlanError(ConflictError):
    def __str__(self) -> str:
        return "Somebody else has changed this plan. Open it again and repeat your change."


class PlanRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id
        self._own_plans = plans.c.household_id == household_id
        self._own_meals = meals.c.household_id == household_id

    def get(self, plan_id: int) -> StoredPlan:
        for plan in self._find(plans.c.id == plan_id) if 0 < plan_id <= _LARGEST_ID else ():
            return plan
        raise NotFoundError(f"There is no plan {plan_id}. It may have been deleted, or planned over.")

    def touching(self, first: dt.date, last: dt.date) -> list[StoredPlan]:
        """Return, whole, each plan with a meal on these dates or between them, earliest first."""
        within = select(meals.c.plan_id).where(self._own_meals, meals.c.date.between(first, last))
        return self._find(plans.c.id.in_(within))

    def meals_between(self, first: dt.date, last: dt.date) -> list[Meal]:
        every = (meal for plan in self.touching(first, last) for meal in plan.meals)
        return put(meal for meal in every if first <= meal.date <= last)

    def nearest(self, date: dt.date) -> StoredPlan | None:
        """Return the plan of the first meal from a date on, or else of the last meal before it."""
        query = select(meals.c.plan_id).where(self._own_meals).limit(1)
        plan_id = self._db.scalar(
            query.where(meals.c.date >= date).order_by(meals.c.date, meals.c.kind)
        ) or self._db.scalar(query.order_by(meals.c.date.desc(), meals.c.kind))
        return None if plan_id is None else self.get(plan_id)

    def spans(self) -> list[Span]:
        """Return the first and last date of every plan, earliest first."""
        start, end = func.min(meals.c.date), func.max(meals.c.date)
        query = select(meals.c.plan_id, start, end).where(self._own_meals).group_by(meals.c.plan_id)
        return [Span(*row) for row in self._db.execute(query.order_by(start, meals.c.plan_id))]

    def latest(self, offset: int, limit: int) -> list[StoredPlan]:
        ids = select(meals.c.plan_id).where(self._own_meals).group_by(meals.c.plan_id)
        page = self._db.scalars(ids.order_by(func.min(meals.c.date).desc()).offset(offset).limit(limit)).all()
        return self._find(plans.c.id.in_(page))[::-1]

    def add(self, plan: StoredPlan) -> StoredPlan:
        """Save a plan in place of the meals on its dates. It must keep those that are locked or cooked."""
        HouseholdRepository(self._db, self._household_id).hold()
        new = {meal.when: meal for meal in plan.meals}
        dates = {meal.date for meal in plan.meals}
        for old in self.touching(plan.meals[0].date, plan.meals[-1].date):
            replaced = [meal for meal in old.meals if meal.date in dates]
            for meal in replaced:
                heir = new.get(meal.when, Meal(meal.date))
                lost = meal.recipe_key != heir.recipe_key
                if lost and (meal.state == "cooked" or (meal.locked and not heir.locked)):
                    raise ConflictError(f"{meal.label} is already locked or cooked. Make the plan again.")
            if replaced:
                left = mended([meal for meal in old.meals if meal.date not in dates])
                self.update(replace(old, meals=left, earlier=()))
        self._db.execute(delete(plans).where(self._own_plans, ~exists().where(meals.c.plan_id == plans.c.id)))
        row = {"household_id": self._household_id, **_columns(plan)}
        plan_id = self._db.execute(insert(plans).values(row).returning(plans.c.id)).scalar_one()
        self._write_meals(plan_id, plan.meals)
        return replace(plan, id=plan_id, version=1)

    def update(self, plan: StoredPlan, *, undoable: bool = False) -> StoredPlan:
        """Write a plan that was read at `plan.version`, unless it has changed since."""
        HouseholdRepository(self._db, self._household_id).hold()
        for old in self._find(plans.c.id == plan.id) if undoable else ():
            if list(old.meals) != list(plan.meals):
                plan = replace(plan, earlier=[_snapshot(old), *old.earlier][:MOST_UNDONE])
        assert plan.id is not None and plan.version is not None
        unchanged = update(plans).where(
            self._own_plans, plans.c.id == plan.id, plans.c.version == plan.version
        )
        if not self._db.execute(unchanged.values(**_columns(plan), version=plan.version + 1)).rowcount:
            raise StalePlanError
        self._write_meals(plan.id, plan.meals)
        return replace(plan, version=plan.version + 1)

    def remove(self, plan_id: int) -> None:
        self._db.execute(delete(plans).where(self._own_plans, plans.c.id == self.get(plan_id).id))

    def _write_meals(self, plan_id: int, written: Sequence[Meal]) -> None:
        self._db.execute(delete(meals).where(self._own_meals, meals.c.plan_id == plan_id))
        owners = {"household_id": self._household_id, "plan_id": plan_id}
        if written:
            self._db.execute(insert(meals), [owners | vars(meal) for meal in written])

    def _find(self, condition: ColumnElement[bool]) -> list[StoredPlan]:
        rows = self._db.execute(select(plans).where(self._own_plans, condition)).all()
        if not rows:
            return []
        query = select(meals.c.plan_id, *_MEAL_COLUMNS).where(meals.c.plan_id.in_([row.id for row in rows]))
        by_plan = defaultdict(list)
        for plan_id, *columns in self._db.execute(query):
            by_plan[plan_id].append(Meal(*columns))
        found = [
            StoredPlan(
                _request(row.request),
                put(by_plan[row.id]),
                row.passed_over,
                row.rating,
                row.id,
                row.version,
                row.earlier,
            )
            for row in rows
            if by_plan[row.id]
        ]
        return sorted(found, key=lambda plan: plan.meals[0].when)


def _columns(plan: StoredPlan) -> dict[str, Any]:
    # Locks live on the meals once a plan is saved.
    request = asdict(plan.request) | {"start": str(plan.request.start), "locks": {}}
    return {
        "request": request,
        "passed_over": list(plan.passed_over),
        "rating": plan.rating,
        "earlier": list(plan.earlier),
    }


def _snapshot(plan: StoredPlan) -> dict[str, Any]:
    columns = _columns(plan)
    dated = [
        vars(meal) | {"date": str(meal.date), "leftovers_of": meal.leftovers_of and str(meal.leftovers_of)}
        for meal in plan.meals
    ]
    return {"request": columns["request"], "passed_over": columns["passed_over"], "meals": dated}


def _meal(document: Mapping[str, Any]) -> Meal:
    dates = {
        name: dt.date.fromisoformat(document[name]) for name in ("date", "leftovers_of") if document[name]
    }
    return from_document(Meal, {**document, **dates})


def _request(document: Mapping[str, Any]) -> PlanRequest:
    return from_document(PlanRequest, {**document, "start": dt.date.fromisoformat(document["start"])})

"""What planning answers with. The command line, the REST API and the pages all use these names."""

import datetime as dt
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from platewise.planning.balance import Balance
from platewise.planning.household import PlanRequest
from platewise.planning.meals import Kind, State
from platewise.store.plans import StoredPlan

#: Marks what other use cases need, but people should never see. Pydantic knows this key too.
_INTERNAL = {"exclude": True}


@dataclass(frozen=True)
class MealWarning:
    date: dt.date
    meal: Kind
    #: Whose limit is broken, if not everyone's.
    member: str | None
    message: str


@dataclass(frozen=True)
class Side:
    recipe_id: str
    title: str
    minutes: int | None
    #: Of the recipe's own servings, to cook at this meal.
    servings: float
    kcal: int | None
    recipe_key: int = field(metadata=_INTERNAL)


@dataclass(frozen=True)
class PlannedMeal:
    date: dt.date
    meal: Kind
    #: planned, cooked, skipped or out. A meal out has no recipe.
    state: State
    recipe_id: str | None
    title: str | None
    minutes: int | None
    minutes_estimated: bool
    #: Of the recipe's own servings, to cook at this meal, later leftovers included. Else 0.
    servings: float
    #: Adult portions eaten at this meal, and the members who eat them.
    people: float
    eaters: list[str]
    #: Of one adult portion, with its side.
    kcal: int | None
    fsa: int | None
    #: Of the food used in what is cooked at this meal.
    cost: float | None
    why: str
    side: Side | None
    #: The date of the dinner at which this meal is cooked, if that is earlier.
    leftovers_of: dt.date | None
    locked: bool
    note: str
    warnings: list[MealWarning]
    plan_id: int | None
    recipe_key: int | None = field(metadata=_INTERNAL)

    def to_json(self) -> dict[str, Any]:
        return public(self)


@dataclass(frozen=True)
class Plan:
    user: str | None
    method: str
    #: `None` if nothing is cooked, or in a list of past plans.
    score: float | None
    #: The dinners.
    days: list[PlannedMeal]
    terms: dict[str, float]
    lunches: list[PlannedMeal]
    balance: Balance | None
    #: `None` if any dish's cost is unknown.
    cost: float | None
    currency: str
    #: Rules and budgets that the plan no longer keeps. Each meal has its own warnings too.
    warnings: list[str]
    notes: list[str]
    start: dt.date
    end: dt.date
    #: These are `None` until the plan is saved, or rated.
    id: int | None
    version: int | None
    rating: int | None
    can_undo: bool
    stored: StoredPlan = field(metadata=_INTERNAL, repr=False)

    @property
    def meals(self) -> list[PlannedMeal]:
        """Lunches and dinners, in the order in which they are eaten."""
        return sorted([*self.lunches, *self.days], key=lambda meal: meal.date)

    @property
    def request(self) -> PlanRequest:
        return self.stored.request

    def to_json(self) -> dict[str, Any]:
        return public(self)


@dataclass(frozen=True)
class Alternative:
    """Another dish for a meal, and what choosing it would do to the plan."""

    recipe_id: str
    title: str
    minutes: int | None
    minutes_estimated: bool
    kcal: int | None
    fsa: int | None
    why: str
    score: float
    score_change: float
    term_changes: dict[str, float]
    #: The largest changes in words, such as "healthier, less varied".
    effect: str
    recipe_key: int = field(metadata=_INTERNAL)

    def to_json(self) -> dict[str, Any]:
        return public(self)


def public(result: Any) -> dict[str, Any]:
    """Return a result as plain JSON values, without its internal fields."""
    return {f.name: _plain(getattr(result, f.name)) for f in fields(result) if not f.metadata}


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dt.date):
        return value.isoformat()
    return public(value) if is_dataclass(value) else value

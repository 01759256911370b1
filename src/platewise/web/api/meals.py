"""Single meals, each named by its date and "lunch" or "dinner". A change answers with the whole plan."""

import datetime as dt
from typing import Annotated

from fastapi import Query
from pydantic import Field

from platewise.app import planning, planning_choices
from platewise.app import planning_changes as changes
from platewise.app.household import today
from platewise.app.planning_results import Alternative, MealWarning, Plan, PlannedMeal
from platewise.catalog.cards import RecipeCard
from platewise.planning.meals import Kind, State
from platewise.shopping.marks import check_dates
from platewise.web.api.plans import Change
from platewise.web.api.week_inputs import Date, Portions, RecipeId
from platewise.web.routing import MyKitchen, api_router

router = api_router("Meals", "/meals")
Count = Annotated[int, Query(ge=1, le=planning_choices.MOST_ALTERNATIVES)]


class Swap(Change):
    recipe_id: RecipeId | None = Field(None, description="By default the best alternative.")
    lock: bool = False


class Lock(Change):
    locked: bool


class OtherMeal(Change):
    date: Date
    meal: Kind = "dinner"


class Mark(Change):
    state: State
    note: str | None = Field(None, max_length=changes.LONGEST_NOTE)


class People(Change):
    people: Portions | None


class SideChoice(Change):
    recipe_id: RecipeId | None


@router.get("")
def list_meals(kitchen: MyKitchen, first: Date | None = None, last: Date | None = None) -> list[PlannedMeal]:
    """The saved meals of these dates, both included: by default the seven days from today."""
    first = first or today(kitchen)
    last = last or first + dt.timedelta(6)
    check_dates(first, last)
    return planning.meals_between(kitchen, first, last)


@router.get("/warnings")
def list_warnings(kitchen: MyKitchen) -> list[MealWarning]:
    """Each coming meal that breaks a limit, as the household and its recipes are now."""
    return planning.upcoming_warnings(kitchen)


@router.get("/{date}/{meal}/alternatives")
def list_alternatives(kitchen: MyKitchen, date: Date, meal: Kind, k: Count = 5) -> list[Alternative]:
    """The best other dishes within every limit, and what each does to the plan."""
    return planning_choices.alternatives(kitchen, date, kind=meal, count=k)


@router.get("/{date}/{meal}/sides")
def list_sides(kitchen: MyKitchen, date: Date, meal: Kind, k: Count = 5) -> list[RecipeCard]:
    """The best sides within the meal's limits."""
    return planning_choices.side_choices(kitchen, date, kind=meal, count=k)


@router.post("/{date}/{meal}/swap")
def swap_meal(kitchen: MyKitchen, date: Date, meal: Kind, asked: Swap) -> Plan:
    """Put a recipe on a day. A date with no plan gets one of its own."""
    return changes.swap(kitchen, date, asked.recipe_id, kind=meal, lock=asked.lock, version=asked.version)


@router.put("/{date}/{meal}/lock")
def lock_meal(kitchen: MyKitchen, date: Date, meal: Kind, asked: Lock) -> Plan:
    """Keep a meal through any replanning, or let it go."""
    return changes.lock(kitchen, date, asked.locked, kind=meal, version=asked.version)


@router.post("/{date}/{meal}/move")
def move_meal(kitchen: MyKitchen, date: Date, meal: Kind, to: OtherMeal) -> Plan:
    """Trade places with another meal."""
    return changes.move(kitchen, date, to.date, kind=meal, to_kind=to.meal, version=to.version)


@router.post("/{date}/dinner/leftovers")
def plan_leftovers(kitchen: MyKitchen, date: Date, again: OtherMeal) -> Plan:
    """Cook enough to eat it again, up to three days later."""
    return changes.cook_twice(kitchen, date, again.date, again_kind=again.meal, version=again.version)


@router.put("/{date}/{meal}/state")
def mark_meal(kitchen: MyKitchen, date: Date, meal: Kind, asked: Mark) -> Plan:
    """Mark a meal cooked, skipped, out, or planned again. Cooked and skipped teach taste."""
    return changes.mark(kitchen, date, asked.state, kind=meal, note=asked.note, version=asked.version)


@router.put("/{date}/{meal}/people")
def set_people(kitchen: MyKitchen, date: Date, meal: Kind, asked: People) -> Plan:
    """Cook for guests, or with null for the usual number."""
    return changes.set_people(kitchen, date, asked.people, kind=meal, version=asked.version)


@router.put("/{date}/{meal}/side")
def set_side(kitchen: MyKitchen, date: Date, meal: Kind, asked: SideChoice) -> Plan:
    """Choose a side, or with null do without."""
    return changes.set_side(kitchen, date, asked.recipe_id, kind=meal, version=asked.version)

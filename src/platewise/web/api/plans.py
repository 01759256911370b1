"""Whole plans, and how much of the cookbook can be planned."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from platewise.app import planning
from platewise.app import planning_changes as changes
from platewise.app import planning_coverage as coverage
from platewise.app.planning_results import Plan
from platewise.app.planning_welcome import dinners_to_rate
from platewise.catalog.cards import RecipeCard
from platewise.errors import PlatewiseError
from platewise.planning.household import MOST_PLANS
from platewise.web.api.week_inputs import Date, Id, Minutes, Offset, PlanInput, RecipeId, Version, Words
from platewise.web.routing import MyKitchen, api_router

router = api_router("Plans")


class ChoicesInput(PlanInput):
    plans: int = Field(3, ge=1, le=MOST_PLANS, description="How many to make.")


class NewPlan(PlanInput):
    plans: int = Field(1, ge=1, le=MOST_PLANS, description="To take one of the choices: how many there were.")
    choose: int = Field(1, ge=1, le=MOST_PLANS, description="To take one of the choices: which.")


class Change(BaseModel, extra="forbid"):
    version: Version = None


class Rebalancing(Change):
    use_up: Words | None = Field(None, description="Replaces the plan's foods to use up.")


class PlanRating(Change):
    stars: int | None = Field(ge=1, le=5)


class Fix(BaseModel, extra="forbid"):
    recipe_ids: list[RecipeId] = Field(max_length=coverage.MOST_AT_ONCE)
    course: str | None = Field(None, max_length=100)
    servings: float | None = Field(None, ge=1, le=1000)
    minutes: Minutes | None = None
    resize: bool = Field(False, description="Set the servings so that each is a dinner.")


class Fixed(BaseModel):
    changed: int


@router.post("/plans", status_code=201)
def create_plan(kitchen: MyKitchen, asked: NewPlan) -> Plan:
    """Make and save a plan. It replaces the meals on its dates, except the locked, cooked, skipped or out."""
    made = planning.make_plans(kitchen, asked.request(), max(asked.plans, asked.choose))
    if asked.choose > len(made):
        raise PlatewiseError(f"Only {len(made)} of the plans could be made. Choose one of those.")
    return planning.save_plan(kitchen, made[asked.choose - 1])


@router.post("/plans/choices")
def make_plans_to_choose_from(kitchen: MyKitchen, asked: ChoicesInput) -> list[Plan]:
    """Make plans, best first, and save none. Post the same with `choose` to /api/plans to take one."""
    return planning.make_plans(kitchen, asked.request(), asked.plans)


@router.get("/plans")
def list_plans(
    kitchen: MyKitchen, offset: Offset = 0, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> list[Plan]:
    """Saved plans, the latest first and without scores."""
    return planning.past_plans(kitchen, offset=offset, limit=limit)


@router.get("/plans/current")
def get_current_plan(kitchen: MyKitchen, date: Date | None = None) -> Plan:
    """The plan of a date, by default today; failing that the next one, or else the last."""
    return planning.current_plan(kitchen, date)


@router.get("/plans/{plan_id}")
def get_plan(kitchen: MyKitchen, plan_id: Id) -> Plan:
    """A saved plan, scored and checked against the household as it is now."""
    return planning.get_plan(kitchen, plan_id)


@router.delete("/plans/{plan_id}", status_code=204)
def delete_plan(kitchen: MyKitchen, plan_id: Id) -> None:
    """Delete a plan with all its meals."""
    planning.delete_plan(kitchen, plan_id)


@router.post("/plans/{plan_id}/rebalance")
def rebalance_plan(kitchen: MyKitchen, plan_id: Id, asked: Rebalancing | None = None) -> Plan:
    """Plan again around the locked, cooked and past meals."""
    asked = asked or Rebalancing.model_validate({})
    return changes.rebalance(kitchen, plan_id, use_up=asked.use_up, version=asked.version)


@router.post("/plans/{plan_id}/roll")
def roll_plan(kitchen: MyKitchen, plan_id: Id, asked: Change | None = None) -> Plan:
    """Rebalance with other dishes than now and than in the last few rolls."""
    return changes.roll(kitchen, plan_id, version=asked.version if asked else None)


@router.post("/plans/{plan_id}/undo")
def undo_change(kitchen: MyKitchen, plan_id: Id, asked: Change | None = None) -> Plan:
    """Take back the last change to the plan's meals, if `can_undo`."""
    return changes.undo(kitchen, plan_id, version=asked.version if asked else None)


@router.put("/plans/{plan_id}/rating")
def rate_plan(kitchen: MyKitchen, plan_id: Id, asked: PlanRating) -> Plan:
    """Give the whole plan stars, or take them back with null. No model learns from them."""
    return changes.rate_plan(kitchen, plan_id, asked.stars, version=asked.version)


@router.get("/first-ratings")
def list_dinners_to_rate(kitchen: MyKitchen, k: Annotated[int, Query(ge=1, le=50)] = 10) -> list[RecipeCard]:
    """The dinners whose ratings would tell most about the household's taste."""
    return dinners_to_rate(kitchen, k)


@router.get("/plannable")
def count_plannable_recipes(kitchen: MyKitchen) -> coverage.Plannable:
    """How many recipes can be planned for everyone, and what holds the others back."""
    return coverage.plannable(kitchen)


@router.get("/plannable/{code}")
def list_recipes_held_back(
    kitchen: MyKitchen, code: str, offset: Offset = 0, limit: Annotated[int, Query(ge=1, le=1000)] = 50
) -> list[RecipeCard]:
    """The recipes that one obstacle holds back."""
    return coverage.held_back(kitchen, code, offset=offset, limit=limit)


@router.patch("/plannable")
def fix_recipes(kitchen: MyKitchen, asked: Fix) -> Fixed:
    """Set the course, servings or time of many recipes: of all of them, or of none."""
    return Fixed(changed=coverage.fix_recipes(kitchen, **dict(asked)))

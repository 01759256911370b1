"""Making a plan, choosing among several, and seeing which recipes can be in one."""

import hashlib
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response
from pydantic import Field

from platewise.app import planning
from platewise.app import planning_coverage as coverage
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import Plan
from platewise.app.prices import shopping_settings
from platewise.errors import PlatewiseError
from platewise.planning.feasibility import ClashError
from platewise.planning.household import PlanRequest
from platewise.web.api.dining_inputs import Filled, listed
from platewise.web.api.week_inputs import Date, Offset
from platewise.web.failures import status_of
from platewise.web.pages.week import to_week
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyKitchen, page_router

router = page_router("/week")
CHOICES = 3
RECIPES_A_PAGE = 50


class Wishes(Filled):
    start: Date | None = None
    days: int = 7
    lunches: bool = False
    use_up: str = ""
    avoid: str = ""
    people: float | None = None
    max_minutes: int | None = None
    budget: float | None = None

    def given(self) -> dict[str, object]:
        return self.model_dump(include=set(Wishes.model_fields), exclude_defaults=True)

    def request(self) -> PlanRequest:
        lists: dict[str, Any] = {name: tuple(listed(getattr(self, name))) for name in ("use_up", "avoid")}
        return PlanRequest(**self.model_dump(include=set(Wishes.model_fields)) | lists)


class NewWeek(Wishes):
    compare: bool = False
    #: The `fingerprint` of one of the choices.
    choice: str = ""


class Fix(Filled):
    recipe_id: list[str] = Field([], max_length=RECIPES_A_PAGE)
    course: str | None = None
    resize: bool = False


def fingerprint(plan: Plan) -> str:
    dishes = [(meal.date, meal.recipe_key, meal.side_key) for meal in plan.stored.meals]
    return hashlib.sha256(repr(dishes).encode()).hexdigest()[:16]


def new_week(request: Request, kitchen: Kitchen, wishes: Wishes, message: str) -> Response:
    try:
        plan = planning.make_plan(kitchen, wishes.request(), save=True)
    except PlatewiseError as error:
        return _form(request, kitchen, wishes, error)
    return to_week(request, plan.id, " ".join((message, *plan.notes)))


@router.get("/new")
def new_form(request: Request, kitchen: MyKitchen, wishes: Annotated[Wishes, Query()]) -> Response:
    return _form(request, kitchen, wishes)


@router.post("/new")
def create(request: Request, kitchen: MyKitchen, asked: Annotated[NewWeek, Form()]) -> Response:
    if asked.choice:
        for plan in planning.make_plans(kitchen, asked.request(), CHOICES):
            if fingerprint(plan) == asked.choice:
                return to_week(request, planning.save_plan(kitchen, plan).id, "That is your week.")
        flash(
            request, "Your recipes or ratings have changed, and so have the choices. Pick again.", "warning"
        )
    elif not asked.compare:
        return new_week(request, kitchen, asked, "Your week is planned.")
    return redirect(request, "/week/choices?" + urlencode(asked.given()))


@router.get("/choices")
def choices(request: Request, kitchen: MyKitchen, wishes: Annotated[Wishes, Query()]) -> Response:
    try:
        plans = planning.make_plans(kitchen, wishes.request(), CHOICES)
    except PlatewiseError as error:
        return _form(request, kitchen, wishes, error)
    marked = [(plan, fingerprint(plan)) for plan in plans]
    return render(request, "week/choices.html", plans=marked, wishes=wishes.given())


@router.get("/plannable")
def plannable(request: Request, kitchen: MyKitchen, reason: str = "", offset: Offset = 0) -> Response:
    found = coverage.plannable(kitchen)
    chosen = next((obstacle for obstacle in found.obstacles if obstacle.code == reason), None)
    held = coverage.held_back(kitchen, reason, offset=offset, limit=RECIPES_A_PAGE) if chosen else []
    return render(request, "week/plannable.html", found=found, chosen=chosen, held=held, offset=offset)


@router.post("/plannable")
def fix(request: Request, kitchen: MyKitchen, asked: Annotated[Fix, Form()]) -> Response:
    changed = coverage.fix_recipes(kitchen, asked.recipe_id, course=asked.course, resize=asked.resize)
    flash(
        request,
        f"Changed {changed} of the {len(asked.recipe_id)} that you ticked.",
        "ok" if changed else "info",
    )
    return redirect(request, "/week/plannable?reason=" + ("serving" if asked.resize else "course"))


def _form(
    request: Request, kitchen: Kitchen, wishes: Wishes, error: PlatewiseError | None = None
) -> Response:
    if error and not isinstance(error, ClashError):
        flash(request, str(error), "error")
    return render(
        request,
        "week/new.html",
        status=status_of(error) if error else 200,
        wishes=wishes,
        start=wishes.start or planning.first_free_day(kitchen),
        currency=shopping_settings(kitchen).currency,
        clash=str(error) if isinstance(error, ClashError) else "",
    )

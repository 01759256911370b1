"""One meal of the week: what can be done with it, and doing it."""

import datetime as dt
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends, Form, Query, Request, Response

from platewise.app import planning, planning_choices
from platewise.app import planning_changes as changes
from platewise.app.cookbook import get_recipe
from platewise.app.household import today
from platewise.app.planning_edits import if_still
from platewise.app.planning_results import Plan, PlannedMeal
from platewise.errors import NotFoundError, PlatewiseError
from platewise.planning.meals import KINDS, LEFTOVER_DAYS, Kind, State
from platewise.planning.reasons import effects
from platewise.web.api.week_inputs import Date
from platewise.web.pages.week import to_week
from platewise.web.rendering import flash, render
from platewise.web.routing import MyKitchen, page_router

router = page_router("/week")
MEAL = "/meals/{date}/{kind}"
DAYS_OFFERED = 14
Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]


class _Shown:
    """A saved meal, for the pages about it."""

    def __init__(self, request: Request, kitchen: MyKitchen, date: Date, kind: Kind) -> None:
        found = [meal for meal in planning.meals_between(kitchen, date, date) if meal.meal == kind]
        if not found:
            raise NotFoundError(f"No {kind} is planned for {date}.")
        self.request, self.kitchen, self.meal = request, kitchen, found[0]

    def plan(self) -> Plan:
        return planning.get_plan(self.kitchen, self.meal.plan_id or 0, scored=False)

    def render(self, page: str, **context: Any) -> Response:
        return render(self.request, f"week/{page}.html", meal=self.meal, **context)


class _Edit:
    """A change to a meal, from a page that showed the recipe `seen` on it."""

    def __init__(
        self,
        request: Request,
        kitchen: MyKitchen,
        date: Date,
        kind: Kind,
        seen: Text = "",
        plan: Annotated[int | None, Form()] = None,
    ) -> None:
        self.request, self.kitchen, self.date, self.kind = request, kitchen, date, kind
        self.seen, self.plan_id = seen or None, plan

    def make(self, change: Callable[..., Plan], *values: Any, message: str, **options: Any) -> Response:
        """A refusal leads back to the week too, so that whoever was refused sees it as it now is."""

        def at(version: int | None) -> Plan:
            return change(self.kitchen, self.date, *values, version=version, **options)

        try:
            plan = if_still(self.kitchen, self.date, self.kind, self.seen, at)
        except PlatewiseError as error:
            flash(self.request, str(error), "error")
            return to_week(self.request, self.plan_id)
        return to_week(self.request, plan.id, " ".join((message, *plan.notes)))


Shown = Annotated[_Shown, Depends()]
Edit = Annotated[_Edit, Depends()]


@router.get("/add")
def choose_a_day(request: Request, kitchen: MyKitchen, recipe: str) -> Response:
    stored, now = get_recipe(kitchen, recipe).stored, today(kitchen)
    dates = [now + dt.timedelta(day) for day in range(DAYS_OFFERED)]
    dinners = {m.date: m for m in planning.meals_between(kitchen, now, dates[-1]) if m.meal == "dinner"}
    return render(
        request, "week/add.html", id=stored.id, title=stored.recipe.title, dates=dates, dinners=dinners
    )


@router.get(MEAL)
def options(shown: Shown) -> Response:
    meal, others = shown.meal, shown.plan().meals
    cooks = meal.recipe_id and meal.state in ("planned", "cooked") and not meal.leftovers_of
    return shown.render("meal", cooks=cooks, leftover_times=_leftover_times(meal, others) if cooks else [])


@router.get(MEAL + "/swap")
def swap_form(shown: Shown, q: Annotated[str, Query(max_length=200)] = "") -> Response:
    asked = shown.kitchen, shown.meal.date
    if q.strip():
        return shown.render(
            "swap", q=q, choices=planning_choices.search_for_meal(*asked, q, kind=shown.meal.meal)
        )
    choices = planning_choices.alternatives(*asked, kind=shown.meal.meal, count=8)
    return shown.render("swap", q="", choices=choices, effects=effects)


@router.get(MEAL + "/move")
def move_form(shown: Shown) -> Response:
    return shown.render("move", meals=shown.plan().meals)


@router.get(MEAL + "/side")
def side_form(shown: Shown) -> Response:
    return shown.render(
        "side", choices=planning_choices.side_choices(shown.kitchen, shown.meal.date, kind=shown.meal.meal)
    )


@router.post(MEAL + "/swap")
def swap(edit: Edit, recipe_id: Text = "", lock: Flag = False) -> Response:
    message = f"It is on {edit.date:%A}, and locked." if lock else f"{edit.date:%A} is swapped."
    return edit.make(changes.swap, recipe_id or None, kind=edit.kind, lock=lock, message=message)


@router.post(MEAL + "/lock")
def lock(edit: Edit, locked: Flag = False) -> Response:
    message = f"{edit.date:%A} is " + ("locked. It stays when you roll again." if locked else "unlocked.")
    return edit.make(changes.lock, locked, kind=edit.kind, message=message)


@router.post(MEAL + "/move")
def move(edit: Edit, to: Annotated[Date, Form()], to_kind: Annotated[Kind, Form()] = "dinner") -> Response:
    return edit.make(changes.move, to, kind=edit.kind, to_kind=to_kind, message=f"Moved to {to:%A}.")


@router.post(MEAL + "/leftovers")
def leftovers(
    edit: Edit, to: Annotated[Date, Form()], to_kind: Annotated[Kind, Form()] = "dinner"
) -> Response:
    message = f"Cook more on {edit.date:%A}, and eat it again on {to:%A}."
    return edit.make(changes.cook_twice, to, again_kind=to_kind, message=message)


@router.post(MEAL + "/state")
def mark(edit: Edit, state: Annotated[State, Form()]) -> Response:
    now = {"planned": "back on the plan", "out": "a meal out"}.get(state, state)
    return edit.make(changes.mark, state, kind=edit.kind, message=f"{edit.date:%A} is {now}.")


@router.post(MEAL + "/people")
def people(edit: Edit, people: Annotated[float | None, Form()] = None) -> Response:
    return edit.make(changes.set_people, people, kind=edit.kind, message="The amounts are changed.")


@router.post(MEAL + "/side")
def side(edit: Edit, recipe_id: Text = "") -> Response:
    message = f"{edit.date:%A} has {'a new' if recipe_id else 'no'} side."
    return edit.make(changes.set_side, recipe_id or None, kind=edit.kind, message=message)


def _leftover_times(source: PlannedMeal, meals: list[PlannedMeal]) -> list[tuple[dt.date, Kind]]:
    """Tomorrow's lunch, and each meal that is free to change while the food keeps."""
    if source.meal != "dinner":
        return []
    taken = {
        (m.date, m.meal): m.locked or m.state == "cooked" or m.leftovers_of == source.date for m in meals
    }
    times = {(source.date + dt.timedelta(1), KINDS[0]): False, **taken}
    free = [time for time in times if not times[time] and 0 < (time[0] - source.date).days <= LEFTOVER_DAYS]
    return sorted(free, key=lambda time: (time[0], KINDS.index(time[1])))

"""The week, and the changes to a whole plan."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import Annotated, Literal, get_args

from fastapi import Form, Request, Response
from pydantic import Field

from platewise.app import planning
from platewise.app import planning_changes as changes
from platewise.app.household import get_household, today
from platewise.app.kitchen import Kitchen
from platewise.planning.balance import TIER_NAMES
from platewise.planning.feasibility import ClashError
from platewise.planning.weights import DEFAULT_WEIGHTS
from platewise.store.plans import Span, StalePlanError
from platewise.web.api.dining_inputs import Filled, listed
from platewise.web.api.week_inputs import Id, Offset
from platewise.web.cookies import KEPT_SECONDS, set_cookie
from platewise.web.pages.week_cards import cards_of
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyKitchen, page_router

router = page_router("/week")

View = Literal["grid", "list", "pie"]
VIEW_COOKIE = "platewise_view"
PLANS_A_PAGE = 12
#: Each slider's label, and the term's weight at its five stops. The middle one is the default.
PRIORITIES = {
    term: (label, (low, DEFAULT_WEIGHTS[term] / 2, DEFAULT_WEIGHTS[term], high / 2.5, high))
    for term, label, low, high in (
        ("taste", "Taste", 0.05, 1.2),
        ("health", "Health", 0.05, 1.3),
        ("diversity", "Variety", 0.05, 1.2),
        ("cost", "Low cost", 0, 0.7),
        ("ease", "Ease", 0.03, 0.8),
    )
}
Stop = Annotated[int, Field(ge=0, le=4)]


class Adjustment(Filled):
    version: int | None = None
    use_up: str = ""
    taste: Stop = 2
    health: Stop = 2
    diversity: Stop = 2
    cost: Stop = 2
    ease: Stop = 2


def to_week(request: Request, plan_id: int | None, message: str = "") -> Response:
    return redirect(request, f"/week?plan={plan_id}" if plan_id else "/week", message)


def name_of(span: Span, now: dt.date) -> str:
    if span.start == span.end:
        return "Today" if span.start == now else f"{span.start:%A}"
    if span.start <= now <= span.end:
        return "This week" if (span.end - span.start).days < 8 else "The plan"
    if 0 < (span.start - now).days <= 7:
        return "Next week"
    return "Last week" if 0 < (now - span.end).days <= 7 else f"Week of {span.start.day} {span.start:%b}"


@router.get("")
def week(request: Request, kitchen: MyKitchen, plan: int | None = None, view: View | None = None) -> Response:
    response = _week(request, kitchen, plan, view)
    if view:
        set_cookie(request, response, VIEW_COOKIE, view, KEPT_SECONDS)
    return response


@router.get("/past")
def past_weeks(request: Request, kitchen: MyKitchen, offset: Offset = 0) -> Response:
    plans = planning.past_plans(kitchen, offset=offset, limit=PLANS_A_PAGE + 1)
    older = offset + PLANS_A_PAGE if len(plans) > PLANS_A_PAGE else None
    return render(request, "week/past.html", plans=plans[:PLANS_A_PAGE], older=older)


@router.get("/plans/{plan_id}/adjust")
def adjust_form(request: Request, kitchen: MyKitchen, plan_id: Id) -> Response:
    settings = get_household(kitchen).settings
    stops = _stops(settings.weights)
    sliders = [(term, label, stops[term]) for term, (label, _) in PRIORITIES.items()]
    plan = planning.get_plan(kitchen, plan_id, scored=False)
    return render(request, "week/adjust.html", plan=plan, sliders=sliders, preset=settings.preset)


@router.post("/plans/{plan_id}/adjust")
def adjust(
    request: Request, kitchen: MyKitchen, plan_id: Id, asked: Annotated[Adjustment, Form()]
) -> Response:
    def change() -> str:
        weights = get_household(kitchen).settings.weights
        moved = {
            term: PRIORITIES[term][1][getattr(asked, term)]
            for term, stop in _stops(weights).items()
            if getattr(asked, term) != stop
        }
        use_up = listed(asked.use_up)
        plan = changes.rebalance(kitchen, plan_id, use_up=use_up, weights=moved, version=asked.version)
        return " ".join(("The week is rebalanced.", *plan.notes))

    return _changed(request, kitchen, plan_id, change)


@router.post("/plans/{plan_id}/roll")
def roll(
    request: Request, kitchen: MyKitchen, plan_id: Id, version: Annotated[int | None, Form()] = None
) -> Response:
    def change() -> str:
        return " ".join(("Here are other dinners.", *changes.roll(kitchen, plan_id, version=version).notes))

    return _changed(request, kitchen, plan_id, change)


@router.post("/plans/{plan_id}/undo")
def undo(
    request: Request, kitchen: MyKitchen, plan_id: Id, version: Annotated[int | None, Form()] = None
) -> Response:
    def change() -> str:
        changes.undo(kitchen, plan_id, version=version)
        return "The last change is undone."

    return _changed(request, kitchen, plan_id, change)


@router.post("/plans/{plan_id}/rating")
def rate(
    request: Request, kitchen: MyKitchen, plan_id: Id, stars: Annotated[int | None, Form()] = None
) -> Response:
    changes.rate_plan(kitchen, plan_id, stars)
    return to_week(request, plan_id, "The week is rated." if stars else "The rating is taken back.")


@router.post("/plans/{plan_id}/delete")
def delete(request: Request, kitchen: MyKitchen, plan_id: Id) -> Response:
    planning.delete_plan(kitchen, plan_id)
    return to_week(request, None, "The plan is deleted.")


def _week(
    request: Request, kitchen: Kitchen, plan_id: int | None, view: View | None = None, clash: str = ""
) -> Response:
    now, (plan, spans) = today(kitchen), planning.plan_in_view(kitchen, plan_id)
    if plan is None:
        return render(request, "week/empty.html", last=spans[-1] if spans else None)
    place = [span.id for span in spans].index(plan.id or 0)
    kept = request.cookies.get(VIEW_COOKIE)
    return render(
        request,
        "week/week.html",
        plan=plan,
        name=name_of(spans[place], now),
        cards=cards_of(kitchen, plan),
        view=view or (kept if kept in get_args(View) else "grid"),
        today=now,
        earlier=spans[place - 1] if place else None,
        later=spans[place + 1] if place + 1 < len(spans) else None,
        tier_names=TIER_NAMES,
        clash=clash,
    )


def _changed(request: Request, kitchen: Kitchen, plan_id: int, change: Callable[[], str]) -> Response:
    """A refusal leads back to the week as it now is. A clash takes some reading, so it stays on the page."""
    try:
        flash(request, change())
    except ClashError as error:
        return _week(request, kitchen, plan_id, clash=str(error))
    except StalePlanError:
        flash(request, "Somebody else has just changed this week. Look at it, and try again.", "error")
    return to_week(request, plan_id)


def _stops(weights: Mapping[str, float]) -> dict[str, int]:
    """Return the stop of each slider that is nearest to the household's weight."""
    now = {**DEFAULT_WEIGHTS, **weights}
    gaps = {term: [abs(stop - now[term]) for stop in stops] for term, (_, stops) in PRIORITIES.items()}
    return {term: own.index(min(own)) for term, own in gaps.items()}

"""A new household's first minutes: who eats, ten ratings, and a first week."""

from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response
from pydantic import Field

from platewise.app.household import change_settings, get_household, today
from platewise.app.planning import plan_spans
from platewise.app.planning_welcome import dinners_to_rate
from platewise.app.ratings import rate
from platewise.errors import PlatewiseError
from platewise.planning.household import WEEKDAYS, Member, Settings
from platewise.store.households import MOST_MEMBERS, Household
from platewise.web.api.dining_inputs import Filled
from platewise.web.failures import status_of
from platewise.web.pages.household_forms import Fields, Posted
from platewise.web.pages.week_cards import key_foods_of
from platewise.web.pages.week_new import Wishes, new_week
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyAccount, MyKitchen, page_router

router = page_router("/welcome")
TO_RATE = 10
_PARTS_OF_THE_WEEK = {"weekdays": WEEKDAYS[:5], "weekend": WEEKDAYS[5:]}


class Progress(Filled):
    done: int = Field(0, ge=0, le=TO_RATE)
    passed: list[str] = Field([], max_length=TO_RATE)


class Answer(Progress):
    recipe_id: str
    stars: int | None = None


@router.get("")
def who_eats(request: Request, kitchen: MyKitchen, account: MyAccount) -> Response:
    household = get_household(kitchen)
    people = [vars(member) for member in household.members] or [{"name": account.name}]
    return _form(request, people, _minutes(household.settings), household.version)


@router.post("")
def save_who_eats(request: Request, kitchen: MyKitchen, posted: Posted) -> Response:
    rows = [Fields(posted.form, f"{row}.") for row in posted.words("row")[:MOST_MEMBERS]]
    people = [_person(row) for number, row in enumerate(rows) if number != posted.whole("remove")]
    minutes, version = {part: posted.whole(part) for part in _PARTS_OF_THE_WEEK}, posted.whole("version")
    if posted.text("add") or posted.text("remove"):
        added = [{"new": True}] * bool(posted.text("add") and len(people) < MOST_MEMBERS)
        return _form(request, [*people, *added], minutes, version)
    household = get_household(kitchen)
    try:
        change_settings(
            kitchen,
            version=version,
            members=[_member(household, person, number) for number, person in enumerate(people, 1)],
            max_minutes=_limits(household.settings, minutes),
            timezone=household.settings.timezone or _known_zone(posted.text("timezone")),
        )
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return _form(request, people, minutes, version, status_of(error))
    return redirect(request, "/welcome/taste")


@router.get("/taste")
def taste(request: Request, kitchen: MyKitchen, progress: Annotated[Progress, Query()]) -> Response:
    found = dinners_to_rate(kitchen, 1, progress.passed)
    recipe = found[0] if found else None
    foods = key_foods_of(kitchen, recipe.id) if recipe else ()
    return render(request, "welcome/taste.html", recipe=recipe, foods=foods, progress=progress, total=TO_RATE)


@router.post("/taste")
def answer(request: Request, kitchen: MyKitchen, asked: Annotated[Answer, Form()]) -> Response:
    if asked.stars is not None:
        rate(kitchen, asked.recipe_id, asked.stars)
    if asked.done + 1 >= TO_RATE:
        return first_week(request, kitchen)
    passed = [*asked.passed, asked.recipe_id] if asked.stars is None else asked.passed
    return redirect(request, "/welcome/taste?" + urlencode({"done": asked.done + 1, "passed": passed}, True))


@router.post("/week")
def first_week(request: Request, kitchen: MyKitchen) -> Response:
    if any(span.end >= today(kitchen) for span in plan_spans(kitchen)):
        return redirect(request, "/week")
    return new_week(request, kitchen, Wishes(), "Here is your first week. Swap whatever you do not fancy.")


def _form(
    request: Request,
    people: list[Any],
    minutes: dict[str, int | None],
    version: int | None,
    status: int = 200,
) -> Response:
    return render(
        request, "welcome/people.html", status=status, people=people, minutes=minutes, version=version
    )


def _person(row: Fields) -> dict[str, Any]:
    lists = {name: row.words(name) for name in ("allergies", "diets", "dislikes")}
    return {"id": row.whole("id"), "name": row.text("name"), "age": row.number("age"), **lists}


def _member(household: Household, person: dict[str, Any], number: int) -> Member:
    """What this page does not ask about stays as it is."""
    named: dict[str, Any] = person | {"name": person["name"] or f"Person {number}"}
    known = next((member for member in household.members if member.id == person["id"]), None)
    return replace(known, **named) if known else Member(**named)


def _minutes(settings: Settings) -> dict[str, int | None]:
    return {part: settings.max_minutes.get(days[0]) for part, days in _PARTS_OF_THE_WEEK.items()}


def _limits(settings: Settings, minutes: dict[str, int | None]) -> dict[str, int]:
    limits: dict[str, int | None] = {**settings.max_minutes}
    for part, before in _minutes(settings).items():
        if minutes[part] != before:
            limits |= dict.fromkeys(_PARTS_OF_THE_WEEK[part], minutes[part])
    return {day: limit for day, limit in limits.items() if limit is not None}


def _known_zone(name: str) -> str | None:
    """The browser names the zone, not the person, so one that is unknown here is no reason to stop them."""
    try:
        return Settings(timezone=name or None).timezone
    except PlatewiseError:
        return None

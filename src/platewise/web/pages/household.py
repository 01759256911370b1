"""The household's settings: its members, its limits, its units and its calendar links."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from fastapi import Form, Request, Response

from platewise.app import accounts_tokens as tokens
from platewise.app.calendar import calendar_file
from platewise.app.household import change_settings, get_household, remove_member, save_member
from platewise.app.kitchen import Kitchen
from platewise.app.planning import upcoming_warnings
from platewise.app.planning_coverage import plannable
from platewise.app.prices import change_shopping_settings, shopping_settings
from platewise.errors import NotFoundError
from platewise.planning.household import WEEKDAYS, Member
from platewise.planning.weights import PRESETS
from platewise.shopping.measures import Units
from platewise.web.api.calendar import LinkInput, create_calendar_link
from platewise.web.api.week_inputs import Id
from platewise.web.pages.household_forms import Fields, Posted
from platewise.web.rendering import redirect, render
from platewise.web.routing import MyAccount, MyKitchen, TheInstallation, page_router, public

router = page_router()
HOME = "/settings/household"


@router.get(HOME)
def settings_page(request: Request, kitchen: MyKitchen) -> Response:
    return render(
        request,
        "household/settings.html",
        household=get_household(kitchen),
        shopping=shopping_settings(kitchen),
        warnings=upcoming_warnings(kitchen),
        coverage=plannable(kitchen),
        zones=_zones(),
        presets=PRESETS,
    )


@router.post(HOME)
def save_settings(request: Request, kitchen: MyKitchen, posted: Posted) -> Response:
    minutes = {day: posted.whole(day) for day in WEEKDAYS}
    people = posted.number("people")
    change_settings(
        kitchen,
        version=posted.whole("version"),
        name=posted.text("name"),
        people=get_household(kitchen).settings.people if people is None else people,
        avoid=posted.words("avoid"),
        diets=posted.words("diets"),
        max_minutes={day: limit for day, limit in minutes.items() if limit is not None},
        missing_equipment=posted.words("missing_equipment"),
        budget=posted.number("budget"),
        rules=tuple(line for line in posted.text("rules").splitlines() if line.strip()),
        sides=bool(posted.text("sides")),
        preset=posted.text("preset") or None,
        timezone=posted.text("timezone") or None,
    )
    return _saved(request, kitchen, "Saved.")


@router.post(HOME + "/units")
def save_units(
    request: Request, kitchen: MyKitchen, posted: Posted, units: Annotated[Units, Form()]
) -> Response:
    currency, rate, before = posted.text("currency"), posted.number("per_euro"), shopping_settings(kitchen)
    # The old currency's rate is still in its field unless somebody typed the new one's.
    stale = currency.upper() != before.currency and rate == before.per_euro
    change_shopping_settings(kitchen, units=units, currency=currency, per_euro=None if stale else rate)
    return redirect(request, HOME, "Saved.")


@router.get(HOME + "/members/new")
def new_member_form(request: Request) -> Response:
    return render(request, "household/member.html", person={}, version=None)


@router.post(HOME + "/members/new")
def add_member(request: Request, kitchen: MyKitchen, posted: Posted) -> Response:
    return _saved(request, kitchen, f"{save_member(kitchen, _member(posted, None)).name} is added.")


@router.get(HOME + "/members/{member_id}")
def member_form(request: Request, kitchen: MyKitchen, member_id: Id) -> Response:
    household = get_household(kitchen)
    for member in household.members:
        if member.id == member_id:
            return render(request, "household/member.html", person=vars(member), version=household.version)
    raise NotFoundError("There is no such member.")


@router.post(HOME + "/members/{member_id}")
def change_member(request: Request, kitchen: MyKitchen, member_id: Id, posted: Posted) -> Response:
    save_member(kitchen, _member(posted, member_id), version=posted.whole("version"))
    return _saved(request, kitchen, "Saved.")


@router.post(HOME + "/members/{member_id}/remove")
def delete_member(request: Request, kitchen: MyKitchen, member_id: Id) -> Response:
    remove_member(kitchen, member_id)
    return _saved(request, kitchen, "The member is removed.")


@router.get("/settings/calendar")
def calendar_page(request: Request, installation: TheInstallation, account: MyAccount) -> Response:
    links = tokens.list_tokens(installation, account, ["calendar"])
    return render(request, "household/calendar.html", links=links, made=None)


@router.post("/settings/calendar")
def make_link(
    request: Request,
    installation: TheInstallation,
    account: MyAccount,
    name: Annotated[str, Form(max_length=tokens.LONGEST_NAME)] = "",
) -> Response:
    made = create_calendar_link(request, installation, account, LinkInput(name=name))
    links = tokens.list_tokens(installation, account, ["calendar"])
    return render(request, "household/calendar.html", links=links, made=made)


@router.post("/settings/calendar/{link_id}/revoke")
def revoke_link(request: Request, installation: TheInstallation, account: MyAccount, link_id: Id) -> Response:
    tokens.revoke_token(installation, account, ["calendar"], link_id)
    return redirect(request, "/settings/calendar", "That link no longer works.")


@router.get("/calendar/{secret}.ics")
@public
def calendar_feed(installation: TheInstallation, secret: str) -> Response:
    caller = tokens.identify(installation, secret, ["calendar"])
    if caller is None:
        raise NotFoundError("There is no calendar at this address. Its link may have been revoked.")
    return Response(
        calendar_file(Kitchen(installation, caller.account.household_id)), media_type="text/calendar"
    )


def _member(posted: Fields, member_id: int | None) -> Member:
    home = posted.words("home")
    return Member(
        posted.text("name"),
        posted.number("age"),
        posted.number("kcal_a_day"),
        posted.words("allergies"),
        posted.words("diets"),
        posted.words("dislikes"),
        tuple(day for day in WEEKDAYS if day not in home),
        member_id,
    )


def _saved(request: Request, kitchen: Kitchen, message: str) -> Response:
    unfit = " Some planned meals no longer fit: see the week." if upcoming_warnings(kitchen) else ""
    return redirect(request, HOME, message + unfit)


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))

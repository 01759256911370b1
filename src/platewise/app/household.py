"""A household's members and planning settings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from platewise.app.kitchen import Kitchen
from platewise.app.training import forget_models
from platewise.errors import NotFoundError, PlatewiseError
from platewise.planning.household import Member, PlanRequest, Settings
from platewise.planning.limits import Limits
from platewise.recipes.typed import is_one_line
from platewise.store.households import Household, HouseholdRepository
from platewise.store.ratings import RatingRepository


def get_household(kitchen: Kitchen) -> Household:
    with kitchen.read() as db:
        return HouseholdRepository(db, kitchen.household_id).get()


def today(kitchen: Kitchen, now: dt.datetime | None = None) -> dt.date:
    """Return the date in the household's time zone, or else in the machine's."""
    return local_date(get_household(kitchen).settings, now)


def local_date(settings: Settings, now: dt.datetime | None = None) -> dt.date:
    zone = ZoneInfo(settings.timezone) if settings.timezone else None
    return (now or dt.datetime.now(dt.UTC)).astimezone(zone).date()


def change_settings(
    kitchen: Kitchen,
    *,
    version: int | None = None,
    name: str | None = None,
    members: Sequence[Member] = (),
    **changes: Any,
) -> Household:
    """Replace the given fields of `Settings`, and save `members`. Give `version` to refuse a stale edit."""
    if name is not None and not (0 < len(name.strip()) <= 100 and is_one_line(name)):
        raise PlatewiseError("A household needs a name of up to 100 characters.")
    catalog = kitchen.catalog()
    with kitchen.write() as db:
        repository = HouseholdRepository(db, kitchen.household_id)
        household = repository.begin_change(version)
        settings = replace(household.settings, **changes)
        for rule in Limits(catalog, settings, members, PlanRequest()).rules:
            rule.check(catalog)
        for member in members:
            repository.save_member(replace(member, name=member.name.strip()))
        repository.set_settings(settings, (name or household.name).strip())
        return repository.get()


def save_member(kitchen: Kitchen, member: Member, *, version: int | None = None) -> Member:
    """Add a member, or replace the one with the same `id`. `version` is the household's."""
    # Reading the member's words now turns a misspelt allergy into an error, not a limit that does nothing.
    Limits(kitchen.catalog(), Settings(), [member], PlanRequest())
    with kitchen.write() as db:
        repository = HouseholdRepository(db, kitchen.household_id)
        repository.begin_change(version)
        return repository.save_member(replace(member, name=member.name.strip()))


def remove_member(kitchen: Kitchen, member_id: int, *, version: int | None = None) -> None:
    """Their ratings go too, and so does every saved model that learned from them."""
    with kitchen.write() as db:
        repository = HouseholdRepository(db, kitchen.household_id)
        repository.begin_change(version)
        ratings = RatingRepository(db, kitchen.household_id)
        if (rater := ratings.own_raters().get(member_id)) is not None:
            ratings.erase(rater)
        repository.remove_member(member_id)
    if rater is not None:
        forget_models(kitchen)


def member_called(kitchen: Kitchen, name: str) -> Member:
    members = get_household(kitchen).members
    for member in members:
        if member.name.casefold() == name.strip().casefold():
            return member
    names = ", ".join(member.name for member in members)
    listed = f"The members are {names}." if names else "The household has no members yet."
    raise NotFoundError(f"There is no member called {name!r}. {listed}")

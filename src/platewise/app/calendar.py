"""Saved meals for a calendar program."""

import datetime as dt

from platewise.app.household import today
from platewise.app.kitchen import Kitchen
from platewise.app.planning import meals_between
from platewise.app.planning_results import PlannedMeal
from platewise.formats.writers.calendar import DayEvent, write_calendar

_PAST = dt.timedelta(weeks=4)


def calendar_file(kitchen: Kitchen, first: dt.date | None = None, last: dt.date | None = None) -> bytes:
    """Return iCalendar. By default it has the last four weeks and all that is planned, as a feed needs."""
    meals = meals_between(kitchen, first or today(kitchen) - _PAST, last or dt.date.max)
    events = (
        _event(kitchen, meal) for meal in meals if meal.state != "skipped" and (meal.title or meal.note)
    )
    return write_calendar(events, dt.datetime.now(dt.UTC))


def _event(kitchen: Kitchen, meal: PlannedMeal) -> DayEvent:
    dish = meal.title or "eating out"
    if meal.leftovers_of:
        dish += " (leftovers)"
    if meal.side:
        dish += f", with {meal.side.title}"
    # Calendars get shared, so they tell nothing of people's tastes and allergies.
    if meal.warnings:
        dish += " (see the warning in platewise)"
    time = f"{'About ' * meal.minutes_estimated}{meal.minutes} minutes" if meal.minutes else ""
    uid = f"{meal.date}-{meal.meal}-{kitchen.household_id}@platewise"
    return DayEvent(
        uid, meal.date, f"{meal.meal.capitalize()}: {dish}", "\n".join(filter(None, (time, meal.note)))
    )

"""Meals as all-day iCalendar events, which fall on the same date in every time zone."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import NamedTuple

from icalendar import Calendar, Event

#: RFC 5545 allows no control characters in text but the tab, and escapes the line feed.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


class DayEvent(NamedTuple):
    #: The same for a meal whatever its dish, so that a calendar replaces the old one.
    uid: str
    date: dt.date
    summary: str
    description: str


def write_calendar(events: Iterable[DayEvent], written_at: dt.datetime) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//platewise//meal plan//EN")
    calendar.add("x-wr-calname", "Meals")
    for day in events:
        event = Event()
        event.add("uid", day.uid)
        event.add("dtstamp", written_at)
        event.add("dtstart", day.date)
        event.add("dtend", day.date + dt.timedelta(1))
        event.add("summary", _CONTROL.sub("", day.summary))
        if day.description:
            event.add("description", _CONTROL.sub("", day.description))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())

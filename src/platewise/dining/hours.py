"""Opening hours, kept in OpenStreetMap's notation and judged on the restaurant's own clock."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

# The package's type stubs leave its errors out.
from opening_hours import OpeningHours, State, UnknownCountryError, validate  # type: ignore[attr-defined]

MOST_CHARACTERS = 500
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_TIME = r"(?:(?:12 ?)?(?:noon|midnight)|\d\d?(?:[:.]\d\d)?(?: ?[ap]m)?)"
_DAY = r"(?:mo|tu|we|th|fr|sa|su)[a-z]*"
_TOKEN = re.compile(
    rf"(?P<start>{_TIME}) ?- ?(?P<end>{_TIME})|(?P<closed>closed|off)"
    rf"|(?P<first>{_DAY})(?: ?- ?(?P<last>{_DAY}))?"
    r"|and|open|[\s,;:&()/.]|(?P<unknown>.)"
)
_SHORTHAND = {
    r"\bto\b|[–—]": "-",
    r"([ap])\.m\.?": r"\1m",
    r"daily|every ?day": "mo-su",
    "weekdays": "mo-fr",
    "weekends?": "sa-su",
    "24 ?h(ou)?rs": "00:00-24:00",
}
_MEALS = {"breakfast": time(9), "brunch": time(10, 30), "lunch": time(13), "dinner": time(19, 30)}
_LATE = time(23, 30)
#: A Friday and a Saturday that stand for an ordinary week.
_ORDINARY_DAYS = (date(2025, 9, 12), date(2025, 9, 13))


class Schedule(NamedTuple):
    hours: str
    timezone: str | None
    country: str | None

    def state(self, now: datetime) -> tuple[bool | None, datetime]:
        """Whether it is open, or `None` for unknown, and a time until which that holds."""
        tomorrow = now + timedelta(days=1)
        if not (self.timezone and _states_times(self.hours)):
            return None, tomorrow
        zone = ZoneInfo(self.timezone)
        stretches = self._parsed(zone).intervals(now.astimezone(zone), tomorrow.astimezone(zone))
        _, end, state, _ = next(iter(stretches))
        return None if state == State.UNKNOWN else state == State.OPEN, end or tomorrow

    def week(self, now: datetime) -> list[tuple[date, str]]:
        """The hours of today and the next six days, such as "12:00–15:00, 17:00–01:00". Empty if unknown."""
        if not _states_times(self.hours):
            return []
        zone = ZoneInfo(self.timezone or "UTC")
        today = datetime.combine(now.astimezone(zone).date(), time(), zone)
        spans: dict[date, list[str]] = {today.date() + timedelta(n): [] for n in range(7)}
        for start, end, state, _ in self._parsed(zone).intervals(today - timedelta(1), today + timedelta(8)):
            if state == State.CLOSED or end is None:
                continue
            for day, found in spans.items():
                begins = datetime.combine(day, time(), zone)
                if start <= begins and end >= begins + timedelta(1):
                    found.append("all day")
                elif start.date() == day or (start < begins < end and end - start > timedelta(1)):
                    span = f"{max(start, begins):%H:%M}–{end:%H:%M}".replace("–00:00", "–24:00")
                    found.append(span + " (uncertain)" * (state == State.UNKNOWN))
        return [(day, ", ".join(found) or "closed") for day, found in spans.items()]

    def _parsed(self, zone: ZoneInfo) -> OpeningHours:
        try:
            country = self.country.partition("-")[0] if self.country and "PH" in self.hours else None
            return OpeningHours(self.hours, zone, country)
        except UnknownCountryError:
            return OpeningHours(self.hours, zone)


def meals_served(hours: str) -> list[str]:
    """The occasions for which a place is open in an ordinary week."""
    if not _states_times(hours):
        return []
    parsed = OpeningHours(hours)
    return [
        meal
        for meal, at in (*_MEALS.items(), ("late night", _LATE))
        if any(parsed.is_open(datetime.combine(day, at)) for day in _ORDINARY_DAYS)
    ]


def read_hours(text: str) -> str | None:
    """Accept the notation itself, "Mon-Fri 9am-5pm" or "noon to 11pm (Tue-Sun)". `None` is not understood."""
    text = " ".join(text.split())
    if len(text) > MOST_CHARACTERS:
        return None
    # Mappers often leave out the space that makes a comma start a new rule.
    for spelling in text, re.sub(r"(?<=\d),(?=[A-Z])", ", ", text):
        if validate(spelling):
            return spelling
    try:
        written = _rewrite(text.lower())
    except ValueError:
        return None
    return written if validate(written) else None


def _states_times(hours: str) -> bool:
    """The library takes a bare remark, such as `"evenings"`, for open all day."""
    return re.search(r"\d:\d\d|24/7|sun(rise|set)|^(off|closed)$", re.sub('"[^"]*"', "", hours)) is not None


def _rewrite(text: str) -> str:
    for pattern, meaning in _SHORTHAND.items():
        text = re.sub(pattern, meaning, text)
    week: dict[int, list[str]] = {}
    days: list[int] = []
    spans: list[str] = []
    days_lead = None

    def settle() -> None:
        if not spans:
            raise ValueError(text)
        for day in days or range(7):
            week[day] = [] if "off" in spans else list(dict.fromkeys(week.get(day, []) + spans))
        days.clear()
        spans.clear()

    for token in _TOKEN.finditer(text):
        if token["unknown"]:
            raise ValueError(text)
        if not token.lastgroup:
            # A bracket closes a rule, so "9-5 (Tue-Sun), Mon closed" can change its order midway.
            if token[0] == ")" and days and spans:
                settle()
                days_lead = None
            continue
        is_day = bool(token["first"])
        days_lead = is_day if days_lead is None else days_lead
        if is_day == days_lead and days and spans and not token["closed"]:
            settle()
        if token["closed"] and spans and not days_lead:
            # "9-5, Mon closed" and "9-5, closed Mon" are both hours for every day, then an exception.
            excepted, days[:] = days[:], []
            settle()
            days, days_lead = excepted, bool(excepted)
        if is_day:
            first, last = _day(token["first"]), _day(token["last"] or token["first"])
            days += [(first + step) % 7 for step in range((last - first) % 7 + 1)]
        else:
            spans.append("off" if token["closed"] else _span(token["start"], token["end"]))
    if days or spans:
        settle()
    return _notation(week)


def _notation(week: dict[int, list[str]]) -> str:
    sharing: dict[str, list[str]] = {}
    for day, spans in sorted(week.items()):
        if spans:
            sharing.setdefault(",".join(spans), []).append(WEEKDAYS[day][:2])
    # After a comma a rule adds to the others, so that a night's last hours survive into the next day.
    return ", ".join(f"{'Mo-Su' if len(days) == 7 else ','.join(days)} {at}" for at, days in sharing.items())


def _day(word: str) -> int:
    for number, name in enumerate(WEEKDAYS):
        if f"{name.lower()}s".startswith(word):
            return number
    raise ValueError(word)


def _span(start: str, end: str) -> str:
    opens, closes = _minutes(start), _minutes(end) or 1440
    if start[-1].isdigit() and start[0] != "0" and opens < 720:
        if end.endswith(("pm", "midnight")) and opens + 720 < closes - 60 and opens < 540:
            opens += 720  # "5-10pm"
        elif end.isdigit() and closes <= opens:
            closes += 720  # "9-5"
    return "-".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (opens, closes))


def _minutes(text: str) -> int:
    if text.endswith(("noon", "midnight")):
        return 720 if text.endswith("noon") else 0
    hour, minute, *_ = *map(int, re.findall(r"\d+", text)), 0
    if text.endswith("m"):
        hour = hour % 12 + 12 * text.endswith("pm")
    if hour > 24 or minute > 59:
        raise ValueError(text)
    return hour * 60 + minute

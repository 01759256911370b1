"""Who eats, and what a household asks of every plan or of one."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from platewise.errors import PlatewiseError
from platewise.health.intake import dinner_portions, portion_for_age
from platewise.planning.rules import Rule
from platewise.planning.weights import Weights
from platewise.recipes.typed import is_one_line

Method = Literal["search", "bobo"]

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MOST_DAYS = 28
MOST_PEOPLE = 200
MOST_PLANS = 15
MOST_EFFORT = 1000
#: Words or rules in one list.
MOST_WORDS = 100


def check_range(name: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        bounds = f"from {least:g} up" if most == math.inf else f"from {least:g} to {most:,.0f}"
        raise PlatewiseError(f"{name} is {value:g}. Give a number {bounds}.")


def check_lists(*lists: tuple[str, ...]) -> None:
    if any(len(words) > MOST_WORDS or any(len(word) > 100 for word in words) for words in lists):
        raise PlatewiseError(f"A list takes up to {MOST_WORDS} entries of up to 100 characters. Shorten it.")


def weekday_called(word: str) -> str:
    """Read "Fri" or "friday"."""
    start = word.strip().casefold()
    for weekday in WEEKDAYS:
        if len(start) >= 2 and weekday.startswith(start):
            return weekday
    raise PlatewiseError(f"{word!r} is not a day of the week. Write one such as Monday or Fri.")


@dataclass(frozen=True)
class Member:
    """A member's limits hold for each meal that they eat. Words are as `RecipeFilter.of` reads them."""

    name: str
    age: float | None = None
    #: Used before the age, where both are given.
    kcal_a_day: float | None = None
    #: Allergens or foods.
    allergies: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    #: The weekdays on which they eat elsewhere.
    away: tuple[str, ...] = ()
    id: int | None = None

    def __post_init__(self) -> None:
        if not (0 < len(self.name.strip()) <= 100 and is_one_line(self.name)):
            raise PlatewiseError("A member needs a name of up to 100 characters.")
        check_range("The age", self.age, 0, 130)
        check_range("The energy need in kcal a day", self.kcal_a_day, 500, 8000)
        check_lists(self.allergies, self.diets, self.dislikes, self.away)
        away = {weekday_called(day) for day in self.away}
        object.__setattr__(self, "away", tuple(day for day in WEEKDAYS if day in away))

    @property
    def portions(self) -> float:
        if self.kcal_a_day is not None:
            return dinner_portions(self.kcal_a_day)
        return 1.0 if self.age is None else portion_for_age(self.age)

    def eats_on(self, date: dt.date) -> bool:
        return WEEKDAYS[date.weekday()] not in self.away


@dataclass(frozen=True)
class Settings:
    """What holds for every plan of a household."""

    #: Adult portions to cook when the household has no members.
    people: float = 2
    avoid: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    #: By the name of the weekday.
    max_minutes: Mapping[str, int] = field(default_factory=dict)
    missing_equipment: tuple[str, ...] = ()
    #: For seven days, in the household's currency.
    budget: float | None = None
    #: As `Rule.read` reads them.
    rules: tuple[str, ...] = ()
    preset: str | None = None
    #: Changes to `DEFAULT_WEIGHTS`, used when there is no preset.
    weights: Mapping[str, float] = field(default_factory=dict)
    sides: bool = True
    #: Such as "Europe/Copenhagen". It decides which day is today; by default the machine's does.
    timezone: str | None = None

    def __post_init__(self) -> None:
        check_range("The number of people", self.people, 0.5, MOST_PEOPLE)
        check_range("The budget", self.budget, 0, 1e12)
        check_lists(self.avoid, self.diets, self.missing_equipment, self.rules)
        for minutes in self.max_minutes.values():
            check_range("A time limit in minutes", minutes, 1, 100_000)
        limits = {weekday_called(day): minutes for day, minutes in self.max_minutes.items()}
        object.__setattr__(self, "max_minutes", limits)
        object.__setattr__(self, "rules", tuple(dict.fromkeys(str(Rule.read(rule)) for rule in self.rules)))
        Weights.adjusted(self.weights)
        try:
            ZoneInfo(self.timezone) if self.timezone else None
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise PlatewiseError(
                f"{self.timezone!r} is not a time zone. Write one such as Europe/London."
            ) from error
        if self.preset:
            Weights.preset(self.preset)

    def reweighted(self, weights: Mapping[str, float]) -> "Settings":
        """Return the settings with some weights changed, which ends a preset."""
        return replace(self, weights={**self.weights, **weights}, preset=None)


@dataclass(frozen=True)
class PlanRequest:
    """What one plan asks for. Its limits add to the household's and never ease them."""

    #: Today, in the household's time zone, if not given.
    start: dt.date | None = None
    days: int = 7
    #: Adult portions at each meal, in place of the members' own.
    people: float | None = None
    avoid: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    max_minutes: int | None = None
    budget: float | None = None
    rules: tuple[str, ...] = ()
    #: Foods that at least one meal must use.
    use_up: tuple[str, ...] = ()
    lunches: bool = False
    #: The recipe id of the dinner on a day, where day 1 is the first.
    locks: Mapping[int, str] = field(default_factory=dict)
    method: Method = "search"
    preset: str | None = None
    effort: float = 1.0
    seed: int = 0
    #: An imported rater, whose taste counts in place of the household's.
    user: str | None = None

    def __post_init__(self) -> None:
        check_range("The number of days", self.days, 1, MOST_DAYS)
        check_range("The number of people", self.people, 0.5, MOST_PEOPLE)
        check_range("The time limit in minutes", self.max_minutes, 1, 100_000)
        check_range("The budget", self.budget, 0, 1e12)
        check_range("The effort", self.effort, 0, MOST_EFFORT)
        check_range("The seed", self.seed, 0, math.inf)
        check_lists(self.avoid, self.diets, self.rules, self.use_up)
        for day in self.locks:
            check_range("A locked day", day, 1, self.days)
        for rule in self.rules:
            Rule.read(rule)
        if self.start and not 1900 <= self.start.year <= 9000:
            raise PlatewiseError(f"The plan starts in the year {self.start.year}. Check the date.")
        if self.method not in ("search", "bobo"):
            raise PlatewiseError(f"{self.method!r} is not a method. Choose search or bobo.")
        if self.preset:
            Weights.preset(self.preset)

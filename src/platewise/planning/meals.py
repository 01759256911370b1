"""A plan's meals, and the changes to them that need no search."""

import calendar
import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from platewise.errors import NotFoundError, PlatewiseError

Kind = Literal["lunch", "dinner"]
State = Literal["planned", "cooked", "skipped", "out"]

KINDS: tuple[Kind, ...] = ("lunch", "dinner")
STATES: tuple[State, ...] = ("planned", "cooked", "skipped", "out")
#: Cooked food should be eaten within about three days.
LEFTOVER_DAYS = 3


@dataclass(frozen=True)
class Meal:
    """One lunch or dinner on a plain date. A planned meal with no recipe is waiting for one."""

    date: dt.date
    kind: Kind = "dinner"
    recipe_key: int | None = None
    side_key: int | None = None
    state: State = "planned"
    locked: bool = False
    #: The date of the dinner at which this meal gets cooked.
    leftovers_of: dt.date | None = None
    #: Adult portions for this meal only, as when guests come.
    people: float | None = None
    why: str = ""
    note: str = ""

    @property
    def when(self) -> tuple[dt.date, int]:
        return self.date, KINDS.index(self.kind)

    @property
    def at_home(self) -> bool:
        return self.state in ("planned", "cooked")

    @property
    def is_weekend_dinner(self) -> bool:
        return self.kind == "dinner" and self.date.weekday() >= calendar.SATURDAY

    @property
    def is_open(self) -> bool:
        return self.state == "planned" and self.recipe_key is None and not self.leftovers_of

    @property
    def label(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B}" + (" (lunch)" if self.kind == "lunch" else "")

    def emptied(self) -> "Meal":
        return Meal(self.date, self.kind, people=self.people, note=self.note if self.at_home else "")

    def is_leftovers_of(self, source: "Meal") -> bool:
        return self.at_home and source.kind == "dinner" and self.leftovers_of == source.date


def find(meals: Iterable[Meal], date: dt.date, kind: Kind) -> Meal:
    for meal in meals:
        if (meal.date, meal.kind) == (date, kind):
            return meal
    raise NotFoundError(f"The plan has no {kind} on {date}.")


def put(meals: Iterable[Meal], *changed: Meal) -> list[Meal]:
    """Return the meals in order, with these in place of any at the same times."""
    by_time = {meal.when: meal for meal in (*meals, *changed)}
    return [by_time[when] for when in sorted(by_time)]


def mended(meals: Sequence[Meal]) -> list[Meal]:
    """Give leftovers their dinner's dish. If that dinner no longer comes first, they get cooked afresh."""
    sources = {m.date: m for m in meals if m.kind == "dinner" and m.at_home and not m.leftovers_of}

    def mend(meal: Meal) -> Meal:
        if meal.leftovers_of is None:
            return meal
        source = sources.get(meal.leftovers_of)
        if source is None or not 0 < (meal.date - source.date).days <= LEFTOVER_DAYS:
            return replace(meal, leftovers_of=None, why="")
        why = f"Leftovers from {source.date:%A}"
        return replace(meal, recipe_key=source.recipe_key, side_key=source.side_key, why=why)

    return [mend(meal) for meal in meals]


def moved(meals: Sequence[Meal], one: Meal, other: Meal) -> list[Meal]:
    """Let two meals trade places. Guests stay with the date, and leftovers follow their dinner."""
    places = {one.when: other, other.when: one}
    dates = {
        meal.date: to.date for meal, to in ((one, other), (other, one)) if meal.kind == to.kind == "dinner"
    }
    result = []
    for meal in meals:
        to = places.get(meal.when, meal)
        source = meal.leftovers_of
        if source and any(m.kind == "dinner" and m.date == source for m in (one, other)):
            source = dates.get(source)
        result.append(replace(meal, date=to.date, kind=to.kind, people=to.people, leftovers_of=source))
    return mended(put(result))


def with_leftovers(meals: Sequence[Meal], source: Meal, later: Meal) -> list[Meal]:
    """Cook once and eat twice."""
    if source.recipe_key is None or not source.at_home or source.leftovers_of:
        raise PlatewiseError(f"Nothing is cooked on {source.label}. Choose a day with a dinner to cook.")
    if not 0 < (later.date - source.date).days <= LEFTOVER_DAYS:
        raise PlatewiseError(
            f"Leftovers keep for {LEFTOVER_DAYS} days. Choose a day soon after {source.label}."
        )
    return mended(put(meals, replace(later.emptied(), leftovers_of=source.date)))


def reopened(meals: Sequence[Meal], since: dt.date) -> list[Meal]:
    """Empty each meal that is free to change: planned, unlocked, not past, and feeding no locked meal."""
    held = {meal.leftovers_of for meal in meals if meal.locked or meal.state == "cooked"}

    def free(meal: Meal) -> bool:
        feeds_held = meal.kind == "dinner" and meal.date in held
        return (
            meal.state == "planned"
            and meal.date >= since
            and not (meal.locked or meal.leftovers_of or feeds_held)
        )

    return mended([meal.emptied() if free(meal) else meal for meal in meals])

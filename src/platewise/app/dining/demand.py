"""An owner's sales, and what they say of the days ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from statistics import fmean
from zoneinfo import ZoneInfo

from platewise.app.dining.claims import managed
from platewise.app.kitchen import Kitchen
from platewise.dining.forecast.backtest import Backtest, backtest
from platewise.dining.forecast.predict import STALE_DAYS, Costs, DayForecast, forecast
from platewise.dining.forecast.public_holidays import has_holidays
from platewise.dining.sales import BILLS, GUESTS, Sale, histories_of, unfinished_day
from platewise.errors import PlatewiseError
from platewise.formats.dining.columns import Headers
from platewise.formats.dining.sales import read_sales
from platewise.formats.sources import Source
from platewise.store.dining import restaurants
from platewise.store.dining.owners import SalesRepository

MOST_DAYS = 28
SHOWN_PAST_DAYS = 42


@dataclass(frozen=True, slots=True)
class Upload:
    first: date
    last: date
    dishes: int
    #: Entries that were new or corrected, and those that an earlier file had brought.
    changed: int
    known: int
    notes: list[str]

    def __str__(self) -> str:
        span = f"Sales of {self.dishes:,} dishes from {self.first} to {self.last}"
        return f"{span}: {self.changed:,} new entries, {self.known:,} known already."


@dataclass(frozen=True, slots=True)
class Wanted:
    """What to forecast. By default it starts today, or after the last sale if that is long past."""

    days: int = 7
    start: date | None = None
    costs: Costs = field(default_factory=Costs)
    country: str | None = None
    backtest: bool = False


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    is_dish: bool
    #: Empty if there is too little data, and `note` says why.
    days: tuple[DayForecast, ...]
    note: str | None
    #: The last weeks' days with a value, each with whether it sold out.
    past: list[tuple[date, float, bool]]
    backtest: Backtest | None

    @property
    def amounts(self) -> list[int | None]:
        """Portions to prepare, or guests to expect. `None` is a day when it is usually closed."""
        return [
            None if day.usually_closed else day.prepare if self.is_dish else round(day.value)
            for day in self.days
        ]

    @property
    def total(self) -> int:
        return sum(filter(None, self.amounts))


@dataclass(frozen=True, slots=True)
class Outlook:
    dates: list[date]
    last_sale: date | None
    #: The chance of having enough that the costs call for.
    service_level: float
    series: list[Series]
    #: Over all series that could be tested: the error over the baseline's, and the share inside the interval.
    error_ratio: float | None
    coverage: float | None
    notes: list[str]

    @property
    def sheet(self) -> list[Series]:
        return [series for series in self.series if series.total]

    @property
    def left_out(self) -> dict[str, list[str]]:
        """The series that a prep sheet has no row for, by the reason."""
        reasons = {
            "Too few sales to prepare ahead": [s.name for s in self.series if s.days and not s.total],
            "Too little data, or no longer sold": [s.name for s in self.series if not s.days],
        }
        return {reason: names for reason, names in reasons.items() if names}

    @property
    def backtest_in_words(self) -> str:
        if self.error_ratio is None:
            return "Too little data for a backtest, which needs at least two weeks of sales."
        gain = 1 - self.error_ratio
        return (
            f"Tried on up to eight past weeks, the forecast's error was {abs(gain):.0%} "
            f"{'smaller' if gain >= 0 else 'larger'} than that of each weekday's recent mean, "
            f"and {self.coverage:.0%} of days fell inside the 80% interval."
        )


def upload_sales(
    kitchen: Kitchen,
    restaurant_id: int,
    file: Source,
    headers: Headers | None = None,
    dishes: Sequence[str] = (),
) -> Upload:
    with kitchen.read() as db:
        managed(db, kitchen, restaurant_id)
    reading = read_sales(file, headers, dishes)
    days = [sale.day for sale in reading.items if sale.quantity]
    # One mistyped year would otherwise start every later forecast there.
    if max(days) > date.today() + timedelta(1):
        raise file.error(f"it has sales on {max(days)}, which is still to come", "Check its dates")
    with kitchen.write() as db:
        changed = SalesRepository(db, kitchen.household_id, restaurant_id).merge(reading.items)
    count = len({sale.key[1] for sale in reading.items if sale.dish not in (GUESTS, BILLS)})
    return Upload(min(days), max(days), count, changed, len(reading.items) - changed, reading.notes)


def delete_sales(
    kitchen: Kitchen, restaurant_id: int, first: date | None = None, last: date | None = None
) -> int:
    """A household that no longer manages the restaurant can still delete what it uploaded."""
    with kitchen.write() as db:
        own = SalesRepository(db, kitchen.household_id, restaurants.get(db, restaurant_id).id)
        if not (count := own.remove(first or date.min, last or date.max)):
            managed(db, kitchen, restaurant_id)
        return count


def restaurant_outlook(kitchen: Kitchen, restaurant_id: int, wanted: Wanted) -> Outlook:
    """From this household's sales of this restaurant alone, so pooling draws on nobody else's."""
    with kitchen.read() as db:
        place = managed(db, kitchen, restaurant_id).place
        sales = SalesRepository(db, kitchen.household_id, restaurant_id).by_day()
    today = datetime.now(ZoneInfo(place.timezone) if place.timezone else None).date()
    if not wanted.country and has_holidays(place.country):
        wanted = replace(wanted, country=place.country)
    return _outlook(sales, wanted, today, [])


def outlook_of_file(
    file: Source,
    wanted: Wanted,
    headers: Headers | None = None,
    dishes: Sequence[str] = (),
    today: date | None = None,
) -> Outlook:
    """Nothing is stored."""
    reading = read_sales(file, headers, dishes)
    return _outlook(reading.items, wanted, today or date.today(), reading.notes)


def _outlook(sales: Sequence[Sale], wanted: Wanted, today: date, notes: list[str]) -> Outlook:
    if not 1 <= wanted.days <= MOST_DAYS:
        raise PlatewiseError(f"Ask for 1 to {MOST_DAYS} days.")
    level = wanted.costs.service_level
    if unfinished := unfinished_day(sales):
        sales = [sale for sale in sales if sale.day != unfinished]
        notes.append(f"The sales of {unfinished} stop early, so that day is left out until more follow.")
    if not (histories := histories_of(sales)):
        return Outlook([], None, level, [], None, None, ["Too little data: there are no sales yet."])
    last = histories[0].last_day
    stale = (today - last).days > STALE_DAYS
    start = wanted.start or (last + timedelta(1) if stale else max(today, last + timedelta(1)))
    if not 0 < (gap := (start - last).days) <= 180:
        raise PlatewiseError(f"The sales end on {last}. Start within six months after that.")
    if stale and not wanted.start:
        notes.append(
            f"The sales end on {last}, so this is for the days after that. Newer sales give this week."
        )
    found = forecast(histories, gap - 1 + wanted.days, wanted.country, wanted.costs)
    tests = (
        backtest(histories, 7, wanted.country, range(7, 57, 7)) if wanted.backtest else [None] * len(found)
    )
    series = [
        Series(
            history.name,
            history.name not in (GUESTS, BILLS),
            each.days[gap - 1 :],
            each.note,
            [
                (day, value, day in history.sold_out)
                for day, value in sorted(history.values.items())
                if (last - day).days < SHOWN_PAST_DAYS
            ],
            test,
        )
        for history, each, test in zip(histories, found, tests, strict=True)
    ]
    tested = [test for test in tests if test]
    baseline = sum(test.baseline_error * test.days for test in tested)
    return Outlook(
        [start + timedelta(ahead) for ahead in range(wanted.days)],
        last,
        level,
        series,
        sum(test.error * test.days for test in tested) / baseline if baseline else None,
        fmean([test.coverage for test in tested], [test.days for test in tested]) if tested else None,
        notes,
    )

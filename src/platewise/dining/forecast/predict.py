"""Forecasts for histories that may end on different days, and the amount to prepare."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from platewise.dining.forecast import model
from platewise.dining.forecast.history import History
from platewise.dining.forecast.public_holidays import GUESS, HOLIDAY, day_kinds, guess_country
from platewise.errors import PlatewiseError

MAX_DAYS = model.YEAR
#: The fewest days with a value, in the last year, that give a forecast.
MIN_DAYS = 7
#: A series with no value in this many days has stopped.
STALE_DAYS = 28
#: Series that end later help the others, up to this many at a time.
MAX_HELPERS = 100
#: Half the width of an 80% interval, in standard deviations.
INTERVAL = NormalDist().inv_cdf(0.9)


@dataclass(frozen=True, slots=True)
class Costs:
    """What a portion costs if thrown away, and if asked for and missing. Only the ratio counts."""

    waste: float = 1.0
    shortage: float = 2.0

    def __post_init__(self) -> None:
        if not (0 < self.waste < inf and 0 < self.shortage < inf and 1e-6 < self.waste / self.shortage < 1e6):
            raise PlatewiseError(
                "The costs of waste and of running out must be above zero and comparable, such as 1 and 2."
            )

    @property
    def service_level(self) -> float:
        """The chance of having enough that makes the expected cost least (the newsvendor's fractile)."""
        return self.shortage / (self.waste + self.shortage)


@dataclass(frozen=True, slots=True)
class DayForecast:
    """Demand on one day if it is open and on the menu: the median and an 80% interval."""

    date: date
    value: float
    low: float
    high: float
    prepare: int
    holiday: bool
    #: This weekday has had no value in the last four weeks.
    usually_closed: bool


@dataclass(frozen=True, slots=True)
class Forecast:
    series: str
    start: date
    #: Empty if there is too little data; `note` then says what is missing.
    days: tuple[DayForecast, ...] = ()
    note: str | None = None
    #: Whose public holidays were used.
    country: str | None = None


def forecast(
    histories: Sequence[History], days: int = 14, country: str | None = None, costs: Costs | None = None
) -> list[Forecast]:
    """Forecast each history from its own last day, using nothing dated later from any of them."""
    if not 1 <= days <= MAX_DAYS:
        raise PlatewiseError(f"Cannot forecast {days} days. Ask for 1 to {MAX_DAYS}.")
    margin = NormalDist().inv_cdf((costs or Costs()).service_level)
    records = [_Record.of(history) for history in histories]
    ending: defaultdict[date, list[int]] = defaultdict(list)
    for index, history in enumerate(histories):
        ending[history.last_day].append(index)

    found: dict[int, Forecast] = {}
    for last_day, indices in ending.items():
        end = last_day.toordinal()
        helpers = [r for r in records if r.end > end and r.first <= end][:MAX_HELPERS]
        demand, sold_out = _panel([records[index] for index in indices] + helpers, end)
        past = demand.shape[1]
        first = last_day - timedelta(past - 1)
        calendar = guess_country(demand, first) if country == GUESS else country
        kinds = day_kinds(first, past + days, calendar)
        outlook = model.fit(demand, sold_out, kinds)
        dates = [last_day + timedelta(ahead + 1) for ahead in range(days)]
        holidays = (kinds[past:] == HOLIDAY).tolist()
        for row, index in enumerate(indices):
            seen = np.isfinite(demand[row])
            if note := _too_little(seen):
                found[index] = Forecast(histories[index].name, dates[0], note=note)
                continue
            roots = outlook.centre[row] + np.outer([0, -INTERVAL, INTERVAL, margin], outlook.spread[row])
            value, low, high, prepare = (np.maximum(roots, 0) ** 2).round(2).tolist()
            closed = np.resize(~seen[-STALE_DAYS:].reshape(-1, 7).any(0), days).tolist()
            each_day = map(DayForecast, dates, value, low, high, map(round, prepare), holidays, closed)
            found[index] = Forecast(histories[index].name, dates[0], tuple(each_day), country=calendar)
    return [found[index] for index in range(len(histories))]


def _too_little(seen: NDArray[np.bool_]) -> str | None:
    if seen.sum() < MIN_DAYS:
        return f"Too little data: a forecast needs {MIN_DAYS} days, and the last year has {seen.sum()}."
    if not seen[-STALE_DAYS:].any():
        return f"Too little data: closed or off the menu for the last {STALE_DAYS} days."
    return None


@dataclass(frozen=True, slots=True)
class _Record:
    """A history as arrays, with days as ordinals."""

    days: NDArray[np.int64]
    values: model.Floats
    sold_out: NDArray[np.bool_]
    first: int
    end: int

    @classmethod
    def of(cls, history: History) -> "_Record":
        days = np.fromiter(map(date.toordinal, history.values), np.int64)
        values = np.fromiter(history.values.values(), np.float64)
        sold_out = np.fromiter(map(history.sold_out.__contains__, history.values), np.bool_)
        # With none to sell, a day says nothing of demand.
        values[sold_out & (values <= 0)] = np.nan
        sold_out &= values > 0
        end = history.last_day.toordinal()
        return cls(days, np.maximum(values, 0), sold_out, int(days.min(initial=end)), end)


def _panel(records: list[_Record], end: int) -> tuple[model.Floats, NDArray[np.bool_]]:
    """Demand and sold-out flags, series by days, over whole weeks that finish at `end`."""
    weeks = (end - min(record.first for record in records)) // 7 + 1
    length = min(7 * weeks, model.WINDOW)
    demand = np.full((len(records), length), np.nan)
    sold_out = np.zeros(demand.shape, dtype=np.bool_)
    for row, record in enumerate(records):
        columns = record.days - (end - length + 1)
        inside = (columns >= 0) & (columns < length)
        demand[row, columns[inside]] = record.values[inside]
        sold_out[row, columns[inside]] = record.sold_out[inside]
    return demand, sold_out

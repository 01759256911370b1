"""How the forecast would have done on days that are already known, beside the simple baseline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean

from platewise.dining.forecast.history import History
from platewise.dining.forecast.predict import forecast

BASELINE_WEEKS = 8
#: Fewer days than this say nothing about which method is better.
MIN_TESTED_DAYS = 7


@dataclass(frozen=True, slots=True)
class Backtest:
    series: str
    days: int
    #: Mean absolute errors, and the mean demand that they compare with.
    error: float
    baseline_error: float
    mean: float
    #: The share of days inside the 80% interval.
    coverage: float

    @property
    def error_ratio(self) -> float | None:
        """Below 1, the forecast beat the baseline."""
        return self.error / self.baseline_error if self.baseline_error else None


def weekday_means(history: History) -> list[float]:
    """The baseline, Monday first: the mean of each weekday's last eight values, or else of all values."""
    weekdays: list[list[float]] = [[] for _ in range(7)]
    for day in sorted(history.values):
        weekdays[day.weekday()].append(history.values[day])
    return [fmean(values[-BASELINE_WEEKS:] or history.values.values()) for values in weekdays]


def backtest(
    histories: Sequence[History],
    days: int = 14,
    country: str | None = None,
    days_back: Iterable[int] | None = None,
) -> list[Backtest | None]:
    """Cut each history short by each of `days_back`, forecast `days`, and compare with what happened.

    The default is the last four stretches of `days`. Sold-out days are not scored, since their demand is
    unknown. `None` stands for a history with too little data.
    """
    trials: list[list[tuple[float, float, float, bool]]] = [[] for _ in histories]
    for back in days_back or range(days, 5 * days, days):
        known = [history.until(history.last_day - timedelta(back)) for history in histories]
        for history, past, found, rows in zip(
            histories, known, forecast(known, days, country), trials, strict=True
        ):
            baseline = weekday_means(past) if found.days else []
            for day in found.days:
                if day.date in history.values and day.date not in history.sold_out:
                    actual = history.values[day.date]
                    errors = abs(day.value - actual), abs(baseline[day.date.weekday()] - actual)
                    rows.append((*errors, actual, day.low <= actual <= day.high))
    return [
        Backtest(history.name, len(rows), *map(fmean, zip(*rows, strict=True)))
        if len(rows) >= MIN_TESTED_DAYS
        else None
        for history, rows in zip(histories, trials, strict=True)
    ]

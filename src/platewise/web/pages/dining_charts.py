"""A forecast as coordinates from 0 to 100, for a template to draw."""

from dataclasses import dataclass
from datetime import date

from platewise.app.dining.demand import Series


@dataclass(frozen=True, slots=True)
class Chart:
    #: The value at the top.
    most: int
    #: The width of one day.
    step: float
    #: Each past day's left edge, top, and whether it sold out; and its label.
    past: list[tuple[float, float, bool, str]]
    #: Each coming day's left edge, and the heights of its high, its median and its low; and its label.
    ahead: list[tuple[float, float, float, float, str]]
    marks: list[tuple[float, date]]


def chart_of(series: Series, past_days: int) -> Chart:
    """Closed and off-menu days are gaps, and a day with no sales is a stub."""
    past = [entry for entry in series.past if (series.past[-1][0] - entry[0]).days < past_days]
    days = [day for day in series.days if not day.usually_closed]
    first, last = past[0][0] if past else series.days[0].date, series.days[-1].date
    step = 100 / ((last - first).days + 1)
    peak = max([1, *(value for _, value, _ in past), *(day.high for day in days)])
    most = next(
        top for power in range(14) for digit in (2, 4, 6, 8, 10, 16) if (top := digit * 10**power) >= peak
    )

    def left(day: date) -> float:
        return round((day - first).days * step, 2)

    def height(value: float) -> float:
        return round(min(100 - 100 * value / most, 99), 2)

    return Chart(
        most,
        round(step, 2),
        [
            (left(day), height(value), out, f"{day:%a %d %b}: {value:g}{', sold out' * out}")
            for day, value, out in past
        ],
        [
            (
                left(d.date),
                height(d.high),
                height(d.value),
                height(d.low),
                f"{d.date:%a %d %b}: {d.value:.0f} ({d.low:.0f} to {d.high:.0f})",
            )
            for d in days
        ],
        [(left(day), day) for day in (first, series.days[0].date)][0 if past else 1 :],
    )

"""What is known of past demand, and how sales become it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby

#: A gap in a dish's sales is read as "off the menu" if it spans this many open days
MIN_OFF_MENU_DAYS = 3
#: and the dish would usually have sold this many in it. Steady demand leaves such a gap once in 20,000 times.
MIN_MISSING_SALES = 10


@dataclass(frozen=True, slots=True)
class History:
    """One series: guests, or one dish. A closed or off-menu day has no value, which differs from zero."""

    name: str
    values: Mapping[date, float]
    #: The last day that the records cover, open or not. The forecast starts on the next.
    last_day: date
    #: Days whose value is only a lower bound on demand.
    sold_out: frozenset[date] = frozenset()

    def until(self, day: date) -> "History":
        return History(self.name, {d: v for d, v in self.values.items() if d <= day}, day, self.sold_out)


def histories_from_sales(
    sales: Iterable[tuple[date, str, float]], sold_out: Iterable[tuple[date, str]] = ()
) -> list[History]:
    """Turn one restaurant's (day, dish, quantity) sales into a history for each dish.

    A day with no sale at all was closed. On an open day a dish that did not sell counts as zero,
    except before its first sale and in a gap too long for chance, when it was off the menu.
    """
    sold: defaultdict[str, defaultdict[date, float]] = defaultdict(lambda: defaultdict(float))
    for day, dish, quantity in sales:
        sold[dish][day] += quantity
    ran_out: defaultdict[str, set[date]] = defaultdict(set)
    for day, dish in sold_out:
        ran_out[dish].add(day)
    open_days = sorted({day for days in sold.values() for day, quantity in days.items() if quantity > 0})
    if not open_days:
        return []
    return [
        History(dish, _days_on_the_menu(days, open_days), open_days[-1], frozenset(ran_out[dish]))
        for dish, days in sold.items()
    ]


def _days_on_the_menu(sold: Mapping[date, float], open_days: list[date]) -> dict[date, float]:
    values: dict[date, float] = {}
    total = 0.0
    for selling, run in groupby(open_days, lambda day: sold.get(day, 0) > 0):
        days = list(run)
        if selling:
            values.update((day, sold[day]) for day in days)
            total += sum(sold[day] for day in days)
        elif values and (
            len(days) < MIN_OFF_MENU_DAYS or total / len(values) * len(days) < MIN_MISSING_SALES
        ):
            values.update(dict.fromkeys(days, 0.0))
    # A weekend special is off the menu on the other days, however short each gap is.
    seen = Counter(day.weekday() for day in values)
    sells_on = {day.weekday() for day, value in values.items() if value > 0}
    if len(values):
        usual = total / len(values)
        never = {w for w, count in seen.items() if w not in sells_on and usual * count >= MIN_MISSING_SALES}
        return {day: value for day, value in values.items() if day.weekday() not in never}
    return values

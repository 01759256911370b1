"""Sales as they are kept, so that overlapping files count once, and the demand that they show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from platewise.dining.forecast.history import History, histories_from_sales
from platewise.dining.places import name_key

#: Series that are no dish. Bills stand in for guests where a till does not count covers.
GUESTS, BILLS = "Guests", "Bills"
#: The `basis` of a day's total. Other bases name what tells a till's lines apart, such as "time".
DAILY = "daily"
MOST_SERIES = 5000
_EARLY_MINUTES = 90


class Sale(NamedTuple):
    day: date
    dish: str
    basis: str
    #: The minute and the bill, as far as the file gives them.
    moment: str
    #: `None` on a day that was closed, off the menu or not recorded.
    quantity: float | None
    sold_out: bool = False

    @property
    def key(self) -> tuple[date, str, str, str]:
        return self.day, name_key(self.dish), self.basis, self.moment


def supersedes(new: Sale, old: Sale) -> bool:
    """A daily total corrects the old one. A file can be cut mid-bill, so of till lines the fuller holds."""
    if new.basis == DAILY:
        return new[4:] != old[4:]
    return abs(new.quantity or 0) > abs(old.quantity or 0) or new.sold_out > old.sold_out


def unfinished_day(sales: Iterable[Sale]) -> date | None:
    """The last day, if its till lines stop well before those of any like weekday, as in a midday export."""
    ends: defaultdict[date, int] = defaultdict(int)
    last = date.min
    for sale in sales:
        last = max(last, sale.day)
        if sale.basis.startswith("time"):
            ends[sale.day] = max(ends[sale.day], 60 * int(sale.moment[:2]) + int(sale.moment[3:5]))
    usual = [ends[day] for day in ends if 0 < (last - day).days <= 56 and day.weekday() == last.weekday()]
    return last if last in ends and len(usual) >= 2 and ends[last] < min(usual) - _EARLY_MINUTES else None


def histories_of(sales: Iterable[Sale]) -> list[History]:
    """Guests first, then dishes from the best selling down.

    Files of different kinds can describe the same day. Each is summed alone, and the fullest counts.
    """
    names: dict[str, str] = {}
    sums: defaultdict[tuple[date, str, str], float] = defaultdict(float)
    blank, sold_out = set(), set()
    for sale in sales:
        dish = names.setdefault(name_key(sale.dish), sale.dish)
        if sale.quantity is None:
            blank.add((sale.day, dish))
        else:
            sums[sale.day, dish, sale.basis] += sale.quantity
        if sale.sold_out:
            sold_out.add((sale.day, dish))
    totals: defaultdict[tuple[date, str], float] = defaultdict(float)
    for (day, dish, _), quantity in sums.items():
        totals[day, dish] = max(totals[day, dish], quantity)
    blank -= totals.keys()

    histories = []
    for history in histories_from_sales(((*key, total) for key, total in totals.items()), sold_out):
        # An open day had guests, so a zero there is a gap in the records.
        values = {
            day: value
            for day, value in history.values.items()
            if (day, history.name) not in blank and (value or history.name not in (GUESTS, BILLS))
        }
        histories.append(replace(history, values=values))
    if any(history.name == GUESTS for history in histories):
        histories = [history for history in histories if history.name != BILLS]
    return sorted(histories, key=lambda h: (h.name not in (GUESTS, BILLS), -sum(h.values.values()), h.name))

"""One restaurant's sales: a till's lines, or daily counts in rows or in columns by dish or by day."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import median

from platewise.dining.places import name_key, tidy
from platewise.dining.sales import BILLS, DAILY, GUESTS, MOST_SERIES, Sale
from platewise.errors import InputError
from platewise.formats import cells
from platewise.formats.dining.columns import DAY, DISH_NAME, Headers, Reading, filled, open_table
from platewise.formats.dining.counts import COLUMNS as COUNTS
from platewise.formats.dining.counts import MAX_VALUE, TOTALS, read_day, read_flag
from platewise.formats.sources import Source
from platewise.formats.tables import Row, Table, header_key

_GUESTS = ("covers", "visitors", "customers", "diners", "pax")
COLUMNS = {
    "date": (*DAY, "datetime", "date_time", "timestamp", "created_at", "sold_at", "transaction_date", "time"),
    "dish": (*DISH_NAME, "items", "product_name", "article", "series", "name", "description"),
    "quantity": (
        "qty",
        "count",
        "sold",
        "units",
        "units_sold",
        "quantity_sold",
        "portions",
        "value",
        "demand",
    ),
    "time": ("order_time", "transaction_time"),
    "bill": (
        *("transaction", "transaction_id", "transaction_no", "order", "order_id", "order_number", "order_no"),
        *(
            "receipt",
            "receipt_id",
            "receipt_number",
            "ticket",
            "ticket_number",
            "check",
            "check_id",
            "invoice",
        ),
    ),
    "guests": _GUESTS,
    "closed": COUNTS["closed"],
    "sold_out": COUNTS["sold_out"],
    "restaurant": ("store", "store_id", "restaurant_id", "location", "branch"),
}
#: Columns that people keep beside daily counts, and that are no dish.
_NOT_SOLD = re.compile(
    r"(is)?(week(day|end)?|dayofweek|day|dow|month|year|(public)?holiday|open|weather|wind(speed)?|clouds?"
    r"|rain(fall)?|precipitation|sunshine|humidity|temp(erature)?[cf]?|notes?|comments?|events?|promo(tion)?"
    r"|(grand)?totals?|sum|revenue|takings|turnover|price|staff|id|index|unnamed\d*|)"
)
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.][\d.]+)?\s*(?:([ap])\.?m\.?)?", re.I)
#: Sales in the small hours belong to the evening before.
_DAY_STARTS = "04:00"
#: Beyond this share of dishes and days with several different rows, a file is a till's lines.
_REPEATS_OF_A_LOG = 0.02


def read_sales(file: Source, headers: Headers | None = None, dishes: Sequence[str] = ()) -> Reading[Sale]:
    """`dishes` names the columns to read where each dish has its own. Any fault stops the whole file."""
    reading = Reading[Sale]()
    try:
        table = open_table(file, COLUMNS, ["date"], headers)
    except InputError as error:
        reading.items = list(_days_across(file, headers, error))
    else:
        if not dishes and ("dish" in table.columns or table.columns.keys() & {"quantity", "bill", "time"}):
            reading.items = _long(table, reading.notes)
        else:
            reading.items = _once_each(table, list(_dishes_across(table, dishes, reading.notes)))
    if not any(sale.quantity for sale in reading.items):
        raise file.error("there are no sales under the header", "Add a row for each sale, or for each day")
    if len({sale.dish for sale in reading.items}) > MOST_SERIES:
        raise file.error(
            f"there are over {MOST_SERIES:,} different dishes", "Name the column that holds the dish"
        )
    return reading


def _rows(table: Table) -> Iterator[Row]:
    restaurants = set()
    for row in table:
        written = row.text("date").lower()
        if written in TOTALS or (not written and any(row.text(c).lower() in TOTALS for c in table.columns)):
            continue
        restaurants.add(name_key(row.text("restaurant")))
        if len(restaurants - {""}) > 1:
            raise row.error("the file holds sales of several restaurants", "Export one file for each")
        yield row


def _long(table: Table, notes: list[str]) -> list[Sale]:
    has_dish, has_quantity = "dish" in table.columns, "quantity" in table.columns
    lines: list[Sale] = []
    parties: list[Sale] = []
    unnamed = 0
    for row in _rows(table):
        day, minute = read_day(row), _minute(row)
        bill = tidy(row.identifier("bill")) if filled(row, "bill") else ""
        if "00:00" < minute < _DAY_STARTS:
            day -= timedelta(1)
        basis = " ".join(name for name, given in (("time", minute), ("bill", bill)) if given)
        line = Sale(day, "", basis, f"{minute} {bill}".strip(), 1.0, read_flag(row, "sold_out"))
        if bill:
            parties.append(Sale(day, BILLS, "bill", bill, 1.0))
        if (guests := _count(row, "guests", refunds=False)) is not None:
            parties.append(Sale(day, GUESTS, "bill" if bill else basis or DAILY, bill or minute, guests))
        if not has_dish and not has_quantity:
            continue
        dish = _series(filled(row, "dish")) if has_dish else GUESTS
        if not dish:
            unnamed += 1
        elif dish.lower() not in TOTALS or line.basis:
            quantity = _count(row, "quantity", refunds=True) if has_quantity else 1.0
            lines.append(line._replace(dish=dish, quantity=None if read_flag(row, "closed") else quantity))
    if unnamed:
        notes.append(f"{unnamed:,} lines name no dish, and were left out.")
    # Every line of a bill repeats its covers.
    counted = {party.key: party for party in sorted(parties, key=lambda party: party.quantity or 0)}.values()
    if has_quantity and _are_daily(lines):
        return _once_each(table, [*(line._replace(basis=DAILY, moment="") for line in lines), *counted])
    summed: dict[tuple[object, ...], Sale] = {}
    for line in (*lines, *counted):
        if old := summed.get(line.key):
            total = (old.quantity or 0) + (line.quantity or 0)
            line = old._replace(quantity=total, sold_out=old.sold_out or line.sold_out)
        summed[line.key] = line
    return list(summed.values())


def _are_daily(lines: list[Sale]) -> bool:
    """Whether rows with neither time nor bill are each a day's total, and not a till's lines."""
    if not lines or any(line.basis for line in lines):
        return False
    found = defaultdict(set)
    for line in lines:
        found[line.key].add(line.quantity)
    differing = sum(len(quantities) > 1 for quantities in found.values())
    single_portions = len(found) < len(lines) and median(line.quantity or 0 for line in lines) == 1
    return differing <= _REPEATS_OF_A_LOG * len(found) and not single_portions


def _once_each(table: Table, counts: list[Sale]) -> list[Sale]:
    seen: dict[tuple[object, ...], Sale] = {}
    for count in counts:
        if seen.setdefault(count.key, count).quantity != count.quantity:
            raise table.source.error(f"{count.dish} has two different counts for {count.day}", "Keep one")
        if (count.quantity or 0) < 0:
            raise table.source.error(
                f"{count.dish} has a count below zero for {count.day}", "Write 0 or more"
            )
    return list(seen.values())


def _dishes_across(table: Table, chosen: Sequence[str], notes: list[str]) -> Iterator[Sale]:
    keys = [header_key(cell) for cell in table.header]
    if missing := [name for name in chosen if header_key(name) not in keys]:
        raise table.source.error(
            f"there is no column named {missing[0]}", f"The file has {', '.join(table.header)}"
        )
    taken = {position for column, position in table.columns.items() if column != "guests"}
    wanted = set(map(header_key, chosen))
    free = [n for n, key in enumerate(keys) if key in wanted or not (wanted or n in taken)]
    sold = [n for n in free if wanted or not _NOT_SOLD.fullmatch(keys[n])]
    # Messages then name a column as the file does.
    columns = {f"the count of {tidy(table.header[n])}": n for n in sold}
    table.columns.update(columns)
    rows = list(_rows(table))
    counts = {c: n for c, n in columns.items() if any(cells.numbers(row.text(c)) for row in rows)}
    if not counts:
        raise table.source.error("there is no column named dish, and no column of counts", "Add one")
    if ignored := [table.header[n] for n in free if n not in counts.values() and keys[n]]:
        notes.append(f"These columns were not taken for dishes: {', '.join(ignored)}.")
    names = {
        column: GUESTS if n == table.columns.get("guests") else _series(table.header[n])
        for column, n in counts.items()
    }
    for row in rows:
        day, closed, sold_out = read_day(row), read_flag(row, "closed"), read_flag(row, "sold_out")
        for column, name in names.items():
            yield Sale(day, name, DAILY, "", None if closed else _count(row, column, refunds=False), sold_out)


def _days_across(file: Source, headers: Headers | None, no_date: InputError) -> Iterator[Sale]:
    try:
        table = open_table(file, {"dish": COLUMNS["dish"]}, ["dish"], headers)
    except InputError:
        raise no_date from None
    dated = {n: found for n, cell in enumerate(table.header) if (found := cells.times(cell))}
    if len(dated) < 2:
        raise no_date
    readings: set[tuple[date, ...]] = {
        tuple((found.get(style) or found[cells.ANY]).date() for found in dated.values())
        for style in (cells.DAY_FIRST, cells.MONTH_FIRST)
        if all(found.keys() & {style, cells.ANY} for found in dated.values())
    }
    if len(readings) != 1:
        raise file.error("the header's dates could be day first or month first", "Write them like 2027-03-10")
    days = readings.pop()
    table.columns.update({f"the count for {day}": n for day, n in zip(days, dated, strict=True)})
    counts = [
        Sale(day, dish, DAILY, "", _count(row, f"the count for {day}", refunds=False))
        for row in table
        if (dish := _series(filled(row, "dish"))) and dish.lower() not in TOTALS
        for day in days
    ]
    yield from _once_each(table, counts)


def _series(name: str) -> str:
    return GUESTS if name.lower() in ("guests", *_GUESTS) else tidy(name)


def _minute(row: Row) -> str:
    """Such as "09:58", or "" if the row has only a date."""
    text = filled(row, "time")
    if clock := _CLOCK.fullmatch(text):
        hour = int(clock[1]) % 12 + 12 * (clock[3].lower() == "p") if clock[3] else int(clock[1])
        return f"{hour:02}:{clock[2]}"
    at = row.time("time" if cells.times(text) else "date")
    return f"{at:%H:%M}" if at and (at.hour or at.minute or at.second) else ""


def _count(row: Row, column: str, *, refunds: bool) -> float | None:
    if row.text(column).lower() == "closed":
        return None
    count = row.number(column)
    if count is not None and not (-MAX_VALUE if refunds else 0) <= count <= MAX_VALUE:
        raise row.error(f"{column} is {row.text(column)}, which is no count", "Write 0 or more")
    return count

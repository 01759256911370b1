from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.app.dining import claims, demand
from platewise.app.dining.demand import Wanted
from platewise.dining.forecast.predict import Costs
from platewise.dining.sales import histories_of, supersedes
from platewise.errors import ForbiddenError, InputError
from platewise.formats.dining.sales import read_sales
from platewise.formats.sources import Source

FIRST, SECOND = date(2024, 3, 13), date(2024, 3, 14)
HEADER = "date,time,receipt,item\n"
#: Four weeks, closed on Mondays, in which each of six bills a day has two soups and one pie.
TILL = [
    f"{day},1{bill}:05:00,{bill},{dish}\n"
    for n in range(28)
    if (day := date(2024, 3, 4) + timedelta(n)).weekday()
    for bill in range(6)
    for dish in ("Soup", "Soup", "Pie")
]


def demand_in(text, **options):
    sales = read_sales(Source.of_bytes(text.encode(), "sales.csv"), **options).items
    return {history.name: history.values for history in histories_of(sales)}


@pytest.mark.parametrize(
    "text",
    [
        "date,dish,qty\n2024-03-13,Soup,2\n2024-03-13,Pie,3\n2024-03-14,soup,4\nTotal,,9\n",
        "date,dish,qty\n2024-03-13,Soup,2\n2024-03-13,Pie,3\n2024-03-14,Soup,4\n2024-03-14,Soup,4\n",
        "Date;Weekday;Temperature;Soup;Pie;Total\n13.03.2024;Wed;4,5;2;3;5\n14.03.2024;Thu;-1;4;0;4\n",
        "Dish,13/03/2024,14/03/2024,Total\nSoup,2,4,6\nPie,3,0,3\nTotal,5,4,9\n",
        "date,dish,qty\n2024-03-13,Soup,2\n2024-03-13,Pie,3\n2024-03-14,\uff33oup.,4\n",
        "day,item\n"
        + "2024-03-13,Soup\n" * 2
        + "2024-03-13,Pie\n" * 3
        + "2024-03-14,Soup\n" * 4
        + "2024-03-14,NONE\n",
        "timestamp,product,quantity\n2024-03-13 12:00,Soup,3\n2024-03-13 12:09,Soup,-1\n"
        "2024-03-14 01:30,Pie,3\n2024-03-14 19:00,Soup,4\n",
        '{"date":"2024-03-13","Soup":2,"Pie":3}\n{"date":"2024-03-14","Soup":4,"Pie":0}\n',
    ],
)
def test_every_layout_gives_the_same_demand(text):
    assert demand_in(text) == {"Soup": {FIRST: 2, SECOND: 4}, "Pie": {FIRST: 3, SECOND: 0}}


def test_covers_count_once_for_each_bill():
    found = demand_in("date,order,covers,item\n2024-03-13,1,4,A\n2024-03-13,1,4,B\n2024-03-13,2,2,A\n")

    assert (found["Guests"], "Bills" in found) == ({FIRST: 6}, False)


def test_closed_days_and_empty_cells_are_not_zero():
    found = demand_in("date,closed,guests,Soup\n2024-03-12,yes,0,0\n2024-03-13,,30,5\n2024-03-14,,40,\n")

    assert found == {"Guests": {FIRST: 30, SECOND: 40}, "Soup": {FIRST: 5}}


def test_dish_columns_can_be_chosen():
    assert list(demand_in("date,Soup,Chairs\n2024-03-13,2,40\n", dishes=["soup"])) == ["Soup"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,dish,qty\n01/02/2024,Soup,2\n", "could mean"),
        ("dish,01/02/2024,02/02/2024\nSoup,1,2\n", "day first or month first"),
        ("date,Soup\n2024-03-13,2\n2024-03-14,lots\n", "Soup is 'lots'"),
        ("date,Soup\n2024-03-13,2\n2024-03-13,3\n", "two different counts"),
        ("date,store,dish\n2024-03-13,North,Soup\n2024-03-13,South,Soup\n", "several restaurants"),
        ("date,dish\n", "no sales"),
        ("when,dish\n2024-03-13,Soup\n", "no column named date"),
    ],
)
def test_a_file_that_cannot_be_read_surely_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        demand_in(text)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(1, 50), st.integers(3, 40), st.booleans())
def test_overlapping_files_add_up_to_the_whole_wherever_they_are_cut(start, overlap, backwards):
    parts = [TILL[: start + overlap], TILL[start:100]]
    kept = {}
    for part in reversed(parts) if backwards else parts:
        for sale in read_sales(Source.of_bytes((HEADER + "".join(part)).encode(), "till.csv")).items:
            if sale.key not in kept or supersedes(sale, kept[sale.key]):
                kept[sale.key] = sale

    found = {history.name: history.values for history in histories_of(kept.values())}
    assert found == demand_in(HEADER + "".join(TILL[:100]))


def past(kitchen, restaurant_id=1):
    outlook = demand.restaurant_outlook(kitchen, restaurant_id, Wanted())
    return {series.name: {value for _, value, _ in series.past} for series in outlook.series}


def test_uploads_of_the_same_days_in_any_layout_count_once(owner, file):
    demand.upload_sales(owner, 1, file(HEADER + "".join(TILL[:250])))
    demand.upload_sales(owner, 1, file(HEADER + "".join(TILL[100:])))
    demand.upload_sales(owner, 1, file("date,Soup,Pie\n2024-03-13,12,6\n"))
    again = demand.upload_sales(owner, 1, file(HEADER + "".join(TILL)))

    assert again.changed == 0
    assert past(owner) == {"Bills": {6}, "Soup": {12}, "Pie": {6}}


def test_a_corrected_daily_count_replaces_the_old_one(owner, file):
    for count in (90, 9):
        demand.upload_sales(owner, 1, file(f"date,Soup\n2024-03-13,{count}\n"))

    assert past(owner) == {"Soup": {9}}


def test_a_till_file_alone_gives_a_week_with_closed_days_left_out(file):
    outlook = demand.outlook_of_file(
        file(HEADER + "".join(TILL)), Wanted(costs=Costs(1, 1)), today=date(2024, 4, 3)
    )

    assert outlook.dates[0] == date(2024, 4, 3)
    assert outlook.sheet[1].name == "Soup"
    assert outlook.sheet[1].amounts == [12, 12, 12, 12, 12, None, 12]


def test_too_little_data_is_said(owner, file):
    assert "Too little data" in demand.restaurant_outlook(owner, 1, Wanted()).notes[0]
    demand.upload_sales(owner, 1, file("date,Soup\n2024-03-13,9\n"))

    outlook = demand.restaurant_outlook(owner, 1, Wanted(backtest=True))

    assert outlook.left_out == {"Too little data, or no longer sold": ["Soup"]}
    assert "Too little data" in outlook.backtest_in_words


def test_no_owner_sees_anothers_sales_even_through_pooling(owner, neighbour, manage, file):
    demand.upload_sales(owner, 1, file(HEADER + "".join(TILL)))
    before = demand.restaurant_outlook(owner, 1, Wanted(backtest=True))
    with pytest.raises(ForbiddenError):
        demand.restaurant_outlook(neighbour, 1, Wanted())

    manage(manage(neighbour, 1), 2)
    assert past(neighbour) == {}
    wild = "date,Soup\n" + "".join(f"2024-03-{day:02},{day % 7 * 90}\n" for day in range(1, 32))
    for restaurant_id in (1, 2):
        demand.upload_sales(neighbour, restaurant_id, file(wild))
    assert demand.restaurant_outlook(owner, 1, Wanted(backtest=True)) == before
    demand.delete_sales(neighbour, 1)
    assert demand.restaurant_outlook(owner, 1, Wanted(backtest=True)) == before


def test_a_till_exported_at_midday_does_not_lower_the_forecast(owner, file):
    demand.upload_sales(owner, 1, file(HEADER + "".join(TILL[:-15])))

    outlook = demand.restaurant_outlook(owner, 1, Wanted())

    assert outlook.dates[0] == date(2024, 3, 31)
    assert outlook.series[1].days[0].value == pytest.approx(12, abs=0.1)
    assert "2024-03-31 stop early" in outlook.notes[0]


def test_a_former_manager_can_delete_its_own_sales(owner, file):
    demand.upload_sales(owner, 1, file("date,Soup\n2024-03-13,2\n"))
    claims.decide_claim(owner.installation, owner.household_id, 1, approve=False)

    assert demand.delete_sales(owner, 1) == 1

import csv
import datetime as dt
import io
import itertools
import time
from dataclasses import replace

import pytest
from icalendar import Calendar

from platewise.app import planning_changes as changes
from platewise.app import shopping
from platewise.app.calendar import calendar_file
from platewise.app.cookbook import add_recipe
from platewise.app.household import change_settings, today
from platewise.app.pantry import list_pantry, remove_stock, set_stock
from platewise.app.planning import make_plan, meals_between
from platewise.app.prices import change_shopping_settings, list_prices, set_price
from platewise.errors import NotFoundError, PlatewiseError
from platewise.formats.writers.shopping_list import as_csv, as_markdown, as_text
from platewise.planning.household import PlanRequest
from platewise.recipes.recipe import Recipe
from platewise.shopping.entries import CHECK
from platewise.shopping.marks import Operation

THURSDAY = dt.date(2131, 3, 8)
NOON = dt.datetime(2020, 1, 1, 12, tzinfo=dt.UTC)
LINES = ("400 g quinoa", "4 onions", "5 tbsp olive oil")
PILAF = Recipe("Pilaf", LINES, identifier="pilaf", servings=4, minutes=30, category="main")
SLAW = Recipe("Slaw", ("4 carrots",), identifier="slaw", servings=4, category="side")


def day(number):
    return THURSDAY + dt.timedelta(number)


@pytest.fixture
def kitchen(kitchen):
    for recipe in PILAF, SLAW:
        add_recipe(kitchen, recipe)
    change_settings(kitchen, people=4, sides=False)
    return kitchen


def cook(kitchen, *days):
    for number in days:
        changes.swap(kitchen, day(number), "pilaf")


def week(kitchen, first=0, last=None):
    found = shopping.shopping_list(kitchen, day(first), None if last is None else day(last))
    return {entry.food: entry for entry in found.entries}


def test_a_recipe_counts_each_time_that_it_is_planned(kitchen):
    cook(kitchen, 0, 2, 4)

    assert week(kitchen)["quinoa"].grams == 1200
    assert [use.date for use in week(kitchen)["quinoa"].needed_for] == [day(0), day(2), day(4)]


def test_amounts_follow_the_planned_servings(kitchen):
    cook(kitchen, 0)
    changes.set_people(kitchen, day(0), 7)

    assert week(kitchen)["quinoa"].grams == 700


def test_a_week_from_thursday_ends_on_wednesday(kitchen):
    cook(kitchen, -1, 0, 6, 7)

    assert [use.date for use in week(kitchen)["onion"].needed_for] == [day(0), day(6)]


def test_sides_and_leftovers_are_bought_but_not_meals_skipped_or_out(kitchen):
    make_plan(kitchen, PlanRequest(day(0), days=4, locks=dict.fromkeys(range(1, 5), "pilaf")), save=True)
    changes.lock(kitchen, day(1), locked=False)
    changes.cook_twice(kitchen, day(0), day(1))
    changes.mark(kitchen, day(2), "skipped")
    changes.mark(kitchen, day(3), "out")
    assert week(kitchen)["quinoa"].grams == 800

    cook(kitchen, 5)
    changes.set_side(kitchen, day(5), "slaw")
    assert week(kitchen)["carrot"].display == "4 carrots"


def test_a_tick_survives_a_change_but_does_not_hide_that_more_is_needed(kitchen):
    cook(kitchen, 0)
    shopping.tick(kitchen, [week(kitchen)["onion"]])
    changes.set_people(kitchen, day(0), 3)
    assert week(kitchen)["onion"].ticked

    changes.set_people(kitchen, day(0), 6)
    onions = week(kitchen)["onion"]
    assert (onions.ticked, onions.more, onions.display) == (False, True, "2 onions")

    shopping.tick(kitchen, [onions])
    assert (week(kitchen)["onion"].ticked, week(kitchen)["onion"].display) == (True, "6 onions")
    shopping.tick(kitchen, [onions], ticked=False)
    assert (week(kitchen)["onion"].ticked, week(kitchen)["onion"].display) == (False, "6 onions")


def test_what_was_bought_for_one_week_is_not_there_for_the_next(kitchen):
    cook(kitchen, 0, 5, 8)
    shopping.tick(kitchen, [week(kitchen)["onion"]])

    assert (week(kitchen, 7)["onion"].ticked, week(kitchen, 7)["onion"].more) == (False, False)
    assert (week(kitchen, 3)["onion"].more, week(kitchen, 3)["onion"].display) == (True, "4 onions")


def test_a_cooked_meal_needs_no_more_shopping(kitchen):
    cook(kitchen, 0, 1)
    changes.mark(kitchen, day(0), "cooked")

    assert week(kitchen)["onion"].display == "4 onions"


def test_operations_give_one_list_in_any_order_and_any_number_of_times(kitchen):
    steps = [("add", "soap"), ("tick", ""), ("add", "hand soap")]
    for run, order in enumerate(itertools.permutations(range(3))):
        sent = [
            Operation(action, f"own:{run}", text=text, at=NOON + dt.timedelta(minutes=minute))
            for minute, (action, text) in enumerate(steps)
        ]
        for place in order * 2:
            shopping.apply_operations(kitchen, [sent[place]])

    entries = shopping.shopping_list(kitchen).entries
    assert [(entry.display, entry.ticked) for entry in entries] == [("hand soap", True)] * 6


def test_a_phone_that_was_offline_keeps_its_changes_and_undoes_nobodys(kitchen):
    cook(kitchen, 0)
    onion, quinoa = week(kitchen)["onion"], week(kitchen)["quinoa"]
    offline = [Operation("tick", entry.id, entry.seen, at=NOON) for entry in (onion, quinoa)]
    added = Operation("add", "own:1", text="tape", at=NOON)
    shopping.tick(kitchen, [onion], ticked=False)
    shopping.apply_operations(kitchen, [Operation("remove", "own:1")])
    shopping.apply_operations(kitchen, [*offline, added])

    assert {food: entry.ticked for food, entry in week(kitchen).items()} == {
        "onion": False,
        "quinoa": True,
        "olive oil": False,
    }


def test_a_fast_clock_does_not_outvote_later_changes(kitchen):
    early = Operation("add", "own:1", text="tape", at=NOON.replace(year=2999))
    for operation in early, None, early:
        shopping.apply_operations(kitchen, [operation or Operation("remove", "own:1")])

    assert shopping.shopping_list(kitchen).entries == []


@pytest.mark.parametrize(
    "fields",
    [
        ("buy", "own:1"),
        ("add", "own:1", "", "  "),
        ("add", "own:1", "", "a\0"),
        ("remove", "food:onion"),
        ("tick", "food:onion", "2131-13-01/2131-13-02/1"),
        ("tick", "food:onion", "0001-01-01/9999-01-01/1"),
    ],
)
def test_a_bad_operation_is_refused(fields):
    with pytest.raises(PlatewiseError):
        Operation(*fields)


def test_the_pantry_is_used_up_and_does_not_come_off_again_next_week(kitchen):
    cook(kitchen, 0, 7, 14)
    set_stock(kitchen, "500 g quinoa")

    assert week(kitchen)["quinoa"].aisle == CHECK
    assert [week(kitchen, first)["quinoa"].grams for first in (7, 14)] == [300, 400]
    remove_stock(kitchen, "Quinoa")
    assert list_pantry(kitchen) == []
    with pytest.raises(NotFoundError):
        remove_stock(kitchen, "quinoa")
    with pytest.raises(PlatewiseError, match="not one food"):
        set_stock(kitchen, "3 zorbles")


def test_prices_are_in_the_households_currency_for_the_list_and_the_planner(kitchen):
    cook(kitchen, 0)
    euros = meals_between(kitchen, day(0), day(0))[0].cost
    with pytest.raises(PlatewiseError, match="how many DKK"):
        change_shopping_settings(kitchen, currency="dkk")
    change_shopping_settings(kitchen, currency="dkk", per_euro=7.5)
    assert meals_between(kitchen, day(0), day(0))[0].cost == pytest.approx(euros * 7.5, abs=0.05)

    price = set_price(kitchen, "500 g quinoa", 20)
    assert (price.per_kg, price.currency, price.estimate) == (40, "DKK", False)
    assert week(kitchen)["quinoa"].cost == 20
    change_shopping_settings(kitchen, currency="EUR")
    assert list_prices(kitchen, own_only=True) == []


def test_households_share_nothing(kitchen, neighbour):
    shopping.apply_operations(kitchen, [Operation("add", "own:1", text="tape", id="1")])
    set_stock(kitchen, "cumin")
    set_price(kitchen, "quinoa", 9)
    assert (week(neighbour), list_pantry(neighbour), list_prices(neighbour, own_only=True)) == ({}, [], [])

    shopping.apply_operations(neighbour, [Operation("add", "own:1", text="glue", id="1")])
    assert (list(week(kitchen)), list(week(neighbour))) == (["tape"], ["glue"])


def test_exports_keep_peoples_text_as_text(kitchen):
    cook(kitchen, 0)
    shopping.add_items(kitchen, ["=1+1", "<b>[tape](x)"])
    found = shopping.shopping_list(kitchen, day(0))
    rows = {row["food"]: row for row in csv.DictReader(io.StringIO(as_csv(found)))}

    assert (rows["'=1+1"]["grams"], rows["quinoa"]["grams"]) == ("", "400.0")
    assert "- [ ] \\<b\\>\\[tape\\](x)" in as_markdown(found)
    assert "[ ] 4 onions\n" in as_text(found)
    assert "estimated prices, plus 2 with no price" in as_text(found)


def test_a_dinner_is_an_all_day_event_that_ends_the_next_morning(kitchen):
    change_settings(kitchen, timezone="Pacific/Honolulu")
    add_recipe(kitchen, replace(PILAF, identifier="odd", title="Rice, peas; END:VEVENT"))
    changes.swap(kitchen, day(0), "odd")
    cook(kitchen, 1)
    changes.mark(kitchen, day(1), "skipped")
    data = calendar_file(kitchen)
    (event,) = Calendar.from_ical(data).walk("VEVENT")

    assert b"DTSTART;VALUE=DATE:21310308\r\nDTEND;VALUE=DATE:21310309\r\n" in data
    assert event["summary"] == "Dinner: Rice, peas; END:VEVENT"
    cook(kitchen, 0)
    assert Calendar.from_ical(calendar_file(kitchen)).walk("VEVENT")[0]["uid"] == event["uid"]


def test_a_saved_date_does_not_move_with_the_clocks_zone(kitchen, monkeypatch):
    cook(kitchen, 0)
    with monkeypatch.context() as patch:
        for people, zone in enumerate(("America/Anchorage", "Pacific/Kiritimati", "Asia/Tokyo"), 1):
            patch.setenv("TZ", zone)
            time.tzset()
            changes.set_people(kitchen, day(0), people)
    time.tzset()

    assert [use.date for use in week(kitchen, -3)["onion"].needed_for] == [day(0)]


def test_today_is_the_households_evening_though_utc_has_moved_on(kitchen):
    change_settings(kitchen, timezone="America/Denver")

    assert today(kitchen, dt.datetime(2031, 5, 3, 2, tzinfo=dt.UTC)) == dt.date(2031, 5, 2)


def test_a_week_over_a_clock_change_has_seven_days_of_shopping(kitchen):
    change_settings(kitchen, timezone="Europe/Lisbon")
    first = dt.date(2031, 10, 23)
    plan = make_plan(kitchen, PlanRequest(first, locks=dict.fromkeys(range(1, 8), "pilaf")))
    uses = shopping.list_for_plan(kitchen, plan).entries[0].needed_for

    assert [use.date.day for use in uses] == list(range(23, 30))

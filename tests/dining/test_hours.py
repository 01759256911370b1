from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.dining.geography import Point, country_of, timezone_at
from platewise.dining.hours import Schedule, meals_served, read_hours

PARTS = "Mo|Tue|sun|-|to|,|;|(|)|9|12|24:00|25:61|7:30|am|pm|noon|off|closed|PH|+| "


@pytest.mark.parametrize(
    ("written", "notation"),
    [
        ("Mo-Fr 11:00-22:00; PH off", "Mo-Fr 11:00-22:00; PH off"),
        ("10:00-20:00,Sa 10:00-23:00", "10:00-20:00, Sa 10:00-23:00"),
        ("8 AM to 9 PM", "Mo-Su 08:00-21:00"),
        ("Mon-Wed 9am-5pm; Saturday 10.30–14.00", "Mo,Tu,We 09:00-17:00, Sa 10:30-14:00"),
        ("noon to 2pm, 6pm to midnight (Fri-Sat)", "Fr,Sa 12:00-14:00,18:00-24:00"),
        ("1 PM to 9 PM (Sat-Sun), Fri Closed", "Sa,Su 13:00-21:00"),
        ("9-5, closed Wed-Sun", "Mo,Tu 09:00-17:00"),
        ("9-5, Wed-Sun closed", "Mo,Tu 09:00-17:00"),
        ("Sun 5-10pm", "Su 17:00-22:00"),
        ("Sun 8-11pm", "Su 20:00-23:00"),
        ("Sun 11-10pm", "Su 11:00-22:00"),
        ("daily 24 hours", "Mo-Su 00:00-24:00"),
        ("when the chef is in", None),
        ("Mon 9am-", None),
        ("summer 9am-5pm", None),
    ],
)
def test_hours_are_read_as_people_write_them_and_never_guessed(written, notation):
    assert read_hours(written) == notation


@pytest.mark.parametrize(
    ("hours", "zone", "utc", "is_open"),
    [
        ("Mo-Su 11:00-22:00", "Asia/Tokyo", (2027, 3, 10, 3), True),
        ("Mo-Su 11:00-22:00", "Europe/London", (2027, 3, 10, 3), False),
        ("Mo-Su 11:00-22:00", "Europe/London", (2027, 7, 10, 21, 30), False),
        ("Fr 18:00-02:00", "Europe/London", (2027, 3, 13, 1), True),
        ("Mo-Su 11:00-22:00; PH off", "Europe/London", (2026, 12, 25, 12), False),
        ("Mo-Su 11:00-22:00", None, (2027, 3, 10, 12), None),
        ('"most evenings"', "Europe/London", (2027, 3, 10, 4), None),
        ("", "Europe/London", (2027, 3, 10, 12), None),
    ],
)
def test_open_now_goes_by_the_restaurants_own_clock(hours, zone, utc, is_open):
    assert Schedule(hours, zone, "GB-SCT").state(datetime(*utc, tzinfo=UTC))[0] is is_open


def test_a_night_that_runs_past_midnight_is_listed_on_the_day_it_starts():
    week = Schedule("Fr 18:00-02:00", "Europe/London", None).week(datetime(2027, 3, 12, 9, tzinfo=UTC))

    assert [hours for _, hours in week] == ["18:00–02:00", *["closed"] * 6]


def test_hours_show_which_meals_a_place_is_open_for():
    assert meals_served("Mo-Su 07:00-15:00") == ["breakfast", "brunch", "lunch"]


def test_a_position_gives_the_time_zone_and_country():
    assert country_of(timezone_at(Point(48.78, 9.18))) == "DE"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS.split("|")), max_size=12))
def test_any_hours_that_are_accepted_can_be_judged(parts):
    if (hours := read_hours("".join(parts))) is not None:
        schedule, now = Schedule(hours, "Europe/Paris", "FR"), datetime(2027, 3, 28, 1, tzinfo=UTC)
        assert schedule.state(now)[1] > now
        assert len(schedule.week(now)) in (0, 7)

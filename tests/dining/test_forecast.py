from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

import holidays
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.dining.forecast.backtest import backtest, weekday_means
from platewise.dining.forecast.history import History, histories_from_sales
from platewise.dining.forecast.predict import Costs, forecast
from platewise.dining.forecast.public_holidays import GUESS
from platewise.errors import PlatewiseError

MONDAY = date(2025, 1, 6)
WEEK = np.array([20, 22, 25, 30, 50, 60, 35])


def day(offset):
    return MONDAY + timedelta(offset)


def history(values, name="guests"):
    known = {day(offset): float(value) for offset, value in enumerate(values) if value is not None}
    return History(name, known, day(len(values) - 1))


def simulated(weeks, seed=0, name="guests"):
    return history(np.random.default_rng(seed).poisson(np.tile(WEEK, weeks)), name)


def values(found):
    return [each.value for each in found.days]


def test_the_weekly_pattern_goes_on_from_the_last_day():
    (found,) = forecast([simulated(30)], days=7)

    assert [each.date for each in found.days] == [day(210 + ahead) for ahead in range(7)]
    assert values(found) == pytest.approx(WEEK, rel=0.15)


def test_closed_days_are_not_zero_demand():
    (found,) = forecast([history([None, *[40] * 6] * 8 + [None] * 5 + [40] * 2)], days=7)

    assert values(found)[1:] == pytest.approx([40] * 6, rel=0.03)
    assert [each.usually_closed for each in found.days] == [True] + [False] * 6


def test_a_new_level_is_followed_but_one_party_is_not():
    shifted, party = (forecast([history([30] * 90 + tail)])[0] for tail in ([60] * 21, [30] * 20 + [300]))

    assert min(values(shifted)) > 48  # The eight-week mean says 41.
    assert max(values(party)) < 34


def test_sold_out_days_are_lower_bounds():
    demand = np.random.default_rng(1).poisson(40, 140)
    capped = history(np.minimum(demand, 38))
    flagged = replace(capped, sold_out=frozenset(d for d, sold in capped.values.items() if sold == 38))

    assert fmean(values(forecast([capped])[0])) < 38
    assert fmean(values(forecast([flagged])[0])) == pytest.approx(40, abs=1.5)


def test_no_later_row_of_any_series_changes_a_forecast():
    short, long = simulated(60, 1, "short"), simulated(70, 2, "long")
    future = {d: value * 9 if d > short.last_day else value for d, value in long.values.items()}
    newcomer = History("new", {day(450): 5.0}, day(450))

    expected = forecast([short, long.until(short.last_day)])[0]

    assert forecast([short, long])[0] == expected
    assert forecast([short, replace(long, values=future), newcomer])[0] == expected


def test_a_new_dish_borrows_the_weekend_from_the_others():
    others = [simulated(20, seed, str(seed)) for seed in range(12)]
    weekdays_only = History("new", {day(n): WEEK[n % 7] for n in range(126, 140) if n % 7 < 4}, day(139))

    alone, pooled = (values(forecast([weekdays_only, *rest], 7)[0]) for rest in ([], others))

    assert alone[5] < 30 < 40 < pooled[5]


def test_public_holidays_are_learned_when_a_country_is_given():
    calendar = holidays.country_holidays("DK")
    past = history([80 if day(n) in calendar else 30 for n in range(445)])

    with_country, without = ({d.date: d for d in forecast([past], 14, c)[0].days} for c in ("dk", None))

    good_friday = date(2026, 4, 3)
    assert with_country[good_friday].holiday
    assert without[good_friday].value < 40 < 60 < with_country[good_friday].value


@pytest.mark.parametrize(
    ("country", "count", "guessed"), [("JP", 40, "JP"), ("JP", 5, None), (None, 40, None)]
)
def test_a_country_is_guessed_only_where_many_series_plainly_follow_it(country, count, guessed):
    calendar, draw = holidays.country_holidays(country) if country else (), np.random.default_rng(0)
    means = [WEEK[n % 7] * (1.6 if day(n) in calendar else 1) for n in range(280)]

    found = forecast([history(draw.poisson(means), str(n)) for n in range(count)], country=GUESS)

    assert {each.country for each in found} == {guessed}


def test_a_weekday_that_a_short_history_has_once_less_is_not_marked_down():
    assert values(forecast([history([40] * 20)], days=7)[0]) == pytest.approx([40] * 7, rel=0.005)


def test_an_unknown_country_is_refused():
    with pytest.raises(PlatewiseError, match="country code"):
        forecast([simulated(2)], country="Atlantis")


@pytest.mark.parametrize("weeks", [10, 30])
def test_backtests_beat_the_baseline_and_intervals_hold_four_days_in_five(weeks):
    results = backtest([simulated(weeks, seed, str(seed)) for seed in range(40)])

    assert fmean(result.error_ratio for result in results) < 1
    assert fmean(result.coverage for result in results) == pytest.approx(0.8, abs=0.06)


def test_the_baseline_is_each_weekdays_last_eight_values():
    assert weekday_means(history([999] * 7 + list(WEEK) * 8)) == list(WEEK)


@pytest.mark.parametrize(("waste", "shortage"), [(1, 4), (1, 1), (3, 1)])
def test_the_amount_to_prepare_costs_about_the_least_possible(waste, shortage):
    random = np.random.default_rng(2)
    (found,) = forecast([history(random.poisson(50, 300))], 1, costs=Costs(waste, shortage))
    demand = random.poisson(50, 20_000)

    def cost(amount):
        return np.maximum(waste * (amount - demand), shortage * (demand - amount)).mean()

    assert cost(found.days[0].prepare) < 1.06 * min(map(cost, range(100)))


@pytest.mark.parametrize("waste", [0, -1, float("nan"), float("inf")])
def test_costs_must_be_positive(waste):
    with pytest.raises(PlatewiseError, match="above zero"):
        Costs(waste, 1)


@pytest.mark.parametrize("past", [[5] * 6, [None] * 10, [5] * 30 + [None] * 28])
def test_too_little_data_is_a_result(past):
    found, other = forecast([history(past), simulated(4)])

    assert not found.days
    assert found.note.startswith("Too little data")
    assert other.days


def test_a_short_history_has_no_backtest():
    assert backtest([history([5] * 10)]) == [None]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.lists(st.none() | st.just(0) | st.floats(0, 1e12), min_size=1, max_size=30), min_size=1, max_size=3
    ),
    st.sampled_from([1, 15]),
    st.booleans(),
)
@pytest.mark.filterwarnings("error")
def test_any_history_gives_ordered_finite_figures(series, repeats, sold_out):
    histories = [history(past * repeats) for past in series]
    if sold_out:
        histories[0] = replace(histories[0], sold_out=frozenset(histories[0].values))

    for found in forecast(histories, 20):
        assert bool(found.days) != bool(found.note)
        assert all(0 <= each.low <= each.value <= each.high < np.inf for each in found.days)


def test_sales_tell_closed_and_off_menu_days_from_zeros():
    open_days = [n for n in range(42) if n != 9]
    sales = [(day(n), "coffee", 30) for n in open_days]
    sales += [(day(n), "soup", 8) for n in open_days if n >= 2 and not 20 <= n < 27]
    sales += [(day(n), "truffle", 1) for n in open_days if n % 5 == 0]
    sales += [(day(n), "brunch", 12) for n in open_days if n % 7 in (2, 3, 5, 6)]

    coffee, soup, truffle, brunch = histories_from_sales(sales, sold_out=[(day(3), "soup")])

    assert day(9) not in coffee.values
    assert set(soup.values.values()) == {8}
    assert set(brunch.values.values()) == {12}
    assert truffle.values[day(1)] == truffle.values[day(41)] == 0
    assert soup.sold_out == {day(3)}

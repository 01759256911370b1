from math import isnan, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from platewise.evaluation.intervals import correlation, coverage, mean, root_mean, share

quick = settings(max_examples=60, derandomize=True, deadline=None)


def test_a_mean_has_students_interval_and_skips_unknown_values():
    values = [0.5, 1, 0, 2, 0.25]

    wanted = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean([*values, nan]) == pytest.approx((0.75, *wanted, 5))


def test_the_worked_mae_and_its_rmse():
    errors = np.subtract([4, 2, 3], [3.5, 3, 3])

    assert mean(abs(errors)).value == 0.5
    assert root_mean(errors**2).value == pytest.approx((1.25 / 3) ** 0.5)


def test_repeating_each_persons_value_makes_nobody_more_certain():
    values = [0.1, 0.4, 0.3, 0.9]

    for estimate in mean, share:
        assert estimate(np.repeat(values, 10), np.repeat([7, 3, 9, 1], 10)) == pytest.approx(estimate(values))


def test_no_hit_among_few_people_is_not_a_certain_zero():
    assert share([0] * 10_000).high == pytest.approx(0.000384, abs=1e-6)
    assert share([0] * 10).high > 0.25
    assert share([1] * 10).low < 0.75


@pytest.mark.parametrize("estimate", [mean, share, root_mean])
def test_too_few_values_give_unknowns(estimate):
    assert isnan(estimate([nan]).value) and estimate([]).n == 0
    assert estimate([1.0]).value == 1 and isnan(estimate([1.0]).low)


@quick
@given(st.lists(st.floats(0, 1), min_size=2, max_size=30))
def test_a_shares_interval_holds_it_and_stays_within_zero_and_one(values):
    value, low, high, _ = share(values)

    assert 0 <= low <= value <= high <= 1


@pytest.mark.parametrize("estimate", [mean, share])
def test_nineteen_intervals_in_twenty_hold_the_truth_though_people_differ(estimate):
    random, people = np.random.default_rng(0), np.repeat(np.arange(80), 5)

    found = [estimate(random.random(400) < random.beta(1, 4, 80)[people], people) for _ in range(600)]

    assert np.mean([one.low <= 0.2 <= one.high for one in found]) == pytest.approx(0.95, abs=0.025)


def test_correlations_agree_with_scipy_with_ties_and_unknowns():
    random = np.random.default_rng(0)
    first = random.integers(4, 13, 200).astype(float)
    second = np.round(first / 3 + random.normal(size=200))

    pearson = stats.pearsonr(first, second)
    found = correlation([*first, nan], [*second, 1])
    assert found == pytest.approx((pearson.statistic, *pearson.confidence_interval(), 200))
    assert correlation(first, second, ranked=True).value == pytest.approx(stats.spearmanr(first, second)[0])
    assert isnan(correlation(first, np.ones(200)).value)


def test_coverage_counts_each_item_once():
    lists = [np.array(listed) for listed in ([0, 1], [1, 2], [1, 0])]

    value, low, high, n = coverage(lists, 10)

    assert (value, n) == (0.3, 3) and low < value < high
    assert coverage([lists[0]] * 3, 10) == (0.2, 0.2, 0.2, 3)

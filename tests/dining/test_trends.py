import numpy as np
import pytest
from scipy.stats import binomtest

from platewise.dining.trends import find_trends

RATES = 400 / np.arange(1, 101) ** 0.7


def counts(numbers):
    return {f"dish {index}": int(number) for index, number in enumerate(numbers)}


@pytest.mark.parametrize("bunch", [0, 2])
def test_noise_is_no_trend_even_when_the_town_gets_busier_or_mentions_bunch(bunch):
    random = np.random.default_rng(0)

    def period(rates):
        visits = random.poisson(rates)
        return counts(visits + random.poisson(bunch * visits))

    alarms = [bool(find_trends(period(RATES), period(2 * RATES)).found) for _ in range(300)]

    assert np.mean(alarms) <= 0.07


def test_real_changes_are_found_with_few_false_ones():
    random = np.random.default_rng(1)
    change = np.ones(100)
    change[[5, 15, 25]], change[[6, 16, 26]] = 2.5, 0.3
    real = {(f"dish {i}", "rising" if change[i] > 1 else "falling") for i in np.flatnonzero(change != 1)}
    right = wrong = 0
    for _ in range(100):
        trends = find_trends(counts(random.poisson(RATES)), counts(random.poisson(RATES * change)))
        found = {(trend.term, trend.direction) for trend in trends.found}
        right, wrong = right + len(found & real), wrong + len(found - real)

    assert right > 0.8 * 600
    assert wrong <= 0.05 * (right + wrong)


@pytest.mark.parametrize(("before", "after"), [(0, 14), (9, 30), (25, 0)])
def test_one_term_gets_the_exact_binomial_test(before, after):
    (trend,) = find_trends({"ramen": before}, {"ramen": after}, totals=(500, 500)).found

    assert trend.q_value == pytest.approx(binomtest(after, before + after).pvalue)
    assert trend.direction == ("rising" if after > before else "falling")


def test_a_sure_but_tiny_change_is_no_trend():
    trends = find_trends({"pizza": 100_000, "pho": 100_000}, {"pizza": 105_000, "pho": 100_000})

    assert (trends.found, trends.tested) == ([], 2)


@pytest.mark.parametrize(("before", "after"), [({}, {}), ({}, {"pho": 50}), ({"pho": 1}, {"pho": 4})])
def test_too_little_data_differs_from_no_trend(before, after):
    assert find_trends(before, after).tested == 0

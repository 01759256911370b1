from math import isnan, log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.evaluation.metrics import average_precision, mean_at, ndcg, rated_precision, recall

A, B, C, D, F, G = range(6)
items = st.lists(st.integers(0, 30), max_size=25)
some_items = st.lists(st.integers(0, 30), min_size=1, max_size=25, unique=True)
quick = settings(max_examples=60, derandomize=True, deadline=None)
every_metric = pytest.mark.parametrize("metric", [ndcg, average_precision, recall])


def test_hits_at_ranks_one_and_three_of_three_relevant():
    listed, relevant = [1, 8, 2, 9, 7], [1, 2, 3]

    assert average_precision(listed, relevant, 5) == pytest.approx(0.5556, abs=1e-4)
    assert ndcg(listed, relevant, 5) == pytest.approx((1 + 1 / 2) / (1 + 1 / log2(3) + 1 / 2))
    assert recall(listed, relevant, 5) == pytest.approx(2 / 3)
    assert (recall(listed, relevant, 2), average_precision(listed, relevant, 2)) == (1 / 3, 0.5)


def test_bundle_precision_ignores_unrated_recipes_and_counts_each_once():
    listed, relevant, rated = [A, B, C, D, A], [A, C, F, G], [A, B, C, F, G]

    assert rated_precision(listed, relevant, rated) == pytest.approx(0.6667, abs=1e-4)
    assert recall(listed, relevant) == 0.5
    assert isnan(rated_precision([D], relevant, rated))


def test_fsa_at_k_leaves_out_unknown_scores():
    fsa = np.array([11, 6, 6, 4, np.nan])

    assert (mean_at([0, 1, 2, 3], fsa, 2), mean_at([3, 1, 2, 0], fsa, 2)) == (8.5, 5)
    assert mean_at([4, 3], fsa, 5) == 4
    assert isnan(mean_at([4], fsa, 5)) and isnan(mean_at([], fsa, 5))


@every_metric
def test_nothing_relevant_is_undefined_and_an_empty_list_scores_zero(metric):
    assert isnan(metric([1, 2], [], 5))
    assert metric([], [1], 5) == 0


@every_metric
@quick
@given(listed=items, relevant=some_items, k=st.integers(1, 30))
def test_scores_lie_between_zero_and_one_and_see_only_the_first_k(metric, listed, relevant, k):
    assert 0 <= metric(listed, relevant, k) <= 1 + 1e-12
    assert metric(listed, relevant, k) == metric(listed[:k], relevant[::-1], k)


@every_metric
@quick
@given(relevant=some_items, rest=items)
def test_a_list_that_starts_with_everything_relevant_is_perfect(metric, relevant, rest):
    assert metric(relevant + rest, relevant, 30) == pytest.approx(1)


@every_metric
@quick
@given(listed=some_items, relevant=some_items, k=st.integers(1, 30))
def test_moving_hits_to_the_front_never_lowers_a_score(metric, listed, relevant, k):
    better = sorted(listed, key=lambda item: item not in relevant)

    assert metric(better, relevant, k) >= metric(listed, relevant, k) - 1e-12

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.health.pyramid import DINNER, ORIGINAL, pyramid_score

WORKED = [
    ((20, 110, 440, 430), 1, 0.5349),
    ((20, 130, 100, 250), 0.3229, 0.8829),
    ((0, 0, 0, 500), 0, 0),
    ((20, 200, 200, 80), 0.3203, 0.4474),
    ((10, 0, 0, 490), 0.25, 0.1399),
    ((30, 200, 200, 570), 0.4527, 0.8462),  # the two above, pooled
]


@pytest.mark.parametrize(("grams", "original", "dinner"), WORKED)
def test_worked_examples_score_as_calculated(grams, original, dinner):
    assert pyramid_score(grams, ORIGINAL) == pytest.approx(original, abs=5e-5)
    assert pyramid_score(grams, DINNER) == pytest.approx(dinner, abs=5e-5)


def test_an_array_of_any_shape_scores_like_its_rows():
    grams = np.array([row[0] for row in WORKED]).reshape(2, 3, 4)

    assert pyramid_score(grams).shape == (2, 3)
    assert pyramid_score(grams).ravel() == pytest.approx([row[2] for row in WORKED], abs=5e-5)


@pytest.mark.filterwarnings("error")
def test_nothing_scores_zero_and_unknown_stays_unknown():
    assert pyramid_score([0, 0, 0, 0]) == 0
    assert np.isnan(pyramid_score([1, np.nan, 1, 1]))


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.integers(0, 5000), min_size=4, max_size=4), st.floats(0.01, 100))
def test_the_score_is_a_share_and_ignores_the_size_of_the_meal(grams, factor):
    score = pyramid_score(grams)

    assert 0 <= score <= 1
    assert pyramid_score(np.multiply(grams, factor)) == pytest.approx(score, abs=1e-9)

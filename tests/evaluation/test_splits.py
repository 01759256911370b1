from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.app.evaluating import split_by_time
from platewise.catalog.build import build_catalog
from platewise.evaluation import study
from platewise.evaluation.accuracy import without_overlap
from platewise.evaluation.splits import Split, five_folds, relevant
from platewise.recipes.recipe import Recipe
from platewise.store.ratings import NO_TIME, Event, Rating
from platewise.taste.history import Ratings
from platewise.taste.triples import triples_of


def pairs(ratings):
    return sorted(zip(ratings.raters.tolist(), ratings.keys.tolist(), strict=True))


def day(number):
    return datetime(2026, 3, number)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(1, 30)), max_size=80), st.integers(0, 2**40))
def test_each_rating_is_tested_once_and_each_persons_folds_are_even(rated, seed):
    ratings = Ratings.of([who for who, _ in rated], [what for _, what in rated], [3] * len(rated))

    folds = five_folds(ratings, seed)

    assert sorted(pair for fold in folds for pair in pairs(fold.test)) == sorted(rated)
    assert all(sorted(pairs(fold.train) + pairs(fold.test)) == sorted(rated) for fold in folds)
    assert np.ptp([np.bincount(fold.test.raters, minlength=6) for fold in folds], axis=0).max() <= 1


def test_three_of_four_stars_four_of_five_and_a_like_are_relevant():
    assert relevant(Ratings.of([1, 1], [1, 2], [2, 3], (1, 4))).tolist() == [False, True]
    assert relevant(Ratings.of([1, 1, 1], [1, 2, 3], [3, 4, np.nan])).tolist() == [False, True, True]


def test_removing_the_overlap_hides_only_the_persons_own_triples_for_their_test_foods():
    dishes = ("beef", "onion"), ("onion", "rice")
    catalog = build_catalog(Recipe("Dish", tuple(f"100 g {food}" for food in foods)) for foods in dishes)
    split = Split(Ratings.of([7, 8], [1, 1], [4, 3], (1, 4)), Ratings.of([7, 9], [2, 1], [2, 2], (1, 4)))
    (beef,) = np.setdiff1d(*(catalog.food_sets[[row]].indices for row in (0, 1)))

    left = without_overlap(catalog, *triples_of(catalog, split.train), split)

    assert left[[0]].indices.tolist() == [beef]
    assert left.data == pytest.approx([4, 3, 3])


def test_a_split_by_time_tests_on_the_latest_fifth_and_trains_on_undated_rows():
    rows = [Rating(key % 2, key, 5, 1, 5, day(key)) for key in range(1, 11)] + [Rating(0, 11, 5, 1, 5, None)]

    (train, test), moment = split_by_time(rows, [])

    assert (sorted(test.keys), moment) == ([9, 10], "2026-03-09 00:00")
    assert sorted(train.keys) == [*range(1, 9), 11]


def test_later_events_do_not_leak_into_training_and_cooking_again_is_no_discovery():
    earlier = [
        Event(1, 1, "viewed", day(1), 0.15),
        *(Event(1, key, "cooked", day(1), 1) for key in range(2, 9)),
    ]
    later = [Event(1, key, "cooked", day(20), 1) for key in (1, 2)]

    (train, test), _ = split_by_time([], earlier + later)

    assert train.affinity[train.keys <= 2] == pytest.approx([0.15, 1])
    assert test.keys.tolist() == [1]


def test_mostly_undated_rows_give_no_split_by_time():
    assert split_by_time([], []) is None
    assert (
        split_by_time([Rating(1, 1, 5, 1, 5, day(1))], [Event(1, key, "saved", NO_TIME, 1) for key in (2, 3)])
        is None
    )


def test_of_very_many_ratings_whole_people_are_sampled_and_the_report_says_so(study_of, crowd, monkeypatch):
    monkeypatch.setattr(study, "MOST_RATINGS", 300)

    sampled = study_of(crowd)

    assert np.unique(sampled.ratings.raters, return_counts=True)[1].tolist() == [15] * 20
    assert "A sample stands for them: 300 ratings" in sampled.describe()


def test_a_part_of_the_catalogue_keeps_each_recipes_columns(catalog):
    rows = np.array([2, 5, 40])

    part = study.some_recipes(catalog, rows)

    assert list(part.titles) == [catalog.titles[row] for row in rows]
    assert (part.food_sets != catalog.food_sets[rows]).nnz == 0
    assert part.positions(catalog.keys[[5, 6]]).tolist() == [1, -1]

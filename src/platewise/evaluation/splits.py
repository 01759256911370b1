"""Ratings held back from training, and the people who are tested on them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from platewise.taste.history import History, Opinions, Ratings

FOLDS = 5
#: The papers' 3 of 4 stars, less room for rounding. Of 5 stars it takes 4.
RELEVANT_FROM = 2 / 3 - 1e-6


class Split(NamedTuple):
    train: Ratings
    test: Ratings


class Case(NamedTuple):
    """One person in one split."""

    rater: int
    known: History
    held: History


def relevant(opinions: Opinions) -> NDArray[np.bool_]:
    """Say which are good ratings, likes or dishes cooked. A glance is not."""
    return opinions.tried & (opinions.appreciation >= RELEVANT_FROM)


def five_folds(ratings: Ratings, seed: int) -> list[Split]:
    """Deal each person's recipes into the folds like shuffled cards, starting at a random fold."""
    random = np.random.default_rng([seed, FOLDS])
    _, person, counts = np.unique(ratings.raters, return_inverse=True, return_counts=True)
    dealt = np.empty(len(ratings), np.intp)
    dealt[np.lexsort((random.random(len(ratings)), person))] = np.arange(len(ratings))
    fold = (dealt + random.integers(FOLDS, size=len(counts))[person]) % FOLDS
    return [Split(ratings.take(fold != n), ratings.take(fold == n)) for n in range(FOLDS)]


def before_and_after(earlier: Ratings, later: Ratings) -> Split:
    """Test on the later opinions, except of recipes that the person had already tried."""
    width = max(earlier.keys.max(initial=0), later.keys.max(initial=0)) + 1
    tried = (earlier.raters * width + earlier.keys)[earlier.tried]
    return Split(earlier, later.take(~np.isin(later.raters * width + later.keys, tried)))


def cases_of(split: Split, usable: Callable[[Case], bool]) -> list[Case]:
    """Return the people who have ratings on both sides, and whom an evaluation can use."""
    known = split.train.histories()
    cases = (Case(who, known[who], held) for who, held in split.test.histories().items() if who in known)
    return [case for case in cases if usable(case)]


def people_of(folds: Sequence[Sequence[Case]]) -> NDArray[np.int64]:
    return np.array([case.rater for cases in folds for case in cases], dtype=np.int64)

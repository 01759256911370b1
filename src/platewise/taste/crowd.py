"""The part of the hybrid that learns from many people."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.taste import blend
from platewise.taste.content import Content
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.linalg import Sparse
from platewise.taste.model import Arrays
from platewise.taste.traits import LOOKS, POPULARITY, TOPICS, WIDTH, Looks, crowd_traits

#: Fewer people or recipes than this show no pattern that the recipes' own text does not show better.
FEWEST = 50
#: Recipes beyond the most rated this many are scored by their looks, like unrated ones.
MOST_RECIPES = 40_000
#: A recipe that nobody has had the chance to rate competes as if it stood here among the most rated.
NEWCOMER_RANK = 100
LENDERS = 5
MOST_BORROWERS = 500
#: A lender whose cosine is 0.1 higher lends e times as much.
_CHOOSINESS = 10

Queries = tuple[Floats, Sparse]


def learn_crowd(catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
    """Return nothing where the ratings are too few to be a crowd."""
    ratings = ratings.take(ratings.affinity != 0)
    keys, counts = np.unique(ratings.keys, return_counts=True)
    most = np.sort(np.argsort(-counts, kind="stable")[:MOST_RECIPES])
    keys, counts = keys[most], counts[most]
    ratings = ratings.take(np.isin(ratings.keys, keys))
    raters, person, sizes = np.unique(ratings.raters, return_inverse=True, return_counts=True)
    if min(np.count_nonzero(sizes > 1), np.count_nonzero(counts > 1)) < FEWEST:
        return {}
    at = person.astype(np.int32), np.searchsorted(keys, ratings.keys).astype(np.int32)
    affinity = csr_array((ratings.affinity, at), (len(raters), len(keys)))
    rows = catalog.positions(keys)
    placer = Looks.fit(catalog, rows, counts.astype(np.float32), seed)
    looks = placer.of(catalog, rows)
    usual_size = float(np.median(blend.evidence(affinity)))
    traits, centre = crowd_traits(affinity, looks, seed)
    return {
        **placer.arrays(),
        "crowd_keys": keys,
        "crowd_traits": traits[:, LOOKS.stop :],
        "centre": centre,
        "usual_size": np.array(usual_size),
        "weights": blend.learn_weights(affinity, looks, Content(catalog).titles[rows], usual_size, seed),
        # What came after the last recipe that people rated has not been passed over: it is new.
        "seen_keys": catalog.keys[catalog.keys <= keys[counts > 1].max()],
    }


class Shelf(NamedTuple):
    """Recipes laid out for scoring."""

    rows: Rows
    #: All the traits, or only the looks of recipes that have no others.
    traits: Floats
    by_word: Sparse

    def scores(self, queries: Queries) -> Floats:
        dense, words = queries
        scores = dense[:, : self.traits.shape[1]] @ self.traits.T
        return np.asarray(scores + (words @ self.by_word).toarray(), dtype=np.float32)


class Crowd:
    def __init__(self, catalog: Catalog, content: Content, arrays: Arrays, pool: Rows) -> None:
        self._catalog, self._content, self._arrays, self._pool = catalog, content, arrays, pool
        self._looks = Looks.from_arrays(arrays)

    @cached_property
    def front(self) -> Shelf:
        """The rated and the new recipes. The rest, which the crowd saw and passed over, rank behind them."""
        catalog, learned = self._catalog, self._arrays["crowd_traits"]
        rated = catalog.positions(self._arrays["crowd_keys"])
        new = np.flatnonzero(~np.isin(catalog.keys, self._arrays["seen_keys"]))
        new = np.setdiff1d(new, rated)[-MOST_RECIPES:]
        rows = np.union1d(rated[rated >= 0], new)
        traits = np.zeros((len(rows), WIDTH), np.float32)
        traits[:, LOOKS] = self._looks.of(catalog, rows)
        traits[np.searchsorted(rows, rated[rated >= 0]), LOOKS.stop :] = learned[rated >= 0]
        popularity = np.sort(learned[:, POPULARITY - LOOKS.stop])[::-1]
        rank = min(max(len(new), min(NEWCOMER_RANK, len(popularity) // 10)), len(popularity) - 1)
        traits[np.searchsorted(rows, new), POPULARITY] = popularity[rank]
        _lend(traits, np.searchsorted(rows, rated[rated >= 0]), np.searchsorted(rows, new[-MOST_BORROWERS:]))
        return self._shelve(rows, traits)

    @cached_property
    def back(self) -> Shelf:
        rows = np.setdiff1d(self._pool, self.front.rows, assume_unique=True)
        return self._shelve(rows, self._looks.of(self._catalog, rows))

    @cached_property
    def slots(self) -> Rows:
        """Each recipe's place on the front shelf, or -1."""
        slots = np.full(len(self._catalog), -1)
        slots[self.front.rows] = np.arange(len(self.front.rows))
        return slots

    def shelf(self, rows: Rows) -> Shelf:
        return self._shelve(rows, self._traits(rows))

    def affinities(self, histories: Sequence[History]) -> tuple[Sparse, Rows]:
        """Return a matrix of the people by the recipes that any of them knows, and those recipes."""
        rows = self._catalog.positions(np.concatenate([history.keys for history in histories]))
        person = np.repeat(np.arange(len(histories), dtype=np.int32), [len(history) for history in histories])
        known, column = np.unique(rows[rows >= 0], return_inverse=True)
        affinity = np.concatenate([history.affinity for history in histories])[rows >= 0]
        at = person[rows >= 0], column.astype(np.int32)
        return csr_array((affinity, at), (len(histories), len(known))), known

    def queries(self, histories: Sequence[History], *, personal_only: bool = False) -> Queries:
        affinity, rows = self.affinities(histories)
        return self._queries(affinity, blend.evidence(affinity), rows, personal_only)

    def contributions(self, rows: Rows, affinity: Floats, targets: Rows) -> Floats:
        """Split the personal part of each target's score among the recipes of one history."""
        apart = csr_array((affinity, np.arange(len(rows)), np.arange(len(rows) + 1)), (len(rows), len(rows)))
        sizes = np.full(len(rows), abs(affinity).sum(), np.float32)
        return self.shelf(targets).scores(self._queries(apart, sizes, rows, personal_only=True))

    def _queries(self, affinity: Sparse, sizes: Floats, rows: Rows, personal_only: bool) -> Queries:
        centred, titles = self._traits(rows) - self._arrays["centre"], self._content.titles[rows]
        people = blend.profiles(affinity, sizes, centred, titles, float(self._arrays["usual_size"]))
        return blend.queries(people, self._arrays["weights"], personal_only=personal_only)

    def _traits(self, rows: Rows) -> Floats:
        slots = self.slots[rows]
        traits = np.zeros((len(rows), WIDTH), np.float32)
        traits[slots >= 0] = self.front.traits[slots[slots >= 0]]
        if (slots < 0).any():
            traits[slots < 0, LOOKS] = self._looks.of(self._catalog, rows[slots < 0])
        return traits

    def _shelve(self, rows: Rows, traits: Floats) -> Shelf:
        return Shelf(rows, traits, csr_array(self._content.titles[rows].T))


def _lend(traits: Floats, lenders: Rows, borrowers: Rows) -> None:
    """Until a recipe has raters of its own, it borrows those of the rated recipes that it is most like."""
    if not len(borrowers) or len(lenders) <= LENDERS:
        return
    likeness = traits[borrowers, TOPICS] @ traits[lenders, TOPICS].T
    nearest = np.argpartition(-likeness, LENDERS, axis=1)[:, :LENDERS]
    shares = np.exp(_CHOOSINESS * np.take_along_axis(likeness, nearest, axis=1))
    shares /= shares.sum(axis=1, keepdims=True)
    lent = slice(LOOKS.stop, POPULARITY)
    traits[borrowers, lent] = np.einsum("bl,bld->bd", shares, traits[lenders[nearest], lent])

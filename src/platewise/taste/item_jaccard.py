"""The item-item predictor of Nielsen et al. (2018)."""

from collections.abc import Iterator

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.model import Arrays, TasteModel

#: Rated recipes compared at a time, which bounds the memory that a long history takes.
_CHUNK = 32


class ItemJaccard(TasteModel):
    """r(i) = sum_j r_j J(i, j) / sum_j J(i, j) over the person's recipes j; J compares sets of foods.

    A recipe that shares no food with any of them gets the global mean.
    """

    name = "item-jaccard"
    fsa_price = 0.02

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        return {"mean": np.array(ratings.mean)}

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        return self._weighed(history, rows)[0]

    def score(self, history: History, rows: Rows | None = None) -> Floats:
        """The prediction. Somebody who gives only top marks ties on every recipe: overlap breaks the tie."""
        predicted, overlap = self._weighed(history, rows)
        return predicted + 1e-3 * overlap / np.float32(max(len(history), 1))

    def _weighed(self, history: History, rows: Rows | None) -> tuple[Floats, Floats]:
        size = len(self.catalog if rows is None else rows)
        total, overlap = np.zeros((2, size), np.float32)
        for jaccard, values in self._overlaps(history, rows):
            total += jaccard @ values
            overlap += jaccard.sum(axis=1)
        predicted = np.full(size, self.arrays["mean"], np.float32)
        np.divide(total, overlap, out=predicted, where=overlap > 0)
        return predicted.clip(0, 1), overlap

    def _overlaps(self, history: History, rows: Rows | None) -> Iterator[tuple[Floats, Floats]]:
        known, rated = self.located(history)
        sets = self.catalog.food_sets if rows is None else self.catalog.food_sets[rows]
        sizes = np.diff(sets.indptr).astype(np.float32)[:, None]
        for start in range(0, len(rated), _CHUNK):
            own = self.catalog.food_sets[rated[start : start + _CHUNK]].toarray()
            shared = sets @ own.T
            combined = np.maximum(sizes + own.sum(axis=1) - shared, 1)
            yield shared / combined, known.appreciation[start : start + _CHUNK]

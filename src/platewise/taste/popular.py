"""The most-rated list: the baseline that a personal model has to beat."""

from functools import cached_property

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.model import Arrays, TasteModel, pick

DAMPING = 5


class Popular(TasteModel):
    """Score a recipe by log(1 + its number of ratings), and predict its damped mean rating."""

    name = "popular"
    fsa_price = 0.3

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        tried = ratings.take(ratings.tried)
        keys, recipe, counts = np.unique(tried.keys, return_inverse=True, return_counts=True)
        lifts = np.bincount(recipe, tried.appreciation - tried.mean) / (counts + DAMPING)
        return {"keys": keys, "counts": counts, "lifts": lifts, "mean": np.array(tried.mean)}

    @cached_property
    def _scores(self) -> Floats:
        return np.log1p(self.by_position("keys", "counts"))

    @cached_property
    def _means(self) -> Floats:
        return self.by_position("keys", "lifts") + np.float32(self.arrays["mean"])

    def score(self, history: History, rows: Rows | None = None) -> Floats:
        return pick(self._scores, rows)

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        return pick(self._means, rows)

"""(person, food, rating) triples, from which the models of Nielsen et al. (2018) learn.

Triples are a sparse matrix of people by foods, on the paper's scale of 1 to 4.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.taste.history import PAPER_SCALE, Floats, History, Keys, Ratings, Rows, to_scale, to_unit
from platewise.taste.model import Arrays, TasteModel

Triples = csr_array[np.float32]


def triples_of(catalog: Catalog, ratings: Ratings) -> tuple[Keys, Triples]:
    """Give each food the mean rating of the person's recipes that hold it. Return the raters too."""
    raters, person = np.unique(ratings.raters, return_inverse=True)
    at, shape = (person, catalog.positions(ratings.keys)), (len(raters), len(catalog))
    stars = to_scale(ratings.appreciation, PAPER_SCALE)
    totals = csr_array((stars, at), shape) @ catalog.food_sets
    counts = csr_array((np.ones_like(stars), at), shape) @ catalog.food_sets
    totals.sort_indices()
    counts.sort_indices()
    totals.data /= counts.data
    return raters, totals


def food_ratings(catalog: Catalog, rows: Rows, appreciation: Floats) -> Floats:
    """Return one person's triples as a vector over the foods, with 0 for the unrated."""
    sets = catalog.food_sets[rows].T
    counts = np.maximum(sets @ np.ones_like(appreciation), 1)
    return np.asarray(sets @ to_scale(appreciation, PAPER_SCALE) / counts, dtype=np.float32)


def recipe_ratings(catalog: Catalog, by_food: Floats, mean: float, rows: Rows | None = None) -> Floats:
    """Predict each recipe as the plain mean of its foods. `mean` stands in where there is no prediction."""
    sets = catalog.food_sets if rows is None else catalog.food_sets[rows]
    sizes = np.diff(sets.indptr)
    totals = sets @ np.nan_to_num(by_food, nan=mean).clip(*PAPER_SCALE)
    return np.where(sizes > 0, totals / np.maximum(sizes, 1), mean).astype(np.float32)


def triple_arrays(catalog: Catalog, raters: Keys, triples: Triples) -> Arrays:
    return {
        "raters": raters,
        "foods": np.array([food.name for food in catalog.table], dtype=np.str_),
        "data": triples.data,
        "indices": triples.indices,
        "indptr": triples.indptr,
        "mean": np.array(triples.data.mean(dtype=np.float64) if triples.nnz else np.mean(PAPER_SCALE)),
    }


class TripleModel(TasteModel):
    """A model that predicts a rating for each food, in the order of the foods that it learned from."""

    fsa_price = 0.01

    @abstractmethod
    def estimate(self, profile: Floats, rater: int | None) -> Floats:
        """Return a rating for each food, or NaN, given the person's own triples."""

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        known, rated = self.located(history)
        here, there = self._food_columns
        profile = np.zeros(len(self.arrays["foods"]), np.float32)
        profile[there] = food_ratings(self.catalog, rated, known.appreciation)[here]
        by_food = np.full(self.catalog.foods.shape[1], np.nan, np.float32)
        by_food[here] = self.estimate(profile, history.rater)[there]
        stars = recipe_ratings(self.catalog, by_food, float(self.arrays["mean"]), rows)
        return to_unit(stars, *PAPER_SCALE).clip(0, 1)

    @cached_property
    def triples(self) -> Triples:
        arrays = self.arrays
        shape = len(arrays["raters"]), len(arrays["foods"])
        return csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape)

    def row_of(self, rater: int | None) -> int | None:
        found = np.flatnonzero(self.arrays["raters"] == rater).tolist()
        return int(found[0]) if found else None

    @cached_property
    def _food_columns(self) -> tuple[Rows, Rows]:
        """The foods that both know: their columns in the catalogue, and in the model."""
        learned = {name: column for column, name in enumerate(self.arrays["foods"].tolist())}
        pairs = [(food.index, learned[food.name]) for food in self.catalog.table if food.name in learned]
        here, there = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
        return here, there

"""The hybrid's rating predictor: a linear model of damped biases and of how the person rated lookalikes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.taste.content import Content
from platewise.taste.history import Floats, Ratings, Rows
from platewise.taste.linalg import Sparse, no_rows, scale_rows
from platewise.taste.model import Arrays

FOLDS = 10
MOST_CASES = 5000
#: With fewer ratings than this, the weights stay at their defaults.
FEWEST_RATINGS = 500
#: What people give before anything is known: between 3 and 4 stars of 5.
USUAL_RATING = 0.65
_RECIPE_DAMPING, _PERSON_DAMPING = 20, 4
#: One for each column of `_features`.
DEFAULT_WEIGHTS = np.array([0, 1, 0, 1, 0, 1, 0, 0, 0, 0])


class Evidence(NamedTuple):
    """For each (person, recipe) pair. An *excess* is a rating less the mean and its recipe's bias."""

    recipe_bias: Floats
    recipe_count: Floats
    excess: Floats
    person_count: Floats
    #: The person's ratings below the top mark.
    reservations: Floats
    #: Sums over the person's recipes, weighted by their likeness to this one.
    near_excess: Floats
    nearness: Floats


def _features(known: Evidence) -> Floats:
    bias, mild = known.recipe_bias, known.excess / (known.person_count + _PERSON_DAMPING)
    columns = np.broadcast_arrays(
        np.float32(1),
        bias,
        known.excess / (known.person_count + 1),
        mild,
        known.excess / (known.person_count + 20),
        (known.near_excess - mild * known.nearness) / (known.nearness + 0.5),
        10 * bias * mild,
        (known.reservations + 1) / (known.person_count + 3) / 10,
        np.log1p(known.recipe_count) / 30,
        np.log1p(known.person_count) / 30,
    )
    return np.column_stack(columns)


def _biases(person: Rows, recipe: Rows, excess: Floats, vectors: Sparse) -> tuple[Floats, Floats]:
    """Return each recipe's bias and count. A bias is damped towards what the recipe's words suggest."""
    recipes = vectors.shape[0]
    counts = np.bincount(recipe, minlength=recipes)
    trust = np.sqrt(counts * _RECIPE_DAMPING / (counts + _RECIPE_DAMPING))
    bias: NDArray[np.floating] = np.zeros(recipes)
    suggested = bias
    for _ in range(3):
        leniency = np.bincount(person, excess - bias[recipe]) / (np.bincount(person) + _PERSON_DAMPING)
        totals = np.bincount(recipe, excess - leniency[person], recipes)
        if len(excess) >= FEWEST_RATINGS:
            from scipy.sparse.linalg import lsqr

            means = totals / np.maximum(counts, 1)
            by_word = lsqr(scale_rows(vectors, trust), trust * means, damp=5, iter_lim=20)[0]
            suggested = np.asarray(vectors @ by_word)
        bias = (totals + _RECIPE_DAMPING * suggested) / (counts + _RECIPE_DAMPING)
    return bias.astype(np.float32), counts.astype(np.float32)


def learn_stars(catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
    stated = ratings.take(ratings.stated)
    keys, recipe = np.unique(stated.keys, return_inverse=True)
    person = np.unique(stated.raters, return_inverse=True)[1]
    mean = np.float32((stated.values.sum(dtype=np.float64) + USUAL_RATING) / (len(stated) + 1))
    vectors = Content(catalog).vectors(catalog.positions(keys)) if len(keys) else no_rows(0)
    bias, counts = _biases(person, recipe, stated.values - mean, vectors)
    gram, moment = np.eye(len(DEFAULT_WEIGHTS)) * 0.3, 0.3 * DEFAULT_WEIGHTS
    if len(stated) >= FEWEST_RATINGS:
        shuffled = np.random.default_rng(seed).permutation(len(stated))
        for held in np.array_split(shuffled, FOLDS):
            held = held[:MOST_CASES]
            features = _features(_held_back(person, recipe, stated.values, mean, held, vectors)).astype(float)
            gram += features.T @ features
            moment += features.T @ (stated.values[held] - mean)
    weights = np.linalg.solve(gram, moment).astype(np.float32)
    return {
        "star_keys": keys,
        "bias": bias,
        "star_counts": counts,
        "mean": np.array(mean),
        "star_weights": weights,
    }


def _held_back(
    person: Rows, recipe: Rows, values: Floats, mean: np.float32, held: NDArray[np.int64], vectors: Sparse
) -> Evidence:
    """Return what the other ratings say about each held-back one."""
    shape = person.max() + 1, vectors.shape[0]
    who, what = person[held], recipe[held]
    person, recipe, values = np.delete(person, held), np.delete(recipe, held), np.delete(values, held)
    bias, counts = _biases(person, recipe, values - mean, vectors)
    excess = values - mean - bias[recipe]

    def totals(entries: Floats) -> tuple[Floats, Floats]:
        theirs = csr_array((entries, (person, recipe)), shape)[who]
        parts = np.array_split(np.arange(len(who)), 8)
        near: list[Floats] = [
            (theirs[part] @ vectors).multiply(vectors[what[part]]).sum(axis=1) for part in parts
        ]
        return theirs.sum(axis=1), np.concatenate(near)

    (total, near_excess), (count, nearness) = totals(excess), totals(np.ones_like(excess))
    reservations = np.bincount(person, values < 1, shape[0])[who].astype(np.float32)
    return Evidence(bias[what], counts[what], total, count, reservations, near_excess, nearness)


class Stars(NamedTuple):
    content: Content
    #: By catalogue position.
    bias: Floats
    counts: Floats
    mean: np.float32
    weights: Floats

    def predict(self, rated: Rows, values: Floats, rows: Rows | None) -> Floats:
        some = slice(None) if rows is None else rows
        excess = values - self.mean - self.bias[rated]
        profiles = self.content.vectors(rated).T @ np.column_stack([excess, np.ones_like(excess)])
        near = self.content.vectors(rows) @ profiles
        total, count, reservations = np.array(
            [[excess.sum()], [len(rated)], [np.sum(values < 1)]], np.float32
        )
        known = Evidence(
            self.bias[some], self.counts[some], total, count, reservations, near[:, 0], near[:, 1]
        )
        return np.asarray(self.mean + _features(known) @ self.weights, dtype=np.float32).clip(0, 1)

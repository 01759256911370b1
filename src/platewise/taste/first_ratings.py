"""Which recipes to ask a newcomer about."""

import numpy as np

from platewise.taste.history import Floats, History, Rows
from platewise.taste.hybrid import Hybrid

CANDIDATES = 400
#: The variance of an answer, beside a variance of 1 in the taste that it reveals.
_NOISE = 0.5


def most_telling(model: Hybrid, rows: Rows, count: int, answered: Rows) -> Rows:
    """Choose among `rows`, one at a time, the recipe whose rating would say most about the others.

    Taste is taken as a Gaussian process over the recipes. A recipe's worth is the variance that
    its answer removes, times the chance that the newcomer knows the dish, which goes by its popularity.
    """
    shuffled = np.random.default_rng(0).permutation(rows)
    if not len(rows):
        return rows
    best_known = shuffled[np.argsort(-model.counts[shuffled], kind="stable")]
    rows, spare = best_known[:CANDIDATES], best_known[CANDIDATES:count]
    answered = answered[-CANDIDATES:]
    rows = np.concatenate([answered, rows])
    covariance = _covariance(model, rows)
    known = np.sqrt(model.counts[rows] + 1)
    order: list[int] = []
    for turn in range(min(len(answered) + count, len(rows))):
        if turn < len(answered):
            best = turn
        else:
            worth = known * (covariance**2 @ known) / (covariance.diagonal() + _NOISE)
            worth[order] = -1
            best = int(worth.argmax())
        order.append(best)
        covariance -= np.outer(covariance[best], covariance[best]) / (covariance[best, best] + _NOISE)
    return np.append(rows[order[len(answered) :]], spare)


def _covariance(model: Hybrid, rows: Rows) -> Floats:
    """Return how much liking each recipe adds to each other's score, made into a valid covariance."""
    ones = np.ones(len(rows), np.float32)
    _, added = model.contributions(History(model.catalog.keys[rows], ones, ones), rows)
    variances, directions = np.linalg.eigh(added + added.T)
    variances = variances.clip(0)
    return np.asarray(directions * (variances / max(variances.mean(), 1e-9)) @ directions.T, dtype=np.float32)

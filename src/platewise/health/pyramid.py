"""How closely the shares of a meal or a week follow the Danish food pyramid."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

#: Shares of classified weight, in the order of `TIERS`: of everything eaten in a week, and of dinners.
ORIGINAL = (0.02, 0.11, 0.44, 0.43)
DINNER = (0.0385, 0.2115, 0.25, 0.50)

_LEAST_WEIGHT = 1e-12


def pyramid_score(grams: ArrayLike, targets: ArrayLike = DINNER) -> NDArray[np.float64]:
    """Score grams of shape (..., 4) from 0 to 1; the result has shape (...).

        score = mean over the tiers of max(0, 1 - |share - target| / target)

    For a week, add up the grams of its dinners and score once. No classified grams scores 0, and NaN
    stays NaN. `targets` broadcasts against `grams`.
    """
    weights = np.asarray(grams, dtype=np.float64)
    total = np.maximum(weights.sum(axis=-1, keepdims=True), _LEAST_WEIGHT)
    closeness = np.maximum(1 - np.abs(weights / total / np.asarray(targets) - 1), 0)
    score: NDArray[np.float64] = closeness.sum(axis=-1) / 4
    return score

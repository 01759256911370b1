"""A dinner's nutrients against what one adult portion should bring. Servings scale with each eater's need."""

import numpy as np
from numpy.typing import NDArray

from platewise.health.intake import DINNER_SHARE, REFERENCE_INTAKE

_FIBRE_G_A_DAY = 25
_SODIUM_MG_IN_A_GRAM_OF_SALT = 400

#: Each nutrient's target for one dinner, and which side of it is the right one.
TARGETS = {
    "kcal": (DINNER_SHARE * REFERENCE_INTAKE["kcal"], "about"),
    "sodium_mg": (DINNER_SHARE * REFERENCE_INTAKE["salt_g"] * _SODIUM_MG_IN_A_GRAM_OF_SALT, "at most"),
    "saturates_g": (DINNER_SHARE * REFERENCE_INTAKE["saturates_g"], "at most"),
    "sugars_g": (DINNER_SHARE * REFERENCE_INTAKE["sugars_g"], "at most"),
    "fibre_g": (DINNER_SHARE * _FIBRE_G_A_DAY, "at least"),
    "protein_g": (DINNER_SHARE * REFERENCE_INTAKE["protein_g"], "at least"),
}
#: Energy counts twice, or small dinners would win by having less of everything.
_WEIGHTS = np.array([2.0 if name == "kcal" else 1.0 for name in TARGETS]) / (len(TARGETS) + 1)
_LOWEST = np.array([0.0 if side == "at most" else -1.0 for _, side in TARGETS.values()])
_HIGHEST = np.array([0.0 if side == "at least" else 1.0 for _, side in TARGETS.values()])


def excesses(amounts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Turn amounts of shape (nutrients, recipes) into shares above target, where -1 is none at all.

    An unknown amount counts as a full miss, so that it is never mistaken for a low one.
    """
    targets = np.array([target for target, _ in TARGETS.values()])
    worst = np.where(_HIGHEST > 0, _HIGHEST, _LOWEST)
    return np.where(np.isnan(amounts), worst[:, None], amounts / targets[:, None] - 1)


def nutrient_score(excess: NDArray[np.float64]) -> NDArray[np.float64]:
    """Score mean excesses of shape (nutrients, ...).

    score = 1 - weighted mean over the nutrients of min(1, share of the target missed on the wrong side)
    """
    shape = (-1,) + (1,) * (excess.ndim - 1)
    miss = np.minimum(excess, _HIGHEST.reshape(shape))
    np.maximum(miss, _LOWEST.reshape(shape), out=miss)
    score: NDArray[np.float64] = 1 - (_WEIGHTS @ np.abs(miss, out=miss).reshape(len(TARGETS), -1)).reshape(
        excess.shape[1:]
    )
    return score

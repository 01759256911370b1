"""Taste as the planner takes it: a number from 0 to 1 for each recipe, for one person or for a table."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from platewise.taste.history import Floats, History
from platewise.taste.hybrid import Hybrid
from platewise.taste.model import Mask, Ranked

#: A recommendation list leans fully on popularity. Weeks that did so would be the same for everybody.
POPULARITY_SHARE = 0.35
STEEPNESS = 0.55
#: The lower the power, the more a blend listens to whoever likes a dish least.
FAIRNESS = -4
#: Recipes outside the model's pool get less than a recipe about which nothing is known.
OUTSIDE_POOL = 0.4
PEOPLE_REMEMBERED = 8

_LATEST: "WeakKeyDictionary[Hybrid, dict[bytes, Floats]]" = WeakKeyDictionary()


def appetite(model: Hybrid, histories: Sequence[History]) -> Floats:
    """Return each recipe's appeal to these people together. With nothing known, it is 0.5 for all.

    Somebody who has rated nothing has no say, so they do not water down the others' tastes.
    """
    each = [_remembered(model, history) for history in [h for h in histories if len(h)] or [History()]]
    return each[0] if len(each) == 1 else fair_blend(each)


def best_for_all(
    model: Hybrid, histories: Sequence[History], k: int, allowed: Mask | None, health: float
) -> Ranked:
    """Rank what none of these people has tried by their blended appetite, as log odds."""
    rows = model.untried(histories, allowed)
    shared = appetite(model, histories)[rows].clip(1e-4, 1 - 1e-4)
    return model.best(rows, np.log(shared / (1 - shared)) / np.float32(STEEPNESS), k, health)


def fair_blend(tastes: Sequence[Floats]) -> Floats:
    """Return a power mean, which stays near the lowest taste but still heeds the others."""
    total = np.zeros_like(tastes[0])
    for taste in tastes:
        total += np.maximum(taste, 0.01) ** np.float32(FAIRNESS)
    return np.minimum((total / len(tastes)) ** np.float32(1 / FAIRNESS), 1)


def _remembered(model: Hybrid, history: History) -> Floats:
    """People change a week many times between two ratings."""
    known = _LATEST.get(model, {})
    key = b"".join(array.tobytes() for array in (history.keys, history.values, history.affinity))
    taste = known.get(key)
    if taste is None:
        taste = _personal(model, history)
        taste.setflags(write=False)
        _LATEST[model] = dict([*known.items(), (key, taste)][-PEOPLE_REMEMBERED:])
    return taste


def _personal(model: Hybrid, history: History) -> Floats:
    known, rated = model.located(history)
    rows, personal, popularity = model.leanings(history)
    leaning = POPULARITY_SHARE * popularity
    if len(rated) and (spread := personal.std()) > 0:
        evidence = abs(known.affinity).sum()
        leaning += (personal - personal.mean()) * np.float32(evidence / (evidence + 0.5) / spread)
    taste = np.full(len(model.catalog), OUTSIDE_POOL, np.float32)
    taste[rows] = 0.5 + 0.5 * np.tanh(STEEPNESS / 2 * leaning)
    # What people said of a dish outranks any guess, which only orders dishes with the same stars.
    said = np.interp(known.appreciation, [0, 0.25, 0.5, 0.75, 1], [0, 0.1, 0.45, 0.8, 0.95])
    decided = known.tried | (known.affinity < 0)
    taste[rated[decided]] = (said * (0.9 + 0.1 * taste[rated]))[decided]
    return taste

"""Ratings and a log of events, merged into one opinion for each person and recipe."""

import numpy as np
from numpy.typing import NDArray

from platewise.taste.history import Floats, Keys, Ratings

HALF_LIFE_DAYS = 365
STRONGEST = 1.5


def faded(raters: Keys, weights: NDArray[np.float64], days: NDArray[np.float64]) -> Floats:
    """Fade events towards half their weight, by their age beside the same person's latest.

    Ages never depend on the clock, so the same log always gives the same lists. NaN is an unknown time.
    """
    distinct, person = np.unique(raters, return_inverse=True)
    latest = np.full(len(distinct), np.nan)
    np.fmax.at(latest, person, days)
    age = np.nan_to_num(latest[person] - days)
    return np.asarray(weights * (1 + 0.5 ** (age / HALF_LIFE_DAYS)) / 2, dtype=np.float32)


def with_events(ratings: Ratings, raters: Keys, keys: Keys, weights: Floats) -> Ratings:
    """Add up each pair's events. Stars overrule them: cooking a dish twice does not undo a bad rating."""
    if not len(keys):
        return ratings
    raters, keys = np.concatenate([ratings.raters, raters]), np.concatenate([ratings.keys, keys])
    _, first, pair = np.unique(raters * (keys.max() + 1) + keys, return_index=True, return_inverse=True)
    pulls = np.concatenate([ratings.affinity, weights])
    values = np.concatenate([ratings.values, np.full(len(weights), np.nan, np.float32)])[first]
    summed = np.clip(np.bincount(pair, pulls), -1, STRONGEST)
    affinity = np.where(np.isnan(values), summed, pulls[first]).astype(np.float32)
    return Ratings(keys[first], values, affinity, raters[first])

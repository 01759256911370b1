"""Estimates with 95% confidence intervals. None needs random numbers, and NaN is unknown."""

from collections.abc import Sequence
from math import atanh, nan, sqrt, tanh
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

_UPPER_TAIL = 0.975
_NORMAL = float(ndtri(_UPPER_TAIL))


class Estimate(NamedTuple):
    value: float = nan
    low: float = nan
    high: float = nan
    #: How many independent people or recipes it rests on.
    n: int = 0


def mean(values: ArrayLike, people: ArrayLike | None = None) -> Estimate:
    """Return the mean of the known values, with Student's interval.

    One person's values hang together, so with `people` the error comes from each person's sum.
    For a paired comparison, pass the differences.
    """
    value, error, n = _mean_and_error(values, people)
    margin = _student(n) * error
    return Estimate(value, value - margin, value + margin, n)


def share(values: ArrayLike, people: ArrayLike | None = None) -> Estimate:
    """Return the mean of values from 0 to 1, with Wilson's interval at their effective sample size.

    Unlike Student's, it stays within 0 and 1, and a few people without a hit do not pass for a certain 0.
    """
    value, error, n = _mean_and_error(values, people)
    if n < 2:
        return Estimate(value, nan, nan, n)
    value = min(max(value, 0), 1)
    spread = value * (1 - value)
    slack = _student(n) ** 2 * (error**2 / spread if spread else 1 / n)
    centre, margin = value + slack / 2, sqrt(slack * spread + slack**2 / 4)
    low, high = (centre - margin) / (1 + slack), (centre + margin) / (1 + slack)
    return Estimate(value, min(max(low, 0), value), max(min(high, 1), value), n)


def root_mean(squares: ArrayLike, people: ArrayLike | None = None) -> Estimate:
    *bounds, n = mean(squares, people)
    value, low, high = np.sqrt(np.maximum(bounds, 0)).tolist()
    return Estimate(value, low, high, int(n))


def coverage(lists: Sequence[NDArray[np.intp]], items: int) -> Estimate:
    """Return the share of the items that are in any list. It grows with the number of lists.

    The error is the jackknife's: leaving a list out loses the items that it alone holds.
    """
    if not lists:
        return Estimate()
    uses = np.bincount(np.concatenate(lists), minlength=items)
    alone = np.array([np.count_nonzero(uses[listed] == 1) for listed in lists])
    value, n = int(np.count_nonzero(uses)) / items, len(lists)
    margin = _student(n) * sqrt((n - 1) * alone.var()) / items
    low, high = np.clip([value - margin, value + margin], 0, 1).tolist()
    return Estimate(value, low, high, n)


def correlation(first: ArrayLike, second: ArrayLike, *, ranked: bool = False) -> Estimate:
    """Return Pearson's or, if `ranked`, Spearman's correlation over the pairs where both are known.

    The interval is Fisher's, with the variance of Bonett and Wright for ranks.
    """
    pairs = np.array([first, second], dtype=np.float64)
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    n = pairs.shape[1]
    if n < 4 or not np.ptp(pairs, axis=1).all():
        return Estimate(n=n)
    value = float(np.corrcoef(*(map(_ranks, pairs) if ranked else pairs)).item(0, 1))
    if abs(value) == 1:
        return Estimate(value, value, value, n)
    margin = _NORMAL * sqrt((1 + ranked * value**2 / 2) / (n - 3))
    return Estimate(value, tanh(atanh(value) - margin), tanh(atanh(value) + margin), n)


def _ranks(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equal values share the mean of their ranks."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts.cumsum() - (counts - 1) / 2)[which]


def _mean_and_error(values: ArrayLike, people: ArrayLike | None) -> tuple[float, float, int]:
    every = np.asarray(values, dtype=np.float64)
    known = ~np.isnan(every)
    if not known.any():
        return nan, nan, 0
    value = float(every[known].mean())
    sums = every[known] - value
    if people is not None:
        sums = np.bincount(np.unique(np.asarray(people)[known], return_inverse=True)[1], sums).astype(float)
    n = len(sums)
    return value, sqrt(np.square(sums).sum() * n / (n - 1)) / int(known.sum()) if n > 1 else nan, n


def _student(n: int) -> float:
    return float(stdtrit(n - 1, _UPPER_TAIL)) if n > 1 else nan

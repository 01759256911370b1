"""The quality of one person's list. Items are integers, lists come best first, and NaN is undefined."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike, NDArray


def ndcg(listed: ArrayLike, relevant: ArrayLike, k: int) -> float:
    """Return the sum of 1 / log2(rank + 1) over the hits, as a share of a perfect list's."""
    ranks, wanted = _hits(listed, relevant, k)
    perfect = np.arange(1, min(k, wanted) + 1)
    return float((1 / np.log2(ranks + 1)).sum() / (1 / np.log2(perfect + 1)).sum()) if wanted else nan


def average_precision(listed: ArrayLike, relevant: ArrayLike, k: int) -> float:
    """Return the sum of the precision at each hit's rank, over min(k, number relevant)."""
    ranks, wanted = _hits(listed, relevant, k)
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / min(k, wanted)) if wanted else nan


def recall(listed: ArrayLike, relevant: ArrayLike, k: int | None = None) -> float:
    ranks, wanted = _hits(listed, relevant, k)
    return len(ranks) / wanted if wanted else nan


def rated_precision(listed: ArrayLike, relevant: ArrayLike, rated: ArrayLike) -> float:
    """Return the relevant share of the listed items that the person rated. The others are ignored."""
    judged = len(_hits(listed, rated, None)[0])
    return len(_hits(listed, relevant, None)[0]) / judged if judged else nan


def mean_at(listed: ArrayLike, column: NDArray[np.floating], k: int) -> float:
    """Return the mean of a column, such as the FSA score, over those of the first k where it is known."""
    values = column[np.asarray(listed, dtype=np.intp)[:k]]
    known = values[~np.isnan(values)]
    return float(known.mean(dtype=np.float64)) if len(known) else nan


def _hits(listed: ArrayLike, relevant: ArrayLike, k: int | None) -> tuple[NDArray[np.int64], int]:
    """Return the hits' ranks, from 1, and the number of relevant items. A repeated item is no second hit."""
    wanted = set(np.asarray(relevant).tolist())
    count, ranks = len(wanted), []
    for rank, item in enumerate(np.asarray(listed)[:k].tolist(), 1):
        if item in wanted:
            wanted.remove(item)
            ranks.append(rank)
    return np.array(ranks, dtype=np.int64), count

"""The compiled inner loop of `svd`. Only training imports it, because numba is slow to load."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from platewise.taste.history import Floats


@njit(cache=True, fastmath=True, nogil=True)  # type: ignore[untyped-decorator,unused-ignore]
def run_epoch(
    indptr: NDArray[np.int64],
    foods: NDArray[np.int64],
    stars: Floats,
    people: Floats,
    items: Floats,
    person_bias: Floats,
    food_bias: Floats,
    mean: np.float32,
    rate: np.float32,
    bias_rate: np.float32,
    penalty: np.float32,
) -> None:
    """Take one step for each triple, in place. Both factors move from their values before the step."""
    for person in range(len(indptr) - 1):
        p = people[person]
        for entry in range(indptr[person], indptr[person + 1]):
            food = foods[entry]
            q = items[food]
            product = np.float32(0)
            for factor in range(len(p)):
                product += p[factor] * q[factor]
            error = stars[entry] - (mean + person_bias[person] + food_bias[food] + product)
            person_bias[person] += bias_rate * (error - penalty * person_bias[person])
            food_bias[food] += bias_rate * (error - penalty * food_bias[food])
            for factor in range(len(p)):
                old_p, old_q = p[factor], q[factor]
                p[factor] = old_p + rate * (error * old_q - penalty * old_p)
                q[factor] = old_q + rate * (error * old_p - penalty * old_q)

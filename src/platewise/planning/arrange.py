"""Put a week's dishes on the days that suit them. The score does not depend on their order."""

from collections.abc import Sequence

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.planning.dishes import Dishes
from platewise.planning.meals import Meal
from platewise.planning.problem import Problem
from platewise.recipes.kinds import PROTEINS

_SEAFOOD = [PROTEINS.index("fish"), PROTEINS.index("shellfish")]


def arranged(catalog: Catalog, problem: Problem, slots: Sequence[Meal], week: Sequence[int]) -> list[int]:
    """Trade dishes while that helps, within the limits.

    Like dishes go on days apart, slow ones to weekend dinners, and fish early in its week, while it is fresh.
    """
    rows, size = np.array(week, dtype=np.intp), len(week)
    likeness = Dishes.of(catalog).likeness.take(rows)
    alike = np.array([likeness.to(row) for row in range(size)])
    days = np.array([(meal.date - slots[0].date).days for meal in slots])
    close = 0.5 ** np.maximum(np.abs(days[:, None] - days), 0.5)
    np.fill_diagonal(alike, 0)
    np.fill_diagonal(close, 0)

    hurry = [1.5 if meal.kind == "lunch" else float(not meal.is_weekend_dinner) for meal in slots]
    hours = np.minimum(np.nan_to_num(catalog.minutes[rows], nan=60) / 60, 3)
    unfit = np.outer(hurry, hours) + 0.04 * np.outer(days % 7, np.isin(catalog.protein[rows], _SEAFOOD))
    barred = np.ones((size, size), dtype=np.bool_)
    for slot, choices in problem.choices.items():
        barred[slot] = ~choices.mask[rows]

    order = np.arange(size)
    while True:
        between = alike[order][:, order]
        cost = unfit[:, order] + close @ between
        staying = cost.diagonal()
        change = cost + cost.T - staying - staying[:, None] + 2 * close * between
        change[barred[:, order] | barred[:, order].T] = 0
        for pair in np.argsort(change, axis=None, kind="stable").tolist():
            one, other = divmod(pair, size)
            if change[one, other] > -1e-9:
                return [int(row) for row in rows[order]]
            traded = order.copy()
            traded[[one, other]] = order[[other, one]]
            if not problem.quotas or problem.allows(rows[traded].tolist()):
                order = traded
                break

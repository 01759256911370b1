"""Whether the limits can all hold, decided exactly, and which of them clash if not."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from platewise.errors import PlatewiseError
from platewise.planning.objective import Rows
from platewise.planning.problem import SLACK, Condition, Problem, Quota

Limit = Condition | Quota

#: Branches that the solver may try. Real weeks need a handful.
_MOST_NODES = 5000


class ClashError(PlatewiseError):
    """No plan keeps these limits together, though one would without any of them."""

    def __init__(self, message: str, limits: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.limits = limits


def any_week(problem: Problem) -> list[int] | None:
    """Return some week that keeps every limit, or `None` if there is none."""
    # Importing the solver takes longer than planning an ordinary week.
    from scipy.optimize import Bounds, LinearConstraint, milp

    week = [problem.fixed.get(slot, -1) for slot in range(problem.size)]
    if not problem.free:
        return week if problem.allows(week) else None
    if any(not len(choices.rows) for choices in problem.choices.values()):
        return None

    # Slots that nothing tells apart share their variables.
    groups: dict[object, list[int]] = defaultdict(list)
    for slot in problem.free:
        groups[problem.choices[slot], *(quota.weights[slot] for quota in problem.quotas)].append(slot)
    slots = list(groups.values())
    rows = _representatives(problem)
    group, column = np.nonzero([problem.choices[alike[0]].mask[rows] for alike in slots])
    ones, variables = np.ones(len(group)), np.arange(len(group))
    sizes = np.array([len(alike) for alike in slots], dtype=np.float64)
    constraints = [
        LinearConstraint(csr_array((ones, (group, variables))), sizes, sizes),
        LinearConstraint(csr_array((ones, (column, variables))), 0, 1),
    ]
    for quota in problem.quotas:
        weights = quota.weights[[alike[0] for alike in slots]][group] * quota.amounts[rows[column]]
        constraints.append(LinearConstraint([weights], ub=quota.most - quota.used(problem.fixed) + SLACK))
    found = milp(
        0 * ones,
        constraints=constraints,
        integrality=ones.astype(np.intp),
        bounds=Bounds(0, 1),
        options={"node_limit": _MOST_NODES},
    )
    if found.x is None:
        return None
    for variable in np.flatnonzero(found.x > 0.5):
        week[slots[group[variable]].pop()] = int(rows[column[variable]])
    return week if problem.allows(week) else None


def _representatives(problem: Problem) -> Rows:
    """Return few recipes that make a week if any do: the cheapest of each kind that the limits tell apart.

    Every quota but a budget counts dishes, and all budgets share one column of costs.
    """
    masks = [choices.mask for choices in dict.fromkeys(problem.choices.values())]
    rows = np.flatnonzero(np.logical_or.reduce(masks))
    marks, cost = [mask[rows] for mask in masks], np.zeros(len(rows))
    for quota in problem.quotas:
        amounts = quota.amounts[rows]
        if quota.money:
            cost = amounts
        else:
            marks.append(amounts != 0)
    kinds = np.zeros(len(rows), dtype=np.intp)
    for mark in marks:
        kinds = np.unique(2 * kinds + mark, return_inverse=True)[1]
    order = np.lexsort((-problem.objective.merit[rows], cost, kinds))
    rank = np.arange(len(rows)) - np.searchsorted(kinds[order], kinds[order])
    return rows[order[rank < len(problem.free)]]


def explain(problem: Problem) -> ClashError:
    """Return the error for a problem with no week: a smallest set of limits that clash, and what to ease."""

    def under(limits: list[Limit]) -> Problem:
        conditions = [limit for limit in limits if isinstance(limit, Condition)]
        return replace(problem, conditions=conditions, quotas=[x for x in limits if isinstance(x, Quota)])

    clashing: list[Limit] = [*problem.conditions, *problem.quotas]
    for limit in list(clashing):
        others = [other for other in clashing if other is not limit]
        if any_week(under(others)) is None:
            clashing = others

    left = under(clashing)
    choices = {id(found): found.mask for found in left.choices.values()}
    passing = int(np.logical_or.reduce(list(choices.values())).sum()) if choices else 0
    if not clashing:
        return ClashError(
            f"There are {len(problem.free)} meals to plan, and {_recipes(passing)} can be planned. "
            "Add main dishes, or plan fewer days."
        )
    names = tuple(dict.fromkeys(limit.name for limit in clashing))
    message = (
        f"No plan can keep to {names[0]}"
        if len(names) == 1
        else f"No plan can keep to all of these at once: {'; '.join(names)}"
    )
    quotas = [limit for limit in clashing if isinstance(limit, Quota)]
    if not quotas:
        fewest = min(len(found.rows) for found in left.choices.values())
        message += f". That leaves {_recipes(fewest)}"
    advice = [limit.advice for limit in clashing if limit.advice]
    if quotas and problem.fixed:
        advice.append("unlock a meal")
    advice = [*dict.fromkeys(advice), "add recipes that fit"]
    return ClashError(f"{message}. You could {', or '.join(advice)}.", names)


def _recipes(count: int) -> str:
    return {0: "no recipe", 1: "only 1 recipe"}.get(count, f"only {count} recipes")

"""Bundle One-By-One (Nielsen et al. 2018), kept within the hard limits."""

from collections.abc import Iterator, Mapping

import numpy as np

from platewise.planning.objective import Objective, Rows
from platewise.planning.problem import SLACK, Problem, top

_DECIMALS = 9
#: Candidates scored first, to learn what a winner must reach.
_PROBES = 128
#: Pivots that may lead nowhere, in a row, before the limits are left to an exact solver.
_DEAD_ENDS = 3


def bundles(problem: Problem) -> Iterator[dict[int, int]]:
    """Yield bundles as recipes by slot, in picking order, until the pivots run out.

    Each starts from the best-liked recipe that is in no earlier bundle, and then takes whichever recipe
    raises the score most. Equal scores go to the lowest position.
    """
    if not problem.free:
        return
    # A pivot goes to the most restricted slot that can take it, so that one is written last.
    homes = np.full(len(problem.eligible), -1, dtype=np.int8)
    for slot in {problem.choices[slot]: slot for slot in reversed(problem.free)}.values():
        homes[candidates(problem, problem.fixed, slot)] = slot
    pivots = np.flatnonzero(homes >= 0)
    dead_ends = 0
    while len(pivots) and dead_ends < _DEAD_ENDS:
        pivot = int(pivots[np.argmax(problem.objective.own["taste"][pivots])])
        bundle = {**problem.fixed, int(homes[pivot]): pivot}
        for slot in [slot for slot in problem.free if slot not in bundle]:
            best = best_additions(problem, bundle, slot, 1)
            if not best:
                pivots, dead_ends = pivots[pivots != pivot], dead_ends + 1
                break
            bundle[slot] = best[0]
        else:
            yield bundle
            pivots, dead_ends = pivots[~np.isin(pivots, list(bundle.values()))], 0


def candidates(problem: Problem, placed: Mapping[int, int], slot: int, among: Rows | None = None) -> Rows:
    """Return the recipes that a slot can take while the other open slots could still meet each quota."""
    rows = problem.choices[slot].rows if among is None else among
    still_open = [other for other in problem.free if other != slot and other not in placed]
    for quota in problem.quotas:
        room = quota.most - quota.used(placed) + SLACK
        for choices in dict.fromkeys(problem.choices[other] for other in still_open):
            weights = quota.weights[[other for other in still_open if problem.choices[other] is choices]]
            room -= choices.least(quota, weights, placed.values())
        rows = rows[quota.weights[slot] * quota.amounts[rows] <= room]
    return rows


def best_additions(problem: Problem, placed: Mapping[int, int], slot: int, count: int) -> list[int]:
    """Return the best recipes for a slot out of all that it can take, best first.

    Exact, though most are dismissed by an upper bound on their score.
    """
    objective, bundle = problem.objective, list(placed.values())
    rows = candidates(problem, placed, slot)
    if len(rows) > _PROBES + count + len(bundle):
        probes = candidates(problem, placed, slot, problem.choices[slot].leaders(_PROBES + count))
        rows, ceilings = objective.ceilings(bundle, rows, _floor(objective, bundle, probes, count))
        if len(rows) > 4 * (_PROBES + count):
            rows = rows[ceilings >= _floor(objective, bundle, rows[top(ceilings, _PROBES + count)], count)]
    rows, scores = _scores(objective, bundle, rows)
    return [int(row) for row in rows[top(scores, count)]]


def _floor(objective: Objective, bundle: list[int], probes: Rows, count: int) -> float:
    """Return a score that `count` candidates are known to pass, whatever the rounding."""
    scores = np.sort(_scores(objective, bundle, probes)[1])
    return float(scores[-count]) - 2 * 10**-_DECIMALS if len(scores) >= count else -np.inf


def _scores(
    objective: Objective, bundle: list[int], rows: Rows
) -> tuple[Rows, np.typing.NDArray[np.float64]]:
    size = len(bundle)
    members = np.array(bundle, dtype=np.intp)
    rows = rows[(rows != members[:, None]).all(axis=0)]
    scores = objective.take(np.concatenate([members, rows])).with_each(np.arange(size), np.ones((1, size)))
    return rows, scores[0, size:].round(_DECIMALS)

"""Data, stop rule and seed in; weeks out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from platewise.planning.bobo import bundles
from platewise.planning.feasibility import any_week
from platewise.planning.household import Method
from platewise.planning.objective import Scored
from platewise.planning.problem import Problem
from platewise.planning.search import Effort, improve


@dataclass(frozen=True)
class Solution:
    #: A catalogue position for each slot.
    week: list[int]
    scored: Scored


def solve(
    problem: Problem, method: Method = "search", effort: float = 1.0, seed: int = 0, count: int = 1
) -> list[Solution]:
    """Return up to `count` weeks that keep every limit, best first, or nothing if the limits clash.

    BOBO's weeks may overlap. The search's weeks share no free dinner, and the first starts from BOBO's.
    """
    weeks = _bobo_weeks(problem, count if method == "bobo" else 1)
    if method == "search" and problem.free:
        rng, rest = np.random.default_rng(seed), problem
        starts, weeks = weeks, []
        while starts:
            weeks.append(improve(rest, starts[0], Effort(effort), rng))
            if len(weeks) == count:
                break
            rest = without(rest, weeks[-1])
            starts = _bobo_weeks(rest, 1)
    found = [Solution(week, problem.objective.report(week)) for week in weeks]
    return sorted(found, key=lambda solution: -round(solution.scored.score, 9))


def without(problem: Problem, recipes: Sequence[int]) -> Problem:
    eligible = problem.eligible.copy()
    eligible[list(recipes)] = False
    return replace(problem, eligible=eligible)


def _bobo_weeks(problem: Problem, count: int) -> list[list[int]]:
    weeks = [[bundle[slot] for slot in range(problem.size)] for bundle in islice(bundles(problem), count)]
    if weeks:
        return weeks
    # Greedy picks can miss the few weeks that tight limits leave.
    week = any_week(problem)
    return [] if week is None else [week]

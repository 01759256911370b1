"""Tabu search: replace one dinner at a time, among a shortlist, and remember the best week seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from platewise.planning.objective import Rows
from platewise.planning.problem import SLACK, Problem, leaders

_STEPS_A_SLOT = 9
_SHORTLIST = 256
#: Steps for which a recipe that left the week stays out.
_TENURE = (4, 10)
#: Steps without a better week, for each slot, before the search goes back to the best and shakes it.
_PATIENCE = 3


@dataclass(frozen=True)
class Effort:
    """The stop rule. It counts steps, not seconds, so that a seed gives one result on any machine."""

    times: float = 1.0

    def steps(self, slots: int) -> int:
        return round(self.times * _STEPS_A_SLOT * max(slots, 7))

    def shortlist(self, slots: int) -> int:
        return round(_SHORTLIST * max(self.times, 1) ** 0.5) + 2 * slots


def shortlist(problem: Problem, start: Sequence[int], size: int) -> Rows:
    """Return the start, the best recipes for each kind of slot, and the best that help to meet each quota."""
    kinds = list(dict.fromkeys(problem.choices.values()))
    share = max(size // len(kinds), size // 4)
    found = [np.array(start, dtype=np.intp), *(kind.leaders(share) for kind in kinds)]
    for quota in problem.quotas:
        allowance = quota.most / max(quota.weights.sum(), SLACK)
        for kind in kinds:
            helpful = kind.rows[quota.amounts[kind.rows] <= allowance]
            found.append(leaders(problem.objective, helpful, share // 3))
    return np.unique(np.concatenate(found))


def improve(problem: Problem, start: Sequence[int], effort: Effort, rng: np.random.Generator) -> list[int]:
    """Return a week that keeps every limit and scores at least as well as `start`, which must keep them."""
    free = np.array(problem.free, dtype=np.intp)
    rows = shortlist(problem, start, effort.shortlist(len(free)))
    moves = Moves(problem, rows)
    week = np.searchsorted(rows, start)
    best, best_score = week.copy(), moves.score(week)
    out_until, held_until = np.zeros(len(rows), dtype=np.intp), np.zeros(len(free), dtype=np.intp)
    stalled = shakes = 0
    for step in range(effort.steps(len(free))):
        if stalled > _PATIENCE * len(free):
            week, stalled, shakes = best.copy(), 0, int(rng.integers(2, 4))
        moves.exchange(week, rng)
        scores = moves.replacements(week)
        if scores.max() <= best_score + SLACK:
            scores[:, out_until > step] = -np.inf
            scores[held_until > step] = -np.inf
        if shakes:
            shakes -= 1
            scores = np.where(scores > -np.inf, rng.random(scores.shape), -np.inf)
        row, recipe = divmod(int(scores.argmax()), len(rows))
        stalled += 1
        if scores[row, recipe] == -np.inf:
            continue
        out_until[week[free[row]]] = step + rng.integers(*_TENURE)
        held_until[row] = step + rng.integers(1, max(2, len(free) // 2 + 1)) + 1
        week[free[row]] = recipe
        if (score := moves.last[row, recipe]) > best_score + SLACK:
            best, best_score, stalled = week.copy(), score, 0
    return [int(recipe) for recipe in rows[best]]


class Moves:
    """The changes to a week that keep every limit. Weeks are indices into `rows`."""

    def __init__(self, problem: Problem, rows: Rows) -> None:
        self._objective = problem.objective.take(rows)
        self._free = np.array(problem.free, dtype=np.intp)
        self._keep = 1 - np.eye(problem.size)[self._free]
        allowed = np.array([problem.choices[slot].mask[rows] for slot in problem.free])
        self._barred = np.where(allowed, 0, -np.inf)
        self._quotas = [(quota.amounts[rows], quota.weights, quota.most + SLACK) for quota in problem.quotas]
        self._slots_differ = bool((allowed != allowed[0]).any()) or any(
            np.ptp(weights[self._free]) for _, weights, _ in self._quotas
        )

    def score(self, week: Rows) -> float:
        return float(self._objective.with_each(week, self._keep[:1])[0, week[self._free[0]]])

    def replacements(self, week: Rows) -> np.typing.NDArray[np.float64]:
        """Return the score after each replacement, by free slot and recipe, or -inf where a limit forbids it."""
        self.last = self._objective.with_each(week, self._keep)
        scores = self.last + self._barred
        scores[:, week] = -np.inf
        for amounts, weights, most in self._quotas:
            room = most - self._keep @ (weights * amounts[week])
            scores[weights[self._free, None] * amounts > room[:, None]] = -np.inf
        return scores

    def exchange(self, week: Rows, rng: np.random.Generator) -> None:
        """Let two dinners trade slots if they can. The score stays, but other replacements open up."""
        if not self._slots_differ:
            return
        rows = rng.integers(len(self._free), size=2)
        slots, traded = self._free[rows], week.copy()
        traded[slots] = week[slots[::-1]]
        if not self._barred[rows, traded[slots]].any() and all(
            weights @ amounts[traded] <= most for amounts, weights, most in self._quotas
        ):
            week[:] = traded

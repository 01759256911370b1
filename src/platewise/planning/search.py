"""Tabu search: replace one dinner at a time, and remember the best week seen.

Each round scores every replacement from a long list once, and then searches among the most promising.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from platewise.planning.bobo import candidates
from platewise.planning.objective import Floats, Objective, Rows
from platewise.planning.problem import SLACK, Problem, leaders, top

_ROUNDS = 3
_STEPS_A_SLOT = 4
_LONG_LIST = 1000
_SHORTLIST = 200
#: Steps for which a recipe that left the week stays out.
_TENURE = (4, 10)


@dataclass(frozen=True)
class Effort:
    """The stop rule. It counts steps, not seconds, so that a seed gives one result on any machine."""

    times: float = 1.0

    @property
    def rounds(self) -> int:
        return round(self.times * _ROUNDS)

    @property
    def long_list(self) -> int:
        return round(_LONG_LIST * float(np.sqrt(max(self.times, 1))))


def improve(problem: Problem, start: Sequence[int], effort: Effort, rng: np.random.Generator) -> list[int]:
    """Return a week that keeps every limit and scores at least as well as `start`, which must keep them."""
    rows = _long_list(problem, start, effort.long_list)
    wide = Moves(problem, rows, problem.objective.take(rows))
    best = np.searchsorted(rows, start)
    best_score, strength = wide.score(best), 1
    for _ in range(effort.rounds):
        # Each round starts near the best week, and further from it after one that found nothing.
        week = wide.shaken(best, strength, rng)
        short = np.union1d(week, wide.promising(week))
        found, score = _walk(wide.among(short), np.searchsorted(short, week), rng)
        strength += 1
        if score > best_score + SLACK:
            best, best_score, strength = short[found], score, 1
    return [int(recipe) for recipe in rows[best]]


def _long_list(problem: Problem, start: Sequence[int], size: int) -> Rows:
    """Return the start, the best recipes for each kind of slot, and the best that help to meet each quota."""
    kinds = list(dict.fromkeys(problem.choices.values()))
    # The kinds' best recipes are mostly the same ones.
    share = max(2 * size // max(len(kinds), 2), size // 4)
    found = [np.array(start, dtype=np.intp), *(kind.leaders(share) for kind in kinds)]
    for quota in problem.quotas:
        allowance = quota.most / max(quota.weights.sum(), SLACK)
        for kind in kinds:
            helpful = kind.rows[quota.amounts[kind.rows] <= allowance]
            found.append(leaders(problem.objective, helpful, share // 5))
    return np.unique(np.concatenate(found))


def _walk(moves: "Moves", week: Rows, rng: np.random.Generator) -> tuple[Rows, float]:
    """Make the best move that is not tabu, even if it is for the worse. Return the best week on the way."""
    free, size = moves.free, len(moves.rows)
    best, best_score = week.copy(), moves.score(week)
    out_until, held_until = np.zeros(size, dtype=np.intp), np.zeros(len(free), dtype=np.intp)
    steps = _STEPS_A_SLOT * max(len(free), 7)
    tenures = np.minimum(rng.integers(*_TENURE, size=steps), max((size - len(week)) // 2, 1))
    holds = rng.integers(len(free) // 2 + 1, size=steps)
    for step in range(steps):
        moves.exchange(week, rng)
        scores = moves.replacements(week)
        if scores.max() <= best_score + SLACK:
            scores[:, out_until > step] = -np.inf
            scores[held_until > step] = -np.inf
        row, recipe = divmod(int(scores.argmax()), size)
        if scores[row, recipe] == -np.inf:
            continue
        out_until[week[free[row]]], held_until[row] = step + 1 + tenures[step], step + 1 + holds[step]
        week[free[row]] = recipe
        if scores[row, recipe] > best_score + SLACK:
            best, best_score = week.copy(), float(scores[row, recipe])
    return best, best_score


class Moves:
    """The changes to a week that keep every limit. Weeks and `objective` go by indices into `rows`."""

    def __init__(self, problem: Problem, rows: Rows, objective: Objective) -> None:
        self._problem, self.rows, self._objective = problem, rows, objective
        self.free = np.array(problem.free, dtype=np.intp)
        self._keep = 1 - np.eye(problem.size)[self.free]
        allowed = np.array([problem.choices[slot].mask[rows] for slot in problem.free])
        self._barred = np.where(allowed, 0, -np.inf)
        self._quotas = [(quota.amounts[rows], quota.weights, quota.most + SLACK) for quota in problem.quotas]
        self._slots_differ = bool((allowed != allowed[0]).any()) or any(
            np.ptp(weights[self.free]) for _, weights, _ in self._quotas
        )

    def among(self, some: Rows) -> "Moves":
        return Moves(self._problem, self.rows[some], self._objective.take(some))

    def score(self, week: Rows) -> float:
        return float(self._objective.with_each(week, self._keep[:1])[0, week[self.free[0]]])

    def replacements(self, week: Rows) -> Floats:
        """Return the score after each replacement, by free slot and recipe, or -inf if it breaks a limit."""
        return self._within_limits(week, self._objective.with_each(week, self._keep))

    def promising(self, week: Rows) -> Rows:
        """Return the recipes that would make the best replacements, and those that are best by themselves."""
        if len(self.rows) <= _SHORTLIST + 2 * len(week):
            return np.arange(len(self.rows))
        scores = self._objective.with_each(week, self._keep) + self._barred
        # A replacement that breaks a quota may be fine after another, so only some must keep them now.
        lawful = self._within_limits(week, scores.copy())
        each = [top(row, _SHORTLIST // (2 * len(self.free)) + 1) for row in lawful]
        overall = top(scores.max(axis=0), _SHORTLIST * 3 // 4)
        return np.concatenate([*each, overall, top(self._objective.merit, _SHORTLIST // 3)])

    def shaken(self, week: Rows, strength: int, rng: np.random.Generator) -> Rows:
        """Return the week with a few slots filled afresh at random, or unchanged if that leads nowhere."""
        emptied = sorted(rng.permutation(len(self.free))[: min(3 * strength, int(rng.integers(3, 8)))])
        slots = self.free[emptied].tolist()
        placed = {slot: int(self.rows[row]) for slot, row in enumerate(week) if slot not in slots}
        for slot, row in zip(slots, emptied, strict=True):
            unused = self.rows[(self._barred[row] == 0) & ~np.isin(self.rows, list(placed.values()))]
            lawful = candidates(self._problem, placed, slot, unused)
            if not len(lawful):
                return week
            placed[slot] = int(rng.choice(lawful))
        return np.searchsorted(self.rows, [placed[slot] for slot in range(len(week))])

    def exchange(self, week: Rows, rng: np.random.Generator) -> None:
        """Let two dinners trade slots if they can. The score stays, but other replacements open up."""
        if not self._slots_differ:
            return
        rows = rng.integers(len(self.free), size=2)
        slots, traded = self.free[rows], week.copy()
        traded[slots] = week[slots[::-1]]
        if not self._barred[rows, traded[slots]].any() and all(
            weights @ amounts[traded] <= most for amounts, weights, most in self._quotas
        ):
            week[:] = traded

    def _within_limits(self, week: Rows, scores: Floats) -> Floats:
        scores += self._barred
        scores[:, week] = -np.inf
        for amounts, weights, most in self._quotas:
            room = most - self._keep @ (weights * amounts[week])
            scores[weights[self.free, None] * amounts > room[:, None]] = -np.inf
        return scores

"""A week to fill: its objective and its hard limits, as plain data."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import numpy as np

from platewise.catalog.filters import Mask
from platewise.planning.objective import Floats, Objective, Rows

#: Room for rounding in sums of money.
SLACK = 1e-9


@dataclass(frozen=True, eq=False)
class Condition:
    """Some slots take only some recipes."""

    #: For people: "no milk for Ada".
    name: str
    passes: Mask
    slots: frozenset[int]
    #: How to ease it. Empty for a limit that nobody should be advised to give up, such as an allergy.
    advice: str = ""


@dataclass(frozen=True, eq=False)
class Quota:
    """The sum over the slots of `weights[slot] * amounts[recipe]` is at most `most`.

    A budget is costs times servings; "at least once" is -1 for each such dish, and at most -1.
    """

    name: str
    amounts: Floats
    weights: Floats
    most: float
    advice: str = ""
    money: bool = False
    #: The first day of the week that it holds for, in a plan of several.
    since: date | None = None

    def used(self, week: Mapping[int, int]) -> float:
        return float(sum(self.weights[slot] * self.amounts[recipe] for slot, recipe in week.items()))


@dataclass(frozen=True, eq=False)
class Problem:
    """Give each of `size` slots a different recipe, by catalogue position.

    Fixed recipes count towards the score and the quotas. Whoever fixes one checks it against the conditions.
    """

    objective: Objective
    size: int
    eligible: Mask
    fixed: Mapping[int, int] = field(default_factory=dict)
    conditions: Sequence[Condition] = ()
    quotas: Sequence[Quota] = ()

    @cached_property
    def free(self) -> list[int]:
        """The slots to fill, the most restricted first."""
        slots = (slot for slot in range(self.size) if slot not in self.fixed)
        return sorted(slots, key=lambda slot: len(self.choices[slot].rows))

    @cached_property
    def choices(self) -> dict[int, "Choices"]:
        """What each free slot may take. Slots under the same conditions share one object."""
        shared: dict[tuple[Condition, ...], Choices] = {}
        found = {}
        for slot in range(self.size):
            if slot not in self.fixed:
                conditions = tuple(condition for condition in self.conditions if slot in condition.slots)
                if conditions not in shared:
                    shared[conditions] = Choices(self, (condition.passes for condition in conditions))
                found[slot] = shared[conditions]
        return found

    def allows(self, week: Sequence[int]) -> bool:
        """Say whether a week of different recipes, with the fixed ones in place, keeps every limit."""
        placed = dict(enumerate(week))
        return all(self.choices[slot].mask[week[slot]] for slot in self.free) and all(
            quota.used(placed) <= quota.most + SLACK for quota in self.quotas
        )


class Choices:
    """The recipes that a slot may take."""

    def __init__(self, problem: Problem, masks: Iterable[Mask]) -> None:
        self._objective, self._size = problem.objective, problem.size
        self.mask = problem.eligible.copy()
        for mask in masks:
            self.mask &= mask
        self.mask[list(problem.fixed.values())] = False
        self.rows: Rows = np.flatnonzero(self.mask)
        self._lightest: dict[Quota, list[int]] = {}
        self._leaders = self.rows[:0]

    def least(self, quota: Quota, weights: Floats, taken: Collection[int]) -> float:
        """Return the least of a quota that slots with these weights can use, with a different recipe each."""
        if quota not in self._lightest:
            self._lightest[quota] = self.rows[top(-quota.amounts[self.rows], 2 * self._size)].tolist()
        heaviest = np.sort(weights[weights > 0])[::-1]
        gone = set(taken)
        lightest = [row for row in self._lightest[quota] if row not in gone][: len(heaviest)]
        return float(heaviest @ quota.amounts[lightest]) if len(lightest) == len(heaviest) else np.inf

    def leaders(self, count: int) -> Rows:
        """Return the recipes that are best by themselves, best first."""
        if len(self._leaders) < min(count, len(self.rows)):
            self._leaders = leaders(self._objective, self.rows, count)
        return self._leaders[:count]


def leaders(objective: Objective, rows: Rows, count: int) -> Rows:
    """Return the `count` rows of most merit. Taste decides where the weights give recipes none."""
    promise = objective.merit[rows] + 1e-6 * objective.own["taste"][rows]
    return rows[top(promise, count)]


def top(values: Floats, count: int) -> Rows:
    """Return the indices of the largest values, largest first, and the lowest index first among equals."""
    if len(values) > count:
        least = np.partition(values, -count)[-count]
        above = np.flatnonzero(values > least)
        chosen = np.concatenate([above, np.flatnonzero(values == least)[: count - len(above)]])
    else:
        chosen = np.arange(len(values))
    return chosen[np.argsort(-values[chosen], kind="stable")]

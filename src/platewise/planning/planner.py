"""Fill a plan's open meals for one household."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.filters import Mask
from platewise.planning.arrange import arranged
from platewise.planning.feasibility import any_week, explain
from platewise.planning.limits import Limits
from platewise.planning.meals import Meal, mended, put
from platewise.planning.objective import Objective, Scored
from platewise.planning.problem import SLACK, Problem, Quota
from platewise.planning.sides import Sides
from platewise.planning.solve import Solution, alternatives, solve

#: A dish stays off the plan if it is eaten within the first of these many days that leaves enough recipes.
NO_REPEAT_DAYS = (21, 14, 7, 6, 5, 4, 3, 2, 1, 0)
#: Beyond this many days, having eaten a dish no longer counts against it.
MEMORY_DAYS = 56
#: The presets have no term for size, so they keep to dinner-sized servings if this many are left for each meal.
_PLENTY = 10


@dataclass(frozen=True)
class Liking:
    """What is known of the eaters' taste, by catalogue position."""

    #: From 0 to 1.
    taste: NDArray[np.floating]
    #: How many ratings each recipe has.
    counts: NDArray[np.number] | None = None
    #: The days between the plan and the nearest meal of each recipe outside it.
    eaten: Mapping[int, int] = field(default_factory=dict)
    #: Recipes that were rated low or passed over, the most unwelcome first. They are used only if nothing else is left.
    unwelcome: Sequence[int] = ()


@dataclass(frozen=True)
class Filled:
    meals: list[Meal]
    scored: Scored
    notes: tuple[str, ...] = ()


class Planner:
    def __init__(self, limits: Limits, liking: Liking) -> None:
        self.limits, self.liking, self.catalog = limits, liking, limits.catalog
        staleness = {position: max(0, 1 - days / MEMORY_DAYS) for position, days in liking.eaten.items()}
        self.objective = Objective.of(
            self.catalog, limits.weights, liking.taste, liking.counts, staleness, limits.prices
        )

    def fill(self, meals: Sequence[Meal], count: int = 1) -> list[Filled]:
        """Return up to `count` ways to fill the open meals, best first. Raises `ClashError` if there is none."""
        slots, problem = self._problem(meals)
        if not slots:
            return [Filled(list(meals), Scored(0, {}))]
        request = self.limits.request
        for attempt, eligible in enumerate(self._pools(problem)):
            fresh = replace(problem, eligible=eligible)
            if solutions := solve(fresh, request.method, request.effort, request.seed, count):
                ordered = (replace(s, week=arranged(self.catalog, fresh, slots, s.week)) for s in solutions)
                return [self._filled(meals, slots, problem, solution) for solution in ordered]
            if attempt == 0 and any_week(problem) is None:
                break
        raise explain(problem)

    def alternatives(self, meals: Sequence[Meal], meal: Meal, count: int) -> list[Filled]:
        """Return the plan with each of the best other dishes for one meal, best first."""
        others = [other for other in meals if other.recipe_key is not None or other.when == meal.when]
        opened = mended(put(others, meal.emptied()))
        slots, problem = self._problem(opened)
        (slot,) = problem.free
        current = int(self.catalog.positions(meal.recipe_key or -1))
        if current >= 0:
            # A week that is already past a limit may stay as far past it; `review` warns of that.
            week = {**problem.fixed, slot: current}
            problem = replace(
                problem, quotas=[replace(q, most=max(q.most, q.used(week))) for q in problem.quotas]
            )
        for eligible in self._pools(problem):
            eligible = eligible.copy()
            eligible[current] &= current < 0
            if solutions := alternatives(replace(problem, eligible=eligible), count):
                return [self._filled(put(meals, *opened), slots, problem, solution) for solution in solutions]
        return []

    def score(self, meals: Sequence[Meal]) -> Scored | None:
        """Score the dishes that a plan cooks, if it cooks any."""
        week = [position for _, position in cooking(self.limits, meals) if position is not None]
        return self.objective.report(week) if week else None

    def _problem(self, meals: Sequence[Meal]) -> tuple[list[Meal], Problem]:
        cooked = cooking(self.limits, meals)
        slots = [meal for meal, _ in cooked]
        fixed = {slot: position for slot, (_, position) in enumerate(cooked) if position is not None}
        conditions, quotas = self.limits.conditions(slots, meals), self.limits.quotas(slots, meals)
        # Sides that stay have spent their part of the budget.
        quotas = [
            replace(quota, most=quota.most - spent_on_sides(self.limits, slots, quota.weights))
            if quota.money
            else quota
            for quota in quotas
        ]
        return slots, Problem(
            self.objective, len(slots), self.limits.dishes.dinners, fixed, conditions, quotas
        )

    def _pools(self, problem: Problem) -> Iterator[Mask]:
        """Yield the recipes to choose from, widening step by step to every dinner."""
        distance = {**self.liking.eaten}
        for rank, position in enumerate(self.liking.unwelcome):
            distance[position] = min(
                distance.get(position, MEMORY_DAYS), 1 + rank * 7 // len(self.liking.unwelcome)
            )
        sizes = [problem.eligible]
        if self.limits.weights.thesis:
            sized = problem.eligible & self.limits.dishes.dinner_size
            if all(
                sized[choices.rows].sum() >= _PLENTY * problem.size
                for choices in set(problem.choices.values())
            ):
                sizes.insert(0, sized)
        tried = None
        for days in NO_REPEAT_DAYS:
            recent = [position for position, away in distance.items() if away <= days]
            for eligible in sizes if recent != tried else ():
                if recent:
                    eligible = eligible.copy()
                    eligible[recent] = False
                yield eligible
            tried = recent

    def _filled(
        self, meals: Sequence[Meal], slots: Sequence[Meal], problem: Problem, solution: Solution
    ) -> Filled:
        week, keys = solution.week, self.catalog.keys
        room = {quota: quota.most - quota.used(dict(enumerate(week))) for quota in problem.quotas}
        taken = [int(side) for side in self.catalog.positions([m.side_key for m in slots if m.side_key])]
        chosen = []
        for slot in sorted(problem.choices):
            side = self._side(problem, slot, week[slot], taken, room) if self.limits.settings.sides else None
            taken += [] if side is None else [side]
            side_key = None if side is None else int(keys[side])
            chosen.append(replace(slots[slot], recipe_key=int(keys[week[slot]]), side_key=side_key))
        repeats = sum(self.liking.eaten.get(week[slot], MEMORY_DAYS) <= 7 for slot in problem.choices)
        notes = [
            f"Too few other recipes fit, so {repeats} of these are also planned within a week of this plan."
        ]
        return Filled(mended(put(meals, *chosen)), solution.scored, tuple(notes if repeats else ()))

    @cached_property
    def _sides(self) -> Sides:
        return Sides(self.catalog, self.liking.taste)

    def _side(
        self, problem: Problem, slot: int, main: int, taken: list[int], room: dict[Quota, float]
    ) -> int | None:
        """Return the best side that adds nothing to an "at most" and fits what is left of the budget."""
        rows = self._sides.ranked(main, [c for c in problem.conditions if slot in c.slots], taken)
        cost = self.limits.dishes.cost(self.limits.prices)
        for quota in problem.quotas:
            if quota.money:
                rows = rows[cost[rows] * quota.weights[slot] <= room[quota] + SLACK]
            else:
                rows = rows[quota.amounts[rows] <= 0]
        if not len(rows):
            return None
        for quota in problem.quotas:
            room[quota] -= cost[rows[0]] * quota.weights[slot] if quota.money else 0
        return int(rows[0])


def cooking(limits: Limits, meals: Sequence[Meal]) -> list[tuple[Meal, int | None]]:
    """Return the meals that are cooked, each with its recipe's position, or `None` while it is open."""
    cooked = [meal for meal in meals if meal.at_home and not meal.leftovers_of]
    positions = limits.catalog.positions([meal.recipe_key or -1 for meal in cooked]).tolist()
    return [
        (meal, None if meal.recipe_key is None else position)
        for meal, position in zip(cooked, positions, strict=True)
        if meal.recipe_key is None or position >= 0
    ]


def spent_on_sides(limits: Limits, slots: Sequence[Meal], servings: NDArray[np.float64]) -> float:
    positions = limits.catalog.positions([meal.side_key or -1 for meal in slots])
    return float(np.nansum((limits.dishes.cost(limits.prices)[positions] * servings)[positions >= 0]))

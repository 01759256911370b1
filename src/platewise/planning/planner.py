"""Fill a plan's open meals for one household."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.filters import Mask
from platewise.planning.arrange import arranged
from platewise.planning.bobo import best_additions
from platewise.planning.feasibility import any_week, explain
from platewise.planning.limits import Limits, cooking
from platewise.planning.meals import Meal, mended, put
from platewise.planning.objective import Objective, Scored
from platewise.planning.problem import Condition, Problem
from platewise.planning.sides import choose_sides
from platewise.planning.solve import Solution, solve, without

#: A dish stays off the plan if it is eaten within the first of these many days that leaves enough recipes.
NO_REPEAT_DAYS = (21, 14, 7, 6, 5, 4, 3, 2, 1, 0)
#: To keep a long dish off a weekday, a dish may come back early, but not from the week before.
_NO_REPEAT_FOR_SPEED = NO_REPEAT_DAYS[:3]
#: Beyond this many days, having eaten a dish no longer counts against it.
MEMORY_DAYS = 56
#: The presets have no term for size, so they keep to dinner sizes if this many are left for each meal.
_PLENTY = 10
#: A dish with no more taste than this, such as one rated two stars, is planned only if nothing else is left.
_DISLIKED = 0.1


@dataclass(frozen=True)
class Liking:
    """What is known of the eaters' taste, by catalogue position."""

    #: From 0 to 1.
    taste: NDArray[np.floating]
    #: How many ratings each recipe has.
    counts: NDArray[np.number] | None = None
    #: The days between the plan and the nearest meal of each recipe outside it.
    eaten: Mapping[int, int] = field(default_factory=dict)
    #: Recipes that were swapped or rolled away, the latest first.
    passed_over: Sequence[int] = ()


@dataclass(frozen=True)
class Filled:
    meals: list[Meal]
    scored: Scored | None
    notes: tuple[str, ...] = ()


class Planner:
    def __init__(self, limits: Limits, liking: Liking) -> None:
        self.limits, self.liking, self.catalog = limits, liking, limits.catalog
        staleness = {position: max(0, 1 - days / MEMORY_DAYS) for position, days in liking.eaten.items()}
        self.objective = Objective.of(
            self.catalog, limits.weights, liking.taste, liking.counts, staleness, limits.prices
        )

    def fill(self, meals: Sequence[Meal], count: int = 1) -> list[Filled]:
        """Return up to `count` ways to fill the open meals, best first, or raise `ClashError`."""
        slots, problem = self._problem(meals)
        if not slots:
            return [Filled(list(meals), None)]
        request = self.limits.request
        for attempt, fresh in enumerate(self._attempts(slots, problem)):
            if solutions := solve(fresh, request.method, request.effort, request.seed, count):
                ordered = (replace(s, week=arranged(self.catalog, fresh, slots, s.week)) for s in solutions)
                return [self._filled(meals, slots, problem, solution) for solution in ordered]
            if attempt == 0 and any_week(problem) is None:
                break
        raise explain(problem)

    def alternatives(
        self, meals: Sequence[Meal], meal: Meal, count: int
    ) -> tuple[Scored | None, dict[int, Scored]]:
        """Return the plan's score, and its score with each of the best other dishes for one meal."""
        settled = [other for other in meals if not other.is_open]
        slots, problem = self._problem(mended(put(settled, meal.emptied())))
        (slot,) = problem.free
        current = [int(row) for row in self.catalog.positions([meal.recipe_key or -1]) if row >= 0]
        # A week that is already past a limit may stay as far past it; `review` warns of that.
        week = {**problem.fixed, slot: current[0]} if current else problem.fixed
        quotas = [replace(quota, most=max(quota.most, quota.used(week))) for quota in problem.quotas]
        bundle = list(problem.fixed.values())
        for fresh in self._attempts(slots, replace(problem, quotas=quotas)):
            if best := best_additions(without(fresh, current), problem.fixed, slot, count):
                reports = self.objective.report_each(bundle, [*best, *current])
                if current and meal.at_home and not meal.leftovers_of:
                    return reports[-1], dict(zip(best, reports, strict=False))
                return self.score(meals), dict(zip(best, reports, strict=False))
        return None, {}

    def with_side(self, meals: Sequence[Meal], meal: Meal) -> list[Meal]:
        """Offer a side for a meal that was chosen by hand."""
        slots, problem = self._problem([other for other in meals if not other.is_open])
        week = [problem.fixed[slot] for slot in range(problem.size)]
        return mended(
            put(meals, *self._sided(slots, problem, week, [slots.index(meal)] if meal in slots else []))
        )

    def score(self, meals: Sequence[Meal]) -> Scored | None:
        """Score the dishes that a plan cooks, if it cooks any."""
        week = [position for _, position in cooking(self.limits, meals) if position is not None]
        return self.objective.report(week) if week else None

    def _problem(self, meals: Sequence[Meal]) -> tuple[list[Meal], Problem]:
        cooked = cooking(self.limits, meals)
        slots = [meal for meal, _ in cooked]
        fixed = {slot: position for slot, (_, position) in enumerate(cooked) if position is not None}
        conditions, quotas = self.limits.conditions(slots, meals), self.limits.quotas(slots, meals)
        return slots, Problem(
            self.objective, len(slots), self.limits.dishes.dinners, fixed, conditions, quotas
        )

    def _attempts(self, slots: Sequence[Meal], problem: Problem) -> Iterator[Problem]:
        """Yield the problem with the planner's own preferences, giving them up step by step."""
        hurried = frozenset(slot for slot, meal in enumerate(slots) if self.limits.is_hurried(meal))
        if hurried:
            brief = Condition("no long dish on a weekday", self.limits.dishes.suits_weekdays, hurried)
            for eligible in self._pools(problem, _NO_REPEAT_FOR_SPEED):
                yield replace(problem, eligible=eligible, conditions=[*problem.conditions, brief])
        for eligible in self._pools(problem, NO_REPEAT_DAYS):
            yield replace(problem, eligible=eligible)
        yield problem

    def _pools(self, problem: Problem, no_repeat_days: Sequence[int]) -> Iterator[Mask]:
        """Yield the preferred recipes, with more and more of those that were eaten lately."""
        away, passed_over = {**self.liking.eaten}, self.liking.passed_over
        for rank, position in enumerate(passed_over):
            away[position] = min(away.get(position, MEMORY_DAYS), 1 + rank * 7 // len(passed_over))
        if self.limits.weights.thesis:
            preferred = self.limits.dishes.dinner_size
            kinds = set(problem.choices.values())
            plenty = all(preferred[choices.rows].sum() >= _PLENTY * problem.size for choices in kinds)
            preferred = preferred & problem.eligible if plenty else problem.eligible
        else:
            preferred = (self.liking.taste > _DISLIKED) & problem.eligible
        windows = dict.fromkeys(tuple(row for row in away if away[row] <= days) for days in no_repeat_days)
        for recent in windows:
            eligible = preferred.copy()
            eligible[list(recent)] = False
            yield eligible

    def _filled(
        self, meals: Sequence[Meal], slots: Sequence[Meal], problem: Problem, solution: Solution
    ) -> Filled:
        week = solution.week
        repeats = sum(self.liking.eaten.get(week[slot], MEMORY_DAYS) <= 7 for slot in problem.choices)
        note = f"Too few other recipes fit, so this plan shares {repeats} with the week before or after it."
        notes = [note] if repeats else []
        if long := [
            slots[slot].label
            for slot in sorted(problem.choices)
            if self.limits.is_hurried(slots[slot]) and not self.limits.dishes.suits_weekdays[week[slot]]
        ]:
            notes.append(f"Too few quicker recipes fit, so start early on {', '.join(long)}.")
        chosen = self._sided(slots, problem, week, sorted(problem.choices))
        return Filled(mended(put(meals, *chosen)), solution.scored, tuple(notes))

    def _sided(
        self, slots: Sequence[Meal], problem: Problem, week: Sequence[int], new: Sequence[int]
    ) -> list[Meal]:
        """Return the meals of the `new` slots, each with its dish and any side."""
        catalog, keys, sides = self.catalog, self.catalog.keys, {}
        # The presets score mains alone, and sides would undo the balance that they find.
        if self.limits.settings.sides and not self.limits.weights.thesis:
            kept = [int(row) for row in catalog.positions([m.side_key or -1 for m in slots]) if row >= 0]
            sides = choose_sides(
                catalog, problem, self.limits.dishes.cost(self.limits.prices), week, new, kept
            )
        return [
            replace(
                slots[slot],
                recipe_key=int(keys[week[slot]]),
                side_key=int(keys[sides[slot]]) if slot in sides else None,
            )
            for slot in new
        ]

"""Everything that one planning request reads from a kitchen, and how its plans are described."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from platewise.app import people
from platewise.app.household import get_household, local_date
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import MealWarning, Plan, PlannedMeal, Side
from platewise.app.prices import price_array, shopping_settings
from platewise.app.taste import Taste
from platewise.catalog.cards import whole
from platewise.planning.balance import balance
from platewise.planning.household import PlanRequest, Settings
from platewise.planning.limits import Limits, whole_quarters
from platewise.planning.meals import Meal
from platewise.planning.objective import Scored
from platewise.planning.planner import MEMORY_DAYS, Liking, Planner
from platewise.planning.reasons import TasteReasons
from platewise.planning.review import breaches, broken_quotas
from platewise.store.plans import PlanRepository, StoredPlan
from platewise.store.recipes import RecipeRepository


@dataclass(frozen=True)
class Tastes:
    """Whom a plan should please."""

    taste: NDArray[np.float32]
    reasons: TasteReasons
    notes: tuple[str, ...] = ()


class Desk:
    """One reading of a household and its catalogue. Make a new one for each request."""

    def __init__(self, kitchen: Kitchen, *, guest: bool = False) -> None:
        self.kitchen, self._guest = kitchen, guest
        self.catalog = kitchen.catalog()
        self.household = get_household(kitchen)
        if guest:
            settings = Settings(timezone=self.household.settings.timezone)
            self.household = replace(self.household, members=(), settings=settings)
        self.prices = price_array(kitchen, self.catalog.table)
        self._taste = Taste(kitchen, self.catalog)
        self._tastes: dict[tuple[str | None, str | None], Tastes] = {}

    @cached_property
    def today(self) -> dt.date:
        return local_date(self.household.settings)

    @cached_property
    def currency(self) -> str:
        return shopping_settings(self.kitchen).currency

    def limits(self, request: PlanRequest) -> Limits:
        return Limits(self.catalog, self.household.settings, self.household.members, request, self.prices)

    def tastes(self, request: PlanRequest, history: Mapping[str, float] | None = None) -> Tastes:
        """Return the taste of a history of stars, or else of the request's user, or else of the household."""
        if history is not None:
            return self.tastes_of(request, [people.visitor(self.kitchen, history)])
        whose = request.user, request.preset
        if whose not in self._tastes:
            user = request.user
            eaters = (
                people.household(self.kitchen)
                if user is None
                else people.imported_users(self.kitchen, [user])
            )
            self._tastes[whose] = self.tastes_of(request, eaters)
        return self._tastes[whose]

    def tastes_of(self, request: PlanRequest, eaters: Sequence[people.Person]) -> Tastes:
        as_in_thesis = request.preset or self.household.settings.preset
        taste = self._taste.predicted(eaters) if as_in_thesis else self._taste.appetite(eaters)
        unknown = request.user is not None and not len(eaters[0].history)
        notes = (
            (f"User {request.user} has no ratings, so this plan follows general taste.",) if unknown else ()
        )
        return Tastes(taste, partial(self._taste.reasons, eaters), notes)

    def key_of(self, recipe_id: str) -> int:
        with self.kitchen.read() as db:
            return RecipeRepository(db, self.kitchen.household_id).by_id(recipe_id).key

    def meals_around(self, first: dt.date, last: dt.date) -> list[Meal]:
        """Return the saved meals of these dates, and of those near enough to bear on variety."""
        if self._guest:
            return []
        reach = dt.timedelta(MEMORY_DAYS)
        with self.kitchen.read() as db:
            return PlanRepository(db, self.kitchen.household_id).meals_between(first - reach, last + reach)

    def planner(self, plan: StoredPlan, tastes: Tastes, around: Sequence[Meal] | None = None) -> Planner:
        first, last = plan.meals[0].date, plan.meals[-1].date
        own = {meal.when for meal in plan.meals}
        others = self.meals_around(first, last) if around is None else around
        others = [meal for meal in others if meal.at_home and meal.recipe_key and meal.when not in own]
        eaten: dict[int, int] = {}
        for meal, position in zip(others, self._positions([m.recipe_key for m in others]), strict=True):
            days = max((first - meal.date).days, (meal.date - last).days, 1)
            if position >= 0:
                eaten[position] = min(days, eaten.get(position, days))
        passed_over = [position for position in self._positions(plan.passed_over) if position >= 0]
        return Planner(
            self.limits(plan.request), Liking(tastes.taste, self._taste.counts, eaten, passed_over)
        )

    def describe(
        self, plan: StoredPlan, scored: Scored | None, notes: Sequence[str] = (), limits: Limits | None = None
    ) -> Plan:
        limits = limits or self.limits(plan.request)
        meals = self.describe_meals(plan, limits)
        costs = [meal.cost for meal in meals if meal.servings]
        return Plan(
            user=plan.request.user,
            method=plan.request.method,
            score=scored.score if scored else None,
            days=[meal for meal in meals if meal.meal == "dinner"],
            terms=scored.terms if scored else {},
            lunches=[meal for meal in meals if meal.meal == "lunch"],
            balance=balance(self.catalog, plan.meals),
            cost=None if None in costs else round(sum(cost or 0 for cost in costs), 2),
            currency=self.currency,
            warnings=broken_quotas(limits, plan.meals),
            notes=list(notes),
            start=plan.meals[0].date,
            end=plan.meals[-1].date,
            id=plan.id,
            version=plan.version,
            rating=plan.rating,
            can_undo=bool(plan.earlier),
            stored=plan,
        )

    def describe_meals(self, plan: StoredPlan, limits: Limits | None = None) -> list[PlannedMeal]:
        limits = limits or self.limits(plan.request)
        warnings = defaultdict(list)
        for breach in breaches(limits, plan.meals):
            meal = breach.meal
            warnings[meal.when].append(MealWarning(meal.date, meal.kind, breach.member, breach.message))
        return [self._meal(limits, plan, meal, warnings[meal.when]) for meal in plan.meals]

    def _meal(self, limits: Limits, plan: StoredPlan, meal: Meal, warnings: list[MealWarning]) -> PlannedMeal:
        if meal.state == "out":
            meal = replace(meal, recipe_key=None, side_key=None, why="")
        catalog, dishes = self.catalog, limits.dishes
        main, beside = self._positions([meal.recipe_key, meal.side_key])
        portions = whole_quarters(limits.portions_to_cook(meal, plan.meals)) if meal.recipe_key else 0
        servings, kcal, cost, minutes, fsa, side = portions, math.nan, math.nan, None, None, None
        if main >= 0:
            portion = float(dishes.portion[main])
            servings, kcal = portions * portion, dishes.kcal[main] * portion
            cost = servings * dishes.cost(self.prices)[main]
            minutes, fsa = whole(catalog.minutes[main]), whole(catalog.fsa[main])
        if meal.side_key and beside >= 0:
            kcal, cost = kcal + dishes.kcal[beside], cost + portions * dishes.cost(self.prices)[beside]
            named = catalog.ids[beside], catalog.titles[beside], whole(catalog.minutes[beside])
            side = Side(*named, _tidy(portions), whole(dishes.kcal[beside]), meal.side_key)
        recipe_id, title = self._name(meal.recipe_key, main)
        return PlannedMeal(
            date=meal.date,
            meal=meal.kind,
            state=meal.state,
            recipe_id=recipe_id,
            title=title,
            minutes=None if meal.leftovers_of else minutes,
            minutes_estimated=bool(main >= 0 and not meal.leftovers_of and catalog.minutes_estimated[main]),
            servings=_tidy(servings),
            people=_tidy(limits.portions(meal)) if meal.at_home else 0,
            eaters=[member.name for member in limits.eaters(meal) if meal.at_home],
            kcal=whole(kcal),
            fsa=fsa,
            cost=0 if not portions else None if math.isnan(cost) else round(float(cost), 2),
            why=meal.why,
            side=side,
            leftovers_of=meal.leftovers_of if meal.at_home else None,
            locked=meal.locked,
            note=meal.note,
            warnings=warnings,
            plan_id=plan.id,
            recipe_key=meal.recipe_key,
        )

    def _name(self, key: int | None, position: int) -> tuple[str | None, str | None]:
        if position >= 0:
            return self.catalog.ids[position], self.catalog.titles[position]
        if key is None:
            return None, None
        with self.kitchen.read() as db:
            stored = RecipeRepository(db, self.kitchen.household_id).by_keys([key], deleted_too=True).get(key)
        return (stored.id, stored.recipe.title) if stored else (None, None)

    def _positions(self, keys: Sequence[int | None]) -> list[int]:
        return [int(position) for position in self.catalog.positions([key or -1 for key in keys])]


def _tidy(number: float) -> float:
    """Return 2 and not 2.0, and 2.7 and not 2.7000000000000002."""
    return round(number) if abs(number - round(number)) < 1e-9 else round(number, 4)

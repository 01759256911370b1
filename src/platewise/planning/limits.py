"""From a household's words to the hard limits of each meal."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import RecipeFilter
from platewise.planning.dishes import Dishes
from platewise.planning.household import WEEKDAYS, Member, PlanRequest, Settings
from platewise.planning.meals import Meal, mended
from platewise.planning.objective import Floats
from platewise.planning.problem import Condition, Quota
from platewise.planning.rules import Rule, uses_up
from platewise.planning.weights import Weights

NOBODY_HOME = "Nobody is home"


@dataclass(frozen=True)
class Wish:
    """One limit on a meal's recipe."""

    name: str
    filter: RecipeFilter
    #: Whose it is, if not everyone's.
    member: str | None = None
    advice: str = ""

    @property
    def about_food(self) -> bool:
        """Say whether it is about what somebody eats. Not even a lock gets past such a limit."""
        return bool(self.filter.allergens or self.filter.diets or self.filter.foods)


class Limits:
    """A household's settings and members, with one plan's request on top. Unknown words raise at once."""

    def __init__(
        self,
        catalog: Catalog,
        settings: Settings,
        members: Sequence[Member],
        request: PlanRequest,
        prices: NDArray[np.floating] | None = None,
    ) -> None:
        self.catalog, self.settings, self.members, self.request = catalog, settings, members, request
        self.prices = catalog.table.price if prices is None else prices
        self.dishes = Dishes.of(catalog)
        preset = request.preset or settings.preset
        self.weights = Weights.preset(preset) if preset else Weights.adjusted(settings.weights)
        self.budget = min((b for b in (settings.budget, request.budget) if b is not None), default=None)
        self.rules = list(dict.fromkeys(Rule.read(rule) for rule in (*settings.rules, *request.rules)))
        self._own = {
            member.name: list(self._food_wishes(member.name, member.allergies, member.diets, member.dislikes))
            for member in members
        }
        self._shared = list(
            self._food_wishes(None, (*settings.avoid, *request.avoid), (*settings.diets, *request.diets), ())
        )
        self._tools = [
            Wish(f"no {tool}", RecipeFilter.of(catalog.table, missing_equipment=[tool]))
            for tool in settings.missing_equipment
        ]

    def _food_wishes(
        self, member: str | None, allergies: Sequence[str], diets: Sequence[str], dislikes: Sequence[str]
    ) -> Iterator[Wish]:
        table, whose = self.catalog.table, f" for {member}" if member else ""
        for word in allergies:
            yield Wish(f"no {word}{whose}", RecipeFilter.of(table, avoid=[word]), member)
        for word in diets:
            yield Wish(f"{word}{whose}", RecipeFilter.of(table, diets=[word]), member)
        for word in dislikes:
            yield Wish(
                f"no {word}{whose}", RecipeFilter.of(table, avoid=[word]), member, f"allow {word}{whose}"
            )

    def eaters(self, meal: Meal) -> Sequence[Member]:
        """Return the members at a meal. If all are away and it is cooked even so, any of them may eat it."""
        return [member for member in self.members if member.eats_on(meal.date)] or self.members

    def nobody_home(self, meal: Meal) -> bool:
        absent = bool(self.members) and not any(member.eats_on(meal.date) for member in self.members)
        return absent and self.request.people is None and meal.people is None

    def attended(self, meals: Sequence[Meal], since: dt.date) -> list[Meal]:
        """Close each open meal that nobody is home for, and open again each that somebody now is."""

        def settled(meal: Meal) -> Meal:
            if meal.date < since or not (meal.is_open or (meal.state, meal.note) == ("out", NOBODY_HOME)):
                return meal
            if self.nobody_home(meal):
                return replace(meal, state="out", note=NOBODY_HOME)
            return meal.emptied()

        return mended([settled(meal) for meal in meals])

    def portions(self, meal: Meal) -> float:
        """Return the adult portions eaten at a meal."""
        members = sum(member.portions for member in self.eaters(meal))
        return meal.people or self.request.people or members or self.settings.people

    def portions_to_cook(self, meal: Meal, meals: Sequence[Meal]) -> float:
        if meal.leftovers_of or not meal.at_home:
            return 0
        return sum(self.portions(sitting) for sitting in sittings(meal, meals))

    def everyones_filter(self) -> RecipeFilter:
        """Return what a recipe must pass to be fit for every member, on a day with time to spare."""
        combined = RecipeFilter()
        for wish in self.everyones_wishes():
            combined |= wish.filter
        return combined

    def everyones_wishes(self) -> list[Wish]:
        return [*self._shared, *(wish for wishes in self._own.values() for wish in wishes), *self._tools]

    def wishes(self, meal: Meal) -> list[Wish]:
        """Return the limits of one sitting. Leftovers take no time and no equipment."""
        found = [*self._shared, *(wish for member in self.eaters(meal) for wish in self._own[member.name])]
        if meal.leftovers_of:
            return found
        weekday = WEEKDAYS[meal.date.weekday()]
        for minutes, days in (
            (self.request.max_minutes, ""),
            (self.settings.max_minutes.get(weekday), f" on {weekday.title()}"),
        ):
            if minutes is not None:
                quick = RecipeFilter(max_minutes=minutes)
                found.append(Wish(f"at most {minutes} minutes{days}", quick, advice=f"allow more time{days}"))
        return [*found, *self._tools]

    def is_hurried(self, meal: Meal) -> bool:
        """Say whether a meal is better off with no long dish, though nobody has said how long it may take."""
        stated = self.request.max_minutes or self.settings.max_minutes.get(WEEKDAYS[meal.date.weekday()])
        return bool(self.weights.terms.get("ease")) and not stated and not meal.is_weekend_dinner

    def conditions(self, slots: Sequence[Meal], meals: Sequence[Meal]) -> list[Condition]:
        """Return the conditions on the meals to cook. Whoever eats the leftovers has a say too."""
        where: dict[Wish, set[int]] = {}
        for slot, meal in enumerate(slots):
            for sitting in sittings(meal, meals):
                for wish in self.wishes(sitting):
                    where.setdefault(wish, set()).add(slot)
        found = [
            Condition(w.name, self.dishes.passing(w.filter), frozenset(s), w.advice) for w, s in where.items()
        ]
        if self.budget is not None:
            priced = ~np.isnan(self.dishes.cost(self.prices))
            everywhere = frozenset(range(len(slots)))
            found.append(Condition(self._budget_name, priced, everywhere, "raise the budget"))
        return found

    def quotas(self, slots: Sequence[Meal], meals: Sequence[Meal]) -> list[Quota]:
        """Return the budget and the rules for each run of seven days, and the foods to use up.

        A shorter run gets its share of the budget and of each "at least", and the whole of each "at most".
        """
        start = self.request.start or meals[0].date
        weeks: dict[int, list[Meal]] = {}
        for meal in meals if self.rules or self.budget is not None else ():
            weeks.setdefault((meal.date - start).days // 7, []).append(meal)
        found = []
        for own in weeks.values():
            share = len({meal.date for meal in own}) / 7
            since = own[0].date if len(weeks) > 1 else None
            eaten = np.array(
                [sum(sitting in own for sitting in sittings(m, meals)) for m in slots], dtype=float
            )
            for rule in self.rules:
                times = math.floor(rule.times * share + 0.5) if rule.at_least else rule.times
                if rule.at_least:
                    # Meals out cannot help, but a rule that no week could meet must still clash.
                    times = -min(times, int(eaten.sum())) if times <= len(own) else -times
                advice = f"ease {str(rule)!r}"
                found.append(Quota(str(rule), self.rule_amounts(rule), eaten, times, advice, since=since))
            if self.budget is not None:
                cooked = np.array(
                    [whole_quarters(self.portions_to_cook(m, meals)) * (m in own) for m in slots]
                )
                found.append(replace(self._budget(slots, cooked, self.budget * share), since=since))
        for word in self.request.use_up:
            once, advice = np.ones(len(slots)), f"leave out the {word}"
            found.append(Quota(f"using up the {word}", self.use_amounts(word), once, -1, advice))
        return found

    @property
    def _budget_name(self) -> str:
        return f"a budget of {self.budget:.2f} a week"

    def _budget(self, slots: Sequence[Meal], portions: Floats, money: float) -> Quota:
        """Return what is left for the mains once the sides that the slots already have are paid for."""
        cost = self.dishes.cost(self.prices)
        sides = self.catalog.positions([meal.side_key or -1 for meal in slots])
        left = money - float(np.nansum(cost[sides[sides >= 0]] * portions[sides >= 0]))
        amounts = np.nan_to_num(cost) * self.dishes.portion
        return Quota(self._budget_name, amounts, portions, left, "raise the budget", money=True)

    def rule_amounts(self, rule: Rule) -> Floats:
        sign = -1.0 if rule.at_least else 1.0
        return self.dishes.remember(
            (rule.subject, sign), lambda: np.where(rule.counts(self.catalog), sign, 0)
        )

    def use_amounts(self, word: str) -> Floats:
        return self.dishes.remember(("use up", word), lambda: np.where(uses_up(word, self.catalog), -1.0, 0))


def cooking(limits: Limits, meals: Sequence[Meal]) -> list[tuple[Meal, int | None]]:
    """Return the meals that are cooked, each with its recipe's position, or `None` while it is open."""
    cooked = [meal for meal in meals if meal.at_home and not meal.leftovers_of]
    positions = limits.catalog.positions([meal.recipe_key or -1 for meal in cooked]).tolist()
    return [
        (meal, None if meal.recipe_key is None else position)
        for meal, position in zip(cooked, positions, strict=True)
        if meal.recipe_key is None or position >= 0
    ]


def sittings(meal: Meal, meals: Sequence[Meal]) -> list[Meal]:
    """Return a meal and the meals that eat its leftovers."""
    return [meal, *(later for later in meals if later.leftovers_of and later.is_leftovers_of(meal))]


def whole_quarters(portions: float) -> float:
    """Round up, so that nobody goes short."""
    return math.ceil(portions * 4 - 1e-9) / 4

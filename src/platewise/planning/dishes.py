"""What planning needs to know of each recipe, worked out once for each catalogue."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, proxy

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from platewise.catalog.carried import Carried
from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import Mask, RecipeFilter
from platewise.foods.vocabulary import AMOUNTS, GROUPS
from platewise.health.intake import DINNER_KCAL
from platewise.planning.likeness import Likeness, traits_as_eaten
from platewise.planning.needs import TARGETS, excesses
from platewise.planning.rows import SparseRows
from platewise.recipes.kinds import COURSES

T = TypeVar("T")

#: A serving within these bounds is a dinner as it stands.
DINNER_SIZE_KCAL = (250, 900)
#: Beyond these, scaling a serving would not mend it: the yield or an amount is probably wrong.
PLAUSIBLE_KCAL = (150, 1500)
LEAST_COVERAGE = 0.75

NOT_MAIN = "is not a main dish"
NO_INGREDIENTS = "has no ingredients"
TOO_LITTLE_KNOWN = "has too many ingredients without a food or a weight"
ODD_SERVING = f"has a serving outside {PLAUSIBLE_KCAL[0]} to {PLAUSIBLE_KCAL[1]} kcal"

#: Quickness falls from 1 to 0 between these, in minutes.
_QUICK, _SLOW = 35, 120
#: A dish that takes this long has no ease left, however whole a plate it is.
_ALL_DAY = 240
#: A dish that takes longer waits for a weekend dinner.
WEEKDAY_MINUTES = 90
#: A food is perishable if it keeps no longer, and a pack is left open if a serving takes less than this.
_PERISHABLE_DAYS, _SMALL_SHARE_OF_PACK = 10, 0.2
#: A helping of vegetables, and one of starch: their food groups and grams.
_HELPINGS = ((("vegetable",), 80), (("potato", "grain", "pasta", "rice", "bread", "flour", "pulse"), 30))
#: A dish stops being savoury between these shares of its energy from sugars.
_SWEET_SHARES = (0.18, 0.3)
_MOST_REMEMBERED = 64

_BY_CATALOG: "WeakKeyDictionary[Catalog, Dishes]" = WeakKeyDictionary()


class Dishes:
    """Columns by catalogue position. Never write to one."""

    def __init__(self, catalog: Catalog) -> None:
        # A strong reference would keep the catalogue in `_BY_CATALOG` for ever.
        self._catalog: Catalog = proxy(catalog)
        self._remembered: dict[Hashable, Any] = {}
        self._inherited = Carried.of(catalog)

    @classmethod
    def of(cls, catalog: Catalog) -> "Dishes":
        if catalog not in _BY_CATALOG:
            _BY_CATALOG[catalog] = cls(catalog)
        return _BY_CATALOG[catalog]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return a column that depends on a request, computing it only for the first such request."""
        found = self._remembered.get(key)
        if found is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered = {}
            found = self._remembered[key] = compute()
        return cast(T, found)

    def _carried(self, compute: Callable[["Dishes"], T]) -> T:
        """Return a costly column whose rows do not depend on each other, and so outlast an edit."""

        def of_rows(rows: NDArray[np.intp]) -> T:
            if len(rows) == len(self._catalog):
                return compute(self)
            part = self._catalog.take(rows)
            return compute(Dishes(part))

        return self._inherited.column(compute, self._catalog.table, of_rows)

    def passing(self, limits: RecipeFilter) -> Mask:
        return self.remember(limits, lambda: limits.mask(self._catalog))

    @cached_property
    def kcal(self) -> NDArray[np.float32]:
        return np.ascontiguousarray(self._catalog.per_serving[:, AMOUNTS.index("kcal")])

    @cached_property
    def obstacles(self) -> dict[str, Mask]:
        """The recipes that no household can be given for dinner, each under its first reason."""
        catalog = self._catalog
        reasons = {
            NO_INGREDIENTS: catalog.line_count == 0,
            NOT_MAIN: catalog.course != COURSES.index("main"),
            TOO_LITTLE_KNOWN: ~(catalog.coverage >= LEAST_COVERAGE),
            ODD_SERVING: ~_between(self.kcal, PLAUSIBLE_KCAL),
        }
        seen = np.zeros(len(catalog), dtype=np.bool_)
        for held in reasons.values():
            held &= ~seen
            seen |= held
        return reasons

    @cached_property
    def dinners(self) -> Mask:
        return np.asarray(~np.logical_or.reduce(list(self.obstacles.values())))

    @cached_property
    def sides(self) -> NDArray[np.intp]:
        catalog = self._catalog
        known = (catalog.coverage >= LEAST_COVERAGE) & (self.kcal > 0)
        return np.flatnonzero((catalog.course == COURSES.index("side")) & known)

    @cached_property
    def dinner_size(self) -> Mask:
        return _between(self.kcal, DINNER_SIZE_KCAL)

    @cached_property
    def easy_size(self) -> NDArray[np.float64]:
        return self.dinner_size * self.manageable

    @cached_property
    def portion(self) -> NDArray[np.float64]:
        """How many of the recipe's own servings make one adult's dinner."""
        scaled = _between(self.kcal, PLAUSIBLE_KCAL) & ~self.dinner_size
        quarters = np.round(4 * DINNER_KCAL / np.where(scaled, self.kcal, DINNER_KCAL))
        return np.clip(quarters.astype(np.float64) / 4, 0.5, 2)

    @cached_property
    def helpings(self) -> NDArray[np.float32]:
        """Shape (recipes, 2): the helpings of vegetables and of starch in a serving."""
        group = self._catalog.table.group
        per_gram = [
            np.isin(group, [GROUPS.index(name) for name in names]) / grams for names, grams in _HELPINGS
        ]
        return self._catalog.foods @ np.stack(per_gram, axis=1, dtype=np.float32)

    @cached_property
    def whole_plate(self) -> NDArray[np.float64]:
        """1 for a savoury portion with vegetables, starch and protein. No side makes up for protein."""
        return self._carried(Dishes._whole_plate)

    def _whole_plate(self) -> NDArray[np.float64]:
        amounts = dict(zip(AMOUNTS, np.nan_to_num(self._catalog.per_serving).T, strict=True))
        protein = np.minimum(amounts["protein_g"] * self.portion / TARGETS["protein_g"][0], 1)
        savoury = np.interp(4 * amounts["sugars_g"] / np.maximum(amounts["kcal"], 1), _SWEET_SHARES, (1, 0))
        vegetables, starch = np.minimum(self.helpings * self.portion[:, None], 1).T
        return np.asarray((0.35 + 0.4 * vegetables + 0.25 * starch) * protein**2 * savoury * self.manageable)

    @cached_property
    def quickness(self) -> NDArray[np.float64]:
        minutes = np.nan_to_num(self._catalog.minutes.astype(np.float64), nan=_SLOW)
        return np.interp(minutes, (_QUICK, _SLOW), (1, 0))

    @cached_property
    def manageable(self) -> NDArray[np.float64]:
        """1 until quickness runs out, and 0 for a dish that takes much of the day."""
        return np.interp(np.nan_to_num(self._catalog.minutes), (_SLOW, _ALL_DAY), (1, 0))

    @cached_property
    def suits_weekdays(self) -> Mask:
        return ~(self._catalog.minutes > WEEKDAY_MINUTES)

    @cached_property
    def traffic_lights(self) -> NDArray[np.float64]:
        """The FSA score turned round: 1 is four greens, and 0 is four reds or unknown."""
        return np.nan_to_num((12 - self._catalog.fsa.astype(np.float64)) / 8)

    @cached_property
    def amounts(self) -> NDArray[np.float64]:
        """Shape (tiers + nutrients, recipes): a serving's pyramid grams, then a portion's `excesses`."""
        return np.ascontiguousarray(self._carried(Dishes._amounts_by_recipe).T)

    def _amounts_by_recipe(self) -> NDArray[np.float64]:
        nutrients = self._catalog.per_serving[:, [AMOUNTS.index(name) for name in TARGETS]].T * self.portion
        # In this order, turning it round takes no copy.
        return np.asfortranarray(np.hstack([np.nan_to_num(self._catalog.pyramid_g), excesses(nutrients).T]))

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(SparseRows.of(self._carried(Dishes._traits)))

    def _traits(self) -> csr_array[np.float32]:
        return traits_as_eaten(self._catalog)

    @cached_property
    def jaccard(self) -> Likeness:
        return Likeness.of_food_sets(self._catalog)

    @cached_property
    def open_packs(self) -> SparseRows:
        """Recipes by perishable food: 1 where the recipe leaves most of a pack over."""
        return SparseRows.of(self._carried(Dishes._open_packs))

    def _open_packs(self) -> csr_array[np.float32]:
        table = self._catalog.table
        perishable = np.flatnonzero(
            (table.keeps_days <= _PERISHABLE_DAYS) & (table.pack_grams > 0) & ~table.staple
        )
        packs = self._catalog.foods[:, perishable]
        small = packs.data < _SMALL_SHARE_OF_PACK * table.pack_grams[perishable][packs.indices]
        packs.data = small.astype(np.float32)
        packs.eliminate_zeros()
        return packs

    def popularity(self, counts: NDArray[np.number], as_in_thesis: bool) -> NDArray[np.float64]:
        """Return each count over the largest: on a log scale, unless `as_in_thesis`."""
        rated = np.flatnonzero(counts > 0)
        values = counts[rated].astype(np.float64)
        values = values if as_in_thesis else np.log1p(values)
        popularity = np.zeros(len(counts))
        popularity[rated] = values / values.max(initial=0)
        return popularity

    def cost(self, prices: NDArray[np.floating]) -> NDArray[np.float64]:
        """Return what the food in a serving costs, given prices by the kilogram. NaN is unknown."""

        def compute() -> NDArray[np.float64]:
            catalog = self._catalog
            per_gram = prices.astype(np.float64) / 1000
            for food in catalog.table.curated:
                per_gram[food.index] /= 1 - food.refuse
            known = (catalog.foods @ np.isnan(per_gram) == 0) & (catalog.coverage >= 1)
            return np.where(known, catalog.foods @ np.nan_to_num(per_gram), np.nan)

        return self.remember(("cost", prices.tobytes()), compute)

    def thrift(self, prices: NDArray[np.floating]) -> NDArray[np.float64]:
        """Return 1 for a free dinner and 0 for one at three times the median, in any currency.

        An unknown cost counts as twice the median.
        """

        def compute() -> NDArray[np.float64]:
            cost = self.cost(prices) * self.portion
            priced = cost[self.dinners & (cost > 0)]
            relative = np.nan_to_num(cost / (np.median(priced) if len(priced) else 1), nan=2)
            return np.maximum(1 - relative / 3, 0)

        return self.remember(("thrift", prices.tobytes()), compute)


def _between(values: NDArray[np.float32], bounds: tuple[int, int]) -> Mask:
    return (values >= bounds[0]) & (values <= bounds[1])

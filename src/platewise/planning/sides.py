"""A side dish for a main that lacks vegetables or starch."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import GROUPS
from platewise.planning.dishes import DINNER_SIZE_KCAL, Dishes
from platewise.planning.objective import Floats, Rows
from platewise.planning.problem import Condition, top
from platewise.recipes.kinds import CUISINES, PROTEINS

#: What a dinner should have: food groups, and the grams of them in a portion.
_WANTED = {
    "vegetables": (("vegetable",), 80),
    "starch": (("potato", "grain", "pasta", "rice", "bread", "flour", "pulse"), 30),
}
_HELPING = np.array([grams for _, grams in _WANTED.values()])
_MEATLESS = [PROTEINS.index(protein) for protein in ("none", "pulse", "cheese")]
_MOST_KCAL, _MOST_MINUTES = 400, 60
#: A side may take this long beside even a quicker main.
_MINUTES_TO_SPARE = 25
_SHORTLIST = 100


class Sides:
    """Chooses sides for one set of tastes."""

    def __init__(self, catalog: Catalog, taste: NDArray[np.floating]) -> None:
        self._catalog, self._dishes, self._taste = catalog, Dishes.of(catalog), taste
        self._helpings = self._dishes.remember("helpings", lambda: _helpings(catalog))
        self._shortlists: dict[tuple[Condition, ...], Rows] = {}

    def lacks(self, main: int) -> NDArray[np.bool_]:
        """Say whether a portion of a main lacks vegetables, and whether it lacks starch."""
        return np.asarray(self._helpings[main] * self._dishes.portion[main] < 1)

    def ranked(self, main: int, conditions: Sequence[Condition], taken: Collection[int]) -> Rows:
        """Return the sides that bring what a main lacks and keep the dinner's size, best first."""
        lacks = self.lacks(main)
        if not lacks.any():
            return np.zeros(0, dtype=np.intp)
        catalog, dishes = self._catalog, self._dishes
        rows = self._shortlist(tuple(conditions))
        brings = self._helpings[rows] >= 0.9
        fits = (
            (brings & lacks).any(axis=1)
            # A second starch is never wanted, though more vegetables may be.
            & (lacks[1] | ~brings[:, 1])
            & (dishes.kcal[rows] <= DINNER_SIZE_KCAL[1] - dishes.kcal[main] * dishes.portion[main])
            & (catalog.minutes[rows] <= np.fmax(catalog.minutes[main], _MINUTES_TO_SPARE))
        )
        cuisine = catalog.cuisine[rows]
        matches = np.where(
            cuisine == CUISINES.index("unknown"), 0, np.where(cuisine == catalog.cuisine[main], 0.3, -0.6)
        )
        again = (rows == np.array(list(taken))[:, None]).sum(axis=0)
        score = self._appeal(rows) + 0.5 * (brings & lacks).sum(axis=1) + matches - again
        return rows[fits][np.argsort(-score[fits], kind="stable")]

    def _appeal(self, rows: Rows) -> Floats:
        effort = self._catalog.line_count[rows] / 30 + self._catalog.minutes[rows] / 200
        return np.asarray(self._taste[rows] + self._dishes.traffic_lights[rows] - effort)

    @cached_property
    def _modest(self) -> list[Rows]:
        """The sides that are no second main: those with vegetables, and those with starch."""

        def compute() -> list[Rows]:
            catalog, rows = self._catalog, self._dishes.sides
            small = (self._dishes.kcal[rows] <= _MOST_KCAL) & (catalog.minutes[rows] <= _MOST_MINUTES)
            rows = rows[small & np.isin(catalog.protein[rows], _MEATLESS)]
            return [rows[brings] for brings in (self._helpings[rows] >= 0.9).T]

        return self._dishes.remember("modest sides", compute)

    def _shortlist(self, conditions: tuple[Condition, ...]) -> Rows:
        if conditions not in self._shortlists:
            best = []
            for rows in self._modest:
                for condition in conditions:
                    rows = rows[condition.passes[rows]]
                best.append(rows[top(self._appeal(rows), _SHORTLIST)])
            self._shortlists[conditions] = np.union1d(*best)
        return self._shortlists[conditions]


def _helpings(catalog: Catalog) -> Floats:
    """Return, by recipe, the helpings of vegetables and of starch in a serving."""
    groups = [[GROUPS.index(group) for group in named] for named, _ in _WANTED.values()]
    members = np.stack([np.isin(catalog.table.group, wanted) for wanted in groups], axis=1)
    return np.asarray(catalog.foods @ members.astype(np.float32) / _HELPING)

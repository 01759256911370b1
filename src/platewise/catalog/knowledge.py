"""All that decides how a household's recipes are read, and which recipes a change to it touches."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import zip_longest
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.build import name_columns
from platewise.catalog.columns import Columns, rows_with
from platewise.catalog.files import code_version
from platewise.foods.food import Food
from platewise.foods.table import FoodTable, load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.results import Correction


@dataclass(frozen=True)
class OwnFood:
    """A food of the household's own. `None` is unknown."""

    name: str
    #: Per 100 g, in the order of `NUTRIENTS`.
    nutrients: tuple[float | None, ...]
    group: str = "other"
    tier: str | None = None
    aisle: str = "other"
    allergens: tuple[str, ...] | None = None
    breaks_diets: tuple[str, ...] | None = None
    density: float | None = None
    grams_each: float | None = None

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in document.items()}
        return cls(**fields)

    def to_food(self) -> Food:
        return Food(
            index=-1,
            name=self.name,
            nutrients=tuple(math.nan if amount is None else amount for amount in self.nutrients),
            origin="household",
            group=self.group,
            tier=self.tier,
            aisle=self.aisle,
            allergens=None if self.allergens is None else frozenset(self.allergens),
            breaks_diets=None if self.breaks_diets is None else frozenset(self.breaks_diets),
            density=self.density,
            portions={"piece": self.grams_each} if self.grams_each else {},
        )


@dataclass(frozen=True)
class Knowledge:
    """What a household adds to the shipped food table. Small and hashable, so workers can be sent it."""

    corrections: tuple[Correction, ...] = ()
    foods: tuple[OwnFood, ...] = ()

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        corrections = tuple(Correction(**correction) for correction in document["corrections"])
        return cls(corrections, tuple(map(OwnFood.from_json, document["foods"])))

    @property
    def table(self) -> FoodTable:
        return _table(self.foods)

    @property
    def analyser(self) -> Analyser:
        return _analyser(self)

    def keys_read_differently(self, before: "Knowledge", columns: Columns) -> NDArray[np.int64]:
        """Return at least the keys whose rows, made with `before`, would now come out otherwise."""
        if self == before:
            return np.empty(0, dtype=np.int64)
        names = {correction.name for correction in set(self.corrections) ^ set(before.corrections)}
        food_indices = []
        for index, pair in enumerate(zip_longest(self.foods, before.foods), len(load_food_table())):
            if pair[0] != pair[1]:
                food_indices.append(index)
                names.update(food.name for food in pair if food)
                names.update(
                    c.name for c in self.corrections for food in pair if food and c.food == food.name
                )
        # A known name may also stand in an aside or in other words, where only its food is on record.
        lines = (before.analyser.line(name) for name in names)
        food_indices += [part.food.index for line in lines if line.match == "exact" for part in line.parts]
        rows = [rows_with(columns["foods"], food_indices), *(_rows_naming(name, columns) for name in names)]
        keys: NDArray[np.int64] = columns["keys"][np.unique(np.concatenate(rows))]
        return keys


@cache
def reading_version() -> str:
    """Changes with the shipped food table and the code that reads recipes, which outdates every catalogue."""
    sources = ("ingredients/**/*.*", "health/*.py", "catalog/build.py", "catalog/profile.py")
    vocabularies = ("recipes/kinds.py", "recipes/words.py", "foods/vocabulary.py")
    return load_food_table().version + code_version(*sources, *vocabularies)


def _rows_naming(name: str, columns: Columns) -> NDArray[np.intp]:
    each_word = [rows_with(columns["ingredient_words"], [column]) for column in name_columns(name)]
    return reduce(np.intersect1d, each_word) if each_word else np.empty(0, dtype=np.intp)


@lru_cache(maxsize=64)
def _table(foods: tuple[OwnFood, ...]) -> FoodTable:
    return load_food_table().with_foods(food.to_food() for food in foods) if foods else load_food_table()


@lru_cache(maxsize=16)
def _analyser(knowledge: Knowledge) -> Analyser:
    return Analyser(knowledge.table, knowledge.corrections)

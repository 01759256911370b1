"""The shipped food table: the curated foods, then all of USDA SR28, then a household's own foods."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from platewise.foods.food import Food
from platewise.foods.vocabulary import GROUPS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DATA = Path(__file__).parent / "data"


class FoodTable:
    """Foods by index and by name. Indexes hold for one `version`; names last."""

    def __init__(self, shipped: Sequence[Food], version: str, fallback_rows: int, own: Sequence[Food] = ()):
        self._shipped = tuple(shipped)
        self._fallback_rows = fallback_rows
        self._own = tuple(own)
        #: A hash of the shipped data.
        self.version = version
        #: The reviewed foods and the household's own, in index order.
        self.curated: Sequence[Food] = self._shipped + self._own

    def __len__(self) -> int:
        return len(self.curated) + self._fallback_rows

    def __getitem__(self, index: int) -> Food:
        if not 0 <= index < len(self):
            raise IndexError(f"The food table has no row {index}.")
        past = index - len(self._shipped)
        if past < 0:
            return self._shipped[index]
        return self.fallback[past] if past < self._fallback_rows else self._own[past - self._fallback_rows]

    def __iter__(self) -> Iterator[Food]:
        return iter((*self._shipped, *self.fallback, *self._own))

    @property
    def fallback(self) -> Sequence[Food]:
        """Every SR28 food, read on first use."""
        return _load_fallback(len(self._shipped))

    @cached_property
    def names(self) -> Mapping[str, Food]:
        """Each name and synonym of the `curated` foods. A household's word wins over the table's."""
        return {name: food for food in self.curated for name in (food.name, *food.synonyms)}

    def by_name(self, name: str) -> Food | None:
        """The food whose `Food.name` this is."""
        return self._curated_by_name.get(name) or self._fallback_by_name.get(name)

    def with_foods(self, foods: Iterable[Food]) -> FoodTable:
        """A new table that ends with a household's foods, renumbered to continue from this one."""
        added = [replace(food, index=index) for index, food in enumerate(foods, len(self))]
        return FoodTable(self._shipped, self.version, self._fallback_rows, (*self._own, *added))

    @cached_property
    def price(self) -> NDArray[np.float32]:
        """Euros per kilogram; NaN is unknown."""
        return self._column(lambda food: food.price, math.nan, "float32")

    @cached_property
    def keeps_days(self) -> NDArray[np.float32]:
        """Infinity is months, or unknown."""
        return self._column(lambda food: food.keeps_days, math.inf, "float32")

    @cached_property
    def pack_grams(self) -> NDArray[np.float32]:
        """The bought weight of one pack; NaN is loose by weight."""
        return self._column(lambda food: food.pack and food.pack[1], math.nan, "float32")

    @cached_property
    def staple(self) -> NDArray[np.bool_]:
        return self._column(lambda food: food.staple, False, "bool")

    @cached_property
    def group(self) -> NDArray[np.uint8]:
        """Positions in `GROUPS`."""
        column = self._column(lambda food: GROUPS.index(food.group), 0, "uint8")
        start = len(self._shipped)
        column[start : start + self._fallback_rows] = _read("foods.json")["fallback_groups"]
        return column

    def _column(self, value: Callable[[Food], object], missing: object, dtype: str) -> NDArray[Any]:
        import numpy as np

        column = np.full(len(self), missing, dtype)
        for food in self.curated:
            if (found := value(food)) is not None:
                column[food.index] = found
        return column

    @cached_property
    def _curated_by_name(self) -> Mapping[str, Food]:
        return {food.name: food for food in self.curated}

    @cached_property
    def _fallback_by_name(self) -> Mapping[str, Food]:
        return {food.name: food for food in self.fallback}


@cache
def load_food_table() -> FoodTable:
    data = _read("foods.json")
    foods = [_curated_food(index, row) for index, row in enumerate(data["foods"])]
    return FoodTable(foods, data["version"], len(data["fallback_groups"]))


@cache
def _read(name: str) -> Any:
    return orjson.loads((DATA / name).read_bytes())


def _curated_food(index: int, row: Mapping[str, Any]) -> Food:
    fields = {
        **row,
        "nutrients": tuple(row["nutrients"]),
        "synonyms": tuple(row.get("synonyms", ())),
        "allergens": frozenset(row.get("allergens", ())),
        "breaks_diets": frozenset(row.get("breaks_diets", ())),
        "pack": tuple(row["pack"]) if "pack" in row else None,
    }
    return Food(index, **fields)


@cache
def _load_fallback(first_index: int) -> tuple[Food, ...]:
    rows = enumerate(_read("sr28.json"), first_index)
    return tuple(
        Food(
            index,
            name,
            tuple(math.nan if amount is None else amount for amount in nutrients),
            origin="sr28",
            sr28=sr28,
            state=state,
            group=group,
            tier=tier,
            density=density,
            portions=portions,
            refuse=refuse,
            filled=filled,
        )
        for index, (sr28, name, nutrients, state, group, tier, density, portions, refuse, filled) in rows
    )

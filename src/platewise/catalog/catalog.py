"""The recipes that one household can see, as columns. A recipe's row is its *position*."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from platewise.catalog.texts import Texts
from platewise.foods.table import FoodTable

#: Words are hashed into this many columns, so that catalogues built apart agree on them.
WORD_COLUMNS = 1 << 18


@dataclass(frozen=True, eq=False)
class Catalog:
    """Immutable, and possibly memory-mapped: never write to a column. NaN is unknown.

    Positions hold for one `Catalog` object only. What is kept refers to recipes by key.
    """

    table: FoodTable
    #: The store's keys, ascending.
    keys: NDArray[np.int64]
    #: A hash of all that a row was made from: while it stays the same, so does the row.
    fingerprints: NDArray[np.int64]
    #: The ids that people see.
    ids: Texts
    titles: Texts
    #: The lines that a person should look at, joined by newlines.
    doubtful_lines: Texts
    servings: NDArray[np.float32]
    minutes: NDArray[np.float32]
    minutes_estimated: NDArray[np.bool_]
    #: Positions in `COURSES`, `CUISINES` and `PROTEINS`.
    course: NDArray[np.int8]
    cuisine: NDArray[np.int8]
    protein: NDArray[np.int8]
    #: Masks over `ALLERGENS`, `DIETS` and `EQUIPMENT`.
    allergens: NDArray[np.int32]
    breaks_diets: NDArray[np.int32]
    equipment: NDArray[np.int32]
    #: Every line is known exactly. Without it, a clear allergen bit means "unknown".
    exact: NDArray[np.bool_]
    coverage: NDArray[np.float32]
    line_count: NDArray[np.int16]
    step_count: NDArray[np.int16]
    #: Recipes by `AMOUNTS`, and recipes by `TIERS`, both per serving.
    per_serving: NDArray[np.float32]
    pyramid_g: NDArray[np.float32]
    fsa: NDArray[np.float32]
    who: NDArray[np.float32]
    #: Recipes by `Food.index`: grams per serving. A food that is named but not weighed is a stored zero.
    foods: csr_array[np.float32]
    #: Recipes by `build.word_columns`: counts of the words of the title, and of the ingredients' names.
    title_words: csr_array[np.float32]
    ingredient_words: csr_array[np.float32]

    def __len__(self) -> int:
        return len(self.keys)

    def positions(self, keys: ArrayLike) -> NDArray[np.intp]:
        """Return each key's position, or -1 where the catalogue lacks it."""
        wanted = np.asarray(keys, dtype=np.int64)
        if not len(self):
            return np.full(wanted.shape, -1, dtype=np.intp)
        found = np.minimum(np.searchsorted(self.keys, wanted), len(self) - 1)
        return np.where(self.keys[found] == wanted, found, -1)

    def take(self, rows: NDArray[np.intp]) -> "Catalog":
        """Return a catalogue of a few of these recipes, by ascending position."""
        columns = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "table"}
        taken: dict[str, Any] = {
            name: Texts.of(column[row] for row in rows) if isinstance(column, Texts) else column[rows]
            for name, column in columns.items()
        }
        return replace(self, **taken)

    @cached_property
    def food_sets(self) -> csr_array[np.float32]:
        """`foods` with a 1 for every food named, whatever its amount."""
        ones = np.ones(len(self.foods.indices), dtype=np.float32)
        return csr_array((ones, self.foods.indices, self.foods.indptr), shape=self.foods.shape)

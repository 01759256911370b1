"""How alike two dishes are, from 0 to 1."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import GROUPS
from platewise.planning.rows import SparseRows
from platewise.recipes.kinds import CUISINES, PROTEINS

_SHARES = {"foods": 0.25, "protein": 0.25, "starch": 0.18, "title": 0.2, "cuisine": 0.12}
#: Heavy in the pot, but not what a dish is about.
_LIQUIDS = [GROUPS.index(group) for group in ("water", "stock", "oil")]
_STARCHES = [GROUPS.index(group) for group in ("pasta", "rice", "bread", "potato", "grain")]
#: A dish is built on its heaviest starch if a serving has this many grams of it.
_LEAST_STARCH = 30
_TITLE_COLUMNS = 1 << 12


@dataclass(frozen=True, eq=False)
class Likeness:
    """The dot product of two recipes' rows or, for rows of ones, their Jaccard index."""

    traits: SparseRows
    jaccard: bool = False
    _known: dict[int, NDArray[np.float64]] = field(default_factory=dict)

    @classmethod
    def of_food_sets(cls, catalog: Catalog) -> Self:
        """The thesis' measure: foods shared over foods combined, whatever their amounts."""
        return cls(SparseRows.of(catalog.food_sets), jaccard=True)

    def take(self, rows: NDArray[np.intp]) -> "Likeness":
        return Likeness(self.traits.take(rows), self.jaccard)

    def to(self, row: int) -> NDArray[np.float64]:
        """Return every recipe's likeness to one. Answers are kept, so ask this of a `take` only."""
        if row not in self._known:
            starts, columns, values, _ = self.traits
            owners, own, span = *self._workspace, slice(starts[row], starts[row + 1])
            own[columns[span]] = values[span]
            products = own.take(columns) * values
            own[columns[span]] = 0
            shared = np.bincount(owners, products, len(starts) - 1).astype(np.float64, copy=False)
            if self.jaccard:
                sizes = self.traits.lengths()
                shared = shared / np.maximum(sizes + sizes[row] - shared, 1)
            self._known[row] = shared
        return self._known[row]

    @cached_property
    def _workspace(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        return self.traits.owners(), np.zeros(self.traits.width)


def traits_as_eaten(catalog: Catalog) -> csr_array[np.float32]:
    """Rows whose products mix the cosines of foods by weight and of titles, protein, starch and cuisine."""
    foods, titles = catalog.foods, catalog.title_words
    counts = ~catalog.table.staple & ~np.isin(catalog.table.group, _LIQUIDS)
    starches = foods @ (catalog.table.group[:, None] == _STARCHES).astype(np.float32)
    has_starch = starches.max(axis=1) >= _LEAST_STARCH
    blocks = {
        "foods": _unit_rows(foods.data * counts[foods.indices], foods.indices, foods.indptr, len(counts)),
        "title": _unit_rows(titles.data, titles.indices % _TITLE_COLUMNS, titles.indptr, _TITLE_COLUMNS),
        "protein": _one_each(catalog.protein, len(PROTEINS)),
        "starch": _one_each(np.where(has_starch, starches.argmax(axis=1) + 1, 0), len(_STARCHES) + 1),
        "cuisine": _one_each(catalog.cuisine, len(CUISINES)),
    }
    for name, block in blocks.items():
        block.data *= _SHARES[name] ** 0.5
    return csr_array(hstack(list(blocks.values()), format="csr"))


def _unit_rows(
    values: NDArray[np.floating], columns: NDArray[np.integer], starts: NDArray[np.integer], width: int
) -> csr_array[np.float32]:
    shape = len(starts) - 1, width
    rows = csr_array((values.astype(np.float32), columns.copy(), starts.copy()), shape=shape)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    lengths = np.sqrt(rows.power(2) @ np.ones(width, dtype=np.float32))
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows


def _one_each(kinds: NDArray[np.integer], width: int) -> csr_array[np.float32]:
    """Kind 0 is none or unknown. Two such dishes are half alike, or odd dishes would pass for variety."""
    values, starts = np.where(kinds == 0, 0.5**0.5, 1), np.arange(len(kinds) + 1, dtype=np.int32)
    return csr_array((values.astype(np.float32), kinds.astype(np.int32), starts), shape=(len(kinds), width))

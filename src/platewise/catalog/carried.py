"""Columns that pass from a catalogue to the next, so that only the changed recipes are worked out again."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.catalog.columns import Columns, Ragged, overlay

#: An array or a sparse matrix, with a row for each recipe.
Column = TypeVar("Column")
Rows = NDArray[np.intp]

#: Beyond this many changed recipes, patching a column saves little over making it anew.
MOST_PATCHED = 1000

_BY_CATALOG: "WeakKeyDictionary[Catalog, Carried]" = WeakKeyDictionary()


class _Kept(NamedTuple):
    keys: NDArray[np.int64]
    fingerprints: NDArray[np.int64]
    basis: object
    column: Any


class Carried:
    def __init__(self, catalog: Catalog) -> None:
        self._keys, self._fingerprints = catalog.keys, catalog.fingerprints
        self._kept: dict[Hashable, _Kept] = {}

    @classmethod
    def of(cls, catalog: Catalog) -> "Carried":
        return _BY_CATALOG.setdefault(catalog, cls(catalog))

    def inherit(self, earlier: Catalog) -> None:
        self._kept = Carried.of(earlier)._kept.copy()

    def column(
        self, name: Hashable, basis: object, compute: Callable[[Rows], Column], rows: Rows | None = None
    ) -> Column:
        """Return `compute(rows)` for ascending positions, by default all. Never write to it.

        Each row of the result may depend only on its own recipe and on `basis`.
        """
        some = slice(None) if rows is None else rows
        keys, fingerprints, kept = self._keys[some], self._fingerprints[some], self._kept.get(name)
        rows, column = np.arange(len(keys)) if rows is None else rows, None
        if kept and len(kept.keys) and kept.basis == basis:
            places = np.minimum(np.searchsorted(kept.keys, keys), len(kept.keys) - 1)
            same = (kept.keys[places] == keys) & (kept.fingerprints[places] == fingerprints)
            changed, gone = np.flatnonzero(~same), np.delete(kept.keys, places[same])
            if max(len(changed), len(gone)) <= MOST_PATCHED:
                column = _patched(kept, keys[changed], compute(rows[changed]), gone)
        column = compute(rows) if column is None else column
        self._kept[name] = _Kept(keys, fingerprints, basis, column)
        return cast(Column, column)


def _patched(kept: _Kept, keys: NDArray[np.int64], changed: Any, gone: NDArray[np.int64]) -> Any:
    column = overlay(_bare(kept.keys, kept.column), _bare(keys, changed), gone)["column"]
    if not isinstance(column, Ragged):
        return column
    indices, values = column.parts
    return csr_array((values, indices, column.offsets), shape=(len(column.offsets) - 1, changed.shape[1]))


def _bare(keys: NDArray[np.int64], column: Any) -> Columns:
    if isinstance(column, csr_array):
        column = Ragged(column.indptr, (column.indices, column.data))
    return {"keys": keys, "column": column}

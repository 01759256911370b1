"""A catalogue's bare arrays, which can be cut, joined, saved and sent between processes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from platewise.catalog.catalog import WORD_COLUMNS, Catalog
from platewise.catalog.texts import Texts
from platewise.foods.table import FoodTable


class Ragged(NamedTuple):
    """Rows of unequal length: row i of each part lies between offsets i and i + 1."""

    offsets: NDArray[Any]
    parts: tuple[NDArray[Any], ...]


#: By the name of a `Catalog` field: an array or a `Ragged`, with rows in ascending order of key.
Columns = dict[str, Any]


class _Run(NamedTuple):
    columns: Columns
    start: int
    stop: int


def to_catalog(columns: Columns, table: FoodTable) -> Catalog:
    def wrap(name: str, column: Any) -> Any:
        if not isinstance(column, Ragged):
            return column
        if len(column.parts) == 1:
            return Texts(column.parts[0], column.offsets)
        indices, values = column.parts
        shape = (len(column.offsets) - 1, len(table) if name == "foods" else WORD_COLUMNS)
        return csr_array((values, indices, column.offsets), shape=shape)

    return Catalog(table=table, **{name: wrap(name, column) for name, column in columns.items()})


def join(pieces: Sequence[Columns]) -> Columns:
    """Put pieces end to end; their keys must already ascend."""
    return _gather([_Run(piece, 0, len(piece["keys"])) for piece in pieces])


def overlay(base: Columns, changed: Columns, removed: ArrayLike = ()) -> Columns:
    """Return `base` without the `removed` keys, and with the `changed` rows added or put in their place."""
    if not len(base["keys"]):
        return changed
    dropped = np.concatenate([changed["keys"], np.asarray(removed, dtype=np.int64)])
    if not len(dropped):
        return base
    kept = np.flatnonzero(~np.isin(base["keys"], dropped))
    # Rows of `changed` are numbered on from a gap after the base, so that no run spans both.
    gap = len(base["keys"]) + 1
    rows = np.insert(
        kept, np.searchsorted(base["keys"][kept], changed["keys"]), gap + np.arange(len(changed["keys"]))
    )
    runs = [_Run(changed, 0, 0)]
    for run in np.split(rows, np.flatnonzero(np.diff(rows) != 1) + 1) if len(rows) else ():
        columns, first = (base, run[0]) if run[0] < gap else (changed, run[0] - gap)
        runs.append(_Run(columns, int(first), int(first) + len(run)))
    return _gather(runs)


def rows_with(column: Ragged, indices: ArrayLike) -> NDArray[np.intp]:
    """Return the rows of a sparse column that hold any of these indices."""
    places = np.flatnonzero(np.isin(column.parts[0], indices))
    return np.unique(np.searchsorted(column.offsets, places, side="right") - 1)


def _gather(runs: Sequence[_Run]) -> Columns:
    """Copy runs of whole rows, which takes no more memory than the result."""

    def gather(name: str) -> Any:
        spans = [(run.columns[name], run.start, run.stop) for run in runs]
        first = spans[0][0]
        if not isinstance(first, Ragged):
            pieces = [column[start:stop] for column, start, stop in spans]
            # The longest piece shows whether the column lies in memory by row or by column.
            whole = np.empty_like(max(pieces, key=len), shape=(sum(map(len, pieces)), *first.shape[1:]))
            return np.concatenate(pieces, out=whole)
        lengths = [np.diff(column.offsets[start : stop + 1]) for column, start, stop in spans]
        offsets = np.concatenate([[0], *lengths], dtype=first.offsets.dtype)
        np.cumsum(offsets, out=offsets)
        parts = tuple(
            np.concatenate([c.parts[part][c.offsets[start] : c.offsets[stop]] for c, start, stop in spans])
            for part in range(len(first.parts))
        )
        return Ragged(offsets, parts)

    return {name: gather(name) for name in runs[0].columns}

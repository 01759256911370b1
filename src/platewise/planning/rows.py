"""A few rows of a sparse matrix. SciPy's checks cost more than the arithmetic at this size."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


class SparseRows(NamedTuple):
    """Row i's entries lie between `starts[i]` and `starts[i + 1]`."""

    starts: NDArray[np.integer]
    columns: NDArray[np.integer]
    values: NDArray[np.floating]
    width: int

    @classmethod
    def of(cls, matrix: csr_array[np.float32]) -> Self:
        return cls(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])

    def take(self, rows: NDArray[np.intp]) -> "SparseRows":
        first = self.starts[rows]
        lengths = self.starts[rows + 1] - first
        starts = np.zeros(len(rows) + 1, dtype=np.intp)
        np.cumsum(lengths, out=starts[1:])
        entries = (first - starts[:-1]).repeat(lengths) + np.arange(starts[-1])
        return SparseRows(starts, self.columns[entries].astype(np.intp), self.values[entries], self.width)

    def lengths(self) -> NDArray[np.integer]:
        return self.starts[1:] - self.starts[:-1]

    def owners(self) -> NDArray[np.intp]:
        """Return the row of each entry."""
        return np.arange(len(self.starts) - 1).repeat(self.lengths())

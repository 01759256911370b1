"""The little linear algebra that the models share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from platewise.taste.history import Floats

Sparse = csr_array[np.float32, tuple[int, int]]


def no_rows(width: int) -> Sparse:
    return csr_array(np.zeros((0, width), np.float32))


def unit_rows(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[:, None], dtype=np.float32)


def scale_rows(matrix: Sparse, factors: NDArray[np.floating]) -> Sparse:
    data = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def scale_columns(matrix: Sparse, factors: NDArray[np.floating]) -> Sparse:
    data = matrix.data * factors.astype(np.float32)[matrix.indices]
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def leading_directions(matrix: Sparse, count: int, seed: int, rounds: int = 8) -> Floats:
    """Return the first right singular vectors as columns, by subspace iteration. Missing ones are zero."""
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[1], count + 16), np.float32)
    for _ in range(rounds):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    image = matrix @ basis
    variances, turns = np.linalg.eigh(image.T @ image)
    found = (basis @ turns[:, variances > 1e-5 * variances.max(initial=0)])[:, ::-1][:, :count]
    return np.pad(found, ((0, 0), (0, count - found.shape[1]))).astype(np.float32)

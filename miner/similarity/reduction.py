"""Few dimensions in place of many."""

from itertools import pairwise

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import in_threads

SVD_ROUNDS = 4
# The iteration carries this many dimensions beyond those wanted, which then settle sooner.
SPARE_DIMENSIONS = 8
# Below 1, so that the strongest few dimensions do not drown the finer ones.
SINGULAR_POWER = 0.75
# A direction with less than this share of the strongest one's variance is rounding error.
NEGLIGIBLE = 1e-8
WORTH_THREADS = 100_000
PARTS = 4


def _row_parts(matrix: sp.csr_array) -> list[tuple[slice, sp.csr_array]]:
    """A large matrix's rows in even parts, for threads. Their number is the same on any machine."""
    parts = PARTS if matrix.nnz >= WORTH_THREADS else 1
    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, parts + 1)[1:-1])
    return [(slice(a, b), matrix[a:b]) for a, b in pairwise([0, *cuts, matrix.shape[0]])]


def principal(columns: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading singular values and right singular vectors of a tall matrix."""
    squares, axes = np.linalg.eigh((columns.T @ columns).astype(float))
    leading = np.flatnonzero(squares > squares[-1] * NEGLIGIBLE)[::-1][:count]
    return np.sqrt(squares[leading]).astype(np.float32), axes[:, leading].astype(np.float32)


def reduce(matrix: sp.csr_array, dimensions: int) -> np.ndarray:
    """Left singular vectors, scaled, by seeded subspace iteration."""
    parts = _row_parts(matrix)

    def forward(dense: np.ndarray) -> np.ndarray:
        return np.vstack(in_threads(lambda part: part[1] @ dense, parts))

    def backward(dense: np.ndarray) -> np.ndarray:
        first, *others = in_threads(lambda part: part[1].T @ dense[part[0]], parts)
        return sum(others, first)

    width = dimensions + SPARE_DIMENSIONS
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(SVD_ROUNDS):
        basis = forward(backward(basis))
        values, axes = principal(basis.astype(float), width)
        basis = basis @ (axes / values)
    values, axes = principal(backward(basis), dimensions)
    return basis @ (axes * values**SINGULAR_POWER)

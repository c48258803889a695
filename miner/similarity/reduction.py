"""Few dimensions in place of many."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import THREADS, in_threads

SVD_ROUNDS = 4
# The iteration carries this many dimensions beyond those wanted, which then settle sooner.
SPARE_DIMENSIONS = 8
# Below 1, so that the strongest few dimensions do not drown the finer ones.
SINGULAR_POWER = 0.75
# A direction with less than this share of the strongest one's variance is rounding error.
NEGLIGIBLE = 1e-8
WORTH_THREADS = 100_000


def multiplier(matrix: sp.csr_array) -> Callable[[np.ndarray], np.ndarray]:
    """`matrix @ dense`, with a large matrix's rows shared among threads."""
    if matrix.nnz < WORTH_THREADS:
        return lambda dense: matrix @ dense
    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, THREADS + 1)[1:-1])
    parts = [matrix[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return lambda dense: np.vstack(in_threads(lambda part: part @ dense, parts))


def principal(columns: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading singular values and right singular vectors of a tall matrix."""
    squares, axes = np.linalg.eigh((columns.T @ columns).astype(float))
    leading = np.flatnonzero(squares > squares[-1] * NEGLIGIBLE)[::-1][:count]
    return np.sqrt(squares[leading]).astype(np.float32), axes[:, leading].astype(np.float32)


def reduce(matrix: sp.csr_array, dimensions: int) -> np.ndarray:
    """Left singular vectors, scaled, by seeded subspace iteration."""
    forward, backward = multiplier(matrix), multiplier(matrix.T.tocsr())
    width = dimensions + SPARE_DIMENSIONS
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(SVD_ROUNDS):
        basis = forward(backward(basis))
        values, axes = principal(basis.astype(float), width)
        basis = basis @ (axes / values)
    values, axes = principal(backward(basis), dimensions)
    return basis @ (axes * values**SINGULAR_POWER)

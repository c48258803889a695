"""Few dimensions in place of many."""

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import even_ranges, in_threads

SVD_ROUNDS = 4
# The iteration carries this many dimensions beyond those wanted, which then settle sooner.
SPARE_DIMENSIONS = 8
# Below 1, so that the strongest few dimensions do not drown the finer ones.
SINGULAR_POWER = 0.75
# A direction with less than this share of the strongest one's variance is rounding error.
NEGLIGIBLE = 1e-8
WORTH_THREADS = 100_000
PARTS = 4


def even_parts(lengths: np.ndarray) -> list[slice]:
    """A large matrix's rows in parts, for threads. Their number is the same on any machine."""
    total = int(lengths.sum())
    return even_ranges(lengths, total // (PARTS if total >= WORTH_THREADS else 1) + 1)


def principal(columns: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading singular values and right singular vectors of a tall matrix."""
    squares, axes = np.linalg.eigh((columns.T @ columns).astype(float))
    leading = np.flatnonzero(squares > squares[-1] * NEGLIGIBLE)[::-1][:count]
    return np.sqrt(squares[leading]).astype(np.float32), axes[:, leading].astype(np.float32)


def reduce(parts: list[sp.csr_array], dimensions: int) -> np.ndarray:
    """Left singular vectors, scaled, by seeded subspace iteration. `parts` hold a matrix's rows."""
    ends = np.cumsum([part.shape[0] for part in parts])

    def forward(dense: np.ndarray) -> np.ndarray:
        return np.vstack(in_threads(lambda part: part @ dense, parts))

    def backward(dense: np.ndarray) -> np.ndarray:
        pairs = list(zip(parts, np.split(dense, ends[:-1]), strict=True))
        total, *others = in_threads(lambda pair: pair[0].T @ pair[1], pairs)
        for other in others:
            total += other
        return total

    width = dimensions + SPARE_DIMENSIONS
    basis = np.random.default_rng(0).standard_normal((ends[-1], width), np.float32)
    for _ in range(SVD_ROUNDS):
        basis = forward(backward(basis))
        values, axes = principal(basis.astype(float), width)
        basis = basis @ (axes / values)
    values, axes = principal(backward(basis), dimensions)
    return basis @ (axes * values**SINGULAR_POWER)

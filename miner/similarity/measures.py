"""The measures. Each of the papers' is one formula over a pair's count and its two own counts."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from miner.similarity.cooccurrence import count
from miner.similarity.embedding import embed
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.kernels import Links, Products, Similarity, row_numbers
from parsers.errors import InputError

Formula = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def _fuse(evidence: Evidence, kept: np.ndarray, weights: Weights, formula: Formula) -> sp.csr_array:
    """The weighted mean over the corpora that could have counted each pair."""
    counted = [(count(c, kept, len(evidence.items)), w) for c, w in evidence.weigh(weights)]
    total = sp.csr_array((len(kept), len(kept)))
    for counts, weight in counted:
        matrix = counts.together
        values = formula(matrix.data, counts.own[row_numbers(matrix)], counts.own[matrix.indices])
        total += sp.csr_array(
            (weight * values.clip(max=1), matrix.indices, matrix.indptr), total.shape
        )
    rows, say = row_numbers(total), np.zeros(total.nnz)
    for counts, weight in counted:
        known = (counts.own[rows] > 0) & (counts.own[total.indices] > 0)
        if counts.unknown.nnz and total.nnz:
            known &= counts.unknown[rows, total.indices] == 0
        say += weight * known
    total.data /= say
    return total


def conditional(evidence: Evidence, kept: np.ndarray, weights: Weights = None) -> Links:
    """The 2005 paper's asymmetric P: how often the row's item comes with the column's."""
    return Links(_fuse(evidence, kept, weights, lambda both, a, _: both / a))


def cooccurrence(evidence: Evidence, kept: np.ndarray, weights: Weights = None) -> Links:
    return Links(_fuse(evidence, kept, weights, lambda both, a, b: (both / a + both / b) / 2))


def overlap(evidence: Evidence, kept: np.ndarray, weights: Weights = None) -> Links:
    return Links(_fuse(evidence, kept, weights, lambda both, a, b: both / np.minimum(a, b)))


def correlation(evidence: Evidence, kept: np.ndarray, weights: Weights = None) -> Products:
    """Pearson's r between rows of N. A constant row, where r is undefined, gets 0."""
    size = len(kept)
    rows = cooccurrence(evidence, kept, weights).matrix + sp.eye_array(size, format="csr")
    offsets = rows.sum(1) / np.sqrt(size)
    variance = (rows * rows).sum(1) - offsets**2
    scale = np.where(variance > 1e-9, variance, np.inf) ** -0.5
    return Products((sp.diags_array(scale) @ rows).tocsr(), offsets * scale)


def embedding(evidence: Evidence, kept: np.ndarray, weights: Weights = None) -> Products:
    return Products(embed(evidence, weights).items[kept])


MEASURES: dict[str, Callable[[Evidence, np.ndarray, Weights], Similarity]] = {
    function.__name__: function for function in (embedding, cooccurrence, correlation, overlap)
}


def check_measure(name: str) -> None:
    if name not in MEASURES:
        raise InputError(f"no measure {name!r}; choose from {', '.join(MEASURES)}")


def measure(evidence: Evidence, name: str, kept: np.ndarray, weights: Weights = None) -> Similarity:
    """The similarity among `kept`, which are distinct item numbers."""
    check_measure(name)
    return MEASURES[name](evidence, kept, weights)

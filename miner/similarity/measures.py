"""The measures. Each is a function of the counts, as a user's own is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.options import MEASURE_NAMES
from miner.similarity.counts import Counts
from miner.similarity.kernels import Links, Products, Similarity, row_numbers
from miner.similarity.matrices import as_similarity
from parsers.errors import InputError

# From a pair's count and its two own counts.
Formula = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
Matrix: TypeAlias = pd.DataFrame | np.ndarray | sp.sparray | sp.spmatrix
GivenMeasure: TypeAlias = str | Callable[[Counts], Any] | Matrix
# A row with less variance than this is constant but for rounding.
CONSTANT = 1e-9


@dataclass(frozen=True)
class Measure:
    name: str
    function: Callable[[Counts], Any]
    is_fixed: bool = False  # a matrix is the same whatever the counts

    def __call__(self, counts: Counts) -> Similarity:
        return as_similarity(self.function(counts), counts)


class Embedded(Measure):
    """The measure whose vectors are those of `Counts.embedding`, so that rare items have one."""


class Counted(Measure):
    """A measure of the papers. It says nothing of a pair that was not counted."""


def _mean_over_corpora(counts: Counts, formula: Formula) -> Links:
    """The weighted mean over the corpora that could have counted each pair."""
    total = sp.csr_array((len(counts), len(counts)))
    for corpus, weight in counts.by_corpus:
        matrix = corpus.together
        values = formula(matrix.data, corpus.own[row_numbers(matrix)], corpus.own[matrix.indices])
        total += sp.csr_array(
            (weight * values.clip(max=1), matrix.indices, matrix.indptr), total.shape
        )
    rows, say = row_numbers(total), np.zeros(total.nnz)
    for corpus, weight in counts.by_corpus:
        known = (corpus.own[rows] > 0) & (corpus.own[total.indices] > 0)
        if corpus.unknown.nnz and total.nnz:
            known &= corpus.unknown[rows, total.indices] == 0
        say += weight * known
    total.data /= say
    return Links(total)


def conditional(counts: Counts) -> Links:
    """The 2005 paper's asymmetric P: how often the row's item comes with the column's."""
    return _mean_over_corpora(counts, lambda both, a, _: both / a)


def cooccurrence(counts: Counts) -> Links:
    return _mean_over_corpora(counts, lambda both, a, b: (both / a + both / b) / 2)


def overlap(counts: Counts) -> Links:
    return _mean_over_corpora(counts, lambda both, a, b: both / np.minimum(a, b))


def correlation(counts: Counts) -> Products:
    """Pearson's r between rows of N. A constant row, where r is undefined, gets 0."""
    rows = cooccurrence(counts).matrix + sp.eye_array(len(counts), format="csr")
    offsets = rows.sum(1) / np.sqrt(len(counts))
    variance = (rows * rows).sum(1) - offsets**2
    scale = np.where(variance > CONSTANT, variance, np.inf) ** -0.5
    return Products((sp.diags_array(scale) @ rows).tocsr(), offsets * scale)


def embedding(counts: Counts) -> Products:
    return Products(counts.embedding.items[counts.kept])


MEASURES: dict[str, Measure] = {
    "embedding": Embedded("embedding", embedding),
    **{f.__name__: Counted(f.__name__, f) for f in (cooccurrence, correlation, overlap)},
}


def measure_for(given: GivenMeasure) -> Measure:
    """The measure that a name, a function of the counts or a matrix stands for."""
    if isinstance(given, str) and given in MEASURES:
        return MEASURES[given]
    if isinstance(given, Matrix):
        return Measure("matrix", lambda _: given, is_fixed=True)
    if not callable(given):
        raise InputError(f"no measure {given!r}; choose from {', '.join(MEASURE_NAMES)}")
    name = getattr(given, "__name__", type(given).__name__).strip("<>")
    # A saved run knows its measure by name, so a user's may not pass for one of ours.
    return Measure(f"own {name}" if name in MEASURES else name, given)

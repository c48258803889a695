"""The two shapes that a similarity takes, so that none needs an N x N matrix.

Every measure is `Links` (few pairs are related at all) or `Products` (dot products of vectors).
Both stay in their shape when items are averaged into groups, which is all that a tree needs.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from miner.core.parallel import BLOCK_CELLS, even_ranges, in_threads

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Few enough for their vectors to stay in the processor's cache.
PAIRS_AT_ONCE = 4096
ROWS_AT_ONCE = 256


def row_numbers(matrix: csr_array) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def product(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    """`matrix @ dense` on all cores."""
    result = np.empty((matrix.shape[0], dense.shape[1]), np.result_type(matrix.dtype, dense.dtype))

    def fill(rows: slice) -> None:
        result[rows] = matrix[rows] @ dense

    in_threads(fill, even_ranges(np.diff(matrix.indptr), BLOCK_CELLS // 4))
    return result


def commonest_columns(counts: csr_array) -> np.ndarray:
    """The column of each row's greatest count. No row may be empty."""
    return counts.indices[np.lexsort((-counts.data, row_numbers(counts)))[counts.indptr[:-1]]]


@dataclass(frozen=True)
class Links:
    """A sparse symmetric matrix without its diagonal; an absent pair has similarity 0."""

    matrix: csr_array
    is_dense = False

    def __len__(self) -> int:
        return self.matrix.shape[0]

    def block(self, rows: np.ndarray) -> np.ndarray:
        values = self.matrix[rows].toarray()
        values[np.arange(len(rows)), rows] = 1
        return values

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.asarray(self.matrix[a, b]) if len(a) else np.zeros(0)

    def averaged(self, shares: csr_array) -> Links:
        """The mean similarities between groups; `shares` is groups x items, rows summing to 1."""
        matrix = shares @ self.matrix @ shares.T.tocsr()
        matrix.data[row_numbers(matrix) == matrix.indices] = 0
        matrix.eliminate_zeros()
        return Links(matrix)

    @staticmethod
    def distance(similarity: np.ndarray) -> np.ndarray:
        return np.clip(1 - similarity, 0, 1)


@dataclass(frozen=True)
class Products:
    """similarity(i, j) = vectors[i] . vectors[j] - offsets[i] * offsets[j].

    Offsets let sparse vectors stand for centred ones, which would be dense.
    """

    vectors: Any
    offsets: np.ndarray | None = None

    def __len__(self) -> int:
        return self.vectors.shape[0]

    @property
    def is_dense(self) -> bool:
        """Whether the vectors are an array of unit rows, and their products plain cosines."""
        return self.offsets is None

    @cached_property
    def _transposed(self) -> csr_array:
        return self.vectors.T.tocsr()

    def _rows(self, rows: np.ndarray) -> Any:
        # `take` is three times quicker than indexing, but sparse arrays lack it.
        return self.vectors.take(rows, 0) if self.is_dense else self.vectors[rows]

    def block(self, rows: np.ndarray) -> np.ndarray:
        if self.offsets is None:
            return self.vectors[rows] @ self.vectors.T
        values = np.multiply.outer(-self.offsets[rows], self.offsets)
        return (self.vectors[rows] @ self._transposed) + values

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        values = np.empty(len(a), self.vectors.dtype)

        def fill(start: int) -> None:
            part = slice(start, start + PAIRS_AT_ONCE)
            left, right = (self._rows(ends[part]) for ends in (a, b))
            if self.offsets is None:
                values[part] = np.einsum("ij,ij->i", left, right)
            else:
                values[part] = (left * right).sum(1) - self.offsets[a[part]] * self.offsets[b[part]]

        in_threads(fill, range(0, len(a), PAIRS_AT_ONCE))
        return values

    def averaged(self, shares: csr_array) -> Products:
        vectors = shares.astype(self.vectors.dtype) @ self.vectors
        return Products(vectors, None if self.offsets is None else shares @ self.offsets)

    @staticmethod
    def distance(similarity: np.ndarray) -> np.ndarray:
        return np.clip((1 - similarity) / 2, 0, 1)


Similarity = Links | Products


def has_direction(vectors: np.ndarray) -> np.ndarray:
    """Which rows are not all zeros."""
    return np.einsum("ij,ij->i", vectors, vectors) > 0


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1; a row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.where(lengths > 0, lengths, 1)[:, None]


def square(similarity: Similarity, rows: np.ndarray) -> np.ndarray:
    """The distances among some items; NaN for one that has no vector."""
    values = np.empty((len(rows), len(rows)))
    for start in range(0, len(rows), ROWS_AT_ONCE):
        part = similarity.block(rows[start : start + ROWS_AT_ONCE])[:, rows]
        values[start : start + ROWS_AT_ONCE] = similarity.distance(part)
    if isinstance(similarity, Products) and similarity.is_dense:
        empty = ~similarity.vectors[rows].any(1)
        values[empty] = values[:, empty] = np.nan
    # Rounding differs between the halves, and SciPy accepts only an exactly symmetric matrix.
    np.minimum(values, values.T, out=values)
    np.fill_diagonal(values, 0)
    return values

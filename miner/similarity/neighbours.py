"""Each item's nearest neighbours, a block of rows at a time."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import blocks, in_threads
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import Links, Similarity, row_numbers, unit

# Above this many vectors, an item is compared only with a pool of those in nearby cells.
EXACT_SEARCH = 40_000
POOL = 12_000
CELL = 400
STRIPES = 16


@dataclass(frozen=True)
class Neighbours:
    """Items x ranks, nearest first. `index` is -1 where an item has no more neighbours."""

    index: np.ndarray
    similarity: np.ndarray

    def graph(self, ranks: int) -> sp.csr_array:
        """Symmetric links to the first ranks."""
        index = self.index[:, :ranks]
        rows = np.repeat(np.arange(len(index)), index.shape[1])
        links = sparse(rows, index.ravel(), (len(index), len(index)))
        return links + links.T


def top(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` highest, highest first."""
    height, width = values.shape
    columns = np.broadcast_to(np.arange(width, dtype=np.int32), values.shape)
    if width > 2 * STRIPES * count:
        # The best values lie in the groups with the best maxima, which are far cheaper to find.
        groups = width // STRIPES
        maxima = values[:, : groups * STRIPES].reshape(height, STRIPES, groups).max(1)
        best = np.argpartition(maxima, -count, axis=1)[:, None, -count:].astype(np.int32)
        members = (best + groups * np.arange(STRIPES, dtype=np.int32)[:, None]).reshape(height, -1)
        columns = np.hstack([members, columns[:, groups * STRIPES :]])
        values = values.ravel().take(columns + np.arange(height)[:, None] * width)
    chosen = np.argpartition(values, -count, axis=1)[:, -count:]
    columns, values = np.take_along_axis(columns, chosen, 1), np.take_along_axis(values, chosen, 1)
    order = np.lexsort((columns, -values))
    return np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)


def closest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    parts = blocks(np.arange(len(vectors)), len(centres))
    return np.concatenate(in_threads(lambda rows: (vectors[rows] @ centres.T).argmax(1), parts))


def _cells(vectors: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Members of each cell of a rough k-means, with the pool to search, which they open."""
    generator = np.random.default_rng(0)
    size, count = len(vectors), len(vectors) // CELL
    sample = vectors[generator.permutation(size)[: 40 * count]]
    centres = sample[:count]
    for _ in range(5):
        cell = closest(sample, centres)
        centres = unit(sparse(cell, np.arange(len(cell)), (count, len(cell))) @ sample)
    members = sparse(closest(vectors, centres), np.arange(size), (count, size))
    sizes = np.diff(members.indptr)
    cells = []
    for number in np.flatnonzero(sizes):
        closeness = centres @ centres[number]
        closeness[number] = np.inf
        order = np.argsort(-closeness)
        pool = members[order[: np.searchsorted(sizes[order].cumsum(), POOL) + 1]].indices
        cells.append((pool[: sizes[number]], pool))
    return cells


def _strongest_links(links: Links, found: Neighbours) -> None:
    matrix = links.matrix
    rows = row_numbers(matrix)
    order = np.lexsort((matrix.indices, -matrix.data, rows))
    rank = np.arange(matrix.nnz) - matrix.indptr[rows]
    wanted = rank < found.index.shape[1]
    found.index[rows[wanted], rank[wanted]] = matrix.indices[order[wanted]]
    found.similarity[rows[wanted], rank[wanted]] = matrix.data[order[wanted]]


def nearest(similarity: Similarity, count: int) -> Neighbours:
    """Items that never meet are not neighbours under `Links`."""
    size = len(similarity)
    count = max(min(count, size - 1), 0)
    found = Neighbours(np.full((size, count), -1, np.int32), np.zeros((size, count), np.float32))
    if count == 0:
        return found
    if isinstance(similarity, Links):
        _strongest_links(similarity, found)
        return found
    vectors = similarity.vectors

    def search_all(rows: np.ndarray) -> None:
        values = similarity.block(rows)
        values[np.arange(len(rows)), rows] = -np.inf
        found.index[rows], found.similarity[rows] = top(values, count)

    def search_pool(cell: tuple[np.ndarray, np.ndarray]) -> None:
        members, pool = cell
        candidates = vectors[pool].T
        for places in blocks(np.arange(len(members)), len(pool)):
            values = vectors[members[places]] @ candidates
            values[np.arange(len(places)), places] = -np.inf
            columns, found.similarity[members[places]] = top(values, count)
            found.index[members[places]] = pool[columns]

    if similarity.offsets is None and size > EXACT_SEARCH and count < POOL:
        in_threads(search_pool, _cells(vectors))
    else:
        in_threads(search_all, blocks(np.arange(size), size))
    return found

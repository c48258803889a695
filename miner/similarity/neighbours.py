"""Each item's nearest neighbours, a block of rows at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.core.codes import combine, pack, place_in_group
from miner.core.parallel import blocks, in_threads
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import Links, Products, Similarity, row_numbers, unit

# Above this many vectors, an item is compared only with a pool of those in nearby cells.
EXACT_SEARCH = 16_000
# The pool is this share of the items, within bounds, and is made of this many cells.
POOL_SHARE = 0.25
POOL_BOUNDS = (7_000, 12_000)
CELLS_A_POOL = 30
# The cells come from a few rounds of k-means on a sample.
SAMPLE_A_CELL = 40
CELL_ROUNDS = 5
# Where too many of an item's nearest are by few artists, this many times more are looked at.
WIDER = 4

# Takes some items, the items that they were compared with, and the similarities between them.
Visit = Callable[[np.ndarray, np.ndarray, np.ndarray], None]


@dataclass(frozen=True)
class Neighbours:
    """Items x ranks, nearest first. `index` is -1 where an item has no more neighbours."""

    index: np.ndarray
    similarity: np.ndarray

    def first(self, ranks: int) -> "Neighbours":
        return Neighbours(self.index[:, :ranks], self.similarity[:, :ranks])

    def graph(self, ranks: int) -> sp.csr_array:
        """Symmetric links to the first ranks."""
        index = self.index[:, :ranks]
        rows = np.repeat(np.arange(len(index)), index.shape[1])
        links = sparse(rows, index.ravel(), (len(index), len(index)))
        return links + links.T


@dataclass(frozen=True)
class Wish:
    """`count` neighbours: none by the item's own artist and at most `per_artist` by another.

    With `per_artist` 0, artists do not matter.
    """

    count: int
    per_artist: int = 0


def _floors(values: np.ndarray, count: int) -> np.ndarray:
    """For each row, a value that `count` of its values reach, and few more."""
    stripes = max(int((values.shape[1] / count) ** 0.5), 1)
    width = values.shape[1] // stripes
    # The maxima of groups of values are far fewer to choose among.
    maxima = values[:, :width].copy()
    for start in range(width, stripes * width, width):
        np.maximum(maxima, values[:, start : start + width], out=maxima)
    maxima.partition(-count, axis=1)
    return maxima[:, -count]


def _descending(values: np.ndarray) -> np.ndarray:
    """Integers of 32 bits that rise as the values fall. A float's bits sort as its size does."""
    bits = values.astype(np.float32).view(np.uint32)
    return np.where(np.signbit(values), bits, 2**31 - 1 - bits)


def top(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` highest, highest first; of equals, the first."""
    height, width = values.shape
    cells = np.flatnonzero(values >= _floors(values, count)[:, None])
    row, column = np.divmod(cells, width)
    # One plain sort of row, value and column takes a quarter of the time of partial argsorts.
    ranked = np.sort(pack(row, _descending(values.ravel()[cells])) * width + column)
    firsts = np.searchsorted(row, np.arange(height))
    columns = (ranked[firsts[:, None] + np.arange(count)] % width).astype(np.int32)
    return columns, np.take_along_axis(values, columns, 1)


def closest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    parts = blocks(np.arange(len(vectors)), len(centres))
    return np.concatenate(in_threads(lambda rows: (vectors[rows] @ centres.T).argmax(1), parts))


def _cells(vectors: np.ndarray, pool_size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Members of each cell of a rough k-means, with the pool to search, which they open."""
    generator = np.random.default_rng(0)
    size, count = len(vectors), len(vectors) * CELLS_A_POOL // pool_size
    sample = vectors[generator.permutation(size)[: SAMPLE_A_CELL * count]]
    centres = sample[:count]
    for _ in range(CELL_ROUNDS):
        cell = closest(sample, centres)
        centres = unit(sparse(cell, np.arange(len(cell)), (count, len(cell))) @ sample)
    members = sparse(closest(vectors, centres), np.arange(size), (count, size))
    sizes = np.diff(members.indptr)
    cells = []
    for number in np.flatnonzero(sizes):
        closeness = centres @ centres[number]
        closeness[number] = np.inf
        order = np.argsort(-closeness)
        pool = members[order[: np.searchsorted(sizes[order].cumsum(), pool_size) + 1]].indices
        cells.append((pool[: sizes[number]], pool))
    return cells


def within_limit(artists: np.ndarray, own: np.ndarray, per_artist: int) -> np.ndarray:
    """Which neighbours `Wish` allows. Each row has their artists, nearest first, and one `own`."""
    if not per_artist:
        return np.ones(artists.shape, bool)
    order = np.argsort(artists, axis=1, kind="stable")
    ordered = np.take_along_axis(artists, order, 1)
    allowed = np.ones(artists.shape, bool)
    beyond = ordered[:, per_artist:] == ordered[:, :-per_artist]
    np.put_along_axis(allowed, order[:, per_artist:], ~beyond, 1)
    return allowed & (artists != own[:, None])


def _top_by_artist(
    values: np.ndarray, artists: np.ndarray, own: np.ndarray, wish: Wish, looked_at: int
) -> tuple[np.ndarray, np.ndarray]:
    """Like `top`, with -inf where a row has no more. `artists` are those of the columns."""
    looked_at = min(looked_at, values.shape[1])
    columns, best = top(values, looked_at)
    allowed = within_limit(artists[columns], own, wish.per_artist)
    first = np.argsort(~allowed, axis=1, kind="stable")[:, : wish.count]
    columns = np.take_along_axis(columns, first, 1)
    best = np.take_along_axis(np.where(allowed, best, -np.inf), first, 1)
    short = np.flatnonzero(np.isneginf(best[:, -1]))
    if len(short) and looked_at < values.shape[1]:
        again = _top_by_artist(values[short], artists, own[short], wish, WIDER * looked_at)
        columns[short], best[short] = again
    return columns, best


def _strongest_links(links: Links, by: np.ndarray, wish: Wish, found: Neighbours) -> None:
    matrix = links.matrix
    rows = row_numbers(matrix)
    order = np.lexsort((matrix.indices, -matrix.data, rows))
    columns, values = matrix.indices[order], matrix.data[order]
    if wish.per_artist:
        earlier = place_in_group(combine(rows, by[columns]))
        allowed = (earlier < wish.per_artist) & (by[columns] != by[rows])
        rows, columns, values = rows[allowed], columns[allowed], values[allowed]
    rank = place_in_group(rows)
    wanted = rank < wish.count
    found.index[rows[wanted], rank[wanted]] = columns[wanted]
    found.similarity[rows[wanted], rank[wanted]] = values[wanted]


def _compare(similarity: Products, most: int, visit: Visit) -> None:
    """Show `visit` each item's similarity to all that may be among its nearest."""
    vectors, everything = similarity.vectors, np.arange(len(similarity))

    def with_all(rows: np.ndarray) -> None:
        values = similarity.block(rows)
        values[np.arange(len(rows)), rows] = -np.inf
        visit(rows, everything, values)

    def with_pool(cell: tuple[np.ndarray, np.ndarray]) -> None:
        members, pool = cell
        candidates = vectors[pool].T
        for places in blocks(np.arange(len(members)), len(pool)):
            values = vectors[members[places]] @ candidates
            values[np.arange(len(places)), places] = -np.inf
            visit(members[places], pool, values)

    pool_size = int(np.clip(POOL_SHARE * len(similarity), *POOL_BOUNDS))
    if similarity.is_dense and len(similarity) > EXACT_SEARCH and WIDER * most < pool_size:
        in_threads(with_pool, _cells(vectors, pool_size))
    else:
        in_threads(with_all, blocks(everything, len(similarity)))


def search(similarity: Similarity, by: np.ndarray, wishes: list[Wish]) -> list[Neighbours]:
    """Meet several wishes with one comparison. `by` is each item's artist.

    Items that never meet are not neighbours under `Links`.
    """
    size = len(similarity)
    # Wishes with the same limit differ only in their length.
    longest = {wish.per_artist: wish.count for wish in sorted(wishes, key=lambda w: w.count)}
    found = {}
    for per_artist, count in longest.items():
        shape = size, max(min(count, size - 1), 0)
        empty = Neighbours(np.full(shape, -1, np.int32), np.zeros(shape, np.float32))
        found[Wish(shape[1], per_artist)] = empty

    def visit(rows: np.ndarray, pool: np.ndarray, values: np.ndarray) -> None:
        for wish, near in found.items():
            if wish.per_artist:
                columns, best = _top_by_artist(values, by[pool], by[rows], wish, WIDER * wish.count)
            else:
                columns, best = top(values, wish.count)
            near.index[rows] = np.where(best > -np.inf, pool[columns], -1)
            near.similarity[rows] = np.where(best > -np.inf, best, 0)

    if isinstance(similarity, Links):
        for wish, near in found.items():
            _strongest_links(similarity, by, wish, near)
    elif size > 1:
        _compare(similarity, max(longest.values()), visit)
    by_limit = {wish.per_artist: near for wish, near in found.items()}
    return [by_limit[wish.per_artist].first(wish.count) for wish in wishes]


def nearest(similarity: Similarity, count: int) -> Neighbours:
    """The nearest items, whoever they are by."""
    return search(similarity, np.arange(len(similarity)), [Wish(count)])[0]

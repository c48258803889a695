"""The papers' co-occurrence counts C, with each item's own count on the diagonal."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.core.codes import changes
from miner.similarity.evidence import Corpus, Lists, Pages, plays_by_code
from parsers.errors import InputError

# The papers' measures hold every pair of a set's members, at about 100 bytes a pair in all.
MAX_PAIRS = 60_000_000


@dataclass(frozen=True)
class CorpusCounts:
    """`together` is C without its diagonal, `own`. `unknown` marks pairs that were not counted."""

    together: sp.csr_array
    own: np.ndarray
    unknown: sp.csr_array


def _counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sp.csr_array:
    """One sort of the cells' numbers is three times quicker than SciPy's way of summing."""
    height, width = map(int, shape)
    kind = np.int32 if height * width < 2**31 else np.int64
    cells: np.ndarray = rows.astype(kind)
    cells *= width
    cells += columns
    cells.sort()
    starts = np.flatnonzero(changes(cells)).astype(np.int32)
    counts, cells = np.diff(starts, append=np.int32(len(cells))).astype(np.float32), cells[starts]
    ends = np.searchsorted(cells, np.arange(height + 1, dtype=kind) * width).astype(np.int32)
    cells %= max(width, 1)
    return sp.csr_array((counts, cells.astype(np.int32, copy=False), ends), shape)


def sparse(
    rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int], values: np.ndarray | None = None
) -> sp.csr_array:
    """Sum the values (or 1) at each place, passing over codes of -1."""
    known = (rows >= 0) & (columns >= 0)
    if not known.all():
        rows, columns = rows[known], columns[known]
        values = None if values is None else values[known]
    if values is None:
        return _counted(rows, columns, shape)
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return sp.csr_array((values, places), shape=shape)


def renumber(kept: np.ndarray, size: int) -> np.ndarray:
    """Maps an item to its place in `kept`; any other item, and -1 itself, to -1."""
    places = np.full(size + 1, -1, np.int32)
    places[kept] = np.arange(len(kept))
    return places


def _count_neighbours(lists: Lists, item: np.ndarray, size: int) -> tuple[sp.csr_array, np.ndarray]:
    pair = (lists.list[1:] == lists.list[:-1]) & (item[1:] != item[:-1])
    forward = sparse(item[:-1][pair], item[1:][pair], (size, size))
    return forward + forward.T, plays_by_code(item, size)


def _count_members(lists: Lists, item: np.ndarray, size: int) -> tuple[sp.csr_array, np.ndarray]:
    members = sparse(lists.list, item, (lists.list.max() + 1, size))
    members.data[:] = 1
    lengths = np.diff(members.indptr).astype(np.int64)
    if min((lengths**2).sum(), size**2) > MAX_PAIRS:
        raise InputError(
            f"{lists.name}: its sets (the largest has {lengths.max():,} members) make more than"
            f" {MAX_PAIRS:,} pairs; use --measure embedding, raise --min-plays or give --items"
        )
    together = members.T.tocsr() @ members
    own = together.diagonal()
    return together - sp.diags_array(own), own


def count_pages(pages: Pages, codes: np.ndarray, size: int) -> CorpusCounts:
    """Where names share a code, or a pair is listed twice, the highest count stands."""
    a, b = np.sort([codes[pages.a], codes[pages.b]], axis=0)
    order = np.lexsort((-np.nan_to_num(pages.pages, nan=-1), b, a))
    rows = order[changes(a[order], b[order])]
    a, b, counts = a[rows], b[rows], pages.pages[rows]
    own = np.zeros(size)
    is_own = (pages.a == pages.b) & (codes[pages.a] >= 0)
    np.fmax.at(own, codes[pages.a[is_own]], pages.pages[is_own])
    pair = (a != b) & (a >= 0)
    a, b, counts = a[pair], b[pair], counts[pair]
    unknown = np.isnan(counts)
    capped = np.where(unknown, 0, np.minimum(counts, np.minimum(own[a], own[b])))
    together, missing = (
        sparse(a, b, (size, size), capped),
        sparse(a[unknown], b[unknown], (size, size)),
    )
    return CorpusCounts(together + together.T, own, missing + missing.T)


def count(corpus: Corpus, kept: np.ndarray, items: int) -> CorpusCounts:
    """One corpus's counts among the kept items. The others keep their places in its lists."""
    item, size = renumber(kept, items)[corpus.item], len(kept)
    if isinstance(corpus, Pages):
        return count_pages(corpus, item, size)
    counter = _count_members if corpus.kind == "set" else _count_neighbours
    together, own = counter(corpus, item, size)
    return CorpusCounts(together.astype(float), own.astype(float), sp.csr_array((size, size)))

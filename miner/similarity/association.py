"""How much more often than chance two names meet: what the embedding is made from."""

import numpy as np
import scipy.sparse as sp

from miner.similarity.cooccurrence import count_pages, sparse
from miner.similarity.evidence import Corpus, Lists, Pages
from miner.similarity.kernels import row_numbers

WINDOW = 3
# A set's members are paired with at most this many of them, the best known, so that pairs grow
# linearly. They are fewer, down to 10, where that keeps a huge corpus within SET_PAIRS.
SPEAKERS = 500
SET_PAIRS = 40_000_000
PERIOD_MONTHS = 3
# Only in part, since a specialist show is a genre.
PROGRAMME_POWER = 0.3
# Below 1, so that a rare neighbour does not count as a great surprise.
CONTEXT_POWER = 0.85
# Above 1, so that a few strong associations outweigh many faint ones.
SHARPNESS = 1.25


def _concentration(codes: np.ndarray, context: np.ndarray) -> np.ndarray:
    """For each play: how many times likelier its name's other plays are to share its context."""
    known = (context >= 0) & (codes >= 0)
    lift = np.ones(len(codes), np.float32)
    if known.any():
        name, context = codes[known], context[known] - context[known].min()
        there = sparse(name, context, (name.max() + 1, context.max() + 1))
        share = (there[name, context] - 1) / (there.sum(1) - 1).clip(1)[name]
        lift[known] = (share / (there.sum(0) / len(name))[context]).clip(1)
    return lift


def _habit(lists: Lists, codes: np.ndarray) -> np.ndarray:
    """For each play: how far rotation and a host's habits, not the music, account for it."""
    rotation = _concentration(codes, lists.month // PERIOD_MONTHS)
    return rotation * _concentration(codes, lists.programme) ** PROGRAMME_POWER


def _neighbour_pairs(
    lists: Lists, rows: np.ndarray, shape: tuple[int, int]
) -> tuple[sp.csr_array, sp.csr_array]:
    """Pairs within a short window: as counted, and discounted where both are there by habit."""
    artist = lists.artist
    artist_lift = _habit(lists, artist)
    row_lift = artist_lift if rows is artist else _habit(lists, rows)
    firsts, seconds, weights = [], [], []
    for gap in range(1, WINDOW + 1):
        at = np.flatnonzero(
            (lists.list[gap:] == lists.list[:-gap]) & (artist[gap:] != artist[:-gap])
        )
        at = at.astype(np.int32)
        firsts.append(at)
        seconds.append(at + gap)
        weights.append(np.full(len(at), gap**-2, np.float32))
    first, second, weight = (np.concatenate(parts) for parts in (firsts, seconds, weights))

    def one_way(a: np.ndarray, b: np.ndarray) -> sp.csr_array:
        lift = np.minimum(row_lift[a], artist_lift[b])
        # As real and imaginary parts, both sums take one sort and keep one layout.
        return sparse(rows[a], artist[b], shape, weight + 1j * (weight / lift))

    forward = one_way(first, second)
    both = forward + (forward.T if rows is artist else one_way(second, first))
    return both.real, both.imag


def _member_pairs(lists: Lists, rows: np.ndarray, shape: tuple[int, int]) -> sp.csr_array:
    """Pairs within sets, weighted so that a member has one vote however large its set."""
    count = lists.list.max() + 1
    members = sparse(lists.list, lists.artist, (count, shape[1]))
    members.data[:] = 1
    sets, most = row_numbers(members), np.clip(SET_PAIRS // len(rows), 10, SPEAKERS)
    best_known = np.lexsort((-members.sum(0)[members.indices], sets))
    votes = 1 / np.clip(np.diff(members.indptr) - 1, 1, most)
    members.data[best_known] = votes[sets] * (np.arange(len(sets)) - members.indptr[sets] < most)
    members.eliminate_zeros()
    held = sparse(rows, lists.list, (shape[0], count))
    held.data[:] = 1
    pairs = held @ members
    owner = np.full(shape[0] + 1, -1)
    owner[rows] = lists.artist
    pairs.data[owner[row_numbers(pairs)] == pairs.indices] = 0
    pairs.eliminate_zeros()
    return pairs


def surprise(pairs: sp.csr_array, discounted: sp.csr_array | None = None) -> sp.csr_array:
    """Positive pointwise mutual information, sharpened."""
    context = pairs.sum(0) ** CONTEXT_POWER
    expected = pairs.sum(1)[row_numbers(pairs)] * (context / (context.sum() or 1))[pairs.indices]
    seen = pairs if discounted is None else discounted
    values = (np.log(seen.data / expected).clip(0) ** SHARPNESS).astype(np.float32)
    result = sp.csr_array((values, pairs.indices.copy(), pairs.indptr.copy()), pairs.shape)
    result.eliminate_zeros()
    return result


def associate(corpus: Corpus, artists: int, titles: int | None = None) -> sp.csr_array:
    """Artists (or, given their number, titles) by the artists that they meet."""
    rows = corpus.artist if titles is None else corpus.item
    shape = (artists if titles is None else titles, artists)
    if isinstance(corpus, Pages):
        pairs = count_pages(corpus, rows, shape[0]).together
        if titles is not None:
            named = np.unique(rows, return_index=True)[1]
            pairs = pairs @ sparse(rows[named], corpus.artist[named], shape)
        return surprise(pairs)
    if corpus.kind == "set":
        return surprise(_member_pairs(corpus, rows, shape))
    return surprise(*_neighbour_pairs(corpus, rows, shape))


def record_labels(lists: Lists, artists: int) -> sp.csr_array:
    """Artists by the record labels that they share with another artist."""
    signed = sparse(lists.artist, lists.label, (artists, lists.label.max() + 1))
    signed.data[:] = 1
    return surprise(signed[:, signed.sum(0) > 1])

"""How much more often than chance two names meet: what the embedding is made from."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import scipy.sparse as sp

from miner.core import memory
from miner.similarity.cooccurrence import count_pages, sparse
from miner.similarity.evidence import Corpus, Lists, Pages, plays_by_code
from miner.similarity.kernels import row_numbers

WINDOW = 3
# A set's members are paired with at most this many of them, the best known, so that pairs grow
# linearly. They are fewer, down to FEWEST_SPEAKERS, where that keeps a corpus within SET_PAIRS.
SPEAKERS = 100
FEWEST_SPEAKERS = 10
SET_PAIRS = 40_000_000
# What an association costs, with the copies that the embedding makes of it.
BYTES_PER_PAIR = 60
PERIOD_MONTHS = 3
# Only in part, since a specialist show is a genre.
PROGRAMME_POWER = 0.3
# Below 1, so that a rare neighbour does not count as a great surprise.
CONTEXT_POWER = 0.85
# Above 1, so that a few strong associations outweigh many faint ones.
SHARPNESS = 1.25
# Pairs are made a block at a time, so that they are never all held before they are summed.
BLOCK_PAIRS = 1_000_000
# Each block costs a pass over the sum or the plays, so a large corpus has larger blocks.
MOST_BLOCKS = 24

# The places of two plays, and the weight of their meeting.
Meetings = tuple[np.ndarray, np.ndarray, np.ndarray]


def _concentration(codes: np.ndarray, context: np.ndarray) -> np.ndarray:
    """For each play: how many times likelier its name's other plays are to share its context."""
    known = (context >= 0) & (codes >= 0)
    lift = np.ones(len(codes), np.float32)
    if known.any():
        name, context = codes[known], context[known]
        there = sparse(name, context, (name.max() + 1, context.max() + 1))
        share = (there.data - 1) / (there.sum(1) - 1).clip(1)[row_numbers(there)]
        there.data = (share / (there.sum(0) / len(name))[there.indices]).clip(1)
        lift[known] = there[name, context]
    return lift


def _habit(lists: Lists, codes: np.ndarray) -> np.ndarray:
    """For each play: how far rotation and a host's habits, not the music, account for it."""
    rotation = _concentration(codes, lists.month // PERIOD_MONTHS)
    return rotation * _concentration(codes, lists.programme) ** PROGRAMME_POWER


def _meetings(lists: Lists, at: np.ndarray, gaps: Sequence[int]) -> Meetings:
    """The plays by other artists that are these gaps away from some plays, in the same list."""
    firsts, seconds, weights = [], [], []
    number, artist = lists.list[at], lists.artist[at]
    for gap in gaps:
        other = (at + gap).clip(0, len(lists.list) - 1)
        meet = (other == at + gap) & (lists.list[other] == number) & (lists.artist[other] != artist)
        firsts.append(at[meet])
        seconds.append(other[meet])
        weights.append(np.full(len(firsts[-1]), gap**-2, np.float32))
    first, second, weight = np.concatenate(firsts), np.concatenate(seconds), np.concatenate(weights)
    return first, second, weight if lists.weight is None else weight * lists.weight[first]


def _onward(lists: Lists) -> Iterator[Meetings]:
    """Every meeting once, for a block of lists at a time."""
    size = len(lists.list)
    step = max(BLOCK_PAIRS // WINDOW, size // MOST_BLOCKS)
    for start in range(0, size, step):
        yield _meetings(lists, np.arange(start, min(start + step, size)), range(1, WINDOW + 1))


def _discounted(weight: np.ndarray, habit: np.ndarray, other_habit: np.ndarray) -> np.ndarray:
    """A meeting as counted, and discounted where both are there by habit.

    The two are the real and imaginary parts, so that their sums take one sort and one layout.
    """
    return weight + 1j * (weight / np.minimum(habit, other_habit))


def _speakers(lists: Lists, artists: int) -> sp.csr_array:
    """Sets by their best known artists, weighted so that a set gives each member one vote."""
    members = sparse(lists.list, lists.artist, (lists.list.max() + 1, artists))
    members.data[:] = 1
    most = np.clip(SET_PAIRS // len(lists.list), FEWEST_SPEAKERS, SPEAKERS)
    votes = 1 / np.clip(np.diff(members.indptr) - 1, 1, most)
    sets = row_numbers(members)
    best_known = np.lexsort((-members.sum(0)[members.indices], sets))
    members.data[best_known] = votes[sets] * (np.arange(len(sets)) - members.indptr[sets] < most)
    members.eliminate_zeros()
    return members


def _chance(met: np.ndarray) -> np.ndarray:
    """Each column's share of the meetings that chance would bring."""
    context = met.clip(0) ** CONTEXT_POWER
    return (context / (context.sum() or 1)).astype(np.float32)


def surprise(pairs: sp.csr_array, chance: np.ndarray | None = None) -> sp.csr_array:
    """Positive pointwise mutual information, sharpened. Complex pairs are discounted ones."""
    counted = pairs.real
    chance = _chance(counted.sum(0)) if chance is None else chance
    expected = np.repeat(counted.sum(1), np.diff(pairs.indptr)) * chance[pairs.indices]
    seen = pairs.data.imag if np.iscomplexobj(pairs.data) else pairs.data
    values = (np.log(seen / expected).clip(0) ** SHARPNESS).astype(np.float32, copy=False)
    result = sp.csr_array((values, pairs.indices.copy(), pairs.indptr.copy()), pairs.shape)
    result.eliminate_zeros()
    return result


def _row_blocks(pairs: np.ndarray, most: int = 0) -> Iterator[slice]:
    """Ranges of rows that hold about BLOCK_PAIRS, or `most` ranges, given each row's pairs."""
    step = max(BLOCK_PAIRS, pairs.sum() // most if most else 0)
    ends = np.searchsorted(pairs.cumsum(), np.arange(step, pairs.sum(), step))
    return (slice(a, b) for a, b in pairwise(np.unique([0, *ends, len(pairs)]).tolist()))


def _artists_in_sequences(lists: Lists, artists: int) -> Iterator[sp.csr_array]:
    habit, shape = _habit(lists, lists.artist), (artists, artists)
    onward = sp.csr_array(shape, dtype=np.complex64)
    for first, second, weight in _onward(lists):
        values = _discounted(weight, habit[first], habit[second])
        onward += sparse(lists.artist[first], lists.artist[second], shape, values)
    back = onward.T.tocsr()
    chance = _chance((onward.sum(1) + back.sum(1)).real)
    for block in _row_blocks(np.diff(onward.indptr) + np.diff(back.indptr)):
        yield surprise(onward[block] + back[block], chance)


def _titles_in_sequences(lists: Lists, titles: int, artists: int) -> Iterator[sp.csr_array]:
    """Titles seldom meet an artist twice, so their pairs are too many to hold at once."""
    met = np.zeros(artists)
    for *ends, weight in _onward(lists):
        met += sum(np.bincount(lists.artist[end], weight, artists) for end in ends)
    chance = _chance(met)
    habit, artist_habit = _habit(lists, lists.item), _habit(lists, lists.artist)
    gaps = [gap for gap in range(-WINDOW, WINDOW + 1) if gap]
    for block in _row_blocks(len(gaps) * plays_by_code(lists.item, titles), MOST_BLOCKS):
        at = np.flatnonzero((lists.item >= block.start) & (lists.item < block.stop))
        own, other, weight = _meetings(lists, at, gaps)
        values = _discounted(weight, habit[own], artist_habit[other])
        rows, shape = lists.item[own] - block.start, (block.stop - block.start, artists)
        yield surprise(sparse(rows, lists.artist[other], shape, values), chance)


def _in_sets(lists: Lists, rows: np.ndarray, shape: tuple[int, int]) -> Iterator[sp.csr_array]:
    speakers = _speakers(lists, shape[1])
    held = sparse(rows, lists.list, (shape[0], speakers.shape[0]))
    held.data[:] = 1
    owner = np.zeros(shape[0] + 1, np.int32)
    owner[rows] = lists.artist
    # An artist is no company for itself or for its own titles.
    member = held.tocoo()
    by_artist = sparse(member.col, owner[member.row], speakers.shape)
    chance = _chance(held.sum(0) @ speakers - (by_artist * speakers).sum(0))
    most_pairs = (held @ np.diff(speakers.indptr)).clip(max=shape[1]).astype(np.int64)
    if rows is lists.artist:  # only the artists' pairs are held all at once
        job = f"pairing the members of {np.count_nonzero(np.diff(speakers.indptr)):,} sets"
        memory.check_memory(BYTES_PER_PAIR * int(most_pairs.sum()), job, "give fewer of them")
    for block in _row_blocks(most_pairs):
        pairs = held[block] @ speakers
        pairs.data[owner[block][row_numbers(pairs)] == pairs.indices] = 0
        pairs.eliminate_zeros()
        yield surprise(pairs, chance)


def associations(corpus: Corpus, artists: int, titles: int | None = None) -> Iterator[sp.csr_array]:
    """Artists (or, given their number, titles) by the artists that they meet, in blocks of rows."""
    if isinstance(corpus, Pages):
        return iter([surprise(_page_pairs(corpus, artists, titles))])
    if corpus.kind == "set":
        rows, height = (corpus.artist, artists) if titles is None else (corpus.item, titles)
        return _in_sets(corpus, rows, (height, artists))
    if titles is None:
        return _artists_in_sequences(corpus, artists)
    return _titles_in_sequences(corpus, titles, artists)


def _page_pairs(pages: Pages, artists: int, titles: int | None) -> sp.csr_array:
    if titles is None:
        return count_pages(pages, pages.artist, artists).together
    named = np.unique(pages.item, return_index=True)[1]
    owners = sparse(pages.item[named], pages.artist[named], (titles, artists))
    return count_pages(pages, pages.item, titles).together @ owners


def associate(corpus: Corpus, artists: int, titles: int | None = None) -> sp.csr_array:
    """All the rows of `associations`."""
    return sp.vstack(list(associations(corpus, artists, titles)), format="csr")


def record_labels(lists: Lists, artists: int) -> sp.csr_array:
    """Artists by the record labels that they share with another artist."""
    signed = sparse(lists.artist, lists.label, (artists, lists.label.max() + 1))
    signed.data[:] = 1
    return surprise(signed[:, signed.sum(0) > 1])


def air_slots(lists: Lists, artists: int) -> sp.csr_array:
    """Artists by the stations and hours that favour them. A format station is a genre."""
    if lists.slot is None or lists.kind == "set":
        return sp.csr_array((artists, 0), dtype=np.float32)
    return surprise(sparse(lists.artist, lists.slot, (artists, lists.slot.max() + 1), lists.weight))

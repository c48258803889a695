"""How much more often than chance two names meet: what the embedding is made from."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from miner.core import memory
from miner.core.codes import by_appearance, number_distinct, total_by_row
from miner.core.parallel import handed_out
from miner.similarity.cooccurrence import count_pages, sparse
from miner.similarity.evidence import Corpus, Lists, Pages, plays_by_code
from miner.similarity.kernels import row_numbers
from miner.similarity.windows import Windows, row_blocks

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


def _concentration(codes: np.ndarray, context: np.ndarray, power: float = 1) -> np.ndarray:
    """For each play: how many times likelier its name's other plays are to share its context."""
    lift, known = np.ones(len(codes), np.float32), (codes >= 0) & (context >= 0)
    if not known.any():
        return lift
    name, context = (codes, context) if known.all() else (codes[known], context[known])
    cell, example = number_distinct(name, context)
    there, name, context = plays_by_code(cell, len(example)), name[example], context[example]
    share = (there - 1) / (total_by_row(name, there) - 1).clip(1)
    usual = total_by_row(context, there) / len(cell)
    lift[known] = ((share / usual).clip(1) ** power).astype(np.float32)[cell]
    return lift


def _habit(lists: Lists, codes: np.ndarray) -> np.ndarray:
    """For each play: how far rotation and a host's habits, not the music, account for it."""
    rotation = _concentration(codes, lists.month // PERIOD_MONTHS)
    rotation *= _concentration(codes, lists.programme, PROGRAMME_POWER)
    return rotation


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


def _in_sequences(lists: Lists, rows: np.ndarray, shape: tuple[int, int]) -> Iterator[sp.csr_array]:
    windows = Windows(lists.artist, lists.list, [gap**-2 for gap in range(1, WINDOW + 1)])
    artist_habit = _habit(lists, lists.artist)
    habit = artist_habit if rows is lists.artist else _habit(lists, rows)
    company = windows.company() * (1 if lists.weight is None else lists.weight)
    chance = _chance(np.bincount(lists.artist, company, shape[1]))

    def value(at: np.ndarray, other: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """A meeting as counted, and discounted where both are there by habit.

        The two are the real and imaginary parts, so that their sums take one sort and one layout.
        """
        both = np.empty(weight.shape, np.complex64)
        both.real = weight if lists.weight is None else weight * lists.weight[at, None]
        both.imag = both.real / np.minimum(habit[at, None], artist_habit.take(other))
        return both

    return windows.count(rows, shape, partial(surprise, chance=chance), value)


class _Members(NamedTuple):
    """A block of names, with only the sets that hold one of them."""

    held: sp.csr_array  # names by sets
    artist: np.ndarray  # of each name
    speakers: sp.csr_array  # sets by artists


def _paired(chance: np.ndarray, members: _Members) -> sp.csr_array:
    pairs = members.held @ members.speakers
    pairs.data[members.artist[row_numbers(pairs)] == pairs.indices] = 0
    pairs.eliminate_zeros()
    return surprise(pairs, chance)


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

    def members(block: slice) -> _Members:
        own = held[block]
        place, sets = by_appearance(own.indices)
        own = sp.csr_array((own.data, place, own.indptr), (own.shape[0], len(sets)))
        return _Members(own, owner[block], speakers[sets])

    return handed_out(partial(_paired, chance), members, row_blocks(most_pairs))


def associations(corpus: Corpus, artists: int, titles: int | None = None) -> Iterator[sp.csr_array]:
    """Artists (or, given their number, titles) by the artists that they meet, in blocks of rows."""
    if isinstance(corpus, Pages):
        return iter([surprise(_page_pairs(corpus, artists, titles))])
    rows, height = (corpus.artist, artists) if titles is None else (corpus.item, titles)
    return (_in_sets if corpus.kind == "set" else _in_sequences)(corpus, rows, (height, artists))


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

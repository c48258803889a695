"""Lists given more than once: a file read again, pressings of a disc, editions of a compilation.

Comparing every pair is out of reach for a million discs. So lists are put in buckets that copies
are likely to share, and each is compared with the longest of its bucket.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, first_rows, run_numbers
from miner.core.sets import Sets

# Shorter lists can be alike by chance, so they are copies only if their names agree too.
FEWEST_TELLING = 5
# The share of the longer set's members that another edition has, with its name or without.
EDITION_SHARE, RENAMED_EDITION_SHARE = 0.6, 0.8
# The share of a sequence's songs and steps that a fuller export of it has.
EXPORT_SHARE = 0.9
MINHASH_ROUNDS = 4


class Members:
    """The distinct items of each list. Lists are numbered from 0, and none is empty."""

    def __init__(self, lists: Array, items: Array) -> None:
        self.sets = Sets.of(lists, items + 1, 0)
        self.items = self.sets.items(slice(None)) - 1
        self.sizes = np.diff(self.sets.starts)

    def digest(self, how: np.ufunc, seed: int) -> Array:
        """A code for each list, from random numbers that stand for its items."""
        numbers = np.random.default_rng(seed).integers(0, 2**62, self.items.max() + 1)
        return pd.factorize(how.reduceat(numbers[self.items], self.sets.starts[:-1]))[0]

    def against_longest(self, bucket: Array) -> tuple[Array, Array, Array]:
        """Lists that do not lead their bucket, the leaders, and how many items each pair shares."""
        order = np.argsort(-self.sizes, kind="stable")
        leader = order[first_rows(bucket[order])][bucket]
        lists = np.flatnonzero(leader != np.arange(len(leader)))
        return lists, leader[lists], self.sets.shared(lists, leader[lists])


def _set_buckets(members: Members, name: Array) -> Iterator[Array]:
    whole = members.digest(np.add, 0)
    yield combine(whole, name)
    yield whole
    for turn in range(1, MINHASH_ROUNDS + 1):
        least = members.digest(np.minimum, turn)
        yield combine(least, name)
        yield combine(least, members.digest(np.maximum, turn))


def other_editions(lists: Array, song: Array, name: Array, is_disc: Array) -> Array:
    """Marks the rows of sets of which a longer or an earlier edition is there.

    Only a disc may come out again under another name. Two people's collections are two, and so
    are two countries' charts.
    """
    lists = pd.factorize(lists)[0]
    members, first = Members(lists, song), first_rows(lists)
    name, is_disc = name[first], is_disc[first]
    copy = np.zeros(len(name), bool)
    for bucket in _set_buckets(members, name) if len(name) > 1 else ():
        these, leaders, shared = members.against_longest(combine(bucket, (name + 1) * ~is_disc))
        share, telling = shared / members.sizes[leaders], shared >= FEWEST_TELLING
        named_alike = name[these] == name[leaders]
        enough = np.where(named_alike, EDITION_SHARE, RENAMED_EDITION_SHARE)
        copy[these] |= (telling & (share >= enough)) | (named_alike & (share == 1))
    return copy[lists]


def equal_lists(lists: Array, item: Array, name: Array) -> Array:
    """Marks the rows of lists that an earlier one of their name equals. Lists are contiguous."""
    starts = changes(lists)
    lists = run_numbers(starts)
    at_place = combine(item, np.arange(len(lists)) - np.flatnonzero(starts)[lists])
    content = pd.factorize(combine(Members(lists, at_place).digest(np.add, 0), name[starts]))[0]
    return (first_rows(content)[content] != np.arange(len(content)))[lists]


def edited_lists(lists: Array, song: Array, origin: Array) -> Array:
    """Marks the rows of sequences that a fuller one of their `origin` nearly holds."""
    starts = changes(lists)
    lists, origin = run_numbers(starts), origin[starts]
    copy = np.zeros(len(origin), bool)
    if np.bincount(origin).max() > 1:
        step = combine(np.roll(song, 1), song)[~starts] + song.max() + 1
        members = Members(np.r_[lists, lists[~starts]], np.r_[song, step])
        these, _, shared = members.against_longest(origin)
        copy[these] = shared >= EXPORT_SHARE * members.sizes[these]
    return copy[lists]

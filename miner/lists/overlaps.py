"""Sequences without times that several files hold: exports that grew, slid on or were cut short.

Without times, rows are the same plays only if whole stretches agree. Two lists that begin alike
and then part are two lists.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.codes import (
    Array,
    changes,
    combine,
    first_rows,
    place_in_group,
    run_numbers,
    stable_order,
)
from miner.lists.copies import EXPORT_SHARE, FEWEST_TELLING

# A list's opening is tried at this many places, those with the most rows after them.
_PLACES_TRIED = 4
# Shorter days of two stations can be alike by chance.
_FEWEST_OF_A_DAY = 3


@dataclass
class Sequences:
    """Rows, list by list in order."""

    lists: Array  # numbered from 0, in the order of the input
    song: Array
    file: Array

    def __post_init__(self) -> None:
        self.starts = np.flatnonzero(changes(self.lists))
        self.lengths = np.diff(self.starts, append=len(self.lists))
        self.place = np.arange(len(self.lists)) - self.starts[self.lists]
        self.left = self.lengths[self.lists] - self.place

    def _openings(self, scope: Array, length: int) -> tuple[Array, Array]:
        """Lists, and rows of other files from which the same `length` songs follow."""
        rows = np.flatnonzero((self.left >= length) & (scope >= 0))
        rows = rows[np.isin(self.song[rows], self.song[self.starts])]
        key = combine(scope[rows], *(self.song[rows + step] for step in range(length)))
        table = pd.DataFrame({"row": rows, "key": key, "file": self.file[rows]})
        places = table.iloc[stable_order(self.left.max() - self.left[rows])]
        places = places.groupby("key").head(_PLACES_TRIED)
        pairs = table[self.place[rows] == 0].merge(places, on="key", suffixes=("", "_there"))
        pairs = pairs[pairs.file != pairs.file_there]
        return self.lists[pairs.row], pairs.row_there.to_numpy()

    def _agree(self, lists: Array, rows: Array, length: Array) -> Array:
        pair = np.repeat(np.arange(len(lists)), length)
        step = np.arange(len(pair)) - (np.cumsum(length) - length)[pair]
        differ = self.song[self.starts[lists][pair] + step] != self.song[rows[pair] + step]
        return np.bincount(pair, differ, len(lists)) == 0

    def held_elsewhere(self, scope: Array, fewest: int) -> Array:
        """Marks the opening rows of lists that lie within, or go on from, another in their scope.

        The two must share `fewest` rows. A scope below 0 leaves a list out.
        """
        lists, rows = self._openings(scope, fewest)
        others, length = self.lists[rows], np.minimum(self.lengths[lists], self.left[rows])
        own, longer = self.lengths[lists], self.lengths[others]
        # Of two that begin alike, the longer or else the earlier one stands.
        yields = (self.place[rows] > 0) | (own < longer) | ((own == longer) & (lists > others))
        found = yields & self._agree(lists, rows, length)
        lists, others, length = lists[found], others[found], length[found]
        # Where each seems to go on from the other, the longer stretch is believed.
        stretch = pd.Series(length).groupby([lists, others]).max()
        back = stretch.reindex(pd.MultiIndex.from_arrays([others, lists]), fill_value=0).to_numpy()
        found = (length > back) | ((length == back) & (lists > others))
        held = np.zeros(len(self.starts), np.int64)
        np.maximum.at(held, lists[found], length[found])
        return self.place < held[self.lists]


def same_days(day: Array, export: Array, song: Array, timed: Array) -> Array:
    """Marks rows of a day without times whose plays a fuller export of that day has, in any order.

    `export` tells files and stations apart. The day's fullest export is one with times, if any.
    """
    holding = pd.factorize(combine(day, export))[0]
    first, sizes = first_rows(holding), np.bincount(holding)
    ranked = np.lexsort((-sizes, ~timed[first]))
    fullest = ranked[first_rows(day[first][ranked])][day]
    play = combine(day, song, place_in_group(combine(holding, song)))
    in_fullest = np.bincount(play, holding == fullest)[play] > 0
    shared = np.bincount(holding, in_fullest)[holding]
    smaller = np.minimum(sizes[holding], sizes[fullest])
    enough = shared >= np.maximum(EXPORT_SHARE * smaller, _FEWEST_OF_A_DAY)
    return in_fullest & enough & (holding != fullest) & ~timed


def overlapping(lists: Array, song: Array, file: Array, name: Array, vouched: Array) -> Array:
    """Marks rows that another file's list of the same name holds. Lists are contiguous.

    Any overlap will do among lists with one code in `vouched`; others need a telling one.
    """
    sequences = Sequences(run_numbers(changes(lists)), song, file)
    return sequences.held_elsewhere(name, FEWEST_TELLING) | sequences.held_elsewhere(vouched, 1)

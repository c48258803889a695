"""Lists that no times cut: discs, albums, playlists, and the days of a log of dates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, first_rows, last_marked, total_by_row
from miner.core.strings import encode, filled
from miner.lists.clock import DAY
from miner.lists.file_names import dates_in_names
from miner.lists.kinds import Kinds
from miner.lists.placement import NO_DATE, Placement
from miner.lists.programmes import programme_codes
from miner.lists.sameness import caseless

# Artists with this many tracks each under one album name have namesake albums, not a compilation.
TRACKS_OF_OWN_ALBUM = 3
_USED = (
    *("source", "artist", "title", "album", "album_artist", "folder", "list_name"),
    *("programme", "note", "plays"),
)


@dataclass
class Untimed:
    """The rows that no time places, and an array for each of their attributes."""

    rows: pd.DataFrame
    at: Array  # places in the whole table
    file: Array
    lists: Array
    name: Array  # playlist, programme and day
    dated: Array
    is_set: Array


def _albums(rows: pd.DataFrame, file: Array) -> Array:
    """A catalogue's lists. A track on no album is alone."""
    album = combine(file, caseless(rows.album), caseless(rows.album_artist), caseless(rows.folder))
    credit = combine(album, caseless(rows.artist))
    artists = np.bincount(album[first_rows(credit)])
    namesakes = (np.bincount(album) >= TRACKS_OF_OWN_ALBUM * artists)[album]
    namesakes &= ~filled(rows.album_artist) & ~filled(rows.folder)
    alone = np.where(filled(rows.album), 0, np.arange(1, len(rows) + 1))
    return combine(album, np.where(namesakes, credit + 1, 0), alone)


def _days(rows: pd.DataFrame, kinds: Kinds, at: Array) -> tuple[Array, Array]:
    """Each row's day, or NO_DATE; and marks for those that have it from their file's name."""
    file, dated = kinds.file[at], kinds.dated[at]
    # A row without a date belongs to the day of the row above it.
    above = last_marked(dated | changes(file))
    when = np.where(dated[above], kinds.wall[at][above], NO_DATE)
    # A lone list was played on the day in its name; a collection was only exported then.
    playlist = encode(rows["list_name"])[0]
    several = playlist != playlist[last_marked(changes(file))]
    lone = ~kinds.is_set[at] & (total_by_row(file, dated | several) == 0)
    in_name = dates_in_names(rows["source"], lone, in_folders=False)
    return np.where(lone, in_name, when), in_name != NO_DATE


def _ranks(lists: Array, position: Array) -> Array:
    """File order, but that of `position` in lists where each row has one of its own."""
    slot = combine(lists, pd.factorize(position)[0] + 1)
    usable = total_by_row(lists, np.isnan(position) | (np.bincount(slot)[slot] > 1)) == 0
    rows = np.flatnonzero(usable)
    rank = np.arange(len(lists))
    # A list's rows change places among themselves, so lists stay where they were.
    rank[rows[np.lexsort((position[rows], lists[rows]))]] = rows[np.lexsort((rows, lists[rows]))]
    return rank


def place_others(rows: pd.DataFrame, kinds: Kinds, placement: Placement) -> Untimed:
    """Place the rows that have no list yet."""
    at = np.flatnonzero(placement.lists < 0)
    rows = rows[[name for name in _USED if name in rows]]
    rows = rows if len(at) == len(rows) else rows.take(at)
    file, corpus = kinds.file[at], placement.counted_with[placement.corpus[at]]
    when, from_name = _days(rows, kinds, at)
    day = pd.factorize(when // DAY)[0]
    name = combine(encode(rows.list_name)[0], programme_codes(rows.programme), day)
    lists = combine(file, corpus, name)
    if (catalogue := kinds.catalogue[at]).any():
        album = np.zeros(len(rows), np.int64)
        album[catalogue] = _albums(rows[catalogue], file[catalogue]) + 1
        lists = combine(lists, album)
    placement.lists[at] = lists + placement.lists.max() + 1
    placement.when[at], placement.dated_by_name = when, at[from_name]
    if from_name.any():
        placement.assumptions.append(
            f"Lists dated by their file's name: {len(np.unique(lists[from_name])):,}."
        )
    if kinds.position is not None:
        position = np.where(kinds.is_set[at], np.nan, kinds.position[at])
        placement.rank[at] = at[_ranks(lists, position)]
    return Untimed(rows, at, file, lists, name, when != NO_DATE, kinds.is_set[at])

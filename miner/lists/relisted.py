"""Which rows without times another list already counts."""

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, first_rows, place_in_group, total_by_row
from miner.core.strings import encode, filled, matches
from miner.lists import copies, overlaps
from miner.lists.clock import DAY
from miner.lists.entries import play_counts
from miner.lists.file_names import origins
from miner.lists.kinds import Kinds
from miner.lists.placement import COPY, EDITION, NO_DATE, Placement
from miner.lists.programmes import programme_codes
from miner.lists.sameness import Songs, loose
from miner.lists.untimed import Untimed
from parsers.contract import EDITIONS


def _later_editions(lists: Untimed, origin: Array) -> Array:
    """Fetched releases say by their source which are editions of one album."""
    source, paths = encode(lists.rows["source"])
    fetched = matches(paths, f"^{EDITIONS}")[source]
    return fetched & (lists.file != lists.file[first_rows(origin)][origin])


def _counted_again(lists: Untimed, song: Array, origin: Array) -> Array:
    """Marks rows with play counts that are given again: equal, or in a later state of their file.

    Counts differ from person to person and from year to year, so nothing less is a copy.
    """
    rows = np.flatnonzero(filled(lists.rows["plays"]))
    file, song = lists.file[rows], combine(song[rows], lists.name[rows])
    content = combine(song, play_counts(lists.rows)[rows])
    again = np.zeros(len(origin), bool)
    again[rows] = copies.equal_lists(file, content, np.zeros_like(file))
    rows, file, song = (column[~again[rows]] for column in (rows, file, song))
    latest = pd.Series(file).groupby(combine(origin[rows], song)).transform("max")
    again[rows] = file < latest.to_numpy()
    return again


def _editions(lists: Untimed, rows: Array, song: Array, origin: Array) -> Array:
    """A disc goes by its title; other sets by their own names, or else by their file's."""
    table, own = lists.rows, lists.lists
    album = loose(table["album"])
    varies = ~filled(table["album"]) | (album != album[first_rows(own)][own])
    is_disc = total_by_row(own, varies) == 0
    # A lone track is no edition of anything, but another export of its catalogue may have it.
    lone = np.bincount(own)[own] == 1
    turn = (place_in_group(combine(lists.file, song, album)) + 1) * lone
    nameless = ~is_disc & ~lone & ~filled(table["list_name"])
    name = combine(np.where(is_disc, album, lists.name), is_disc, turn, (origin + 1) * nameless)
    copy = copies.other_editions(own[rows], song[rows], name[rows], is_disc[rows])
    if len(loose_rows := np.flatnonzero(nameless[rows])):
        order = rows[loose_rows][
            by_list := np.lexsort((song[rows[loose_rows]], own[rows[loose_rows]]))
        ]
        copy[loose_rows[by_list]] |= copies.equal_lists(own[order], song[order], lists.name[order])
    return copy


def _worth_identifying(lists: Untimed, rows: Array, songs: Songs) -> Array:
    """The rows of sequences that share a name with another file's and spell a title otherwise."""
    files = pd.Series(lists.file[rows]).groupby(lists.name[rows])
    rows = rows[(files.transform("min") < files.transform("max")).to_numpy()]
    at, own = lists.at[rows], lists.lists[rows]
    # One step from title to title, written in two ways, is the sign of a respelt copy.
    gist, written = songs.gist(at), songs.written[at]
    step = combine(lists.name[rows], gist, np.roll(gist, 1))
    inside = ~changes(own)
    ways = pd.Series(written[inside]).groupby(step[inside]).transform("nunique").to_numpy()
    return at[np.isin(own, own[inside][ways > 1])]


def _sequences(
    lists: Untimed, rows: Array, songs: Songs, origin: Array, placement: Placement
) -> Array:
    """`rows` are list by list, in order."""
    at, own, file = lists.at[rows], lists.lists[rows], lists.file[rows]
    song = songs.identified(_worth_identifying(lists, rows, songs))[1][at]
    corpus = placement.counted_with[placement.corpus[at]]
    # Stations may play one syndicated list, and one station's day is one list in any file.
    name = combine(lists.name[rows], (corpus + 1) * placement.named[corpus])
    known = lists.dated[rows] | filled(lists.rows["list_name"])[rows]
    scope = combine(name, corpus, (origin[rows] + 1) * ~known)
    # A file that comes again may share a song or two by chance; a day or a named list may not.
    copy = copies.equal_lists(own, song, name)
    if file.min() < file.max():
        left = np.flatnonzero(~copy)
        vouched = np.where(known, scope, -1)
        copy[left] = overlaps.overlapping(
            *(each[left] for each in (own, song, file, name, vouched))
        )
    if len(whole := np.flatnonzero(total_by_row(own, copy) == 0)):
        edited = combine(scope, (origin[rows] + 1) * ~lists.dated[rows])
        copy[whole] = copies.edited_lists(own[whole], song[whole], edited[whole])
    return copy


def _note_days(rows: pd.DataFrame, kinds: Kinds, songs: Songs, placement: Placement) -> None:
    """Note the days without times that another file has, with times or in another order."""
    counts = (placement.when != NO_DATE) & ~filled(rows["note"]) & ~kinds.is_set
    # What a log has twice, its export without times has twice too.
    counts &= ((placement.repeat == 0) | kinds.in_log) & (play_counts(rows) == 1)
    day = placement.when // DAY
    at = np.flatnonzero(counts & np.isin(day, np.unique(day[counts & ~kinds.in_log])))
    corpus, timed = placement.counted_with[placement.corpus[at]], kinds.in_log[at]
    day = combine(pd.factorize(day[at])[0], corpus * bool(placement.named[corpus].all()))
    # Where every row names its programme, a rerun is another programme's plays.
    unnamed = total_by_row(day, ~filled(rows["programme"])[at]) > 0
    day = combine(day, (programme_codes(rows["programme"])[at] + 1) * ~unnamed)
    export = combine(corpus, (kinds.file[at] + 1) * ~timed)
    if (rivals := total_by_row(day, export != export[first_rows(day)][day]) > 0).any():
        at, day = at[rivals], pd.factorize(day[rivals])[0]
        song = songs.identified(at)[1][at]
        placement.repeat[at[overlaps.same_days(day, export[rivals], song, timed[rivals])]] = COPY


def note_relisted(
    rows: pd.DataFrame, lists: Untimed, kinds: Kinds, songs: Songs, placement: Placement
) -> None:
    """Note, in the placement, the rows of `lists` that do not count."""
    table, origin = lists.rows, origins(lists.rows["source"])
    counts = ~filled(table["note"])
    counted = filled(table["plays"]) if "plays" in table else np.zeros(len(table), bool)
    if lists.lists.any() and (counts & (lists.is_set | counted)).any():
        song = combine(loose(table["artist"]), loose(table["title"]))
        if counted.any():
            placement.repeat[lists.at[counts & _counted_again(lists, song, origin)]] = COPY
        later = counts & _later_editions(lists, origin)
        placement.repeat[lists.at[later]] = EDITION
        if len(sets := np.flatnonzero(counts & lists.is_set & ~counted & ~later)):
            placement.repeat[lists.at[sets[_editions(lists, sets, song, origin)]]] = EDITION
    if lists.lists.any() and len(order := np.flatnonzero(counts & ~lists.is_set & ~counted)):
        order = order[np.lexsort((placement.rank[lists.at[order]], lists.lists[order]))]
        placement.repeat[lists.at[order[_sequences(lists, order, songs, origin, placement)]]] = COPY
    if lists.dated.any() and kinds.file.any():
        _note_days(rows, kinds, songs, placement)

"""Lists that no times cut: discs, albums, playlists, and the days of a log of dates."""

import numpy as np
import pandas as pd

from miner.core.codes import (
    Array,
    changes,
    combine,
    first_rows,
    last_marked,
    stable_order,
    total_of,
)
from miner.core.strings import encode, filled
from miner.lists import copies
from miner.lists.clock import DAY
from miner.lists.kinds import Kinds
from miner.lists.placement import COPY, EDITION, NO_DATE, Layout
from miner.lists.song_codes import caseless, loose, song_codes

# Artists with this many tracks each under one album name have namesake albums, not a compilation.
TRACKS_OF_OWN_ALBUM = 3
_USED = [
    "source",
    "line",
    "artist",
    "title",
    "album",
    "album_artist",
    "folder",
    "list_name",
    "programme",
    "note",
]


def _albums(rows: pd.DataFrame, file: Array) -> Array:
    """A catalogue's lists. A track on no album is alone."""
    album = combine(file, caseless(rows.album), caseless(rows.album_artist), caseless(rows.folder))
    credit = combine(album, caseless(rows.artist))
    artists = np.bincount(album[first_rows(credit)])
    namesakes = (np.bincount(album) >= TRACKS_OF_OWN_ALBUM * artists)[album]
    namesakes &= ~filled(rows.album_artist) & ~filled(rows.folder)
    alone = np.where(filled(rows.album), 0, np.arange(1, len(rows) + 1))
    return combine(album, np.where(namesakes, credit + 1, 0), alone)


def _set_names(rows: pd.DataFrame, lists: Array, name: Array) -> Array:
    """A disc goes by its title; other sets, whose tracks' albums vary, by their own names."""
    album = loose(rows.album)
    varies = ~filled(rows.album) | (album != album[first_rows(lists)][lists])
    is_disc = total_of(lists, varies) == 0
    # A lone track is no edition of anything, but its file may have been given twice.
    lone = np.bincount(lists)[lists] == 1
    return combine(np.where(is_disc, album, name), is_disc, rows.line.to_numpy() * lone)


def place_others(rows: pd.DataFrame, kinds: Kinds, layout: Layout) -> None:
    """Fill in the layout for the rows that have no list yet."""
    place = np.flatnonzero(layout.lists < 0)
    rows = rows[_USED] if len(place) == len(rows) else rows[_USED].take(place)
    file, corpus, dated = kinds.file[place], layout.corpus[place], kinds.dated[place]
    # A row without a date belongs to the day of the row above it.
    above = last_marked(dated | changes(file))
    when = np.where(dated[above], kinds.wall[place][above], NO_DATE)
    day = pd.factorize(when // DAY)[0]
    name = combine(encode(rows.list_name)[0], caseless(rows.programme), day)
    lists = combine(file, corpus, name)
    if (catalogue := kinds.catalogue[place]).any():
        album = np.zeros(len(rows), np.int64)
        album[catalogue] = _albums(rows[catalogue], file[catalogue]) + 1
        lists = combine(lists, album)
    layout.lists[place] = lists + layout.lists.max() + 1
    layout.when[place] = when
    if not lists.any():
        return

    counts, is_set = ~filled(rows.note), kinds.is_set[place]
    if len(sets := np.flatnonzero(counts & is_set)):
        song = combine(loose(rows.artist), loose(rows.title))
        copy = copies.other_editions(lists[sets], song[sets], _set_names(rows, lists, name)[sets])
        layout.repeat[place[sets[copy]]] = EDITION
    if len(order := np.flatnonzero(counts & ~is_set)):
        order = order[stable_order(lists[order])]
        # Stations may play one syndicated list, and one station's day is one list in any file.
        name = combine(name, (corpus + 1) * layout.named[corpus])
        origin = combine(corpus, (encode(rows.source)[0] + 1) * (when == NO_DATE))
        copy = copies.other_exports(
            lists[order], song_codes(rows)[order], name[order], origin[order]
        )
        layout.repeat[place[order[copy]]] = COPY

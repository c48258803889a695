"""Identified entries and page counts, reduced to integer codes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from miner.core.frames import take_rows
from miner.core.keys import name_keys
from miner.identify.lookup import locate, split_names
from parsers.errors import InputError


@dataclass(frozen=True)
class Lists:
    """One corpus's plays of one kind, in order. A code of -1 means unknown."""

    name: str
    kind: str
    item: np.ndarray
    artist: np.ndarray
    list: np.ndarray
    month: np.ndarray
    label: np.ndarray
    programme: np.ndarray

    def where(self, mask: np.ndarray) -> Lists:
        arrays = {k: v[mask] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **arrays)


@dataclass(frozen=True)
class Pages:
    """One table of page counts. `a` and `b` number its names, which `item` and `artist` decode."""

    name: str
    item: np.ndarray
    artist: np.ndarray
    a: np.ndarray
    b: np.ndarray
    pages: np.ndarray


Corpus = Lists | Pages
Weights = Mapping[str, float | str] | None


@dataclass(frozen=True)
class Evidence:
    """`items` has artist, title, plays and the artist's number in `artists` (`by`).

    `plays` holds the entries that count, list by list, with their `item`.
    """

    level: str
    items: pd.DataFrame
    artists: pd.DataFrame
    corpora: tuple[Corpus, ...]
    plays: pd.DataFrame

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(corpus.name for corpus in self.corpora))

    def only(self, name: str) -> Evidence:
        """The same items, seen through one corpus."""
        return replace(self, corpora=tuple(c for c in self.corpora if c.name == name))

    def weigh(self, weights: Weights) -> list[tuple[Corpus, float]]:
        """Each corpus that has a say, with its weight."""
        given = {}
        for name, weight in (weights or {}).items():
            if name not in self.names:
                raise InputError(f"--weight: no corpus {name!r}; there is {', '.join(self.names)}")
            given[name] = float(pd.to_numeric(weight, errors="coerce"))
            if not 0 <= given[name] < np.inf:
                raise InputError(f"--weight {name}={weight}: give a number, 0 or more")
        weighed = [(c, given.get(c.name, 1.0)) for c in self.corpora if given.get(c.name) != 0]
        if not weighed:
            raise InputError("--weight: every corpus has weight 0")
        return weighed

    @cached_property
    def spellings(self) -> pd.DataFrame:
        """Each way in which an item was written, the commonest first."""
        written = ["artist", "title"] if self.level == "title" else ["artist"]
        plays = self.plays.loc[self.plays["item"] >= 0, ["item", *written]]
        table = plays.groupby(["item", *written], sort=False).size().reset_index(name="plays")
        table = table.sort_values(["item", "plays"], ascending=[True, False], ignore_index=True)
        return table if self.level == "title" else table.assign(title="")

    def locate(self, names: pd.DataFrame) -> np.ndarray:
        """The item that each row of artist (and title) names, or -1."""
        return locate(names, self.items, lambda: self.spellings)

    def locate_artists(self, names: pd.DataFrame) -> np.ndarray:
        return locate(names, self.artists, lambda: artist_spellings(self.spellings, self.items))


def artist_spellings(spellings: pd.DataFrame, items: pd.DataFrame) -> pd.DataFrame:
    """Items' spellings as spellings of their artists."""
    return spellings.assign(title="", item=items.by.to_numpy()[spellings["item"]])


def _codes(column: pd.Series, counted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the counted rows' values, commonest first; also gives one row of each value."""
    codes, distinct = pd.factorize(column)
    codes = codes[counted]
    counts = np.bincount(codes, minlength=len(distinct))
    counts[distinct == ""] = 0
    used = np.flatnonzero(counts)
    # Ties are settled by the value, so that numbers do not depend on the order of the input.
    used = used[distinct[used].astype("str").argsort()]
    used = used[np.argsort(-counts[used], kind="stable")]
    number = np.full(len(distinct), -1, np.int32)
    number[used] = np.arange(len(used))
    example = np.zeros(len(distinct), np.int64)
    example[codes] = np.arange(len(codes))
    return number[codes], example[used]


def tally(codes: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(codes[codes >= 0], minlength=size)


def mentions(corpus: Corpus, codes: np.ndarray, size: int) -> np.ndarray:
    """The plays or pages of each of the corpus's `item` or `artist` codes."""
    if isinstance(corpus, Lists):
        return tally(codes, size)
    own = (corpus.a == corpus.b) & (codes[corpus.a] >= 0)
    return np.bincount(codes[corpus.a[own]], np.nan_to_num(corpus.pages[own]), size)


def _months(entries: pd.DataFrame, counted: np.ndarray) -> np.ndarray:
    months = entries.played_at.to_numpy()[counted].astype("datetime64[M]").astype(np.int64)
    dated = entries.time_precision.isin(["date", "full"]).to_numpy()[counted]
    return np.where(dated, months + 1970 * 12, -1).astype(np.int32)


def _add_names(table: pd.DataFrame, names: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Find page counts' names in the table, adding those that no list holds."""
    numbers = locate(names, table)
    new = names[numbers < 0]
    codes = pd.factorize(name_keys(new.artist) + "\t" + name_keys(new.title))[0]
    numbers[numbers < 0] = len(table) + codes
    new = new.iloc[np.unique(codes, return_index=True)[1]].assign(plays=0)
    return pd.concat([table, new], ignore_index=True), numbers


def choose_level(entries: pd.DataFrame, page_counts: pd.DataFrame) -> str:
    titled = (entries.song_id != "").any() or (
        len(page_counts) > 0 and (split_names(page_counts.a.drop_duplicates()).title != "").any()
    )
    return "title" if titled else "artist"


PLAY_COLUMNS = [
    *("artist", "title", "corpus", "kind", "list", "played_at", "time_precision", "programme"),
    *("album", "list_name", "genre", "source", "line"),
]


def collect(entries: pd.DataFrame, page_counts: pd.DataFrame, level: str) -> Evidence:
    counted = np.flatnonzero((entries.note == "") & (entries.artist_id != ""))
    counted = counted[np.argsort(entries["list"].to_numpy()[counted], kind="stable")]
    artist, example = _codes(entries.artist_id, counted)
    names = entries.clean_artist.array.take(counted[example])
    artists = pd.DataFrame({"artist": names, "title": "", "plays": tally(artist, len(example))})
    item, items = artist, artists.assign(by=np.arange(len(artists)))
    if level == "title":
        item, example = _codes(entries.song_id, counted)
        songs = entries[["clean_artist", "clean_title", "version"]].take(counted[example])
        suffix = (" (" + songs.version + ")").where(songs.version != "", "")
        items = pd.DataFrame({"artist": songs.clean_artist, "title": songs.clean_title + suffix})
        items = items.assign(plays=tally(item, len(example)), by=artist[example])
        items = items.reset_index(drop=True)

    # An album names a set; in a log it would only weigh the model down.
    disc = entries.album.where(entries.kind == "set", "")
    plays = take_rows(entries[PLAY_COLUMNS].assign(album=disc), counted).assign(item=item)
    label, month = _codes(entries.label, counted)[0], _months(entries, counted)
    programme = _codes(entries.programme, counted)[0]
    lists = plays["list"].to_numpy(np.int32)
    corpora: list[Corpus] = []
    for (name, kind), rows in plays.groupby(["corpus", "kind"], observed=True).indices.items():
        columns = (codes[rows] for codes in (item, artist, lists, month, label, programme))
        corpora.append(Lists(name, kind, *columns))

    for setting, counts in page_counts.groupby("setting", observed=True):
        codes, written = pd.factorize(pd.concat([counts.a, counts.b]))
        named = split_names(pd.Series(written))
        artists, by = _add_names(artists, named.assign(title=""))
        if level == "artist":
            items, found = artists.assign(by=np.arange(len(artists))), by
        elif (named.title != "").any():
            items, found = _add_names(items, named)
            items.loc[found, "by"] = by
        else:
            found = np.full(len(by), -1)
        pages = counts.pages.to_numpy(float, na_value=np.nan)
        a, b = codes.reshape(2, -1)
        corpora.append(Pages(str(setting) or "pages", found, by, a, b, pages))
    return Evidence(level, items.astype({"by": np.int32}), artists, tuple(corpora), plays)

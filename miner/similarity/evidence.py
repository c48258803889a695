"""Identified entries and page counts, reduced to integer codes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from miner.core.frames import take_rows
from miner.core.keys import name_keys
from miner.identify.lookup import locate, split_names
from miner.lists.entries import play_counts
from miner.reference.artists import Reference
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
    """What the measures learn from. Items and artists are numbered, the most played first."""

    level: str
    items: pd.DataFrame  # artist, title, plays, artist_id, song_id, and `by`, a row of `artists`
    artists: pd.DataFrame  # artist, title (empty), plays, artist_id
    corpora: tuple[Corpus, ...]
    plays: pd.DataFrame  # the entries that count, list by list, with their `item`
    # Each item's `featuring` and `version`; empty texts at the level of artists.
    credits: pd.DataFrame = field(default_factory=pd.DataFrame)
    reference: Reference = field(default_factory=lambda: Reference(built_in=False))
    # For each of `plays`, its place among the entries.
    rows: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))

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


def _codes(
    column: pd.Series, counted: np.ndarray, plays: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Number the counted rows' values, the most played first; also gives one row of each value."""
    codes, distinct = pd.factorize(column)
    codes = codes[counted]
    rows = np.bincount(codes, minlength=len(distinct))
    totals = rows if plays is None else np.bincount(codes, plays, len(distinct))
    used = np.flatnonzero((rows > 0) & (distinct != ""))
    # Ties are settled by the value, so that numbers do not depend on the order of the input.
    used = used[distinct[used].astype("str").argsort()]
    used = used[np.argsort(-totals[used], kind="stable")]
    number = np.full(len(distinct), -1, np.int32)
    number[used] = np.arange(len(used))
    example = np.zeros(len(distinct), np.int64)
    example[codes] = np.arange(len(codes))
    return number[codes], counted[example[used]]


def tally(codes: np.ndarray, size: int, plays: np.ndarray | None = None) -> np.ndarray:
    """The rows of each code, or the sum of their plays, passing over codes of -1."""
    return np.bincount(codes + 1, plays, size + 1)[1:].astype(np.int64)


def mentions(corpus: Corpus, codes: np.ndarray, size: int) -> np.ndarray:
    """The rows or pages of each of the corpus's `item` or `artist` codes."""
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
    ids = {name: "" for name in ("artist_id", "song_id") if name in table}
    return pd.concat([table, new.assign(**ids)], ignore_index=True), numbers


def choose_level(entries: pd.DataFrame, page_counts: pd.DataFrame) -> str:
    titled = (entries.song_id != "").any() or (
        len(page_counts) > 0 and (split_names(page_counts.a.drop_duplicates()).title != "").any()
    )
    return "title" if titled else "artist"


CREDITS = ["featuring", "version"]
PLAY_COLUMNS = [
    *("artist", "title", "corpus", "kind", "list", "played_at", "time_precision", "programme"),
    *("album", "list_name", "genre", "source", "line"),
]


def _texts(entries: pd.DataFrame, name: str, rows: np.ndarray) -> pd.Series:
    return pd.Series(entries[name].array.take(rows)).astype("str")


def _as_items(artists: pd.DataFrame) -> pd.DataFrame:
    return artists.assign(song_id="", by=np.arange(len(artists)))


def _number_artists(
    entries: pd.DataFrame, counted: np.ndarray, plays: np.ndarray | None
) -> tuple[np.ndarray, pd.DataFrame]:
    artist, example = _codes(entries.artist_id, counted, plays)
    columns = {
        "artist": _texts(entries, "clean_artist", example),
        "title": "",
        "plays": tally(artist, len(example), plays),
        "artist_id": _texts(entries, "artist_id", example),
    }
    return artist, pd.DataFrame(columns)


def _number_songs(
    entries: pd.DataFrame, counted: np.ndarray, plays: np.ndarray | None, artist: np.ndarray
) -> tuple[np.ndarray, pd.DataFrame, pd.DataFrame]:
    song, example = _codes(entries.song_id, counted, plays)
    by = np.zeros(len(example) + 1, np.int32)
    by[song] = artist
    credits = pd.DataFrame({name: _texts(entries, name, example) for name in CREDITS})
    suffix = (" (" + credits.version + ")").where(credits.version != "", "")
    columns = {
        "artist": _texts(entries, "clean_artist", example),
        "title": _texts(entries, "clean_title", example) + suffix,
        "plays": tally(song, len(example), plays),
        "artist_id": _texts(entries, "artist_id", example),
        "song_id": _texts(entries, "song_id", example),
        "by": by[:-1],
    }
    return song, pd.DataFrame(columns), credits


def _with_pages(evidence: Evidence, page_counts: pd.DataFrame) -> Evidence:
    """Each setting of the page counts is a further corpus, and may bring further names."""
    items, artists, corpora = evidence.items, evidence.artists, list(evidence.corpora)
    for setting, counts in page_counts.groupby("setting", observed=True):
        codes, written = pd.factorize(pd.concat([counts.a, counts.b]))
        named = split_names(pd.Series(written))
        artists, by = _add_names(artists, named.assign(title=""))
        if evidence.level == "artist":
            items, found = _as_items(artists), by
        elif (named.title != "").any():
            items, found = _add_names(items, named)
            items.loc[found, "by"] = by
        else:
            found = np.full(len(by), -1)
        pages = counts.pages.to_numpy(float, na_value=np.nan)
        a, b = codes.reshape(2, -1)
        corpora.append(Pages(str(setting) or "pages", found, by, a, b, pages))
    credits = evidence.credits.reindex(items.index, columns=CREDITS, fill_value="").astype("str")
    items = items.astype({"by": np.int32})
    return replace(evidence, items=items, artists=artists, corpora=tuple(corpora), credits=credits)


def collect(
    entries: pd.DataFrame, page_counts: pd.DataFrame, level: str, reference: Reference
) -> Evidence:
    counted = np.flatnonzero((entries.note == "") & (entries.artist_id != ""))
    counted = counted[np.argsort(entries["list"].to_numpy()[counted], kind="stable")]
    counted = counted.astype(np.int32)
    weights = play_counts(entries)[counted] if "plays" in entries else None
    artist, artists = _number_artists(entries, counted, weights)
    item, items, credits = artist, _as_items(artists), pd.DataFrame()
    if level == "title":
        item, items, credits = _number_songs(entries, counted, weights, artist)

    # An album names a set; in a log it would only weigh the model down.
    disc = entries.album.where(entries.kind == "set", "")
    plays = take_rows(entries[PLAY_COLUMNS].assign(album=disc), counted).assign(item=item)
    if weights is not None:
        plays["plays"] = weights
    label, month = _codes(entries.label, counted)[0], _months(entries, counted)
    programme = _codes(entries.programme, counted)[0]
    lists = plays["list"].to_numpy(np.int32)
    corpora: list[Corpus] = []
    for (name, kind), rows in plays.groupby(["corpus", "kind"], observed=True).indices.items():
        columns = (codes[rows] for codes in (item, artist, lists, month, label, programme))
        corpora.append(Lists(name, kind, *columns))
    evidence = Evidence(level, items, artists, tuple(corpora), plays, credits, reference, counted)
    return _with_pages(evidence, page_counts)

"""From identified entries and page counts to the evidence."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from miner.core import strings
from miner.core.frames import take_rows
from miner.core.keys import name_keys
from miner.identify.lookup import locate, split_names
from miner.lists.entries import play_counts
from miner.reference.artists import Reference
from miner.similarity.evidence import Corpus, Evidence, Lists, Pages, plays_by_code
from miner.similarity.word_use import find_words

# Specialist shows come back weekly, and last about this long.
HOURS_A_SLOT = 2
SLOTS = 7 * 24 // HOURS_A_SLOT
WORDED = ("artist", "title", "album")
CREDITS = ["featuring", "version"]
PLAY_COLUMNS = [
    *("artist", "title", "corpus", "kind", "list", "played_at", "time_precision", "programme"),
    *("album", "list_name", "genre", "source", "line"),
]


def _codes(
    column: pd.Series, counted: np.ndarray, plays: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Number the counted rows' values, the most played first; also gives one row of each value."""
    codes, distinct = strings.encode(column)
    codes = codes[counted]
    rows = np.bincount(codes, minlength=len(distinct))
    totals = rows if plays is None else np.bincount(codes, plays, len(distinct))
    used = np.flatnonzero((rows > 0) & strings.filled(distinct))
    # Ties are settled by the value, so that numbers do not depend on the order of the input.
    used = used[pc.sort_indices(distinct.take(used)).to_numpy()]
    used = used[np.argsort(-totals[used], kind="stable")]
    number = np.full(len(distinct), -1, np.int32)
    number[used] = np.arange(len(used))
    example = np.zeros(len(distinct), np.int32)
    example[codes] = counted
    return number[codes], example[used]


def _months(entries: pd.DataFrame, counted: np.ndarray) -> np.ndarray:
    months = entries.played_at.to_numpy()[counted].astype("datetime64[M]").astype(np.int64)
    dated = entries.time_precision.isin(["date", "full"]).to_numpy()[counted]
    return np.where(dated, months + 1970 * 12, -1).astype(np.int32)


def _slots(entries: pd.DataFrame, counted: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """A number for each play's corpus and time of the week. Plays without a time share one."""
    hours = entries.played_at.to_numpy()[counted].astype("datetime64[h]").astype(np.int64)
    timed = entries.time_precision.isin(["clock", "full"]).to_numpy()[counted]
    return (corpus.astype(np.int32) * SLOTS + hours // HOURS_A_SLOT % SLOTS * timed).astype(
        np.int32
    )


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
        "plays": plays_by_code(artist, len(example), plays),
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
        "plays": plays_by_code(song, len(example), plays),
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


def _corpora(
    entries: pd.DataFrame, counted: np.ndarray, item: np.ndarray, artist: np.ndarray
) -> tuple[Corpus, ...]:
    keys = entries[["corpus", "kind"]].take(counted)
    groups = keys.groupby(["corpus", "kind"], observed=True).indices
    columns = {
        "item": item,
        "artist": artist,
        "list": entries["list"].to_numpy()[counted].astype(np.int32),
        "month": _months(entries, counted),
        "label": _codes(entries.label, counted)[0],
        "programme": _codes(entries.programme, counted)[0],
    }
    if sum(kind == "sequence" for _, kind in groups) > 1:
        columns["slot"] = _slots(entries, counted, strings.encode(keys.corpus)[0])
    if len(groups) == 1:
        return tuple(Lists(name, kind, **columns) for name, kind in groups)
    return tuple(Lists(name, kind, **columns).where(rows) for (name, kind), rows in groups.items())


def number_entries(
    entries: pd.DataFrame,
    page_counts: pd.DataFrame,
    level: str,
    reference: Reference,
    coded: Mapping[str, pd.Series],
) -> Evidence:
    """`coded` holds those of the entries' columns that are already coded."""
    counted = np.flatnonzero(~strings.filled(entries.note) & strings.filled(entries.artist_id))
    order = np.argsort(entries["list"].to_numpy()[counted], kind="stable")
    counted = counted[order].astype(np.int32)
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
    corpora = _corpora(entries, counted, item, artist)
    evidence = Evidence(level, items, artists, corpora, plays, credits, reference, counted)
    evidence = _with_pages(evidence, page_counts)
    written = [coded.get(name, entries[name]) for name in WORDED]
    return replace(evidence, words=find_words(written, counted, artist, plays.corpus))

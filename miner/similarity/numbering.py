"""From identified entries and page counts to the evidence."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import (
    by_appearance,
    combine,
    first_rows,
    number_distinct,
    run_numbers,
    stable_order,
)
from miner.core.frames import take_rows
from miner.core.keys import name_keys
from miner.core.parallel import blockwise
from miner.core.spilling import spilled_column, within_memory
from miner.identify.clean_names import CleanNames
from miner.identify.lookup import locate, split_names
from miner.identify.review import with_version
from miner.lists.entries import has_clock, is_dated, overlaid, play_counts
from miner.lists.programmes import programmes
from miner.reference.artists import Reference
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import Corpus, Evidence, Lists, Pages, plays_by_code
from miner.similarity.word_use import find_words
from parsers.coded import blank_column, constant

# Specialist shows come back weekly, and last about this long.
HOURS_A_SLOT = 2
SLOTS = 7 * 24 // HOURS_A_SLOT
WORDED = ("artist", "title", "album")
CREDITS = ["featuring", "version"]
PLAY_COLUMNS = [
    *("corpus", "kind", "list", "played_at", "time_precision", "programme"),
    *("album", "list_name", "genre", "source", "line"),
]


@dataclass(frozen=True)
class _Alike:
    """The counted rows in groups: those of one record in one corpus, which are written alike."""

    of_play: np.ndarray
    example: np.ndarray  # a row of the entries for each group
    plays: np.ndarray


def _alike(entries: pd.DataFrame, names: CleanNames, counted: np.ndarray) -> _Alike:
    group = combine(names.of_row[counted], strings.encode(entries.corpus)[0][counted])
    example = np.full(group.max(initial=-1) + 1, -1, np.int32)
    example[group] = counted
    used = example >= 0
    weights = play_counts(entries)[counted] if "plays" in entries else None
    plays = plays_by_code(group, len(used), weights)
    return _Alike(run_numbers(used)[group], example[used], plays[used])


def _by_plays(texts: pa.Array, plays: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the texts, the most played first and -1 for an empty one. Also a place of each."""
    # Ties are settled by the text, so that numbers do not depend on the order of the input.
    rank = pc.rank(texts, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    place = first_rows(rank)
    used = np.flatnonzero(strings.filled(texts)[place])
    used = used[np.argsort(-np.bincount(rank, plays)[used], kind="stable")]
    return renumber(used, len(place))[rank], place[used]


def _number_ids(names: CleanNames, column: str, alike: _Alike) -> tuple[np.ndarray, np.ndarray]:
    """Each group's number by one of its ids, and for each number a row of the entries."""
    texts, place = names.columns[column]
    code, first = number_distinct(place[names.of_row[alike.example]])
    rows = alike.example[first]
    number, example = _by_plays(
        texts.take(place[names.of_row[rows]]), np.bincount(code, alike.plays)
    )
    return number[code], rows[example]


def _context(column: pd.Series) -> np.ndarray:
    """A number for each row's text, or -1."""
    if not strings.filled(column).any():
        return constant(np.int32(-1), len(column))
    codes, texts = strings.encode(column)
    rows = plays_by_code(codes, len(texts))
    return _by_plays(strings.choose(rows > 0, texts, ""), rows)[0][codes]


def _months(plays: pd.DataFrame) -> np.ndarray:
    def months(times: np.ndarray, dated: np.ndarray) -> np.ndarray:
        day, days = by_appearance(times.astype("datetime64[D]").view(np.int64))
        month = days.view("datetime64[D]").astype("datetime64[M]").astype(np.int32)
        return np.where(dated, month[day] + 1970 * 12, -1)

    return blockwise(months, plays.played_at.to_numpy(), is_dated(plays))


def _slots(plays: pd.DataFrame) -> np.ndarray:
    """A number for each play's corpus and time of the week. Plays without a time share one."""

    def slots(times: np.ndarray, timed: np.ndarray, corpus: np.ndarray) -> np.ndarray:
        hours = times.astype("datetime64[h]").view(np.int64)
        return (corpus * SLOTS + hours // HOURS_A_SLOT % SLOTS * timed).astype(np.int32)

    corpus = strings.encode(plays.corpus)[0]
    return blockwise(slots, plays.played_at.to_numpy(), has_clock(plays), corpus)


def _add_names(table: pd.DataFrame, names: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Find page counts' names in the table, adding those that no list holds."""
    numbers = locate(names, table)
    new = names[numbers < 0]
    codes = pd.factorize(name_keys(new.artist) + "\t" + name_keys(new.title))[0]
    numbers[numbers < 0] = len(table) + codes
    new = new.iloc[np.unique(codes, return_index=True)[1]].assign(plays=0)
    ids = {name: "" for name in ("artist_id", "song_id") if name in table}
    return pd.concat([table, new.assign(**ids)], ignore_index=True), numbers


def choose_level(names: CleanNames, page_counts: pd.DataFrame) -> str:
    titled = names.filled("song_id").any() or (
        len(page_counts) > 0 and (split_names(page_counts.a.drop_duplicates()).title != "").any()
    )
    return "title" if titled else "artist"


def _as_items(artists: pd.DataFrame) -> pd.DataFrame:
    return artists.assign(song_id="", by=np.arange(len(artists)))


def _number_artists(names: CleanNames, alike: _Alike) -> tuple[np.ndarray, pd.DataFrame]:
    artist, example = _number_ids(names, "artist_id", alike)
    columns = {
        "artist": names.at("clean_artist", example),
        "title": strings.series(strings.blanks(len(example))),
        "plays": plays_by_code(artist, len(example), alike.plays),
        "artist_id": names.at("artist_id", example),
    }
    return artist, pd.DataFrame(columns)


def _number_songs(
    names: CleanNames, alike: _Alike, artist: np.ndarray
) -> tuple[np.ndarray, pd.DataFrame, pd.DataFrame]:
    song, example = _number_ids(names, "song_id", alike)
    by = np.zeros(len(example) + 1, np.int32)
    by[song] = artist

    def texts(name: str) -> pd.Series:
        return spilled_column(names.at(name, example))

    credits = pd.DataFrame({name: texts(name) for name in CREDITS})
    title = strings.array(names.at("clean_title", example))
    title = spilled_column(strings.series(with_version(title, strings.array(credits.version))))
    columns = {
        "artist": texts("clean_artist"),
        "title": title,
        "plays": plays_by_code(song, len(example), alike.plays),
        "artist_id": texts("artist_id"),
        "song_id": texts("song_id"),
        "by": by[:-1],
    }
    return song, pd.DataFrame(columns, copy=False), credits


def _spellings(
    entries: pd.DataFrame, alike: _Alike, item: np.ndarray, items: pd.DataFrame, level: str
) -> pd.DataFrame:
    """Each way, other than its own name, in which an item was written; the commonest first."""
    written = ["artist", "title"] if level == "title" else ["artist"]

    def differs(rows: np.ndarray, item: np.ndarray) -> np.ndarray:
        found = np.zeros(len(rows), bool)
        for name in written:
            own = strings.array(items[name]).take(item)
            found |= ~strings.equal(strings.array(entries[name].iloc[rows]), own)
        return found

    codes = (strings.encode(entries[name])[0][alike.example] for name in written)
    spelling, first = number_distinct(item + 1, *codes)
    plays, item, rows = (
        plays_by_code(spelling, len(first), alike.plays),
        item[first],
        alike.example[first],
    )
    del spelling, first
    other = np.flatnonzero(item >= 0)
    other = other[blockwise(differs, rows[other], item[other])]
    other = other[np.lexsort((-plays[other], item[other]))]
    texts = {name: strings.texts_at(entries[name], rows[other]) for name in written}
    table = pd.DataFrame({"item": item[other], **texts, "plays": plays[other]})
    return table if level == "title" else table.assign(title="")


def _plays(entries: pd.DataFrame, counted: np.ndarray, level: str) -> pd.DataFrame:
    """Without the names that `item` gives."""
    plays = entries[PLAY_COLUMNS if level == "title" else ["title", *PLAY_COLUMNS]]
    # An album names a set; in a log it would only weigh the model down.
    in_log, blank = ~strings.is_among(entries.kind, ["set"]), blank_column(len(entries))
    if in_log.any():
        disc = blank if in_log.all() else overlaid(entries.album, blank, in_log)
        plays = plays.assign(album=disc.set_axis(entries.index))
    plays = take_rows(plays, counted)
    if strings.filled(plays.programme).any():
        plays = plays.assign(programme=strings.coded(programmes(plays)))
    return plays.assign(plays=play_counts(entries)[counted]) if "plays" in entries else plays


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


def _corpora(plays: pd.DataFrame, label: np.ndarray, artist: np.ndarray) -> tuple[Corpus, ...]:
    group = combine(*(strings.encode(plays[key])[0] for key in ("corpus", "kind")))
    keys = plays[["corpus", "kind"]].take(first_rows(group))
    columns = {
        "item": plays["item"].to_numpy(),
        "artist": artist,
        "list": plays["list"].to_numpy(np.int32),
        "month": _months(plays),
        "label": label,
        "programme": _context(plays.programme),
    }
    if (keys.kind == "sequence").sum() > 1:
        columns["slot"] = _slots(plays)
    if len(keys) == 1:
        return (Lists(*keys.iloc[0], **columns),)
    rows = np.split(stable_order(group), np.bincount(group).cumsum()[:-1])
    ordered = keys.reset_index(drop=True).sort_values(["corpus", "kind"])
    return tuple(
        Lists(name, kind, **columns).where(rows[n]) for n, name, kind in ordered.itertuples()
    )


def number_entries(
    entries: pd.DataFrame,
    names: CleanNames,
    page_counts: pd.DataFrame,
    level: str,
    reference: Reference,
) -> Evidence:
    counted = np.flatnonzero(~strings.filled(entries.note) & names.filled("artist_id"))
    counted = counted.astype(np.int32)[stable_order(entries["list"].to_numpy()[counted])]
    alike = _alike(entries, names, counted)
    artist, artists = _number_artists(names, alike)
    written = [entries[name] for name in WORDED]

    def number_items() -> tuple[np.ndarray, pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        item, items, credits = artist, _as_items(artists), pd.DataFrame()
        if level == "title":
            item, items, credits = _number_songs(names, alike, artist)
        return item, items, credits, _spellings(entries, alike, item, items, level)

    words, (item, items, credits, spellings), plays = within_memory(
        len(entries),
        lambda: find_words(written, alike.example, artist, entries.corpus.iloc[alike.example]),
        number_items,
        lambda: _plays(entries, counted, level),
    )
    plays = plays.assign(item=item[alike.of_play])
    label = _context(take_rows(entries[["label"]], counted).label)
    corpora = _corpora(plays, label, artist[alike.of_play])
    evidence = Evidence(
        level, items, artists, corpora, plays, credits, reference, counted, words, spellings
    )
    return _with_pages(evidence, page_counts)

"""The distinct rows of the input as integer codes, which is all that merging looks at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import number_distinct, total, total_by_row, within
from miner.core.frames import take
from miner.core.keys import array_keys
from miner.core.parallel import side_by_side
from miner.identify.spellings import Names, album_names, artist_names, title_names
from miner.reference.artists import Reference
from miner.split import notes
from parsers.coded import constant
from parsers.vocabulary.words import BUILT_IN, Vocabulary

IDENTIFIERS = ("artist_mbid", "mbid", "isrc")
LONGEST_TRACK = 10**6  # seconds
# An identifier that more names than this carry is a program's default, and nobody's own.
MOST_NAMES_OF_ID = 4
# With this many titles that are mostly played from it, "Singles" is an artist's album anywhere.
ALBUM_TITLES = 3
_LONGEST_FORMAT = 8  # bytes
_FIELD_OF_LEVEL = {"artist": "artist", "song": "title", "album": "album"}


class Ruling(NamedTuple):
    """A correction, with the records that stand for its two names."""

    decision: str
    level: str
    name: int
    into: int


class Identifier(NamedTuple):
    number: np.ndarray  # for each record; 0 where there is none
    text: pa.Array


@dataclass(frozen=True)
class Records:
    """Arrays with one place for each record. Spelling 0 of every field is the empty text.

    The names in corrections are records too, with no plays, so that they are split, keyed and
    grouped exactly as the data is.
    """

    of_row: np.ndarray
    plays: np.ndarray
    in_corpora: tuple[np.ndarray, np.ndarray, np.ndarray]  # records, their corpora, and the rows
    artist: np.ndarray
    title: np.ndarray
    album: np.ndarray
    album_artist: np.ndarray  # a spelling among `artists`
    track: np.ndarray  # equal for equal track numbers; 0 where unknown
    seconds: np.ndarray  # 0 where unknown
    tracks: pa.Array  # the track numbers' text
    identifiers: dict[str, Identifier]
    artists: Names
    titles: Names
    albums: Names
    rules: list[Ruling]
    vocabulary: Vocabulary
    reference: Reference

    def __len__(self) -> int:
        return len(self.plays)

    @cached_property
    def guests(self) -> tuple[np.ndarray, pa.Array]:
        """Which records name guests, in either field, and those guests."""
        credited = strings.filled(self.artists.guests)[self.artist]
        credited |= strings.filled(self.titles.guests)[self.title]
        return credited, strings.both_texts(
            self.artists.guests.take(self.artist[credited]),
            self.titles.guests.take(self.title[credited]),
        )


def _rule_fields(corrections: pd.DataFrame) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {"artist": [], "title": [], "album": [], "album_artist": []}
    for rule in corrections.itertuples():
        for name in (rule.name, rule.into):
            record = {"artist": rule.artist, _FIELD_OF_LEVEL[rule.level]: name}
            record["album_artist"] = rule.artist if rule.level == "album" else ""
            for field, values in fields.items():
                values.append(record.get(field, ""))
    return fields


def text_column(entries: pd.DataFrame, field: str) -> pa.Array:
    return strings.array(entries[field]) if field in entries else strings.blanks(len(entries))


def _spellings(columns: list[pd.Series]) -> tuple[np.ndarray, pa.Array]:
    """The columns' codes, one after another, and the spellings that they stand for."""
    codes, texts = zip(*(strings.encode(strings.coded(column)) for column in columns), strict=True)
    if all(len(other) == 1 for other in texts[1:]):
        return np.concatenate(codes), texts[0]
    shared, written = strings.encode(pa.concat_arrays(texts))
    starts = accumulate(map(len, texts), initial=0)
    places = [own + start for own, start in zip(codes, starts, strict=False)]
    return shared[np.concatenate(places)], written


def _codes(
    entries: pd.DataFrame, field: str, extra: int, key: Callable[[pa.Array], pa.Array]
) -> Identifier:
    if field not in entries or not strings.filled(entries[field]).any():
        return Identifier(np.zeros(len(entries) + extra, np.int8), strings.blanks(1))
    codes, written = strings.encode(entries[field])
    missing = notes.is_missing_artist(written)
    missing |= strings.matches(written, f"^{BUILT_IN.pattern('placeholder_ids')}$")
    numbers, text = strings.encode_sorted(strings.choose(~missing, key(written), ""))
    return Identifier(np.pad(numbers[codes], (0, extra)), text)


def _track_keys(tracks: pa.Array) -> pa.Array:
    return array_keys(strings.sub(tracks, r"^\s*0+|\s*/.*"))


def _read_names(
    entries: pd.DataFrame, corrections: pd.DataFrame, vocabulary: Vocabulary, reference: Reference
) -> tuple[list[np.ndarray], list[Names]]:
    """The codes of artist, title, album and album artist; and the first three's spellings."""
    named = _rule_fields(corrections)
    note, reasons = strings.encode(entries["note"])

    def noted(*wanted: str) -> np.ndarray:
        marked = strings.find(reasons, strings.array(wanted)) >= 0
        return np.pad(marked[note], (0, len(named["title"])))

    def columns(field: str) -> list[pd.Series]:
        own = entries[field] if field in entries else strings.series(strings.blanks(len(entries)))
        return [own, pd.Series(named[field], dtype="str")]

    def read(spellings: Callable[..., Names], *fields: str) -> tuple[np.ndarray, Names]:
        codes, written = _spellings([column for field in fields for column in columns(field)])
        counted = np.zeros(len(written), bool)
        counted[codes[: len(plain)][plain]] = True
        return codes, spellings(written, counted & strings.filled(written), vocabulary, reference)

    plain = noted("")
    (title, titles), (credit, artists), (album, albums) = side_by_side(
        lambda: read(title_names, "title"),
        lambda: read(artist_names, "artist", "album_artist"),
        lambda: read(lambda written, *_: album_names(written, vocabulary), "album"),
    )
    artist, album_artist = np.split(credit, 2)
    album[noted(*notes.NOT_MUSIC)] = 0
    artist[noted(*notes.NOT_MUSIC, notes.NO_ARTIST)] = 0
    title[noted(*notes.NOT_MUSIC, notes.BOILERPLATE, notes.NO_TITLE)] = 0
    return [artist, title, album, album_artist], [artists, titles, albums]


def _in_corpora(entries: pd.DataFrame, of_row: np.ndarray, plays: np.ndarray) -> tuple:
    corpus, corpora = strings.encode(entries["corpus"])
    if len(corpora) == 1:
        return np.arange(len(plays), dtype=np.int32), np.zeros(len(plays), np.int32), plays
    pair, row = number_distinct(of_row, corpus)
    return of_row[row], corpus[row], np.bincount(pair, minlength=len(row))


def _without_defaults(identifier: Identifier, name: np.ndarray) -> Identifier:
    first = number_distinct(identifier.number, name)[1]
    names = np.bincount(identifier.number[first], minlength=len(identifier.text))
    own = names[identifier.number] <= MOST_NAMES_OF_ID
    return Identifier(identifier.number * own, identifier.text)


def _is_no_album(records: Records) -> np.ndarray:
    """Records whose album is a word for a format, or a sign, and is meant as one.

    "Singles" is so meant where many artists share it, in an input that also writes "Single" or
    "Promo" for many; a sign, as soon as two artists share it.
    """
    albums, artist = records.albums, records.artists.key[records.artist]
    # Such a word is short, or common, and most names are neither.
    few = np.bincount(records.album, minlength=len(albums.key)) >= notes.MANY_ARTISTS
    few |= (albums.key == 0) | (strings.lengths(albums.name) <= _LONGEST_FORMAT)
    formats = within(few, notes.is_format(albums.name.filter(few)))
    signs = within(few, strings.matches(albums.name.filter(few), notes.ONLY_SIGNS))
    signs &= albums.key > 0
    habitual = len(np.unique(artist[(formats & (albums.key == 0))[records.album]]))
    formats &= (albums.key > 0) & (habitual >= notes.MANY_ARTISTS)
    found = (formats | signs)[records.album]
    if not found.any():
        return found
    key, title = albums.key[records.album[found]], records.titles.key[records.title]
    own, first = number_distinct(key, artist[found])
    shared = np.bincount(key[first])[key]
    common = shared >= np.where(signs[records.album[found]], 2, notes.MANY_ARTISTS)

    near = np.isin(artist, artist[found])
    song = number_distinct(artist[near], title[near])[0]
    song_plays = total_by_row(song, records.plays[near])[found[near]]
    track, first = number_distinct(own, title[found])
    mostly = 2 * total(track, records.plays[found], len(first)) > song_plays[first]
    is_album = (np.bincount(own[first], mostly)[own] >= ALBUM_TITLES) | (records.track[found] > 0)
    found[found] = common & ~(is_album & formats[records.album[found]])
    return found


def collect(
    entries: pd.DataFrame, corrections: pd.DataFrame, vocabulary: Vocabulary, reference: Reference
) -> Records:
    extra = 2 * len(corrections)
    fields, (artists, titles, albums) = _read_names(entries, corrections, vocabulary, reference)
    track, tracks = _codes(entries, "track_number", extra, _track_keys)
    seconds = constant(np.int32(0), len(entries) + extra)
    if "duration" in entries and entries["duration"].any():
        seconds = seconds.copy()
        seconds[: len(entries)] = entries["duration"].fillna(0).clip(0, LONGEST_TRACK).round()
    ids = {name: _codes(entries, name, extra, array_keys) for name in IDENTIFIERS}
    record, row = number_distinct(
        *fields, track, seconds, *(found.number for found in ids.values())
    )
    of_row, of_rule = record[: len(entries)], record[len(entries) :].reshape(-1, 2).tolist()
    artist, title, album, album_artist = (field[row] for field in fields)
    plays = np.bincount(of_row, minlength=len(row)).astype(np.int32)
    records = Records(
        of_row=of_row,
        plays=plays,
        in_corpora=_in_corpora(entries, of_row, plays),
        artist=artist,
        title=title,
        album=album,
        album_artist=album_artist,
        track=track[row],
        seconds=take(seconds, row),
        tracks=tracks,
        identifiers={
            name: _without_defaults(
                Identifier(found.number[row], found.text),
                artists.key[artist] if name == "artist_mbid" else titles.key[title],
            )
            for name, found in ids.items()
            if len(found.text) > 1
        },
        artists=artists,
        titles=titles,
        albums=albums,
        rules=[
            Ruling(rule.decision, rule.level, *pair)
            for rule, pair in zip(corrections.itertuples(), of_rule, strict=True)
        ],
        vocabulary=vocabulary,
        reference=reference,
    )
    records.album[_is_no_album(records)] = 0
    return records

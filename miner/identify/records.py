"""The distinct rows of the input as integer codes, which is all that merging looks at."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import number
from miner.core.keys import array_keys
from miner.core.parallel import side_by_side
from miner.identify.spellings import Names, album_names, artist_names, title_names
from miner.reference.artists import Reference
from miner.split import notes
from parsers.vocabulary.words import Vocabulary

IDENTIFIERS = ("artist_mbid", "mbid", "isrc")
_FIELD_OF_LEVEL = {"artist": "artist", "song": "title", "album": "album"}


class Rule(NamedTuple):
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
    rules: list[Rule]
    vocabulary: Vocabulary
    reference: Reference

    def __len__(self) -> int:
        return len(self.plays)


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


def _spellings(
    columns: list[pd.Series], read: Callable[[pa.Array], Names]
) -> tuple[np.ndarray, Names]:
    """The columns' codes, one after another, and the spellings that they stand for."""
    codes, texts = zip(*(strings.encode(strings.coded(column)) for column in columns), strict=True)
    if all(len(other) == 1 for other in texts[1:]):
        return np.concatenate(codes), read(texts[0])
    shared, written = strings.encode(pa.concat_arrays(texts))
    starts = accumulate(map(len, texts), initial=0)
    places = [own + start for own, start in zip(codes, starts, strict=False)]
    return shared[np.concatenate(places)], read(written)


def _codes(column: pa.Array, extra: int, key: Callable[[pa.Array], pa.Array]) -> Identifier:
    if not strings.filled(column).any():
        return Identifier(np.zeros(len(column) + extra, np.int8), strings.blanks(1))
    codes, written = strings.encode(column)
    missing = notes.is_missing_artist(written) | strings.matches(
        written, r"(?i)^([-0]*|none|nan|unk)$"
    )
    numbers, text = strings.encode_sorted(strings.choose(~missing, key(written), ""))
    return Identifier(np.pad(numbers[codes], (0, extra)), text)


def _track_keys(tracks: pa.Array) -> pa.Array:
    return array_keys(strings.sub(tracks, r"^\s*0+|\s*/.*"))


def _noted(entries: pd.DataFrame, reasons: tuple[str, ...], extra: int) -> np.ndarray:
    return np.pad(entries["note"].isin(reasons).to_numpy(), (0, extra))


def collect(
    entries: pd.DataFrame, corrections: pd.DataFrame, vocabulary: Vocabulary, reference: Reference
) -> Records:
    extra = 2 * len(corrections)
    named = _rule_fields(corrections)

    def columns(field: str) -> list[pd.Series]:
        own = entries[field] if field in entries else strings.series(strings.blanks(len(entries)))
        return [own, pd.Series(named[field], dtype="str")]

    (title, titles), (credit, artists), (album, albums) = side_by_side(
        lambda: _spellings(columns("title"), title_names),
        lambda: _spellings(columns("artist") + columns("album_artist"), artist_names),
        lambda: _spellings(columns("album"), album_names),
    )
    artist, album_artist = np.split(credit, 2)
    not_music = _noted(entries, notes.NOT_MUSIC, extra)
    artist[not_music] = album[not_music] = 0
    title[not_music | _noted(entries, (notes.BOILERPLATE,), extra)] = 0

    track, tracks = _codes(text_column(entries, "track_number"), extra, _track_keys)
    seconds = np.zeros(len(artist), np.int32)
    if "duration" in entries:
        seconds[: len(entries)] = entries["duration"].fillna(0).clip(0, 10**6).round()
    ids = {name: _codes(text_column(entries, name), extra, array_keys) for name in IDENTIFIERS}
    fields = (artist, title, album, album_artist, track, seconds)
    record, row = number(*fields, *(identifier.number for identifier in ids.values()))
    of_row, of_rule = record[: len(entries)], record[len(entries) :].reshape(-1, 2).tolist()
    return Records(
        of_row,
        np.bincount(of_row, minlength=len(row)),
        artist[row],
        title[row],
        album[row],
        album_artist[row],
        track[row],
        seconds[row],
        tracks=tracks,
        identifiers={
            name: Identifier(found.number[row], found.text)
            for name, found in ids.items()
            if len(found.text) > 1
        },
        artists=artists,
        titles=titles,
        albums=albums,
        rules=[
            Rule(rule.decision, rule.level, *pair)
            for rule, pair in zip(corrections.itertuples(), of_rule, strict=True)
        ],
        vocabulary=vocabulary,
        reference=reference,
    )

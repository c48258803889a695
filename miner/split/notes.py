"""Rows that are not music, or that lack a name.

Bands are called Traffic and songs are called "Interview", so a plain word is never enough: it
needs brackets, an empty title beside it, or many artists who share it.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import distinct, pack, unpack
from miner.core.keys import array_keys
from parsers.vocabulary import not_music
from parsers.vocabulary.words import BUILT_IN, Vocabulary

MANY_ARTISTS = 5
NO_ARTIST, NO_TITLE, BOILERPLATE, STATION = "no artist", "no title", "boilerplate", "station name"

# The notes that a row's names can earn; the others come only from a column of types.
_BY_NAME = [note for note in not_music.NOTES if not_music.topics(note, "phrases")]
NOT_MUSIC = (*_BY_NAME, STATION)
_PHRASES = [topic for note in _BY_NAME for topic in not_music.topics(note, "phrases")]
_WORDS = [topic for note in _BY_NAME for topic in not_music.topics(note, "words")]
_DECORATED = r"^\s*[(\[{<*/~=-]"
_BOILERPLATE = (
    r"(?i)^\W*(unknown|various|none|null|tba|break|promo|live( performance| in studio| set)?"
    r"|guest dj.*|interview( (with|w/).*)?)\W*$|^[?.*\s]+$|www\.|https?:|\.(com|org|net)\b"
    r"|\b(recorded (for|at)|live recording|(dj|guest) (set|mix))\b|\pL.*\d{3}[-.]\d{3}[-.]\w{4}"
)


def is_missing_artist(names: pa.Array, vocabulary: Vocabulary = BUILT_IN) -> np.ndarray:
    only_signs = r"""^[-–—~"'`.*?_/=\\\s]*$"""
    placeholder = f"^{vocabulary.pattern('placeholders')}$"
    nobody = vocabulary.whole("no_artist", "various")
    return strings.matches(names, f"{only_signs}|{placeholder}|{nobody}")


def is_missing_title(titles: pa.Array, vocabulary: Vocabulary = BUILT_IN) -> np.ndarray:
    only_signs = r"""^[-–—~"'`_\s]*$"""  # "?" and "..." are titles
    placeholder = f"^{vocabulary.pattern('placeholders')}$"
    return strings.matches(titles, f"{only_signs}|{placeholder}|{vocabulary.whole('no_title')}")


def _service_reasons(texts: pa.Array, vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
    """For each text, its place in NOT_MUSIC counted from 1, and whether that is certain."""
    reason, certain = np.zeros(len(texts), np.int8), np.zeros(len(texts), bool)
    places = np.flatnonzero(strings.matches(texts, vocabulary.whole(*_PHRASES, *_WORDS)))
    if len(places):
        found = texts.take(places)
        for number, note in enumerate(_BY_NAME, 1):
            pattern = vocabulary.whole(*not_music.topics(note, "phrases", "words"))
            reason[places[strings.matches(found, pattern)]] = number
        certain[places] = strings.matches(found, f"{vocabulary.whole(*_PHRASES)}|{_DECORATED}")
    return reason, certain


def _shared_by_many(titles: np.ndarray, artists: np.ndarray, suspect: np.ndarray) -> np.ndarray:
    shared = unpack(distinct(pack(titles[suspect], artists[suspect])))[0]
    return np.bincount(shared, minlength=titles.max() + 1)[titles] >= MANY_ARTISTS


def _is_station(rows: pd.DataFrame, artist: np.ndarray, artists: pa.Array) -> np.ndarray:
    named = strings.matches(artists, BUILT_IN.whole("station"))[artist]
    if "station" not in rows or not strings.filled(rows["station"]).any():
        return named
    station, stations = strings.encode(rows["station"])
    own = strings.find(array_keys(artists), array_keys(stations))
    first = strings.find(array_keys(stations), array_keys(stations))
    return named | ((own[artist] == first[station]) & strings.filled(stations)[station])


def mark_not_music(rows: pd.DataFrame, vocabulary: Vocabulary = BUILT_IN) -> pd.DataFrame:
    """Give a `note` to the rows that should not count; an earlier note stays."""
    if rows.empty:
        return rows
    artist, artists = strings.encode(rows["artist"])
    title, titles = strings.encode(rows["title"])
    no_artist = is_missing_artist(artists, vocabulary)[artist]
    no_title = is_missing_title(titles, vocabulary)[title]
    source = strings.encode(rows["source"])[0]
    titled = np.bincount(source, strings.filled(titles)[title])[source] > 0
    as_artist, artist_certain = (found[artist] for found in _service_reasons(artists, vocabulary))
    as_title, title_certain = (found[title] for found in _service_reasons(titles, vocabulary))
    suspect = strings.matches(titles, _BOILERPLATE)[title]

    conditions = {
        NO_ARTIST: no_artist,
        NO_TITLE: no_title & titled,
        BOILERPLATE: _shared_by_many(title, artist, suspect) | (title_certain & suspect),
    }
    reasons = ["", *NOT_MUSIC, *conditions]
    reason = np.zeros(len(rows), np.int8)
    for name, found in reversed(conditions.items()):
        reason[found] = reasons.index(name)
    reason[_is_station(rows, artist, artists)] = reasons.index(STATION)
    spoken = strings.matches(titles, vocabulary.whole(*_PHRASES))[title]
    reason = np.where((as_title > 0) & (no_artist | spoken), as_title, reason)
    bare = (no_title & titled) | (as_title == as_artist)
    reason = np.where((as_artist > 0) & (artist_certain | bare), as_artist, reason)

    notes = strings.array(rows["note"])
    new = (reason > 0) & ~strings.filled(notes)
    notes = strings.put(notes, new, strings.array(reasons).take(reason[new]))
    return rows.assign(note=strings.series(notes, rows.index))

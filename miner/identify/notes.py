"""Rows that are not music, or that lack a name.

Bands are called Traffic and songs are called "Interview", so a plain word is never enough: it
needs brackets, an empty title beside it, or many artists who share it.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.columns import strings
from miner.columns.codes import distinct, pack, unpack
from miner.identify.keys import array_keys

MANY_ARTISTS = 5
NO_ARTIST, NO_TITLE, BOILERPLATE, STATION = "no artist", "no title", "boilerplate", "station name"

# Note -> (phrases that name no band or song, words that may).
_NOT_MUSIC = {
    "break": (
        r"(air|mic|talk|station|voice) ?break|voice ?track|back ?announce",
        r"break|talk|pause|silence|intermission",
    ),
    "advert": (
        r"(commercial|ad|advert) ?break|advertisements?|underwriting|werbung|publicidad|adwtag.*",
        r"commercials?|advert|ads?|promos?|spots?|sponsor|psa|publicité|reclame",
    ),
    "jingle": (
        r"(station|show|legal|top of hour)[ /]*(id|ident|promo|jingle)s?",
        r"jingles?|id|ident|sweeper|liner|bumper|stinger|fill",
    ),
    "talk": (
        r"(traffic|news|weather) (update|bulletin)|nachrichten|in.studio interview",
        r"(\w+ )?news|newscast|weather|traffic|interview|announcements?|wetter|verkehr",
    ),
}
NOT_MUSIC = (*_NOT_MUSIC, STATION)
# An abbreviation needs its full stop or brackets to stand for an artist: bare, it may be a name.
_MISSING = (
    r"#?n/a|#name\?|#value!|#ref!|unk\.|\[unk\.?\]|[(\[<](unknown|none|null|blank|n\.?a\.?)[)\]>]"
)
_NO_ARTIST = (
    rf"""(?i)^([-–—~"'`.*?_/=\\\s]*|{_MISSING}|\W*(unknown( artists?)?|artist unknown|no artist"""
    r"|various( artists?)?|v[./]?a\.?|null|unbekannter? (interpret|künstler)|artiste inconnu"
    r"|artista desconocido|new artist|verschiedene( interpreten)?|varios( artistas)?)\W*)$"
)
_NO_TITLE = (
    rf"""(?i)^([-–—~"'`_\s]*|{_MISSING}|unk|\W*((audio ?)?(track|titel|piste|pista|traccia)\W*\d+"""
    r"|(unknown|various) (track|title|song)s?|(title|track) unknown)\W*)$"
)
_BOILERPLATE = (
    r"(?i)^\W*(unknown|various|none|null|tba|break|promo|live( performance| in studio| set)?"
    r"|guest dj.*|interview( (with|w/).*)?)\W*$|^[?.*\s]+$|www\.|https?:|\.(com|org|net)\b"
    r"|\b(recorded (for|at)|live recording|(dj|guest) (set|mix))\b|\pL.*\d{3}[-.]\d{3}[-.]\w{4}"
)
_PHRASES = "|".join(phrases for phrases, _ in _NOT_MUSIC.values())
_WORDS = "|".join(words for _, words in _NOT_MUSIC.values())
_SERVICE = rf"(?i)^\W*({_PHRASES}|{_WORDS})\W*$"
_DECORATED = r"^\s*[(\[{<*/~=-]"
_FREQUENCY = r"(?i)\b(8[7-9]|9\d|10[0-8])[.,]\d ?(fm|mhz)\b|^hit ?radio\b"


def is_missing_artist(names: pa.Array) -> np.ndarray:
    return strings.matches(names, _NO_ARTIST)


def is_missing_title(titles: pa.Array) -> np.ndarray:
    return strings.matches(titles, _NO_TITLE)


def _service_reasons(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """For each text, its place in NOT_MUSIC counted from 1, and whether that is certain."""
    reason, certain = np.zeros(len(texts), np.int8), np.zeros(len(texts), bool)
    places = np.flatnonzero(strings.matches(texts, _SERVICE))
    if len(places):
        found = texts.take(places)
        for number, (phrases, words) in enumerate(_NOT_MUSIC.values(), 1):
            reason[places[strings.matches(found, rf"(?i)^\W*({phrases}|{words})\W*$")]] = number
        certain[places] = strings.matches(found, rf"(?i)^\W*({_PHRASES})\W*$|{_DECORATED}")
    return reason, certain


def _shared_by_many(titles: np.ndarray, artists: np.ndarray, suspect: np.ndarray) -> np.ndarray:
    shared = unpack(distinct(pack(titles[suspect], artists[suspect])))[0]
    return np.bincount(shared, minlength=titles.max() + 1)[titles] >= MANY_ARTISTS


def _is_station(rows: pd.DataFrame, artist: np.ndarray, artists: pa.Array) -> np.ndarray:
    named = strings.matches(artists, _FREQUENCY)[artist]
    if "station" not in rows or not strings.filled(rows["station"]).any():
        return named
    station, stations = strings.encode(rows["station"])
    own = strings.find(array_keys(artists), array_keys(stations))
    first = strings.find(array_keys(stations), array_keys(stations))
    return named | ((own[artist] == first[station]) & strings.filled(stations)[station])


def mark_not_music(rows: pd.DataFrame) -> pd.DataFrame:
    """Give a `note` to the rows that should not count; an earlier note stays."""
    if rows.empty:
        return rows
    artist, artists = strings.encode(rows["artist"])
    title, titles = strings.encode(rows["title"])
    no_artist, no_title = is_missing_artist(artists)[artist], is_missing_title(titles)[title]
    source = strings.encode(rows["source"])[0]
    titled = np.bincount(source, strings.filled(titles)[title])[source] > 0
    as_artist, artist_certain = (found[artist] for found in _service_reasons(artists))
    as_title, title_certain = (found[title] for found in _service_reasons(titles))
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
    spoken = strings.matches(titles, rf"(?i)^\W*({_PHRASES})\W*$")[title]
    reason = np.where((as_title > 0) & (no_artist | spoken), as_title, reason)
    bare = (no_title & titled) | (as_title == as_artist)
    reason = np.where((as_artist > 0) & (artist_certain | bare), as_artist, reason)

    notes = strings.array(rows["note"])
    new = (reason > 0) & ~strings.filled(notes)
    notes = strings.put(notes, new, strings.array(reasons).take(reason[new]))
    return rows.assign(note=strings.series(notes, rows.index))

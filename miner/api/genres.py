"""Genres for identified entries, with no tree built."""

import numpy as np
import pandas as pd

from miner.api.observe import evidence_of
from miner.api.read import Reading
from miner.core import strings
from miner.genres.assigning import assign
from miner.genres.claims import COLUMNS, for_all
from miner.genres.stated import Stated
from miner.identify.cleaned import Cleaned
from miner.similarity.embedding import embed
from miner.similarity.evidence import Evidence
from parsers.coded import constant


def album_codes(entries: pd.DataFrame, evidence: Evidence) -> np.ndarray:
    """A number for the album of each play as it was written, or -1."""
    codes, albums = strings.encode(entries.album)
    if not (named := strings.filled(albums)).any():
        return constant(np.int32(-1), len(evidence.rows))
    return np.where(named, np.arange(len(albums), dtype=np.int32), -1)[codes[evidence.rows]]


def _rows_of(ids: pd.Series, among: pd.Series) -> np.ndarray:
    codes, distinct = strings.encode(ids)
    found = strings.find(distinct, strings.array(among))
    return np.where(strings.filled(distinct), found, -1)[codes]


def genres_of(
    reading: Reading, cleaned: Cleaned, labels: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Genre, style, confidence and genre_basis for each row of `cleaned.entries`, as a run gives.

    The texts are categorical, and empty where nothing is known. A row without a title has its
    artist's genre.
    """
    entries = cleaned.columns(["note", "artist_id", "song_id"])
    tables, row = [for_all(pd.DataFrame(columns=COLUMNS), 1)], np.full(len(entries), -1)
    if ((entries.note == "") & (entries.artist_id != "")).any():
        level = None if "song_id" in entries else "artist"
        evidence = evidence_of(reading, cleaned.rows, cleaned.names, level)
        stated = Stated(labels, cleaned.genre_rules)
        vectors = embed(evidence, first=0).mined_artists
        verdicts = assign(evidence, album_codes(cleaned.rows, evidence), vectors, stated)
        tables = [verdicts.artists, verdicts.items, *tables]
        row = _rows_of(entries.artist_id, evidence.artists.artist_id)
        if evidence.level == "title":
            song = _rows_of(entries.song_id, evidence.items.song_id)
            row = np.where(song >= 0, len(verdicts.artists) + song, row)
    types = dict.fromkeys(COLUMNS, "category") | {"confidence": "float64"}
    return pd.concat(tables).astype(types).take(row).set_axis(entries.index)

"""Codes that are equal for names written alike."""

import pandas as pd
import pyarrow.compute as pc

from miner.columns import strings
from miner.columns.codes import Array, combine


def caseless(column: pd.Series) -> Array:
    codes, texts = strings.encode(column)
    return strings.encode(pc.utf8_lower(texts))[0][codes]


def song_codes(rows: pd.DataFrame) -> Array:
    return combine(caseless(rows.artist), caseless(rows.title))


def loose(column: pd.Series) -> Array:
    """Codes that also ignore accents, spaces and punctuation, unless nothing else is there."""
    codes, texts = strings.encode(column)
    letters = strings.sub(pc.utf8_lower(pc.utf8_normalize(texts, "NFKD")), r"[^\pL\pN]+")
    return strings.encode(strings.fill(letters, texts))[0][codes]

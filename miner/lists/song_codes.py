"""Codes that are equal for names written alike."""

import pandas as pd
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import Array, combine
from miner.core.keys import array_keys


def caseless(column: pd.Series) -> Array:
    codes, texts = strings.encode(column)
    return strings.encode(pc.utf8_lower(texts))[0][codes]


def song_codes(rows: pd.DataFrame) -> Array:
    return combine(caseless(rows.artist), caseless(rows.title))


def loose(column: pd.Series) -> Array:
    """Equal for names with one key."""
    codes, texts = strings.encode(column)
    return strings.encode(array_keys(texts))[0][codes]

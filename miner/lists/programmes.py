"""A programme's spellings are one programme: "Swing Shift", "SWINGSHIFT", "swing-shift"."""

from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import Array, first_rows
from miner.core.keys import array_keys
from parsers.errors import InputError

_NAMES_OFFERED = 8


def _keys(names: pa.Array) -> pa.Array:
    return strings.fill(strings.sub(array_keys(names), " "), pc.utf8_trim_whitespace(names))


def programme_codes(programme: pd.Series) -> Array:
    """A code for each row, equal for the spellings of one programme."""
    codes, names = strings.encode(programme)
    return strings.encode(_keys(names))[0][codes]


def programmes(entries: pd.DataFrame) -> pd.Series:
    """Each row's programme under its best spelling, as a categorical; "" where it has none.

    The best spelling is the commonest of those that have both capitals and small letters.
    """
    codes, names = strings.encode(entries["programme"])
    key = strings.encode(_keys(names))[0]
    one_case = strings.mask(pc.utf8_is_upper(names)) | strings.mask(pc.utf8_is_lower(names))
    rows = np.bincount(codes, minlength=len(names))
    ranked = np.lexsort((pc.rank(names).to_numpy(), -rows, one_case))
    best = pc.utf8_trim_whitespace(names.take(ranked[first_rows(key[ranked])]))
    named = pd.Categorical.from_codes(key[codes], pd.Index(strings.series(best)))
    return pd.Series(named, entries.index, name="programme")


def in_programmes(entries: pd.DataFrame, wanted: Sequence[str]) -> Array:
    """Marks the rows of these programmes, however either is spelt."""
    codes, names = strings.encode(entries["programme"])
    keys, wanted_keys = _keys(names), _keys(strings.array(wanted))
    for name, place in zip(wanted, strings.find(wanted_keys, keys), strict=True):
        if place < 0:
            present = [known for known in programmes(entries).value_counts().index if known]
            near = get_close_matches(name, present) or present[:_NAMES_OFFERED]
            found = f"programmes include {', '.join(near)}" if near else "rows name no programme"
            raise InputError(f"--programme {name}: not found; the input's {found}")
    return (strings.find(keys, wanted_keys) >= 0)[codes]

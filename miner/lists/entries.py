"""The columns of the `parse` table, and such a table when it is handed back as input."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core.codes import Array, changes, combine, run_numbers
from miner.core.frames import is_constant
from miner.core.parallel import in_threads
from miner.core.strings import (
    coded,
    encode,
    filled,
    integers,
    is_among,
    is_coded,
    renumbered,
    series,
)
from parsers.stack import blanks

FIRST_COLUMNS = (
    *("source", "line", "corpus", "kind", "list", "position", "played_at", "utc_offset"),
    *("artist", "title", "album", "album_artist", "programme", "genre", "duration", "mbid"),
    *("isrc", "raw", "note"),
)
FURTHER_COLUMNS = (
    *("label", "track_number", "list_name", "folder", "artist_mbid", "syntax"),
    *("syntax_confidence", "time_precision"),
)
_WHOLE_NUMBERS = ("line", "list", "position")
_TYPES = {
    **dict.fromkeys(FIRST_COLUMNS + FURTHER_COLUMNS, "str"),
    **dict.fromkeys(_WHOLE_NUMBERS, "int64"),
    **dict.fromkeys(("utc_offset", "duration", "syntax_confidence"), "float64"),
    **dict.fromkeys(("corpus", "kind"), "category"),
    "played_at": "datetime64[us]",
}

_SPELT_OUT = ("artist", "title", "album", "note")


def no_entries() -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in _TYPES.items()})


def in_column_order(table: pd.DataFrame) -> pd.DataFrame:
    return table[[*_TYPES, *table.columns.difference(list(_TYPES), sort=False)]]


def _plain(column: pd.Series) -> pd.Series:
    is_name = isinstance(column.dtype, pd.CategoricalDtype) and column.name in _SPELT_OUT
    if is_name or is_coded(column):
        codes, texts = encode(column)
        is_empty = not filled(texts).any()
        return series(blanks(len(codes)) if is_empty else texts.take(codes), column.index)
    if column.name in _WHOLE_NUMBERS and column.dtype == np.int32:
        return column.astype(np.int64)
    if isinstance(column.dtype, np.dtype) and is_constant(column.to_numpy()):
        return column.copy()
    return column


def with_plain_text(entries: pd.DataFrame) -> pd.DataFrame:
    """The table as users get it: with `str` for coded text, and numbers that can be written to."""
    columns = in_threads(_plain, [column for _, column in entries.items()])
    return entries.assign(**dict(zip(entries.columns, columns, strict=True)))


def with_coded_text(rows: pd.DataFrame) -> pd.DataFrame:
    names = [name for name, dtype in rows.dtypes.items() if dtype == "str"]
    columns = in_threads(coded, [rows[name] for name in names])
    return rows.assign(**dict(zip(names, columns, strict=True)))


def overlaid(column: pd.Series, other: pd.Series, where: Array) -> pd.Series:
    """A column of text with another's values at the marked rows, coded."""
    (codes, texts), (other_codes, other_texts) = encode(column), encode(other)
    chosen = np.where(where, other_codes + len(texts), codes)
    return renumbered(chosen, pa.concat_arrays([texts, other_texts]), column.index)


def with_written_lists(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of a file that `miner parse` or `miner clean` wrote keep their corpora and lists."""
    written = ["input_corpus", "input_list", "input_position"]
    if not set(written) <= set(rows.columns):
        return rows
    own = filled(rows.input_list)
    return rows.drop(columns=written).assign(
        station=overlaid(rows.station, rows.input_corpus, own),
        list_name=overlaid(rows.list_name, rows.input_list, own),
    )


def is_arranged(table: pd.DataFrame) -> bool:
    return set(_TYPES) <= set(table.columns) and table.played_at.dtype.kind == "M"


def as_entries(table: pd.DataFrame) -> pd.DataFrame:
    """Entries that a user has filtered, sorted or joined, back in their lists."""
    table = table.reset_index(drop=True)
    corpus = encode(table.corpus)[0]
    number, position = table["list"].to_numpy(), table.position.to_numpy()
    lists = combine(corpus, number)
    if np.bincount(combine(lists, position)).max(initial=0) > 1:
        # Two tables were joined, and each numbers its lists from 1.
        is_set = (table.kind == "set").to_numpy()
        runs = run_numbers(changes(lists) | (position <= np.roll(position, 1)))
        lists = combine(lists, np.where(is_set, encode(table.source)[0], runs))
    if len(np.unique(number)) != len(np.unique(lists)):
        table["list"] = lists + 1
    sequences = np.flatnonzero(table.kind != "set")
    order = np.arange(len(table))
    order[sequences] = sequences[np.lexsort((position[sequences], lists[sequences]))]
    if (np.diff(order) != 1).any():
        table = table.take(order).reset_index(drop=True)
    table["corpus"] = table.corpus.astype("category").cat.remove_unused_categories()
    return table


def is_dated(entries: pd.DataFrame) -> Array:
    return is_among(entries["time_precision"], ("date", "full"))


def has_clock(entries: pd.DataFrame) -> Array:
    """Marks the rows that have a time of day."""
    return is_among(entries["time_precision"], ("clock", "full"))


def dates_of(entries: pd.DataFrame) -> Array:
    """When each entry was played. One without a date takes that of its neighbour in its list."""
    when = entries.played_at.mask(entries.time_precision == "clock")
    if when.isna().any() and when.notna().any():
        when = when.groupby(entries["list"]).ffill().groupby(entries["list"]).bfill()
    return when.to_numpy("datetime64[us]")


def _written_counts(entries: pd.DataFrame) -> Array:
    """NaN where a row has none."""
    if entries["plays"].dtype.kind in "iuf":
        return entries["plays"].to_numpy(float, na_value=np.nan)
    codes, texts = encode(entries["plays"])
    return integers(texts)[codes]


def counts_as_numbers(rows: pd.DataFrame) -> pd.Series:
    """The column of play counts as whole numbers, missing where a row has none."""
    return pd.Series(_written_counts(rows), rows.index).astype("Int64")


def play_counts(entries: pd.DataFrame) -> np.ndarray:
    """How many plays each row stands for: one, unless the input has a column of play counts."""
    if "plays" not in entries:
        return np.ones(len(entries), np.int32)
    return np.nan_to_num(_written_counts(entries), nan=1).astype(np.int32)


@dataclass(frozen=True)
class Tally:
    """Every row either counts or has a note, so `rows` is `counted` plus all that are `noted`."""

    rows: int
    counted: int
    plays: int  # more than `counted` only where the input has play counts
    noted: Counter[str]


def tally(entries: pd.DataFrame) -> Tally:
    counts, (codes, notes) = ~filled(entries["note"]), encode(entries["note"])
    rows = np.bincount(codes[~counts], minlength=len(notes)).tolist()
    noted = Counter({note: n for note, n in zip(notes.to_pylist(), rows, strict=True) if n})
    counted = int(counts.sum())
    plays = int(play_counts(entries)[counts].sum()) if "plays" in entries else counted
    return Tally(len(entries), counted, plays, noted)

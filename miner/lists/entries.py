"""The columns of the `parse` table, and such a table when it is handed back as input."""

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, numbered
from miner.core.strings import encode

FIRST_COLUMNS = (
    *("source", "line", "corpus", "kind", "list", "position", "played_at", "utc_offset"),
    *("artist", "title", "album", "album_artist", "programme", "genre", "duration", "mbid"),
    *("isrc", "raw", "note"),
)
FURTHER_COLUMNS = (
    *("label", "track_number", "list_name", "folder", "artist_mbid", "syntax"),
    *("syntax_confidence", "time_precision"),
)
_TYPES = {
    **dict.fromkeys(FIRST_COLUMNS + FURTHER_COLUMNS, "str"),
    **dict.fromkeys(("line", "list", "position"), "int64"),
    **dict.fromkeys(("utc_offset", "duration", "syntax_confidence"), "float64"),
    **dict.fromkeys(("corpus", "kind"), "category"),
    "played_at": "datetime64[us]",
}


def no_entries() -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in _TYPES.items()})


def in_column_order(table: pd.DataFrame) -> pd.DataFrame:
    return table[[*_TYPES, *table.columns.difference(list(_TYPES), sort=False)]]


def with_written_lists(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of a file that `miner parse` or `miner clean` wrote keep their corpora and lists."""
    written = ["input_corpus", "input_list", "input_position"]
    if not set(written) <= set(rows.columns):
        return rows
    own = rows.input_list != ""
    return rows.drop(columns=written).assign(
        station=rows.station.astype("str").mask(own, rows.input_corpus),
        list_name=rows.list_name.astype("str").mask(own, rows.input_list),
    )


def is_arranged(table: pd.DataFrame) -> bool:
    return set(_TYPES) <= set(table.columns) and table.played_at.dtype.kind == "M"


def as_entries(table: pd.DataFrame, kind: str | None) -> tuple[pd.DataFrame, Array]:
    """Entries that a user has filtered, sorted or joined, back in their lists; and their times."""
    table = table.reset_index(drop=True)
    corpus = encode(table.corpus)[0]
    number, position = table["list"].to_numpy(), table.position.to_numpy()
    lists = combine(corpus, number)
    if np.bincount(combine(lists, position)).max(initial=0) > 1:
        # Two tables were joined, and each numbers its lists from 1.
        is_set = (table.kind == "set").to_numpy()
        runs = numbered(changes(lists) | (position <= np.roll(position, 1)))
        lists = combine(lists, np.where(is_set, encode(table.source)[0], runs))
    if len(np.unique(number)) != len(np.unique(lists)):
        table["list"] = lists + 1
    sequences = np.flatnonzero(table.kind != "set")
    order = np.arange(len(table))
    order[sequences] = sequences[np.lexsort((position[sequences], lists[sequences]))]
    if (np.diff(order) != 1).any():
        table = table.take(order).reset_index(drop=True)
    table["corpus"] = table.corpus.astype("category").cat.remove_unused_categories()
    if kind:
        table["kind"] = pd.Series(kind, table.index, "category")
    return table, table.played_at.mask(table.time_precision == "clock").to_numpy("datetime64[us]")


def play_counts(entries: pd.DataFrame) -> np.ndarray:
    """How many plays each row stands for: one, unless the input has a column of play counts."""
    if "plays" not in entries:
        return np.ones(len(entries), np.int32)
    return pd.to_numeric(entries["plays"], errors="coerce").fillna(1).to_numpy(np.int32)

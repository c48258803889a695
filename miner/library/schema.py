"""The stored format: what a part's columns are, and how parsed rows map to them and back.

Users keep libraries for years. Anything here that changes what is stored raises VERSION, and the
earlier versions must stay readable; docs/library.md is the specification.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parsers.contract import FIELDS
from parsers.vocabulary.fields import OCCASIONAL

VERSION = 1

GIVEN = ("given_station", "given_kind", "given_timezone", "given_syntax")
FEW_VALUES = ("source", "format", "shape", "time_precision")
_TEXT = (
    *("artist", "title", "text", "album", "album_artist", "track_number", "station", "programme"),
    *("list_name", "kind", "folder", "genre", "label", "mbid", "artist_mbid", "isrc", "note"),
)
_ORIGIN = [("import_id", pa.int64()), ("batch", pa.int64())]

# Every part of a folder has the same columns, so that other programs can open it as one table.
# Fields that few inputs have, such as `plays`, are therefore kept in `other`.
SCHEMAS = {
    "rows": pa.schema(
        [
            *((name, pa.large_string()) for name in (*FEW_VALUES, *_TEXT, *GIVEN)),
            ("line", pa.int64()),
            ("played_at", pa.timestamp("us")),
            ("utc_offset", pa.float64()),
            ("duration", pa.float64()),
            ("other", pa.map_(pa.string(), pa.large_string())),
            *_ORIGIN,
        ]
    ),
    "page_counts": pa.schema(
        [
            *((name, pa.large_string()) for name in ("a", "b", "setting", "source")),
            ("pages", pa.float64()),
            *_ORIGIN,
        ]
    ),
}


def _arrow(column: pd.Series, kind: pa.DataType) -> pa.ChunkedArray:
    values = pa.chunked_array(pa.array(column)).cast(kind, safe=False)
    return values.fill_null("") if kind == pa.large_string() else values


def _to_map(columns: pd.DataFrame) -> pa.MapArray:
    """Each row's filled cells, under their columns' names."""
    height, width = columns.shape
    texts = (_arrow(column, pa.large_string()) for _, column in columns.items())
    cells = pa.chunked_array([chunk for text in texts for chunk in text.chunks], pa.large_string())
    filled = pc.not_equal(cells, "").to_numpy().reshape(width, height).T
    row, column = np.nonzero(filled)
    return pa.MapArray.from_arrays(
        np.r_[0, filled.sum(axis=1).cumsum()].astype(np.int32),
        pa.array(map(str, columns.columns), pa.string()).take(column),
        cells.take(column * height + row).combine_chunks(),
    )


def _from_map(other: pa.ChunkedArray) -> dict[str, pa.Array]:
    pairs = other.cast(pa.large_list(pa.struct([other.type.key_field, other.type.item_field])))
    row = pc.list_parent_indices(pairs).to_numpy()
    names, cells = pc.list_flatten(pairs).flatten()
    coded = names.dictionary_encode().combine_chunks()
    columns = {}
    for code, name in enumerate(coded.dictionary.to_pylist()):
        places = np.full(len(other), -1)
        mine = np.flatnonzero(coded.indices.to_numpy() == code)
        places[row[mine]] = mine
        columns[name] = cells.take(pa.array(places, mask=places < 0)).fill_null("")
    return columns


def to_stored(frame: pd.DataFrame, folder: str) -> pa.Table:
    """Parsed rows or page counts in the stored columns, all but those of their origin."""
    schema = pa.schema(list(SCHEMAS[folder])[: -len(_ORIGIN)])
    own = [name for name in schema.names if name != "other"]
    filled = frame.reindex(columns=own, fill_value="")
    columns = {name: _arrow(filled[name], schema.field(name).type) for name in own}
    if "other" in schema.names:
        columns["other"] = _to_map(frame.drop(columns=own, errors="ignore"))
    return pa.table(columns, schema=schema)


def to_rows(stored: pa.Table) -> pd.DataFrame:
    """Stored rows as the parsers emit them, with their origin and any options given for them."""
    rows = stored.drop_columns("other").to_pandas()
    for name, column in _from_map(stored["other"]).items():
        # The input's own column may bear the name of one that the library adds.
        rows[f"input_{name}" if name in rows else name] = column.to_pandas()
    later_fields = FIELDS.keys() - {"date", "time", *OCCASIONAL, *rows.columns}
    rows = rows.assign(**dict.fromkeys(sorted(later_fields), ""))
    return rows.drop(columns=[name for name in GIVEN if not rows[name].ne("").any()])

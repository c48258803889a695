"""What a tagger should change: one row for each cell whose clean value differs."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.columns import strings
from miner.identify.notes import NOT_MUSIC
from miner.identify.records import Records, text_column
from miner.identify.repair import repair_array

COLUMNS = ("row", "source", "line", "location", "field", "old", "new")


def _as_written(entries: pd.DataFrame, field: str) -> pa.Array:
    """The field before reading repaired it, or took a number or an album out of a title."""
    read, raw = text_column(entries, field), text_column(entries, "raw")
    cells = pc.split_pattern(raw, " | ")
    row, cell = pc.list_parent_indices(cells).to_numpy(), cells.flatten()
    row, cell = row[strings.filled(cell)], cell.filter(strings.filled(cell))
    repaired, value = repair_array(cell), read.take(row)
    same = strings.equal(repaired, value)
    if field == "title":
        line = strings.matches(text_column(entries, "syntax").take(row), r"\{artist\}")
        pairs = zip(value.to_pylist(), repaired.to_pylist(), strict=True)
        same |= ~line & np.array([bool(title) and title in text for title, text in pairs], bool)
    place = np.arange(len(read))
    place[row[same]] = len(read) + np.flatnonzero(same)
    return pa.concat_arrays([read, cell]).take(place)


def changes(entries: pd.DataFrame, records: Records) -> pd.DataFrame:
    """`entries` is the clean table. Guests and versions stay where and as they were written."""
    location = text_column(entries, "location")
    location = strings.fill(location, text_column(entries, "folder"))
    music = ~entries["note"].isin(NOT_MUSIC).to_numpy()
    tables = []
    for field, names, spelling in (
        ("artist", records.artists, records.artist),
        ("title", records.titles, records.title),
        ("album", records.albums, records.album),
    ):
        old, name = _as_written(entries, field), text_column(entries, f"clean_{field}")
        new = strings.join("", name, names.tags.take(spelling[records.of_row]))
        rows = np.flatnonzero(music & strings.filled(name) & ~strings.equal(old, new))
        texts = {"location": location, "old": old, "new": new}
        tables.append(
            entries[["source", "line"]]
            .iloc[rows]
            .reset_index(drop=True)
            .assign(row=rows + 1, field=field)
            .assign(**{column: strings.series(text.take(rows)) for column, text in texts.items()})
        )
    table = pd.concat(tables).sort_values("row", kind="stable", ignore_index=True)
    return table[list(COLUMNS)]

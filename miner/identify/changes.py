"""What a tagger should change: one row for each cell whose clean value differs."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.identify.records import Records, text_column
from miner.split.notes import NOT_MUSIC
from miner.split.repair import repair

COLUMNS = ("row", "source", "line", "location", "field", "old", "new")
_FILE_URL = re.compile(r"(?i)file:(//(?:localhost)?(?:/(?=[a-z]:)|(?=/)))?")
_PLAYLIST = re.compile(r"(?i)\.(m3u8?|pls|xspf)$")
_ABSOLUTE = re.compile(r"[/\\]|\w+:")


def _as_written(entries: pd.DataFrame, field: str) -> pa.Array:
    """The field before reading repaired it, or took a number or an album out of a title."""
    read, raw = text_column(entries, field), text_column(entries, "raw")
    cells = pc.split_pattern(raw, " | ")
    row, cell = pc.list_parent_indices(cells).to_numpy(), cells.flatten()
    row, cell = row[strings.filled(cell)], cell.filter(strings.filled(cell))
    repaired, value = repair(cell), read.take(row)
    same = strings.equal(repaired, value)
    if field == "title":
        line = strings.matches(text_column(entries, "syntax").take(row), r"\{artist\}")
        pairs = zip(value.to_pylist(), repaired.to_pylist(), strict=True)
        same |= ~line & np.array([bool(title) and title in text for title, text in pairs], bool)
    place = np.arange(len(read))
    place[row[same]] = len(read) + np.flatnonzero(same)
    return pa.concat_arrays([read, cell]).take(place)


def _path(location: str, source: str) -> str:
    """The file that a player's URL, or a path counted from the playlist's folder, means."""
    if url := _FILE_URL.match(location):
        return unquote(location[url.end() :] if url[1] else location.removeprefix("file:"))
    if _PLAYLIST.search(source) and not _ABSOLUTE.match(location):
        location = unquote(location) if source.lower().endswith(".xspf") else location
        return os.path.normpath(Path(source).absolute().parent / location.replace("\\", "/"))
    return location.replace("/:", "/")  # Traktor's separator


def _paths(entries: pd.DataFrame) -> pa.Array:
    location = strings.fill(text_column(entries, "location"), text_column(entries, "folder"))
    known = strings.filled(location)
    pairs = zip(location.filter(known).to_pylist(), entries["source"][known], strict=True)
    return strings.put(location, known, strings.array([_path(*pair) for pair in pairs]))


def changes(entries: pd.DataFrame, records: Records) -> pd.DataFrame:
    """`entries` is the clean table. Guests and versions stay where and as they were written."""
    location = _paths(entries)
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

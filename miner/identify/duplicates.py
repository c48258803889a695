"""Tracks that a collection holds more than once."""

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import number_distinct
from miner.identify.locations import full_paths
from miner.identify.records import text_column

COLUMNS = (
    *("song_id", "copies", "artist", "title", "album"),
    *("duration", "location", "source", "line"),
)


def duplicates(entries: pd.DataFrame) -> pd.DataFrame:
    """A row for each copy of each song that has several. `entries` is the clean table.

    A copy is a file, however many lists name it. Where no file is named, it is a row of one
    input that is not a play.
    """
    in_file = strings.filled(text_column(entries, "location"))
    held = in_file | entries["played_at"].isna().to_numpy()
    held &= strings.filled(entries["song_id"])
    rows, in_file = entries[held], in_file[held]
    location, song = full_paths(rows), strings.encode(rows["song_id"])[0]
    file = strings.encode(location)[0]
    # The tracks of a cue sheet share their file, and are told apart by their songs.
    copy = number_distinct(song, np.where(in_file, file, len(rows) + np.arange(len(rows))))[0]
    first = np.unique(copy, return_index=True)[1]
    source = np.where(in_file, 0, 1 + strings.encode(rows["source"])[0])
    holding = number_distinct(song, source)[0][first]
    table = rows.assign(location=strings.series(location, rows.index)).iloc[first]
    table = table.assign(copies=np.bincount(holding)[holding])[list(COLUMNS)]
    table = table[table["copies"] > 1]
    return table.sort_values(["song_id", "location", "source", "line"], ignore_index=True)

"""What the entries say of each item beyond its name, for playlists."""

import numpy as np
import pandas as pd

from miner.core import strings
from miner.similarity.evidence import Evidence


def _one_row(item: np.ndarray, usable: np.ndarray, size: int) -> np.ndarray:
    """For each item, the last of its plays that is usable, or -1."""
    last = np.full(size + 1, -1)
    last[item[usable]] = np.flatnonzero(usable)
    return last[:-1]


def _text(entries: pd.DataFrame, name: str, evidence: Evidence) -> pd.Series:
    size = len(evidence.items)
    if name not in entries or evidence.level == "artist":
        return pd.Series("", range(size), "str")
    usable = strings.filled(entries[name])[evidence.rows]
    row = np.append(evidence.rows, -1)[_one_row(evidence.plays["item"].to_numpy(), usable, size)]
    return pd.Series(entries[name].array.take(row, allow_fill=True)).astype("str").fillna("")


def item_details(entries: pd.DataFrame, evidence: Evidence) -> pd.DataFrame:
    """Album, duration, location and last_played. Artists have only the last."""
    plays, items = evidence.plays, evidence.items.index
    item = plays["item"].to_numpy()
    seconds = entries.duration.to_numpy(float)[evidence.rows]
    timed = (seconds > 0) & (evidence.level == "title")
    dated = plays.time_precision.isin(["date", "full"]).to_numpy()
    return pd.DataFrame(
        {
            "album": _text(entries, "clean_album", evidence),
            "duration": pd.Series(seconds[timed]).groupby(item[timed]).median().reindex(items),
            "location": _text(entries, "location", evidence),
            "last_played": plays.played_at[dated].groupby(item[dated]).max().reindex(items),
        }
    )

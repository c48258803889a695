"""What the entries say of each item beyond its name, for playlists."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.spilling import spilled_column
from miner.identify.clean_names import CleanNames
from miner.lists.entries import is_dated
from miner.lists.placement import NO_DATE
from miner.similarity.evidence import Evidence
from parsers.coded import constant


def _last_rows(evidence: Evidence, usable: np.ndarray) -> np.ndarray:
    """For each item, the last of its entries that is usable, or -1."""
    last, usable = np.full(len(evidence.items) + 1, -1, np.int32), usable[evidence.rows]
    last[evidence.plays["item"].to_numpy()[usable]] = evidence.rows[usable]
    return last[:-1]


def _text(
    evidence: Evidence, usable: np.ndarray, at: Callable[[np.ndarray], pd.Series]
) -> pd.Series:
    row = _last_rows(evidence, usable)
    return spilled_column(at(row.clip(0)).where(row >= 0, ""))


def _durations(entries: pd.DataFrame, evidence: Evidence) -> pd.Series:
    seconds = entries.duration.to_numpy(float)
    timed = np.flatnonzero((seconds > 0)[evidence.rows])
    item = evidence.plays["item"].to_numpy()[timed]
    return pd.Series(seconds[evidence.rows[timed]]).groupby(item).median()


def _last_played(evidence: Evidence) -> np.ndarray:
    plays = evidence.plays
    last = np.full(len(evidence.items) + 1, NO_DATE)
    item = np.where(is_dated(plays), plays["item"].to_numpy(), -1)
    np.maximum.at(last, item, plays.played_at.to_numpy("datetime64[us]").view(np.int64))
    return last[:-1].view("datetime64[us]")


def item_details(entries: pd.DataFrame, names: CleanNames, evidence: Evidence) -> pd.DataFrame:
    """Album, duration, location and last_played. Artists have only the last."""
    nothing = strings.series(strings.blanks(len(evidence.items)))
    table = {"album": nothing, "duration": constant(np.nan, len(nothing)), "location": nothing}
    if evidence.level == "title" and len(entries):
        table["album"] = _text(
            evidence, names.filled("clean_album"), partial(names.at, "clean_album")
        )
        if len(durations := _durations(entries, evidence)):
            table["duration"] = durations.reindex(nothing.index)
        if (location := entries.get("location")) is not None:
            table["location"] = _text(
                evidence, strings.filled(location), partial(strings.texts_at, location)
            )
    table["last_played"] = spilled_column(pd.Series(_last_played(evidence), copy=False))
    return pd.DataFrame(table, copy=False)

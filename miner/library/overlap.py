"""Find the rows that one batch holds again after another, so that no play counts twice."""

import numpy as np
import pandas as pd

from parsers.contract import EDITIONS

NAMES = ["station", "artist", "title", "text"]
# So many neighbours in the same order are a copy, not a coincidence.
COPIED_RUN = 30
# Sources that start so name one compilation, whichever of its editions they hold.


def _codes(columns: pd.DataFrame) -> np.ndarray:
    """Equal rows get equal numbers."""
    return columns.groupby(list(columns), sort=False, dropna=False).ngroup().to_numpy()


def _nth(keys: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Tell a key's first, second... occurrence in a list apart: each is a play of its own."""
    nth = pd.Series(keys).groupby([keys, within], sort=False).cumcount()
    return _codes(pd.DataFrame({"key": keys, "nth": nth}))


def _held_elsewhere(keys: np.ndarray, batch: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """Whether another batch holds each key in a longer list, or an earlier one in one as long."""
    order = np.argsort(-np.bincount(lists)[lists], kind="stable")
    holder = pd.Series(batch[order]).groupby(keys[order]).first().to_numpy()
    return holder[keys] != batch


def _among_dated(rows: pd.DataFrame) -> np.ndarray:
    moments = _codes(rows[["file", "moment"]])
    plays = _nth(_codes(rows[[*NAMES, "moment"]]), moments)
    return _held_elsewhere(plays, rows.batch.to_numpy(), moments)


def _among_undated(rows: pd.DataFrame) -> np.ndarray:
    """Without dates, equal rows are the same play only if their surroundings are equal too."""
    lists = _codes(rows[["file", "list_name"]])
    songs = _codes(rows[[*NAMES, "list_name", "album", "album_artist", "played_at"]])
    ordered = ~rows.kind.isin(["set", "catalogue"]).to_numpy()
    places = pd.Series(np.arange(len(rows))).groupby(lists).shift(fill_value=-1).to_numpy()
    before = np.where(ordered, places, -1)
    links = _codes(pd.DataFrame({"song": songs, "before": np.where(before < 0, -1, songs[before])}))
    shared = _held_elsewhere(_nth(links, lists), rows.batch.to_numpy(), lists)
    # An export may begin in the middle of a named list, whose name vouches for its first row.
    opens = (before < 0) & (rows.list_name != "").to_numpy()
    shared |= opens & _held_elsewhere(_nth(songs, lists), rows.batch.to_numpy(), lists)
    share = (np.bincount(lists, shared) / np.bincount(lists))[lists]
    # Sets that only resemble each other are editions, which miner.lists judges as wholes.
    mostly = np.where(rows.kind == "set", share == 1, share > 0.5)
    runs = pd.Series(~shared).groupby(lists).cumsum()
    run_length = pd.Series(shared).groupby([lists, runs]).transform("sum").to_numpy()
    copied = shared & (mostly | (ordered & (run_length >= COPIED_RUN)))
    copied[before[copied & (before >= 0)]] = True
    return copied


def _later_editions(rows: pd.DataFrame) -> np.ndarray:
    source, names = pd.factorize(rows.source)
    is_edition = np.asarray(names.astype("str").str.startswith(EDITIONS))
    if not is_edition.any():
        return np.zeros(len(rows), bool)
    return (
        is_edition[source]
        & (rows.batch != rows.batch.groupby(source).transform("first")).to_numpy()
    )


def held_twice(rows: pd.DataFrame) -> np.ndarray:
    """Mark all but one copy of what several batches hold. Batches must be in order."""
    if rows.empty or rows.batch.iloc[0] == rows.batch.iloc[-1]:
        return np.zeros(len(rows), bool)
    again = _later_editions(rows)
    changes = (np.diff(rows.batch) != 0) | (np.diff(pd.factorize(rows.source)[0]) != 0)
    file = np.r_[0, changes.cumsum()]
    # A log's row without a time is known by that of its neighbour.
    moment = rows.played_at.where(rows.time_precision != "clock")
    moment = moment.groupby(file).ffill().groupby(file).bfill()
    undated = moment.isna().to_numpy() & ~again
    rows = rows.assign(file=file, moment=moment)
    # Comparing text is the slow part, and only moments that two batches share need it.
    moments = moment.to_numpy()
    order = np.argsort(moments, kind="stable")
    meets = (np.diff(moments[order]) == np.timedelta64(0)) & (
        np.diff(rows.batch.to_numpy()[order]) != 0
    )
    contested = moment.isin(moments[order[1:][meets]]).to_numpy()
    for chosen, compare in ((contested, _among_dated), (undated, _among_undated)):
        if rows.batch[chosen].nunique() > 1:
            again[chosen] = compare(rows[chosen])
    return again

"""What sort of list each row belongs to."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, last_marked, run_numbers, total_by_row
from miner.core.strings import encode, filled, integers, is_among, matches
from miner.lists.clock import DAY, SECOND
from parsers.values.clocks import CUES, time_or_length

# Lines of these formats have an order even when they name albums.
NEVER_CATALOGUES = ("text", "html")
# Columns that scrobblers and streaming services write, and stations do not.
_HISTORY_COLUMNS = (
    r"(?i)[:,.](uts|utc_time|ms_?played|listened_at|scrobble[^,]*|play duration milliseconds)(,|$)"
)
# A few dates to come are slips of the pen. More are what the file is about, as in a schedule.
_SLIPS = 0.05


@dataclass
class Kinds:
    """One value for each row."""

    file: Array  # counts a file again when it is given again
    wall: Array  # the time as written, in microseconds
    timed: Array  # has a time of day
    dated: Array  # has a date
    future: Array  # was written with a date that is still to come; if not `dated`, by a slip
    in_log: Array  # its file is ordered by times
    history: Array  # its file is a listener's history
    broadcast: Array  # names its station or programme
    catalogue: Array  # its list is its album
    is_set: Array
    assumed: Array  # a sequence for want of any sign
    position: Array | None  # its place as the input gives it, or NaN


def file_numbers(rows: pd.DataFrame) -> Array:
    line = rows.line.to_numpy()
    starts = changes(encode(rows.source)[0])
    return run_numbers(starts | (changes(line) & (line == line[last_marked(starts)])))


def _having(column: pd.Series, *values: str) -> Array:
    return is_among(column, values)


def _anywhere(file: Array, marks: Array) -> Array:
    """Marks all the rows of files that have a marked one."""
    starts = np.flatnonzero(changes(file))
    return np.logical_or.reduceat(marks, starts).repeat(np.diff(starts, append=len(file)))


def _real_clocks(file: Array, wall: Array, clock_only: Array) -> Array:
    """Without the cues of a mix, which a table's column of times may hold."""
    rows = np.flatnonzero(clock_only & ~_anywhere(file, clock_only & (wall >= DAY)))
    real = clock_only.copy()
    if len(rows):
        sorts = time_or_length(wall[rows] / SECOND, file[rows], called_time=True)
        real[rows] = sorts[file[rows]] != CUES
    return real


def _times(rows: pd.DataFrame, file: Array, wall: Array) -> tuple[Array, Array, Array]:
    """Marks the rows with a time of day, with a date, and with a date that is still to come."""
    precision = rows["time_precision"]
    full = _having(precision, "full")
    dated = full | _having(precision, "date")
    # A spreadsheet writes a date as its midnight.
    timed = _real_clocks(file, wall, _having(precision, "clock"))
    timed |= full & _anywhere(file, full & (wall % DAY != 0))
    future = dated & (wall > time.time() * SECOND + DAY)
    if future.any():
        slip = future & (
            total_by_row(file, future) <= np.maximum(1, _SLIPS * total_by_row(file, dated))
        )
        slip &= _anywhere(file, dated & ~future)
        timed, dated = timed & ~slip, dated & ~slip
    return timed, dated, future


def _in_log(rows: pd.DataFrame, file: Array, timed: Array) -> Array:
    """A playlist without times is no part of the log beside it, as in a DJ's collection."""
    in_log, listed = _anywhere(file, timed), filled(rows["list_name"])
    if (listed & in_log & ~timed).any():
        playlist = combine(file, encode(rows["list_name"])[0])
        in_log &= ~listed | (total_by_row(playlist, timed) > 0)
    return in_log


def _positions(rows: pd.DataFrame) -> Array | None:
    if "position" not in rows:
        return None
    codes, texts = encode(rows["position"])
    return integers(texts)[codes]


def find_kinds(rows: pd.DataFrame, asked: pd.Series) -> Kinds:
    """`asked` holds the kind that the user gave for each row, or nothing."""
    file = file_numbers(rows)
    wall = rows.played_at.to_numpy("datetime64[us]").view(np.int64)
    timed, dated, future = _times(rows, file, wall)

    unstated = _having(rows.kind, "") & ~_anywhere(file, timed | dated)
    if unstated.any():
        unstated &= ~_anywhere(file, filled(rows.programme) | filled(rows.list_name))
    catalogue = _having(rows.kind, "catalogue")
    maybe = unstated & ~_having(rows["format"], *NEVER_CATALOGUES)
    if maybe.any():
        catalogue = catalogue | (maybe & _anywhere(file, filled(rows.album)))
    unordered = catalogue | _having(rows.kind, "set")
    as_sequence, as_set = _having(asked, "sequence"), _having(asked, "set")
    shape, shapes = encode(rows["shape"])
    return Kinds(
        file=file,
        wall=wall,
        timed=timed & ~unordered,
        dated=dated & ~unordered,
        future=future & ~unordered,
        in_log=_in_log(rows, file, timed) & ~unordered,
        history=matches(shapes, _HISTORY_COLUMNS)[shape],
        broadcast=_anywhere(file, filled(rows["station"]) | filled(rows["programme"])),
        catalogue=catalogue & ~as_sequence,
        is_set=(unordered & ~as_sequence) | as_set,
        assumed=unstated & ~catalogue & ~as_sequence & ~as_set,
        position=_positions(rows),
    )

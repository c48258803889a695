"""What sort of list each row belongs to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, last_marked, numbered, steps
from miner.core.strings import encode, filled
from miner.lists.clock import DAY, HOUR

# Lines of these formats have an order even when they name albums.
NEVER_CATALOGUES = ("text", "html")
# Songs are not this long, so such "clock times" are minutes and seconds.
LONGEST_USUAL_STEP = 1.5 * HOUR


@dataclass
class Kinds:
    """One value for each row."""

    file: Array  # counts a file again when it is given again
    wall: Array  # the time as written, in microseconds
    timed: Array  # has a time of day
    dated: Array  # has a date
    in_log: Array  # its file is ordered by times
    catalogue: Array  # its list is its album
    is_set: Array
    assumed: Array  # a sequence for want of any sign


def file_numbers(rows: pd.DataFrame) -> Array:
    line = rows.line.to_numpy()
    starts = changes(encode(rows.source)[0])
    return numbered(starts | (changes(line) & (line == line[last_marked(starts)])))


def _are_durations(file: Array, wall: Array, clock_only: Array) -> Array:
    """Whether a file's clock times are really lengths, or the cues of a mix: 00:00, 04:10."""
    rows = np.flatnonzero(clock_only)
    step = np.abs((steps(wall[rows]) + DAY // 2) % DAY - DAY // 2)
    votes = np.where(step > LONGEST_USUAL_STEP, 1, -1) * ~changes(file[rows])
    return np.bincount(file[rows], votes, file[-1] + 1)[file] >= 2


def find_kinds(rows: pd.DataFrame, asked: pd.Series) -> Kinds:
    """`asked` holds the kind that the user gave for each row, or nothing."""
    file = file_numbers(rows)
    starts = np.flatnonzero(changes(file))
    sizes = np.diff(starts, append=len(file))

    def anywhere(mask: Array) -> Array:
        return np.logical_or.reduceat(mask, starts).repeat(sizes)

    def having(column: pd.Series, *values: str) -> Array:
        return column.isin(values).to_numpy()

    wall = rows.played_at.to_numpy("datetime64[us]").view(np.int64)
    clock_only = having(rows.time_precision, "clock")
    if clock_only.any():
        clock_only = clock_only & ~_are_durations(file, wall, clock_only)
    full = having(rows.time_precision, "full")
    # A spreadsheet writes a date as its midnight.
    timed = clock_only | (full & anywhere(full & (wall % DAY != 0)))
    dated = full | having(rows.time_precision, "date")

    unstated = having(rows.kind, "") & ~anywhere(timed | dated)
    if unstated.any():
        unstated &= ~anywhere(filled(rows.programme) | filled(rows.list_name))
    catalogue = having(rows.kind, "catalogue")
    maybe = unstated & ~having(rows["format"], *NEVER_CATALOGUES)
    if maybe.any():
        catalogue = catalogue | (maybe & anywhere(filled(rows.album)))
    unordered = catalogue | having(rows.kind, "set")
    as_sequence, as_set = having(asked, "sequence"), having(asked, "set")
    return Kinds(
        file=file,
        wall=wall,
        timed=timed & ~unordered,
        dated=dated & ~unordered,
        in_log=anywhere(timed) & ~unordered,
        catalogue=catalogue & ~as_sequence,
        is_set=(unordered & ~as_sequence) | as_set,
        assumed=unstated & ~catalogue & ~as_sequence & ~as_set,
    )

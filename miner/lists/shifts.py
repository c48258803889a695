"""Exports of one log on different clocks, such as one in UTC beside one in local time.

They show themselves by the same songs in the same order, always the same quarter hours apart.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine
from miner.lists import clock
from miner.lists.clock import HOUR, MINUTE
from miner.lists.contested import WIDEST_SHIFT, Contested, adjacent_pairs
from miner.lists.logs import Log
from miner.lists.polls import SAME_MOMENT

_QUARTER = HOUR // 4
# Steps from song to song that two files must share.
_FEWEST_STEPS = 2
_PAIR = ["part", "model"]


def _shared_steps(log: Log, plays: Contested, named: Array) -> pd.DataFrame:
    """Steps that a `part` has `shift` later than its `model`, the earlier or the zoned file."""
    first = np.flatnonzero(np.roll(~changes(plays.part), -1) & log.dated[plays.at])
    step = combine(plays.gist[first], plays.gist[first + 1])
    a, b = (first[side] for side in adjacent_pairs(step, plays.start[first]))
    trust = -log.file[plays.at] - (log.file.max() + 1) * np.isnan(log.offset[plays.at])
    model, own = np.where(trust[a] > trust[b], a, b), np.where(trust[a] > trust[b], b, a)
    # The second song's times serve, since a polled file may open in the middle of the first.
    apart = plays.start[own + 1] - plays.start[model + 1]
    shift = np.round(apart / _QUARTER).astype(np.int64) * _QUARTER
    fits = np.abs(apart - shift) < SAME_MOMENT + np.maximum(plays.lag[a], plays.lag[b])
    fits &= (np.abs(shift) <= WIDEST_SHIFT) & (log.file[plays.at[a]] != log.file[plays.at[b]])
    one, other = log.corpus[plays.at[a]], log.corpus[plays.at[b]]
    fits &= (one == other) | ~(named[one] & named[other])
    columns = {"part": plays.part[own], "model": plays.part[model], "shift": shift}
    return pd.DataFrame(columns | {"row": plays.at[own + 1], "twin": plays.at[model + 1]})[fits]


def _anchors(log: Log, plays: Contested, named: Array) -> pd.DataFrame:
    """The shared steps of parts that agree for most of their common hours."""
    plays = replace(plays, start=clock.as_utc(log.wall[plays.at], log.offset[plays.at]))
    plays = plays.only(changes(plays.part, plays.gist))  # A song on repeat would fit at any shift.
    shared = _shared_steps(log, plays, named)
    shared["steps"] = shared.groupby([*_PAIR, "shift"]).row.transform("size")
    shared = shared[shared.steps >= _FEWEST_STEPS].sort_values("steps", kind="stable")
    shared["usual"] = shared.groupby(_PAIR)["shift"].transform("last")
    # Daylight saving adds a second shift, an hour from the first.
    shared = shared[(shared["shift"] - shared.usual).abs().isin([0, HOUR])]
    part, model, usual = (shared[name].to_numpy() for name in (*_PAIR, "usual"))
    common = np.minimum(plays.during(part, model, -usual), plays.during(model, part, usual))
    agree = 2 * (shared.groupby(_PAIR).row.transform("size") + 1) > common
    naive = np.isnan(log.offset[shared.row]), np.isnan(log.offset[shared.twin])
    # On clocks of one sort, files that do not overlap as written may be a programme and its rerun.
    shared = shared.assign(lacks_zone=naive[0] & ~naive[1])
    overlap = np.minimum(plays.during(part, model), plays.during(model, part)) > _FEWEST_STEPS
    return shared[agree & (shared.lacks_zone | (overlap & (usual != 0)))]


def _each_part(log: Log, anchors: pd.DataFrame) -> list[tuple[Array, pd.DataFrame]]:
    """For each part with anchors: its rows in the log, and the nearest anchor of each."""
    if anchors.empty:
        return []
    part, found = combine(log.file, log.corpus), []
    rows_of = pd.Series(part).groupby(part).indices
    for _, own in anchors.sort_values("row").groupby("part"):
        places = own.row.to_numpy()
        rows = rows_of[part[places[0]]]
        found.append((rows, own.iloc[clock.nearest_known(places, rows)]))
    return sorted(found, key=lambda pair: log.file[pair[0][0]])


def align(log: Log, plays: Contested, named: Array) -> tuple[Array, list[str]]:
    """Mend the log in place. Marks the rows that have learnt their zone, and says what was done."""
    anchors, assumptions = _anchors(log, plays, named), []
    if len(parts := _each_part(log, anchors[~anchors.lacks_zone])):
        moved = np.zeros(len(log.wall), np.int64)
        for rows, nearest in parts:
            moved[rows] = moved[nearest.twin] - nearest["shift"].to_numpy()
        for times in (log.wall, log.instant, log.key):
            times += moved
        assumptions.append(
            f"Files with another's plays on another clock, moved to its clock: {len(parts):,}."
        )
        anchors = _anchors(log, plays, named)
    learnt = np.zeros(len(log.wall), bool)
    for rows, nearest in _each_part(log, anchors[anchors.lacks_zone]):
        naive = np.isnan(log.offset[rows])
        log.writable_offset()[rows[naive]] = nearest["shift"].to_numpy()[naive] / MINUTE
        learnt[rows[naive]] = True
    return learnt, assumptions


def comparable_times(log: Log, learnt: Array) -> Array:
    """Instants for comparing files, on the guess that a clock without a zone is a local one."""
    if not np.isnan(log.offset).any():
        return clock.as_utc(log.wall, log.offset)
    local = learnt | ~(np.isnan(log.offset) | clock.in_utc(log.wall, log.offset, log.corpus))
    offset = clock.borrowed(log.wall, log.offset, local, log.corpus)
    return clock.as_utc(
        log.wall, clock.borrowed(log.wall, offset, local, np.zeros_like(log.corpus))
    )


def to_station_clock(log: Log, learnt: Array) -> list[str]:
    """Where a station's files have shown its zone, put its times in UTC on its own clock."""
    if not learnt.any():
        return []
    in_utc = clock.in_utc(log.wall, log.offset, log.corpus) & np.isin(
        log.corpus, log.corpus[learnt]
    )
    instant = clock.as_utc(log.wall, log.offset)
    local = ~np.isnan(log.offset) & ~in_utc
    offset = clock.borrowed(instant, np.where(in_utc, np.nan, log.offset), local, log.corpus)
    moved = in_utc & ~np.isnan(offset)
    if not moved.any():
        return []
    log.writable_offset()[moved] = offset[moved]
    log.wall[moved] += (offset[moved] * MINUTE).astype(np.int64)
    return [f"Rows in UTC, put on the clock of another export of the same plays: {moved.sum():,}."]

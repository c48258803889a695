"""Logs: rows with times of day, put in the order of play."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from miner.core.codes import (
    Array,
    changes,
    combine,
    last_marked,
    next_marked,
    stable_order,
    total_by_row,
)
from miner.core.frames import take
from miner.lists import clock
from miner.lists.clock import DAY, GAP, HOUR
from miner.lists.placement import NO_DATE

# With this many rows to a time, the times are those of programmes, and ties are in order of play.
_ROWS_OF_A_BLOCK = 3


@dataclass
class Hints:
    """What else is known about times, for each row of the whole table."""

    file_date: Array  # the date in the file's name, or NO_DATE
    zone: Array  # an index into `zones`
    zones: pa.Array  # their names; empty for none
    has_programme: Array
    position: Array | None  # the place in its list that the input gives a row


def _unset() -> Array:
    return np.empty(0, np.int64)


@dataclass
class Log:
    """Rows of logs, an array for each attribute."""

    row: Array
    file: Array
    corpus: Array
    show: Array  # programme and playlist
    timed: Array
    dated: Array
    wall: Array
    offset: Array  # minutes, NaN where unknown
    instant: Array = field(default_factory=_unset)  # compares equal for one play in two exports
    key: Array = field(default_factory=_unset)  # sorts into order of play

    def __getitem__(self, index: Array) -> Log:
        """Some rows, by mask or by places. Attributes that are one array stay one."""
        places = np.flatnonzero(index) if index.dtype == bool else index
        distinct = {id(column): column for column in vars(self).values() if len(column)}
        taken = {key: take(column, places) for key, column in distinct.items()}
        return Log(*(taken.get(id(column), column) for column in vars(self).values()))

    def writable_offset(self) -> Array:
        """Where no row has an offset, one NaN stands for all until some row gets one."""
        self.offset = np.require(self.offset, requirements="W")
        return self.offset


def _in_blocks(wall: Array, run: Array) -> Array:
    """Marks runs in which whole programmes share one time."""
    moments = np.bincount(run[changes(run, wall)])
    return np.bincount(run) >= _ROWS_OF_A_BLOCK * np.maximum(moments, 1)


def _directions(log: Log, order: Array, run: Array) -> tuple[Array, Array, Array]:
    """For each run, whether it is newest first and whether sorted; and the runs of dated blocks."""
    timed = log.timed[order]
    rows, own = (order, run) if timed.all() else (order[timed], run[timed])
    wall, runs = log.wall[rows], own[changes(own)]
    backwards, is_sorted = np.zeros((2, run[-1] + 1), bool)
    backwards[runs], is_sorted[runs] = clock.direction(
        own, wall, ~log.dated[rows], log.corpus[rows]
    )
    blocks = np.flatnonzero(_in_blocks(wall, own))
    if len(blocks := np.intersect1d(blocks, run[log.dated[order]]) if len(blocks) else blocks):
        backwards[blocks] = is_sorted[blocks] = False
    return backwards, is_sorted, blocks


def _oldest_first(log: Log, wanted: Array, hints: Hints) -> tuple[Log, Array, Array, Array]:
    """The rows by file and station, turned where the file is newest first.

    Also each row's run (its file and station), and whether that was turned, and is sorted.
    """
    run = combine(log.file[wanted], log.corpus[wanted])
    order = np.flatnonzero(wanted).astype(np.int32)[stable_order(run)]
    run = np.sort(run)
    backwards, is_sorted, blocks = _directions(log, order, run)
    if len(blocks) and hints.position is not None:
        order = order[np.lexsort((hints.position[order] * np.isin(run, blocks), run))]
    edges = np.r_[np.flatnonzero(changes(run)), len(run)]
    for number in np.flatnonzero(backwards[run[edges[:-1]]]):
        rows = slice(edges[number], edges[number + 1])
        order[rows] = order[rows][::-1]
    return log[order], run, backwards[run], is_sorted[run]


def _mend_dated(log: Log, run: Array, follows: Array, hints: Hints) -> dict[str, Array]:
    """Mend the times that their own file contradicts."""
    naive = follows & np.isnan(log.offset)
    noon = clock.noon_between_nights(log.wall, naive)
    noon |= clock.noon_of_night_show(
        log.wall, run, log.corpus, log.show, hints.has_programme[log.row] & log.dated
    )
    log.wall[noon] -= 12 * HOUR
    half_days = clock.half_days(log.wall, naive & log.dated)
    log.wall += half_days
    next_day = clock.past_midnight(log.wall, follows & log.dated)
    log.wall[next_day] += DAY
    return {
        "Rows stamped 12:xx in the middle of the night, taken as 00:xx": noon,
        "Rows on a twelve-hour clock, moved by half a day to keep the file's order": half_days != 0,
        "Rows after midnight with the evening's date, moved to the next day": next_day,
    }


def _date_clocks(log: Log, run: Array, turned: Array, is_sorted: Array, hints: Hints) -> Array:
    """Count bare clock times on through midnight. Marks those that their file's name dates."""
    named = ~log.dated
    if len(rows := np.flatnonzero(named)):
        file_date, starts = hints.file_date[log.row[rows]], changes(run[rows])
        named[rows] = file_date != NO_DATE
        written = log.wall[rows]
        wall = clock.unwind(written % DAY, starts, is_sorted[rows] & ~starts)
        # Weekdays, or hours past 24, have already counted the days.
        wall = np.where(total_by_row(run[rows], written >= DAY) > 0, written, wall)
        # The date in a file's name is that of its top row.
        top = wall[next_marked(np.roll(starts, -1))] // DAY * DAY * turned[rows]
        log.wall[rows] = wall + np.where(named[rows], file_date - top, 0)
        log.dated |= named
    return named


def _settle(log: Log, run: Array, turned: Array, is_sorted: Array, hints: Hints) -> list[str]:
    """Mend the times of rows that have one, in place, and say what was assumed."""
    follows = ~changes(run) & is_sorted
    findings = _mend_dated(log, run, follows, hints)
    named = _date_clocks(log, run, turned, is_sorted, hints)
    again = clock.second_pass(log.wall, follows & np.isnan(log.offset))
    for number, zone in enumerate(hints.zones.to_pylist()):
        if zone:
            rows = (hints.zone[log.row] == number) & log.dated
            log.wall[rows], log.writable_offset()[rows] = clock.in_zone(
                log.wall[rows], log.offset[rows], again[rows], clock.check_zone(zone)
            )
    again &= np.isnan(log.offset)
    again[again] = clock.clocks_may_change(log.wall[again]) | ~log.dated[again]
    log.instant = clock.instants(log.wall, log.offset, log.corpus)
    log.key = clock.squeeze(log.instant, log.wall, again, run)
    findings["Rows that took their date from the file's name"] = named
    findings["Rows taken to be in the repeated hour that ends daylight saving"] = again
    return [f"{finding}: {marks.sum():,}." for finding, marks in findings.items() if marks.any()]


def _place_untimed(log: Log, run: Array) -> Array:
    """Give rows without a time a place beside their neighbours; marks the rows that have one."""
    rows = np.flatnonzero(~log.timed)
    before, after = last_marked(log.timed)[rows], next_marked(log.timed)[rows]

    def closeness(other: Array) -> Array:
        usable = (other >= 0) & (run[other] == run[rows])
        usable &= ~log.dated[rows] | (log.wall[rows] // DAY == log.wall[other] // DAY)
        return usable * (1 + (log.show[other] == log.show[rows]))

    to_before, to_after = closeness(before), closeness(after)
    anchor = np.where(to_before >= to_after, before, after)
    # Between two plays of its own show, a row shares out the wait, and so may keep the list whole.
    share = (log.key[after] - log.key[before]) // np.maximum(after - before, 1)
    share *= (to_before + to_after == 4) & (share > 0) & (share <= GAP)
    log.key[rows] = log.key[anchor] + share * (rows - before)
    for column in (log.instant, log.wall, log.offset, log.dated):
        column[rows] = column[anchor]
    placed = log.timed.copy()
    placed[rows] = to_before + to_after > 0
    return placed


def in_time_order(log: Log, wanted: Array, hints: Hints) -> tuple[Log, list[str]]:
    """Rows by their true times, without those that no time places, and what was assumed."""
    log, run, turned, is_sorted = _oldest_first(log, wanted, hints)
    timed = log.timed
    known = log if timed.all() else log[timed]
    assumptions = _settle(known, run[timed], turned[timed], is_sorted[timed], hints)
    placed = timed
    if not timed.all():
        log.instant, log.key = np.zeros((2, len(timed)), np.int64)
        log.writable_offset()
        for name in ("wall", "offset", "dated", "instant", "key"):
            getattr(log, name)[timed] = getattr(known, name)
        placed = _place_untimed(log, run)
    if not placed.all() or (log.key[1:] < log.key[:-1]).any():
        order = np.argsort(log.key, kind="stable")
        log = log[order[placed[order]]]
    return log, assumptions

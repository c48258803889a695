"""Logs: rows with times of day, put in the order of play."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from miner.core.codes import Array, changes, combine, last_marked, next_marked, stable_order
from miner.lists import clock
from miner.lists.clock import DAY, GAP, HOUR
from miner.lists.placement import NO_DATE


@dataclass
class Hints:
    """What else is known about times, for each row of the whole table."""

    file_date: Array  # the date in the file's name, or NO_DATE
    zone: Array  # an index into `zones`
    zones: pa.Array  # their names; empty for none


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
        return Log(*(column[index] if len(column) else column for column in vars(self).values()))


def _oldest_first(log: Log, wanted: Array) -> tuple[Log, Array, Array, Array]:
    """The rows by file and station, turned where the file is newest first.

    Also each row's run (its file and station), and whether that was turned, and is sorted.
    """
    order = np.flatnonzero(wanted)
    run = combine(log.file[order], log.corpus[order])
    by_run = stable_order(run)
    order, run = order[by_run], run[by_run]
    timed = log.timed[order]
    rows = order[timed]
    backwards, is_sorted = np.zeros((2, run[-1] + 1), bool)
    runs = run[timed][changes(run[timed])]
    backwards[runs], is_sorted[runs] = clock.direction(
        run[timed], log.wall[rows], ~log.dated[rows], log.corpus[rows]
    )
    starts, place = changes(run), np.arange(len(run))
    mirrored = last_marked(starts) + next_marked(np.roll(starts, -1)) - place
    turned = backwards[run]
    return log[order[np.where(turned, mirrored, place)]], run, turned, is_sorted[run]


def _settle(log: Log, run: Array, turned: Array, is_sorted: Array, hints: Hints) -> list[str]:
    """Mend the times of rows that have one, in place, and say what was assumed."""
    starts, undated = changes(run), ~log.dated
    follows = ~starts & is_sorted & np.isnan(log.offset)
    noon = clock.noon_between_nights(log.wall, follows)
    noon |= clock.noon_of_night_show(log.wall, log.corpus, log.show) & log.dated
    log.wall -= noon * (12 * HOUR)
    next_day = clock.past_midnight(log.wall, follows & log.dated)
    log.wall += next_day * DAY

    named = undated.copy()
    if undated.any():
        file_date = hints.file_date[log.row[undated]]
        named[undated] = file_date != NO_DATE
        starts = changes(run[undated])
        wall = clock.unwind(log.wall[undated] % DAY, starts, is_sorted[undated] & ~starts)
        # The date in a file's name is that of its top row.
        top = wall[next_marked(np.roll(starts, -1))] // DAY * DAY * turned[undated]
        log.wall[undated] = wall + np.where(named[undated], file_date - top, 0)
        log.dated |= named

    again = clock.second_pass(log.wall, follows)
    for number, zone in enumerate(hints.zones.to_pylist()):
        if not zone:
            continue
        rows = (hints.zone[log.row] == number) & log.dated
        log.wall[rows], log.offset[rows] = clock.in_zone(
            log.wall[rows], log.offset[rows], again[rows], clock.check_zone(zone)
        )
    again &= np.isnan(log.offset)
    again[again] = clock.clocks_may_change(log.wall[again]) | ~log.dated[again]
    log.instant = clock.instants(log.wall, log.offset, log.corpus)
    log.key = clock.squeeze(log.instant, log.wall, again, run)

    findings = (
        (noon, "Rows stamped 12:xx in the middle of the night, taken as 00:xx"),
        (next_day, "Rows after midnight with the evening's date, moved to the next day"),
        (named, "Rows that took their date from the file's name"),
        (again, "Rows taken to be in the repeated hour that ends daylight saving"),
    )
    return [f"{finding}: {marks.sum():,}." for marks, finding in findings if marks.any()]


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
    log, run, turned, is_sorted = _oldest_first(log, wanted)
    timed = log.timed
    known = log if timed.all() else log[timed]
    assumptions = _settle(known, run[timed], turned[timed], is_sorted[timed], hints)
    placed = timed
    if not timed.all():
        log.instant, log.key = np.zeros((2, len(timed)), np.int64)
        for name in ("wall", "offset", "dated", "instant", "key"):
            getattr(log, name)[timed] = getattr(known, name)
        placed = _place_untimed(log, run)
    rows = np.flatnonzero(placed)
    return log[rows[np.argsort(log.key[rows], kind="stable")]], assumptions

"""The plays that another file may also hold, and how two files' rows are paired.

Most inputs have no such plays, or a few where one file ends and the next begins.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pandas as pd

from miner.core.codes import (
    Array,
    changes,
    combine,
    first_rows,
    pack,
    place_in_group,
    run_numbers,
    stable_order,
)
from miner.core.parallel import blockwise
from miner.lists.clock import HOUR, MINUTE
from miner.lists.logs import Log
from miner.lists.polls import LONGEST_POLL, SAME_MOMENT, Sightings
from miner.lists.sameness import Songs

# No zone is further from UTC.
WIDEST_SHIFT = 15 * HOUR
_NEVER = 2**60
# Rows are compared with this many neighbours, so that a third file between two hides little.
_NEIGHBOURS = 3


@dataclass(frozen=True)
class Contested:
    """Plays, part by part in order of play. A part is one corpus's rows in one file."""

    at: Array  # places in the log
    part: Array
    gist: Array
    start: Array
    lasted: Array  # from the start to the last sighting
    lag: Array  # how long before `start` a polled play may have begun

    def __len__(self) -> int:
        return len(self.at)

    def timed_by(self, times: Array) -> Contested:
        """With other times, given for the whole log."""
        return replace(self, start=times[self.at])

    def only(self, kept: Array) -> Contested:
        """The marked plays. Each part also keeps its first, and so its number."""
        kept = kept | changes(self.part)
        return Contested(*(getattr(self, column.name)[kept] for column in fields(self)))

    @cached_property
    def heads(self) -> Array:
        """A row of the log for each part."""
        return self.at[first_rows(self.part)]

    @cached_property
    def spans(self) -> tuple[Array, Array]:
        """When each part begins and ends."""
        first = first_rows(self.part)
        return (
            np.minimum.reduceat(self.start - self.lag, first),
            np.maximum.reduceat(self.start + self.lasted, first),
        )

    def covers(self, parts: Array, times: Array) -> Array:
        begins, ends = self.spans
        return (times > begins[parts] - SAME_MOMENT) & (times < ends[parts] + SAME_MOMENT)

    def during(self, parts: Array, others: Array, shift: Array | int = 0) -> Array:
        """How many plays each part has in the span of another, whose clock is ahead by `shift`."""
        zero, last = self.start.min() - MINUTE, np.iinfo(np.int32).max

        def places(owners: Array, times: Array) -> Array:
            return pack(owners, ((times - zero) // MINUTE).clip(0, last))

        ordered = np.sort(places(self.part, self.start))
        begins, ends = (places(parts, edge[others] - shift) for edge in self.spans)
        return np.searchsorted(ordered, ends, "right") - np.searchsorted(ordered, begins)

    def _room(self, code: Array) -> tuple[Array, Array]:
        """The time since, and until, each play's own part has the same code again."""
        own = combine(code, self.part)
        order = stable_order(own)
        gaps = self.start[order] - np.roll((self.start + self.lasted)[order], 1)
        gaps[changes(own[order])] = _NEVER
        since, until = np.empty((2, len(order)), np.int64)
        since[order], until[order] = gaps, np.roll(gaps, -1)
        return since, until

    def same_plays(self, code: Array, leeway: int = 0) -> Array:
        """A number for each play, shared by rows of other parts with its code at its time.

        Where both parts were logging at both times, these may differ by `leeway`. A row is never
        paired across half the way to its song's next turn, so a song on repeat keeps its plays.
        """
        moment = run_numbers(changes(self.part, self.start))
        code = combine(code, place_in_group(combine(code, moment)))
        order = np.lexsort((self.start, code))
        this, before = order[1:], order[:-1]
        ends = pd.Series((self.start + self.lasted)[order]).groupby(code[order]).cummax().to_numpy()
        gap = self.start[this] - ends[:-1]
        both_on = self.covers(self.part[before], self.start[this])
        both_on &= self.covers(self.part[this], self.start[before])
        limit = np.maximum(SAME_MOMENT + self.lag[this], leeway * both_on)
        since, until = self._room(code)
        linked = (code[this] == code[before]) & (gap < limit)
        linked &= 2 * gap < np.minimum(since[this], until[before])
        play = np.empty(len(order), np.int32)
        play[order] = run_numbers(np.r_[True, ~linked])
        # Two plays of one part are two plays, even if another part took them for one.
        return combine(play, place_in_group(combine(play, self.part)))


def adjacent_pairs(code: Array, times: Array, within: int = _NEVER) -> tuple[Array, Array]:
    """Pairs of rows that have one code and are next, or nearly next, to each other in time."""
    order = np.argsort(times, kind="stable")
    order = order[stable_order(code[order])]
    code, times, firsts, seconds = code[order], times[order], [], []
    for lag in range(1, _NEIGHBOURS + 1):
        close = (code[lag:] == code[:-lag]) & (times[lag:] - times[:-lag] < within)
        firsts.append(order[:-lag][close])
        seconds.append(order[lag:][close])
    return np.concatenate(firsts), np.concatenate(seconds)


def _in_reach_of_others(log: Log, is_play: Array) -> Array:
    """Marks the plays at whose time, or nearly, another file was logging too."""
    file, times = log.file[is_play], log.instant[is_play]
    if not len(file) or file.min() == file.max():
        return np.zeros(len(is_play), bool)
    begins, ends = np.full((2, file.max() + 1), [[_NEVER], [-_NEVER]])
    np.minimum.at(begins, file, times)
    np.maximum.at(ends, file, times)
    begins, ends = np.sort(begins[begins <= ends]), np.sort(ends[begins <= ends])
    naive = np.isnan(log.offset)[is_play]
    clocks_may_differ = (begins[1:] < ends[:-1]).any() or naive.any() != naive.all()
    reach = WIDEST_SHIFT if clocks_may_differ else 2 * LONGEST_POLL

    def in_several(times: Array) -> Array:
        return np.searchsorted(begins, times + reach) - np.searchsorted(ends, times - reach) > 1

    return is_play & blockwise(in_several, log.instant)


def find_contested(log: Log, is_play: Array, seen: Sightings, songs: Songs) -> Contested:
    rows = np.flatnonzero(_in_reach_of_others(log, is_play))
    part = pd.factorize(combine(log.file[rows], log.corpus[rows]))[0]
    order = stable_order(part)
    rows = rows[order]
    gist = songs.gist(log.row[rows])
    lag = seen.pace[log.file[rows]]
    return Contested(rows, part[order], gist, log.instant[rows], seen.lasted[rows], lag)

"""From times as logs write them to times that give the order of play.

Times are microseconds. The rows given here are those with a time of day, each file's station
after station and oldest first. `follows` marks a row whose place after the row before is evidence
of the order of play, which holds where a file is mostly sorted.
"""

from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd

from miner.core.codes import (
    Array,
    changes,
    combine,
    last_marked,
    next_marked,
    numbered,
    running_total,
    steps,
    total_of,
)
from parsers.errors import InputError

MINUTE = 60_000_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
GAP = 30 * MINUTE  # a sequence ends after this long without a play
SORTED_SHARE = 0.7


def check_zone(name: str) -> ZoneInfo:
    """The zone of this name, in any letter case."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        for known in available_timezones():
            if known.lower() == name.lower():
                return ZoneInfo(known)
    raise InputError(f"--timezone {name}: no such zone; write one such as Europe/Paris or UTC")


def direction(run: Array, wall: Array, clock_only: Array, corpus: Array) -> tuple[Array, Array]:
    """For each run, whether it is newest first, and whether it is sorted at all."""
    step = steps(wall)
    # A jump from one end of a date to the other may be midnight or may be the whole day.
    far = np.flatnonzero((np.abs(step) > DAY - 2 * HOUR) & ~clock_only)
    step[far[wall[far] // DAY == wall[far - 1] // DAY]] = 0
    step[clock_only] = (step[clock_only] + DAY // 2) % DAY - DAY // 2
    starts = np.flatnonzero(changes(run))
    vote = np.sign(step)
    vote[starts] = 0
    balance, votes = (np.add.reduceat(each, starts) for each in (vote, np.abs(vote)))
    backwards = np.where(balance == 0, total_of(corpus[starts], balance), balance) < 0
    return backwards, np.abs(balance) >= (2 * SORTED_SHARE - 1) * votes


def _run_ends(starts: Array) -> tuple[Array, Array]:
    """The first and last row of each row's run."""
    return last_marked(starts), next_marked(np.roll(starts, -1))


def noon_between_nights(wall: Array, follows: Array) -> Array:
    """Marks a stretch of 12:xx that the file puts between 23:xx or 00:xx and 00:xx or 01:xx."""
    if not follows.any():
        return np.zeros(len(wall), bool)
    hour = wall % DAY // HOUR
    first, last = _run_ends(changes(hour) | ~follows)
    after = (last + 1) % len(wall)
    joins = (wall[first] - 12 * HOUR - wall[first - 1]) % DAY <= GAP
    joins &= (wall[after] + 12 * HOUR - wall[last]) % DAY <= GAP
    return (hour == 12) & follows[first] & follows[after] & joins


def noon_of_night_show(wall: Array, corpus: Array, show: Array) -> Array:
    """Marks 12:xx in a show that was on just after midnight, while noon was another show's."""
    moved = np.zeros(len(wall), bool)
    hour = wall % DAY // HOUR
    rows = np.flatnonzero((hour <= 1) | ((hour >= 11) & (hour <= 13)))
    hour, day = hour[rows], combine(corpus[rows], pd.factorize(wall[rows] // DAY)[0])
    airing, noon = combine(day, show[rows]), hour == 12
    at_night, at_noon = total_of(airing, hour <= 1), total_of(airing, noon)
    only_noon = total_of(airing, hour > 1) == at_noon
    # The other show must be a daytime one, or two night shows would vouch for each other.
    other_on_air = total_of(day, (hour > 1) & (at_night == 0)) > 0
    moved[rows] = noon & only_noon & (at_night > 0) & other_on_air
    return moved


def past_midnight(wall: Array, follows: Array) -> Array:
    """Marks plays after midnight that still bear the date of the evening before."""
    starts = changes(wall // DAY) | ~follows
    wraps = (steps(wall) < 2 * HOUR - DAY) & ~starts
    if not wraps.any():
        return wraps
    first, last = _run_ends(starts)
    # A day that runs on past the hour at which it began has been written out twice instead.
    return (running_total(wraps, starts) > 0) & (wall[last] < wall[first])


def unwind(clock: Array, starts: Array, follows: Array) -> Array:
    """Clock times without dates, counted on through midnight."""
    run, hour = numbered(starts), clock // HOUR
    dial = total_of(run, (hour == 0) | (hour > 12)) == 0  # may be a 12-hour clock without am or pm
    half_turn = dial & (np.roll(hour, 1) >= 11) & (hour <= 2)
    turn = np.where(half_turn, DAY // 2, DAY) * (follows & (steps(clock) < -HOUR))
    # An unsorted file is taken to hold one night if it has nothing in the middle of the day.
    night = (total_of(run, follows | ((hour >= 9) & (hour < 16))) == 0) & (hour < 9)
    night &= total_of(run, hour >= 16) > 0
    return clock + running_total(turn, starts) + DAY * night


def second_pass(wall: Array, follows: Array) -> Array:
    """Marks rows of a night hour that the file goes through again, as when clocks are put back."""
    starts = changes(wall // HOUR) | ~follows
    back = (steps(wall) < -HOUR // 4) & ~starts
    back[back] = (wall[back] + HOUR) % DAY < 5 * HOUR
    return running_total(back, starts) > 0 if back.any() else back


def clocks_may_change(wall: Array) -> Array:
    """Daylight saving ends on a weekend in spring or autumn, depending on the hemisphere."""
    when = pd.DatetimeIndex(wall.view("datetime64[us]"))
    return np.asarray((when.day_of_week >= 5) & when.month.isin((3, 4, 9, 10, 11)))


def squeeze(instant: Array, wall: Array, again: Array, run: Array) -> Array:
    """Times that sort rightly without a zone: each pass of a doubled hour gets half of it."""
    if not again.any():
        return instant
    doubled = total_of(numbered(changes(run, wall // HOUR)), again) > 0
    return instant + doubled * (again * (HOUR // 2) - wall % HOUR // 2)


def in_zone(wall: Array, offset: Array, again: Array, zone: ZoneInfo) -> tuple[Array, Array]:
    """The zone's clock times and offsets in minutes. A time without an offset is not shifted."""
    naive = np.isnan(offset)
    written = pd.DatetimeIndex(wall[naive].view("datetime64[us]"))
    instant = wall - (np.nan_to_num(offset) * MINUTE).astype(np.int64)
    instant[naive] = written.tz_localize(zone, ~again[naive], pd.Timedelta(hours=1)).asi8
    local = pd.DatetimeIndex(instant.view("datetime64[us]"), tz="UTC").tz_convert(zone)
    wall = np.where(naive, wall, local.tz_localize(None).asi8)
    return wall, (wall - instant) / MINUTE


def instants(wall: Array, offset: Array, corpus: Array) -> Array:
    """Comparable times. A row without an offset borrows that of its corpus's nearest row."""
    naive = np.isnan(offset)
    if naive.all():
        return wall.copy()
    shift = np.where(naive, 0, offset)
    zoned_rows, naive_rows = np.bincount(corpus, ~naive), np.bincount(corpus, naive)
    for mixed in np.flatnonzero(zoned_rows * naive_rows):
        known, wanted = (corpus == mixed) & ~naive, (corpus == mixed) & naive
        order = np.argsort(wall[known])
        nearest = np.interp(wall[wanted], wall[known][order], np.arange(len(order))).round()
        shift[wanted] = offset[known][order][nearest.astype(int)]
    return wall - (shift * MINUTE).astype(np.int64)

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
    holding,
    last_marked,
    next_marked,
    run_numbers,
    running_total,
    steps,
    total_by_row,
    within,
)
from miner.core.parallel import blockwise
from parsers.errors import InputError
from parsers.values.clocks import midnights_passed

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
GAP = 30 * MINUTE  # a sequence ends after this long without a play
SORTED_SHARE = 0.7
_NIGHT_ENDS, _EVENING_BEGINS = 9, 16
# Their offset is 0 for part of the year. Dublin, Lisbon and the Canaries change with London.
_ZONES_AT_ZERO = ("Europe/London", "Atlantic/Azores")
# So many contradicted rows, and such a share of the suspect ones, are no accident.
_HABIT, _HABIT_SHARE = 10, 0.1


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
    far = np.flatnonzero(((step > DAY - 2 * HOUR) | (step < 2 * HOUR - DAY)) & ~clock_only)
    step[far[wall[far] // DAY == wall[far - 1] // DAY]] = 0
    step[clock_only] = (step[clock_only] + DAY // 2) % DAY - DAY // 2
    starts = np.flatnonzero(changes(run))
    vote = (step > 0).view(np.int8) - (step < 0).view(np.int8)
    vote[starts] = 0
    balance, votes = (
        np.add.reduceat(each, starts, dtype=np.int32) for each in (vote, np.abs(vote))
    )
    backwards = np.where(balance == 0, total_by_row(corpus[starts], balance), balance) < 0
    return backwards, np.abs(balance) >= (2 * SORTED_SHARE - 1) * votes


def _hours(wall: Array) -> Array:
    """The hour of the day."""
    return blockwise(lambda times: (times // HOUR % 24).astype(np.int8), wall)


def _days(wall: Array) -> Array:
    return blockwise(lambda times: (times // DAY).astype(np.int32), wall)


def _run_ends(starts: Array) -> tuple[Array, Array]:
    """The first and last row of each row's run."""
    return last_marked(starts), next_marked(np.roll(starts, -1))


def noon_between_nights(wall: Array, follows: Array) -> Array:
    """Marks a stretch of 12:xx that the file puts between 23:xx or 00:xx and 00:xx or 01:xx."""
    if not follows.any():
        return np.zeros(len(wall), bool)
    hour = _hours(wall)
    first = np.flatnonzero(changes(hour) | ~follows)
    after = np.append(first[1:], len(wall))
    lengths, last, after = after - first, after - 1, after % len(wall)
    joins = (wall[first] - 12 * HOUR - wall[first - 1]) % DAY <= GAP
    joins &= (wall[after] + 12 * HOUR - wall[last]) % DAY <= GAP
    return ((hour[first] == 12) & follows[first] & follows[after] & joins).repeat(lengths)


def noon_of_night_show(wall: Array, run: Array, corpus: Array, show: Array, named: Array) -> Array:
    """Marks 12:xx in a show that was on just after midnight, while another show was on the air.

    Two shows at once contradict each other. A log that is caught at this again and again has the
    fault, and is also mended where the other show is only near.
    """
    moved = np.zeros(len(wall), bool)
    hour = _hours(wall)
    rows = np.flatnonzero(named & ((hour <= 1) | ((hour >= 11) & (hour <= 13))))
    hour, day = hour[rows], combine(run[rows], pd.factorize(wall[rows] // DAY)[0])
    airing, noon = combine(day, show[rows]), hour == 12
    at_night = total_by_row(airing, hour <= 1) > 0
    # The other show must be a daytime one, or two night shows would vouch for each other.
    suspect = noon & at_night & (total_by_row(airing, hour > 1) == total_by_row(airing, noon))
    suspect &= total_by_row(day, ~at_night) > 0
    if not suspect.any():
        return moved
    times = pd.DataFrame({"day": day, "airing": airing, "wall": wall[rows]})
    others = times[~at_night].groupby(["day", "airing"]).wall.agg(["min", "max"])
    pairs = times[suspect].join(others.droplevel("airing"), on="day")
    caught = suspect & np.isin(
        airing, pairs.airing[pairs.wall.between(pairs["min"], pairs["max"], "neither")]
    )
    times_caught = total_by_row(corpus[rows], caught)
    habit = times_caught >= np.maximum(_HABIT, _HABIT_SHARE * total_by_row(corpus[rows], suspect))
    moved[rows] = caught | (suspect & habit)
    return moved


def half_days(wall: Array, follows: Array) -> Array:
    """What to add to times on a twelve-hour clock without am and pm, where 12:55 leads to 1:00."""
    hour, half = _hours(wall), DAY // 2
    run, same_day = run_numbers(~follows), follows & ~changes(_days(wall))
    turns = np.flatnonzero(same_day & (hour == 1) & (np.roll(hour, 1) == 12))
    turns = turns[(wall[turns] - wall[turns - 1]) % half <= 2 * GAP]
    if not len(turns):
        return np.zeros(len(wall), np.int8)
    on_dial = np.isin(run, run[turns]) & (total_by_row(run, (hour == 0) | (hour > 12)) == 0)
    # The afternoon begins where the hand passes twelve, or with a day that begins at twelve.
    dial, day = wall % half, run_numbers(~same_day)
    passes = same_day & (steps(dial) < -HOUR)
    afternoon = running_total(passes, ~same_day) > 0
    # A date that changes just as the hand passes twelve shows midnight.
    midnight = follows & ~same_day & (hour == 12) & (steps(dial) % half <= GAP)
    opens_at_noon = ~same_day & (hour == 12) & ~midnight
    all_afternoon = total_by_row(day, opens_at_noon | np.roll(midnight, -1)) > 0
    afternoon |= all_afternoon & (total_by_row(day, passes) == 0)
    return on_dial * (afternoon * half - (hour == 12) * half)


def past_midnight(wall: Array, follows: Array) -> Array:
    """Marks plays after midnight that still bear the date of the evening before."""
    starts = changes(_days(wall)) | ~follows
    wraps = (steps(wall) < 2 * HOUR - DAY) & ~starts
    if not wraps.any():
        return wraps
    day = run_numbers(starts)
    few = holding(day, day[wraps])
    wall, wraps, starts = wall[few], wraps[few], starts[few]
    first, last = _run_ends(starts)
    # A day that runs on past the hour at which it began has been written out twice instead.
    return within(few, (running_total(wraps, starts) > 0) & (wall[last] < wall[first]))


def unwind(clock: Array, starts: Array, follows: Array) -> Array:
    """Clock times without dates, counted on through midnight."""
    run, hour = run_numbers(starts), clock // HOUR
    # These may be on a twelve-hour clock without am or pm.
    dial = total_by_row(run, (hour == 0) | (hour > 12)) == 0
    passes = steps(midnights_passed(clock / SECOND, onwards=follows)) * follows > 0
    half_turn = dial & (np.roll(hour, 1) >= 11) & (hour <= 2)
    turn = np.where(half_turn, DAY // 2, DAY) * passes
    # An unsorted file is taken to hold one night if it has nothing in the middle of the day.
    morning, evening = hour < _NIGHT_ENDS, hour >= _EVENING_BEGINS
    night = (total_by_row(run, follows | ~(morning | evening)) == 0) & morning
    night &= total_by_row(run, evening) > 0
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
    doubled = total_by_row(run_numbers(changes(run, wall // HOUR)), again) > 0
    return instant + doubled * (again * (HOUR // 2) - wall % HOUR // 2)


def in_zone(wall: Array, offset: Array, again: Array, zone: ZoneInfo) -> tuple[Array, Array]:
    """The zone's clock times and offsets in minutes. A time without an offset is not shifted."""
    naive = np.isnan(offset)
    written = pd.DatetimeIndex(wall[naive].view("datetime64[us]"))
    instant = as_utc(wall, offset)
    instant[naive] = written.tz_localize(zone, ~again[naive], pd.Timedelta(hours=1)).asi8
    local = pd.DatetimeIndex(instant.view("datetime64[us]"), tz="UTC").tz_convert(zone)
    wall = np.where(naive, wall, local.tz_localize(None).asi8)
    return wall, (wall - instant) / MINUTE


def as_utc(wall: Array, offset: Array) -> Array:
    """A time without an offset stays as it is."""
    return blockwise(
        lambda wall, ahead: wall - (np.nan_to_num(ahead) * MINUTE).astype(int), wall, offset
    )


def in_utc(wall: Array, offset: Array, corpus: Array) -> Array:
    """Marks the times in UTC. An offset of 0 is local if the corpus's others show such a zone."""
    zero = offset == 0
    if not zero.any() or not len(others := np.flatnonzero(~zero & ~np.isnan(offset))):
        return zero

    def fit(rows: Array, zone: str) -> Array:
        again = np.zeros(len(rows), bool)
        return in_zone(wall[rows], offset[rows], again, ZoneInfo(zone))[1] == offset[rows]

    size = corpus.max() + 1
    for zone in _ZONES_AT_ZERO:
        fits = np.bincount(corpus[others], fit(others, zone), size)
        follows = (fits > 0) & (fits == np.bincount(corpus[others], minlength=size))
        rows = np.flatnonzero(zero & follows[corpus])
        zero[rows[fit(rows, zone)]] = False
    return zero


def nearest_known(known: Array, wanted: Array) -> Array:
    """For each wanted value, the place of the nearest among the known, which are sorted."""
    return np.interp(wanted, known, np.arange(len(known))).round().astype(np.int64)


def borrowed(times: Array, offset: Array, lends: Array, group: Array) -> Array:
    """The offsets, each missing one taken from the nearest row of its group that `lends`."""
    missing, offset = np.isnan(offset), offset.copy()
    for mixed in np.flatnonzero(np.bincount(group, lends) * np.bincount(group, missing)):
        known, wanted = np.flatnonzero((group == mixed) & lends), (group == mixed) & missing
        known = known[np.argsort(times[known], kind="stable")]
        offset[wanted] = offset[known[nearest_known(times[known], times[wanted])]]
    return offset


def instants(wall: Array, offset: Array, corpus: Array) -> Array:
    """Comparable times. A row without an offset borrows its corpus's nearest local one."""
    naive = np.isnan(offset)
    if naive.any() and not naive.all():
        offset = borrowed(wall, offset, ~naive & ~in_utc(wall, offset, corpus), corpus)
    return as_utc(wall, offset)

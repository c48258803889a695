"""What only the fetching knows about a page's rows: their date, and which of them are new."""

from datetime import datetime, timedelta
from hashlib import sha256

import numpy as np
import pandas as pd

from parsers.values.clocks import DAY, MINUTE, midnights_passed

MARK_LENGTH = 12  # hexadecimal digits: too many for two rows of one page to share by chance
# A page may list coming songs, or be in another zone; no zone's offset lies near this figure.
AHEAD = timedelta(minutes=140)


def _wall(moment: datetime) -> pd.Timestamp:
    return pd.Timestamp(moment.replace(tzinfo=None, microsecond=0))


def _set_times(rows: pd.DataFrame, which: pd.Series, times: object, precision: str) -> pd.DataFrame:
    rows = rows.astype({"time_precision": "str"})
    rows.loc[which, "played_at"] = times
    rows.loc[which, "time_precision"] = precision
    return rows


def _clock_seconds(rows: pd.DataFrame) -> tuple[pd.Series, np.ndarray]:
    clock = rows.time_precision == "clock"
    seconds = rows.played_at[clock].to_numpy("datetime64[s]").astype(np.int64)
    return clock, seconds + DAY * midnights_passed(seconds)


def dated_near(rows: pd.DataFrame, moment: pd.Timestamp) -> pd.DataFrame:
    """Give bare clock times the date that brings them nearest to a moment."""
    clock, seconds = _clock_seconds(rows)
    if not clock.any():
        return rows
    days = round((moment.timestamp() - np.median(seconds)) / DAY)
    return _set_times(rows, clock, pd.to_datetime(seconds + days * DAY, unit="s"), "full")


def dated_within(rows: pd.DataFrame, start: datetime, end: datetime) -> pd.DataFrame:
    """Give the rows of a page that was asked for by date that date, where they lack one."""
    if rows.played_at.isna().all():
        return _set_times(rows, rows.played_at.isna(), _wall(start).normalize(), "date")
    return dated_near(rows, _wall(start) + (_wall(end) - _wall(start)) / 2)


def dated_before(rows: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """Take bare clock times as the most recent ones, for a page of what has just been played."""
    clock, seconds = _clock_seconds(rows)
    if not clock.any():
        return rows
    days = int((_wall(now + AHEAD).timestamp() - seconds.max()) // DAY)
    return _set_times(rows, clock, pd.to_datetime(seconds + days * DAY, unit="s"), "full")


def inside(rows: pd.DataFrame, start: float, end: float) -> pd.DataFrame:
    """Without the rows known to lie outside a span of epoch seconds; that needs their zone."""
    moments = (rows.played_at - pd.Timestamp(0)).dt.total_seconds() - MINUTE * rows.utc_offset
    return rows[~((moments < start) | (moments >= end))]


def aired(rows: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """Some pages announce songs, and those may yet be moved or dropped."""
    return inside(rows, -np.inf, now.timestamp())


def short_mark(content: object) -> str:
    return sha256(str(content).encode()).hexdigest()[:MARK_LENGTH]


def fingerprints(rows: pd.DataFrame) -> dict[str, list[str]]:
    """For each station on a page, a short mark for each of its rows as written."""
    marks: dict[str, list[str]] = {}
    for station, *row in rows[["station", "played_at", "artist", "title", "text"]].to_numpy():
        marks.setdefault(station, []).append(short_mark(row))
    return marks


def _shared(head_of: list[str], tail_of: list[str]) -> int:
    """The length of the longest head of one list that is the tail of the other."""
    lengths = range(min(len(head_of), len(tail_of)), 0, -1)
    return next((n for n in lengths if head_of[:n] == tail_of[-n:]), 0)


def _fresh(rows: pd.DataFrame, marks: list[str], seen: list[str], now: datetime) -> pd.DataFrame:
    only_today = len(rows) == 1 and rows.played_at.iloc[0] == _wall(now).normalize()
    if rows.played_at.notna().any() and not (only_today and rows.time_precision.iloc[0] == "date"):
        return rows[~np.isin(marks, seen)]
    at_bottom, at_top = _shared(marks, seen), _shared(seen, marks)
    if len(rows) > 1 and not (at_bottom or at_top):
        return rows  # a track listing, or a first sight of a history: a list without times
    new = rows.iloc[at_bottom:] if at_bottom > at_top else rows.iloc[: len(rows) - at_top][::-1]
    times = pd.date_range(end=_wall(now), periods=len(new), freq="s")
    offset = (now.utcoffset() or timedelta()).total_seconds() / MINUTE
    return new.assign(played_at=times, utc_offset=offset, time_precision="full")


def unseen(rows: pd.DataFrame, seen: dict[str, list[str]], now: datetime) -> pd.DataFrame:
    """The rows that the last poll did not show. Those without a time get that of this poll."""
    stations = [
        _fresh(rows[rows.station == station], marks, seen.get(station, []), now)
        for station, marks in fingerprints(rows).items()
    ]
    return pd.concat(stations) if stations else rows

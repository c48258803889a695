"""Dates, clock times, timestamps and epoch numbers as wall-clock time and an offset from UTC."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parsers.stack import as_text
from parsers.values.dates import parse_days, readings

PRECISIONS = ("", "date", "clock", "full")
_DAY = 86_400
_SPREADSHEET_1970 = 25_569
_YEAR = 366
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(?P<zone>Z|[+-]\d\d(:?\d\d)?)?")
_ISO_LENGTH = len("2024-03-31T14:05:00")
_BLOCK = 2**16
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2}
_ZONES |= {"mez": 1, "mesz": 2, "eet": 2, "eest": 3, "aest": 10, "aedt": 11}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
# Other ways to write a time, rewritten to the one that _CLOCK reads.
_RESPELLINGS = (
    (r"[\s\x{a0}\x{202f}]+", " "),
    (r"^/Date\((\d+).*", r"\1"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)[T_ -]?(\d\d)(\d\d)(\d\d)(\D|$)", r"\1-\2-\3 \4:\5:\6\7"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)[T_ -]?(\d\d)(\d\d)$", r"\1-\2-\3 \4:\5"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)( |$)", r"\1-\2-\3\4"),
    (r"(\d.* )(\d\d?)\.(\d\d)\.(\d\d)$", r"\1\2:\3:\4"),
    (r"(?i)(^|\d.* )(\d\d?)\.(\d\d)( ?[a-z][a-z.]*)?$", r"\1\2:\3\4"),
    (r"(?i)(^| )(\d\d?) ?(h|uhr|[ap]\.?m\.?)$", r"\1\2:00\3"),
)
_CLOCK = (
    r"(?i)^(?P<before>|.*?[ T_,@(]|.*?\d{4}[:-])(?P<hour>\d\d?) ?[:hu] ?(?P<minute>\d\d)"
    r"(?:[:m](?P<second>\d\d(?:\.\d+)?)(?:,\d+)?s?)? ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|uhr)?"
    rf" ?(?P<zone>(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?|{'|'.join(_ZONES)})?(?P<after>|[ ,)\[].*)$"
)


def _numbers(texts: pa.Array) -> np.ndarray:
    plain = pc.match_substring_regex(texts, r"^\d+([.,]\d+)?$")
    digits = pc.replace_substring(pc.if_else(plain, texts, None), ",", ".")
    return digits.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _minutes_east(zone: str) -> float:
    if found := re.search(r"([+-])(\d\d?):?(\d\d)?$", zone):
        return int(f"{found[1]}1") * (int(found[2]) * 60 + int(found[3] or 0))
    return _ZONES.get(zone.lower(), np.nan) * 60


def _split(texts: pa.Array) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """What is left for the date, the seconds since midnight and the offset."""
    found = pc.extract_regex(texts, _CLOCK)
    before, hour, minute, second, half, zone, after = found.flatten()
    hours, minutes = _numbers(hour), _numbers(minute)
    letter = pc.ascii_lower(half).fill_null("").to_numpy(zero_copy_only=False)
    hours = np.where((letter != "") & (hours <= 12), hours % 12 + 12 * (letter == "p"), hours)
    clock = hours * 3600 + minutes * 60 + np.nan_to_num(_numbers(second))
    clock[(hours >= 30) | (minutes >= 60)] = np.nan  # A broadcast day runs on past 24:00.
    zones = zone.fill_null("").dictionary_encode()
    offset = np.array([_minutes_east(z) for z in zones.dictionary.to_pylist()], float)
    after = pc.replace_substring_regex(after, r"[(\[].*", "")
    rest = pc.binary_join_element_wise(before, after, pa.scalar(" ", texts.type))
    return pc.coalesce(rest, texts), clock, offset[zones.indices.to_numpy()]


def _respell(texts: pa.Array, beside_dates: bool) -> pa.Array:
    texts = pc.utf8_trim_whitespace(texts)
    if beside_dates:  # Only then are "14.05.30" and "1405" sure to be clock times.
        texts = pc.replace_substring_regex(texts, r"^(\d\d?)\.?(\d\d)\.?(\d\d)$", r"\1:\2:\3")
        texts = pc.replace_substring_regex(texts, r"^(\d\d?)(\d\d)$", r"\1:\2")
    for pattern, replacement in _RESPELLINGS:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts


def _read_any(texts: pa.Array, order: str | None, beside_dates: bool) -> np.ndarray:
    as_written = _numbers(texts)
    texts = _respell(texts, beside_dates)
    rest, clock, offset = _split(texts)
    number = _numbers(texts)
    dates = pc.if_else(np.isnan(number), rest, "").dictionary_encode()
    day = parse_days(dates.dictionary.to_pylist(), order)[dates.indices.to_numpy()]
    # A clock time beside an impossible date is no time; spreadsheets put a bare one on day zero.
    whole_date = pc.match_substring_regex(rest, r"\d\D+\d+\D+\d").to_numpy(zero_copy_only=False)
    day_zero = pc.match_substring_regex(rest, "1899|1900").to_numpy(zero_copy_only=False)
    clock[np.isnan(day) & whole_date & ~day_zero] = np.nan

    seconds = np.full(len(texts), np.nan)
    for unit in (1, 1e3, 1e6, 1e9):
        epoch = (number / unit > 1e8) & (number / unit < 5e9)
        seconds[epoch], offset[epoch] = number[epoch] / unit, 0
    serial = (number > 10_000) & (number < 80_000)
    seconds[serial] = np.round((number[serial] - _SPREADSHEET_1970) * _DAY)
    counted = ~np.isnan(seconds)
    day[counted], clock[counted] = np.divmod(seconds[counted], _DAY)
    fraction = as_written < 1  # Of a day: a spreadsheet's time without its format.
    if (fraction & np.isnan(clock) & (as_written > 0)).any():
        clock[fraction] = np.round(as_written[fraction] * _DAY)
    return np.array([day, clock, offset])


def _read_iso(texts: pa.ChunkedArray, parts: np.ndarray) -> np.ndarray:
    """Fill `parts` if these are all ISO timestamps, and mark the rows that are left to read.

    Timestamps are nearly all distinct, and Arrow reads them far faster than a pattern can.
    """
    lengths = pc.binary_length(texts).to_numpy()
    filled = lengths > 0
    whole = lengths >= _ISO_LENGTH
    if not whole.any() or not (first := _ISO.fullmatch(texts[whole.argmax()].as_py())):
        return filled
    rows: Any = slice(None) if whole.all() else whole
    texts = texts if whole.all() else texts.filter(whole)
    try:
        instant = texts.cast(pa.timestamp("us", "UTC" if first["zone"] else None))
        bare = pc.binary_slice(texts.cast(pa.large_binary()), 0, _ISO_LENGTH)
        wall = bare.combine_chunks().view(pa.large_string()).cast(pa.timestamp("s"))
    except pa.ArrowInvalid:
        return filled
    seconds, micro = wall.cast(pa.int64()).to_numpy(), instant.cast(pa.int64()).to_numpy()
    day, utc = seconds // _DAY, micro // 10**6
    if day.min() < -_SPREADSHEET_1970 + _YEAR:  # A stand-in for a missing date.
        return filled
    parts[0, rows] = day
    parts[1, rows] = seconds - day * _DAY + (micro - utc * 10**6) / 1e6
    parts[2, rows] = (seconds - utc) / 60 if first["zone"] else np.nan
    return filled & ~whole


def _read(texts: pa.ChunkedArray, order: str | None, beside_dates: bool = False) -> np.ndarray:
    """Three rows, NaN where absent: days since 1970, seconds since midnight, minutes east."""
    parts = np.full((3, len(texts)), np.nan)
    spans = [slice(start, start + _BLOCK) for start in range(0, len(texts) or 1, _BLOCK)]
    with ThreadPoolExecutor(min(len(spans), pa.cpu_count())) as pool:
        left = np.concatenate(list(pool.map(lambda s: _read_iso(texts[s], parts[:, s]), spans)))
    if left.any():
        coded = texts.filter(left).combine_chunks().dictionary_encode()
        distinct = _read_any(coded.dictionary, order, beside_dates)
        parts[:, left] = distinct[:, coded.indices.to_numpy()]
    return parts


def _texts(column: Any) -> pa.ChunkedArray:
    return as_text(pa.array(column) if isinstance(column, pd.Series) else column, len(column))


def parse_times(dates: Any, times: Any, order: str | None = None) -> pd.DataFrame:
    """`played_at`, `utc_offset` and `time_precision` of two text columns (Series or Arrow).

    Either column may hold a date, a clock time or both. `order` settles 01/02/2024 where the
    column itself does not; without it that raises InputError.
    """
    index = times.index if isinstance(times, pd.Series) else None
    dates, times = _texts(dates), _texts(times)
    dated = bool(pc.max(pc.binary_length(dates)).as_py())
    day, clock, offset = _read(times, order, dated)
    if dated:
        date_day, date_clock, date_offset = _read(dates, order)
        if np.isnan(clock).all():
            clock, offset = date_clock, date_offset
        # A date written once stands for the timed rows below it.
        above = np.where(np.isnan(clock), date_day, pd.Series(date_day).ffill())
        day = np.where(np.isnan(day), above, day)
    has_day, has_clock = ~np.isnan(day), ~np.isnan(clock)
    if has_day.any() and not (clock > 0).any():
        has_clock &= ~has_day  # Midnight throughout is how spreadsheets and databases hold dates.
    day[~has_day], clock[~has_clock], offset[~(has_day & has_clock)] = 0, 0, np.nan
    micro = day.astype(np.int64) * (_DAY * 10**6)
    micro += np.rint(clock * 1e6).astype(np.int64)
    played_at = micro.view("datetime64[us]")
    played_at[~(has_day | has_clock)] = np.datetime64("NaT")
    precision = pd.Categorical.from_codes(has_day + has_clock * np.int8(2), PRECISIONS)
    columns = {"played_at": played_at, "utc_offset": offset.copy(), "time_precision": precision}
    return pd.DataFrame(columns, index=index, copy=False)


def sort_of_time(text: str) -> str:
    """A quick look at one value: 'zoned', 'stamp', 'epoch', 'date', 'clock' or ''."""
    if re.fullmatch(r"(19|20)\d{6}|[1-7]\d{4}", text):
        return "date"
    if re.fullmatch(r"(19|20)\d{6}[T_ -]?\d{4}(\d\d)?Z?|[1-7]\d{4}[.,]\d+", text):
        return "stamp"
    if re.fullmatch(r"\d{9,19}(\.\d+)?|/Date\(\d+.*", text):
        return "epoch"
    if re.fullmatch(r"(?i)\d\d?([.,]\d+)? ?(h|uhr|[ap]\.?m\.?)|\d\d?\.\d\d|0[.,]\d+", text):
        return "clock"
    text = " ".join(text.split())
    found = re.match(_CLOCK, re.sub(r"(?<=\d )(\d\d?)\.(\d\d)(\.\d\d)?$", r"\1:\2", text[:80]))
    rest = f"{found['before']} {found['after'].partition('(')[0]}" if found else text
    if np.isnan(readings(rest)).all():
        return "clock" if found and len(rest) < 14 else ""
    return ("zoned" if found["zone"] else "stamp") if found else "date"

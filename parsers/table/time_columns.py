"""Which columns of a table say when a row was played."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parsers.errors import InputError
from parsers.stack import TEXT
from parsers.table.grid import Grid, mostly
from parsers.values.times import parse_times, sort_of_time
from parsers.vocabulary import fields

_LENGTH = re.compile(r"(?:0?0:)?(\d\d?):(\d\d)").fullmatch
_TIMELIKE = re.compile(r"(?!\d{4}\D\d+$)\D*\d+\D+\d").match
# The better a column says when a play was, the earlier it stands. "clock" needs a date beside it.
# Written date and time beat an epoch number, which loggers often compute in the wrong zone.
_TIME_SORTS = ("zoned", "stamp", "clock", "epoch")
# A date or a clock time spread over columns: what joins the parts, and each part's names.
_PARTS = {
    "date": (
        "-",
        "year jahr annee an ano anno jaar ar rok yyyy",
        "month monat mois mes mese maand manad maned miesiac",
        "day tag jour dia giorno dag dzien",
    ),
    "time": (":", "hour stunde heure hora ora uur godzina", "minute minuto minuut minuta min"),
}


def sort_of_column(values: Sequence[str]) -> str:
    sorts = [sort for value in values[:12] if (sort := sort_of_time(value))]
    return max(sorts, key=sorts.count) if len(sorts) * 2 > len(values[:12]) else ""


def _are_lengths(values: Sequence[str]) -> bool:
    """3:45, 4:02, 2:58 are lengths: clock times would run one way, or spread over the day."""
    found = [match for value in values if (match := _LENGTH(value))]
    if not found or len(found) < 0.8 * len(values):
        return False
    seconds = [int(match[1]) * 60 + int(match[2]) for match in found]
    steps = [(after - before) % 720 for before, after in pairwise(seconds)]  # 12:58 leads to 1:02.
    rises = [step < 360 for step in steps if step]
    one_way = max(sum(rises), len(rises) - sum(rises)) >= 0.8 * len(rises)
    return median(seconds) < 9 * 60 and not one_way


def time_roles(grid: Grid, names: Sequence[str]) -> dict[str, str]:
    samples = {name: grid.sample(name) for name in names}
    sorts = {name: sort_of_column(sample) for name, sample in samples.items()}
    roles: dict[str, str] = {}
    dates = [name for name in names if sorts[name] == "date"]
    # A spreadsheet's dates come with midnight attached.
    midnight = re.compile(r"[ T]0?0:00(:00(\.0+)?)?$").search
    dates += [name for name in names if sorts[name] == "stamp" and mostly(samples[name], midnight)]
    for name in names:
        compact = mostly(samples[name], re.compile(r"[0-2]\d\.?[0-5]\d(\.?[0-5]\d)?").fullmatch)
        if compact and set(dates) - {name} and (fields.meaning(name) or "?")[0] == "time":
            sorts[name] = "clock"
            dates = [other for other in dates if other != name]
        elif _are_lengths(samples[name]) and not (dates and len(samples[name]) < 10):
            sorts[name] = ""
            roles.setdefault("duration", name)
    # Last.fm's number is exact, while the text beside it drops the seconds and the zone.
    sorts |= {name: "zoned" for name in names if sorts[name] and "uts" in fields.words(name)}
    order = _TIME_SORTS if dates else (*_TIME_SORTS[:2], "epoch", "clock")
    times = [name for sort in order for name in names if sorts[name] == sort and name not in dates]
    if times:
        roles["time"] = times[0]
    if dates and (not times or sorts[times[0]] == "clock"):
        roles["date"] = dates[0]
    elif times and sorts[times[0]] == "clock" and sort_of_column(samples[times[0]][:1]) != "clock":
        roles["date"] = times[0]  # Only the first row has the date, as in a DJ's session.
    return roles


def paces_like_plays(values: Sequence[str]) -> bool:
    """Whether these are times that follow one another a song's length apart."""
    if len(values) < 4 or sort_of_column(values) in ("", "date"):
        return False
    played = parse_times([""] * len(values), list(values), "day-first")["played_at"].to_numpy()
    steps = np.diff(played) / np.timedelta64(1, "m")
    return any(np.mean((way * steps >= 1) & (way * steps <= 15)) >= 0.7 for way in (1, -1))


def check_times(grid: Grid, field: str, names: Sequence[str]) -> None:
    """Refuse a log whose order would be lost. Years and counts are not meant as times of play."""
    for name in names:
        values = grid.sample(name)
        if mostly(values, _TIMELIKE) and not sort_of_column(values):
            raise InputError(
                f"column {name!r} holds {values[0]!r}, which is no known way to write a {field}; "
                f"write it as in 2024-03-31 14:05, or leave it out with --column {field}="
            )


def with_parts_joined(grid: Grid) -> Grid:
    """Columns of year, month and day as one date; of hour and minute as one time."""
    cells = dict(grid.columns)
    spelt = {"".join(fields.words(name)): name for name in cells}
    for field, (joint, *parts) in _PARTS.items():
        names = [next((spelt[w] for w in part.split() if w in spelt), "") for part in parts]
        if all(names) and not any(sort_of_time(v) for n in names for v in grid.sample(n, 2)):
            texts = [pc.utf8_lpad(cells[name], 2, "0") for name in names]
            whole = pc.binary_join_element_wise(*texts, pa.scalar(joint, TEXT))
            cells.setdefault(field, pc.if_else(pc.equal(cells[names[-1]], ""), "", whole))
    return replace(grid, columns=cells)

"""Calendar dates as people write them. Day-first or month-first is decided for a whole column."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from parsers.errors import InputError
from parsers.vocabulary.fields import words

ORDERS = ("day-first", "month-first")
_MONTHS = (
    "jan ene gen sty",
    "feb fev lut",
    "mar maa mrt mrz maer",
    "apr avr abr kwi",
    "may mai mag mei maj",
    "jun juin giu cze",
    "jul juil lug lip",
    "aug aou ago sie",
    "sep set wrz",
    "oct okt ott out paz",
    "nov lis",
    "dec dez dic gru",
)
_MONTH_STARTS = [tuple(starts.split()) for starts in _MONTHS]
_EPOCH = date(1970, 1, 1).toordinal()
# A reading is believed if it puts a log's dates a week or less apart, and the other does not
# come near that.
_WEEK, _COMPACTNESS = 7, 4
# Dates that contradict the rest of the column are slips up to this share, and a mixture above it.
_SLIPS = 0.05


def _day(year: str, month: str | int, day: str) -> float:
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= 69 else 2000
    try:
        return date(number, int(month), int(day)).toordinal() - _EPOCH if number > 1900 else np.nan
    except (ValueError, OverflowError):
        return np.nan


def readings(text: str) -> tuple[float, float]:
    """Days since 1970 if the day comes first, and if the month does; NaN where impossible."""
    numbers = re.findall(r"[0-9]+", text[:80])
    if len(numbers) == 3:
        first, second, third = numbers
        if len(first) == 4:
            return (_day(first, second, third),) * 2
        return _day(third, second, first), _day(third, first, second)
    if len(numbers) == 2:
        names = words(re.sub(r"\d", " ", text))
        # The last one, since a weekday comes first and "mardi" starts like "mars".
        months = [n for name in names for n, s in enumerate(_MONTH_STARTS, 1) if name.startswith(s)]
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        if months:
            return (_day(year, months[-1], day),) * 2
    return np.nan, np.nan


def _mean_step(days: np.ndarray) -> float:
    steps = np.abs(np.diff(days[~np.isnan(days)]))
    return float(steps.sum() / max(np.count_nonzero(steps), 1))


def _is_day_first(texts: Sequence[str], day_first: np.ndarray, month_first: np.ndarray) -> bool:
    only_day = np.flatnonzero(~np.isnan(day_first) & np.isnan(month_first))
    only_month = np.flatnonzero(np.isnan(day_first) & ~np.isnan(month_first))
    fewer, more = sorted((len(only_day), len(only_month)))
    if fewer > _SLIPS * more:
        raise InputError(
            f"the dates are both day-first ({texts[only_day[0]]!r}) and month-first "
            f"({texts[only_month[0]]!r}); write them one way"
        )
    if more:
        return len(only_day) == more
    doubtful = texts[int(np.nanargmax(np.abs(day_first - month_first)))]
    if re.search(r"\d\. ?\d+\. ?\d", doubtful):
        return True  # Nobody writes month.day.year.
    by_day, by_month = _mean_step(day_first), _mean_step(month_first)
    shorter, longer = sorted((by_day, by_month))
    if shorter <= _WEEK and longer > _COMPACTNESS * shorter:
        return by_day < by_month
    raise InputError(
        f"the date {doubtful!r} could be day-first or month-first; "
        "say which with --column dates=day-first or --column dates=month-first"
    )


def parse_days(texts: Sequence[str], order: str | None = None) -> np.ndarray:
    """Days since 1970 (NaN if unreadable) of a column's distinct dates, in order of appearance."""
    day_first, month_first = np.array([readings(text) for text in texts], float).reshape(-1, 2).T
    if (np.abs(day_first - month_first) > 0).any():
        chosen = order == ORDERS[0] if order else _is_day_first(texts, day_first, month_first)
        if not chosen:
            day_first, month_first = month_first, day_first
    return np.asarray(np.where(np.isnan(day_first), month_first, day_first))

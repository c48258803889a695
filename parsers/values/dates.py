"""Calendar dates as people write them. The order of their numbers is decided for a whole column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from parsers.errors import InputError
from parsers.values.months import calendar_for, month_of
from parsers.vocabulary.fields import words

ORDERS = ("day-first", "month-first", "year-first")
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = range(3)
_EPOCH = date(1970, 1, 1).toordinal()
_LONGEST_DATE = 80
# An order is believed if it puts a log's dates a week or less apart, and no other comes near that.
_WEEK, _COMPACTNESS = 7, 4
# Dates that contradict the rest of the column are slips up to this share, and a mixture above it.
_SLIPS = 0.05
# Dates without a year are read in a leap year at first, so that every one is possible.
_LEAP_YEAR = "2000"
_HALF_A_YEAR = 183
# So many dates on one day of the month are a monthly list, unless they are consecutive days.
_FEWEST_MONTHLY = 3


@dataclass
class Days:
    """Days since 1970, NaN where unreadable, and what reading them assumed."""

    values: np.ndarray
    assumptions: list[str] = field(default_factory=list)


def _day(year: str, month: str | int, day: str) -> float:
    number = int(year)
    if len(year) == 2:  # The latest such year that has begun: no play lies in the future.
        this_year = date.today().year
        number = this_year - (this_year - number) % 100
    try:
        return date(number, int(month), int(day)).toordinal() - _EPOCH if number > 1900 else np.nan
    except (ValueError, OverflowError):
        return np.nan


def _parts(text: str) -> tuple[list[str], tuple[str, ...]]:
    """A date's numbers, and its words if one of them has to be the month."""
    text = text[:_LONGEST_DATE]
    numbers = re.findall(r"[0-9]+", text)
    named = len(numbers) in (1, 2)
    return numbers, tuple(words(re.sub(r"\d+(st|nd|rd|th|er)?", " ", text))) if named else ()


def _in_each_order(numbers: Sequence[str], month: int | None) -> tuple[float, float, float]:
    if len(numbers) == 3:
        first, second, third = numbers
        if len(first) == 4:
            return (_day(first, second, third),) * 3
        year_first = _day(first, second, third) if len(first + second + third) == 6 else np.nan
        return _day(third, second, first), _day(third, first, second), year_first
    if len(numbers) == 2 and month:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return (_day(year, month, day),) * 3
    return np.nan, np.nan, np.nan


def days_either_way(text: str) -> tuple[float, float]:
    """Days since 1970 if the day comes first, and if the month does; NaN where impossible."""
    numbers, names = _parts(text)
    month = month_of(names) if names and len(numbers) == 2 else None
    day_first, month_first, year_first = _in_each_order(numbers, month)
    return (
        (year_first,) * 2 if np.isnan([day_first, month_first]).all() else (day_first, month_first)
    )


def lacks_year(text: str) -> bool:
    """Whether this is a day and a month alone: "Mar 25", "25/03", "25.3."."""
    numbers, names = _parts(text)
    if not numbers or max(map(len, numbers)) > 2:
        return False
    if len(numbers) == 1:
        return bool(names and month_of(names))
    bare = re.sub(r"^[^\W\d]+\W+|[\s,]+$", "", text.strip())
    return bool(re.fullmatch(r"\d\d?/\d\d?|\d\d-\d\d|\d\d?\. ?\d\d?\.|\d\d?月 ?\d\d?日", bare))


def _mean_step(days: np.ndarray) -> float:
    steps = np.abs(np.diff(days[~np.isnan(days)]))
    return float(steps.sum() / max(np.count_nonzero(steps), 1))


def _possible_orders(texts: Sequence[str], days: np.ndarray) -> list[int]:
    """The orders that read the column, but for slips. `days` has a row for each order."""
    valid = ~np.isnan(days)
    only_day, only_month = (np.flatnonzero(valid[one] & ~valid[1 - one]) for one in (0, 1))
    orders = [YEAR_FIRST] if valid[YEAR_FIRST].sum() >= valid.sum(axis=1).max() else []
    if valid[:YEAR_FIRST].any(axis=0).sum() < (1 - _SLIPS) * valid[YEAR_FIRST].sum():
        return [YEAR_FIRST]
    fewer, more = sorted((len(only_day), len(only_month)))
    if fewer <= _SLIPS * more:
        sides = {DAY_FIRST: only_day, MONTH_FIRST: only_month}
        return [order for order, only in sides.items() if len(only) == more] + orders
    if not orders:
        raise InputError(
            f"the dates are both day-first ({texts[only_day[0]]!r}) and month-first "
            f"({texts[only_month[0]]!r}); write them one way"
        )
    return orders


def _is_monthly(days: np.ndarray) -> bool:
    """Whether these are the firsts of successive months, which read the other way as a week."""
    dates = np.unique(days[~np.isnan(days)]).astype("datetime64[D]")
    return len(dates) >= _FEWEST_MONTHLY and bool((dates == dates.astype("datetime64[M]")).all())


def _closest_order(days: np.ndarray, orders: list[int]) -> int | None:
    """The order that puts the dates close together, if no other comes near that."""
    spread = {order: _mean_step(days[order]) for order in orders}
    best, *others = sorted(orders, key=spread.__getitem__)
    alone = all(spread[other] > _COMPACTNESS * spread[best] for other in others)
    return best if spread[best] <= _WEEK and alone else None


def _assumed_order(
    days: np.ndarray, orders: list[int], closest: int | None, usual: int | None
) -> tuple[int, str] | None:
    # Twelve firsts are a year. Fewer may as well be the first days of January.
    monthly = [order for order in orders if _is_monthly(days[order])]
    if monthly and len(np.unique(days[monthly[0]])) >= 12:
        return monthly[0], "that gives the first of every month"
    if closest is not None and usual not in monthly:
        return closest, "that puts them on neighbouring days"
    if usual is not None and usual in orders:
        return usual, "other files of the same layout have that order"
    return None


def _choose_order(
    texts: Sequence[str], days: np.ndarray, usual: int | None
) -> tuple[int, str | None]:
    """The column's order, and why it was assumed if the dates do not prove it."""
    orders = _possible_orders(texts, days)
    doubtful = texts[int(np.nanargmax(np.fmax.reduce(days) - np.fmin.reduce(days)))]
    if re.search(r"\d\. ?\d+\. ?\d", doubtful) and DAY_FIRST in orders:
        orders = [order for order in orders if order != MONTH_FIRST]  # Nobody writes m.d.y.
    closest = _closest_order(days, orders)
    if len(orders) > 1 and YEAR_FIRST in orders and closest != YEAR_FIRST:
        orders.remove(YEAR_FIRST)  # It is rare, so only the dates' closeness speaks for it.
    if len(orders) == 1:
        return orders[0], None
    if assumed := _assumed_order(days, orders, closest, usual):
        return assumed
    raise InputError(
        f"the date {doubtful!r} could be day-first or month-first; "
        "say which with --column dates=day-first or --column dates=month-first"
    )


def _with_years(days: np.ndarray, year: int | None) -> tuple[np.ndarray, int]:
    """Dates of the leap year moved to `year`, or to the latest year that leaves none to come."""
    dates = [date.fromordinal(int(day) + _EPOCH) for day in days]
    step = np.diff(days, prepend=days[:1])
    passed = np.cumsum((step < -_HALF_A_YEAR).astype(int) - (step > _HALF_A_YEAR))
    passed -= passed.min()

    def from_year(first: int) -> np.ndarray:
        pairs = zip(dates, passed, strict=True)
        return np.array([_day(str(first + n), each.month, str(each.day)) for each, n in pairs])

    if year is None:
        year, tomorrow = date.today().year, date.today().toordinal() + 1 - _EPOCH
        # Eight years always hold a 29 February.
        fitting = (
            first for first in range(year, year - 9, -1) if (from_year(first) <= tomorrow).all()
        )
        year = next(fitting, year - 1 - passed.max())
    return from_year(year), year


def _read_column(texts: Sequence[str], yearless: np.ndarray) -> np.ndarray:
    """The days in each order, a row for each."""
    parts = [_parts(text) for text in texts]
    worded = [names for _, names in parts if names]
    calendar = calendar_for(worded) if worded else None
    days = []
    for (numbers, names), no_year in zip(parts, yearless, strict=True):
        month = calendar and names and (calendar.month(names) or month_of(names))
        if no_year:
            numbers = [_LEAP_YEAR, *numbers] if "月" in names else [*numbers, _LEAP_YEAR]
        days.append(_in_each_order(numbers, month or None))
    return np.array(days, float).reshape(-1, len(ORDERS)).T


def _settle(
    texts: Sequence[str], days: np.ndarray, usual: str | None = None
) -> tuple[str | None, list[str]]:
    if not (np.fmax.reduce(days) > np.fmin.reduce(days)).any():
        only = np.flatnonzero((~np.isnan(days)).sum(axis=1) == (~np.isnan(days)).any(axis=0).sum())
        return ORDERS[only[0]] if len(only) == 1 else None, []
    order, reason = _choose_order(texts, days, ORDERS.index(usual) if usual else None)
    assumption = f"Dates were read {ORDERS[order]}, since {reason} (--column dates= sets the order)"
    return ORDERS[order], [assumption] if reason else []


def order_of(texts: Sequence[str], usual: str | None = None) -> tuple[str | None, list[str]]:
    """The order of a column's distinct dates, if it matters, and what was assumed.

    `usual`, the order of like files, serves where the dates themselves do not tell.
    """
    return _settle(texts, _read_column(texts, np.zeros(len(texts), bool)), usual)


def parse_days(texts: Sequence[str], order: str | None = None, year: int | None = None) -> Days:
    """A column's distinct dates, in order of appearance. `year` serves those that lack one."""
    yearless = np.array([lacks_year(text) for text in texts], bool)
    days = _read_column(texts, yearless)
    order, assumptions = (order, []) if order else _settle(texts, days)
    chosen = ORDERS.index(order) if order else DAY_FIRST
    values = days[chosen]
    for other in days:  # A slip is read in the only way that it can be.
        values = np.where(np.isnan(values), other, values)
    if (yearless := yearless & ~np.isnan(values)).any():
        written = values[~yearless & ~np.isnan(values)]
        year = date.fromordinal(int(written[0]) + _EPOCH).year if len(written) else year
        values[yearless], year = _with_years(values[yearless], year)
        assumptions.append(f"Dates without a year were taken to begin in {year}")
    return Days(values, assumptions)

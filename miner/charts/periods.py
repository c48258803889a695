"""Weeks, months, quarters and years as consecutive numbers, and their names."""

import numpy as np
import pandas as pd

from miner.options import WEEKDAYS

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAY_ZERO = WEEKDAYS.index("thursday")  # 1970-01-01


def period_numbers(times: np.ndarray, by: str, week_starts: str) -> np.ndarray:
    if by == "week":
        days = times.astype("datetime64[D]").astype(np.int64)
        return (days + _DAY_ZERO - WEEKDAYS.index(week_starts)) // 7
    return times.astype("datetime64[M]").astype(np.int64) // _MONTHS[by]


def period_names(
    numbers: np.ndarray, by: str, week_starts: str
) -> pd.api.extensions.ExtensionArray:
    """A week's first day, or 2024-01, 2024-Q1 or 2024."""
    codes, distinct = pd.factorize(numbers)
    if by == "week":
        starts = (distinct * 7 - _DAY_ZERO + WEEKDAYS.index(week_starts)).astype("datetime64[D]")
        return pd.array(np.datetime_as_string(starts), "str").take(codes)
    months = pd.PeriodIndex.from_ordinals(distinct * _MONTHS[by], freq="M")
    layout = {"month": "%Y-%m", "quarter": "%Y-Q%q", "year": "%Y"}[by]
    return pd.array(months.strftime(layout), "str").take(codes)

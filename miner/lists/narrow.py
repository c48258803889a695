"""Keeping only some dates or corpora."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from miner.core.codes import Array
from parsers.errors import InputError

_ISO = re.compile(r"\d{4}([-/.]\d\d?([-/.]\d\d?([T ]\d\d?:\d\d(:\d\d(\.\d+)?)?)?)?)?|\d{8}")


def period(option: str, value: object) -> pd.Period | None:
    """The year, month, day or moment that an option names. Year first is never ambiguous."""
    if value is None:
        return None
    if _ISO.fullmatch(text := str(value).strip()):
        with suppress(ValueError):
            return pd.Period(text)
    raise InputError(f"{option} {value}: write the date as 2019, 2019-06 or 2019-06-30")


def between_dates(when: Array, since: pd.Period | None, until: pd.Period | None) -> Array:
    """Marks rows from the start of `since` to the end of `until`, and rows without a date."""
    kept = np.ones(len(when), bool)
    if since is not None:
        kept &= ~(when < since.start_time.to_datetime64())
    if until is not None:
        kept &= ~(when > until.end_time.to_datetime64())
    return kept


def some_between(when: Array, since: pd.Period | None, until: pd.Period | None) -> Array:
    """Like `between_dates`, but it refuses dates that keep none of the rows."""
    rows = between_dates(when, since, until)
    if len(rows) and not rows.any():
        dates = " to ".join(np.datetime_as_string([when.min(), when.max()], "D"))
        raise InputError(f"--since and --until leave no plays; the input runs from {dates}")
    return rows


def chosen(wanted: Sequence[str], present: Sequence[str]) -> list[str]:
    """The corpora that `wanted` names, in any letter case."""
    keys = [name.lower() for name in wanted]
    for name in wanted:
        if not any(name.lower() == known.lower() for known in present):
            raise InputError(f"--corpus {name}: the input's corpora are {', '.join(present)}")
    return [name for name in present if name.lower() in keys]

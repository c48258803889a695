"""Lengths of tracks in seconds. The unit of bare numbers is decided for a whole column."""

import re

import numpy as np
import pyarrow as pa

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")
_COLONS = re.compile(r"(?:(\d+):)?(\d+)[:'′](\d\d?(?:\.\d+)?)[\"″]?(?: ?min)?")
_UNITS = re.compile(
    r"(?:pt?)?(?:(\d+) ?h[a-z]* ?)?(?:([\d]+(?:\.\d+)?) ?m(?:in[a-z]*)?\.? ?)?"
    r"(?:(\d+(?:\.\d+)?) ?(?:s[a-z]*)?\.?)?"
)
_NAMED_UNITS = {r"(\b|_)ms\b|Ms$|(?i:milli)": 0.001, r"(?i)sec|\(s\)": 1.0, r"(?i)min": 60.0}


def _seconds(text: str) -> float:
    text = text.strip().lower().replace(",", ".")
    if _NUMBER.fullmatch(text):
        return float(text) or np.nan
    found = _COLONS.fullmatch(text) or _UNITS.fullmatch(text)
    if not found:
        return np.nan
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    return hours * 3600 + minutes * 60 + seconds or np.nan


def _unit(typical: float, name: str) -> float:
    """Seconds in one of the column's units: the unit that makes a typical track a few minutes."""
    for pattern, unit in _NAMED_UNITS.items():
        if re.search(pattern, name):
            return unit
    bounds = ((0.05, 86_400.0), (15, 60.0), (15_000, 1.0), (15_000_000, 0.001))
    return next((unit for bound, unit in bounds if typical < bound), 1e-6)


def parse_durations(texts: pa.ChunkedArray, name: str | None = None) -> np.ndarray:
    """Seconds, NaN where unknown. Bare numbers are seconds unless the column's `name` is given."""
    coded = texts.combine_chunks().dictionary_encode()
    distinct, codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    seconds = np.array([_seconds(text) for text in distinct], float)
    known = ~np.isnan(seconds)
    if name is not None:
        bare = known & np.array([bool(_NUMBER.fullmatch(text)) for text in distinct], bool)
        if bare.any():
            seconds[bare] *= _unit(float(np.median(seconds[codes[bare[codes]]])), name)
        # A spreadsheet takes a typed 3:45 for hours and minutes, and saves 03:45:00.
        spelt = seconds[known & ~bare]
        if (
            len(spelt)
            and not (spelt % 60).any()
            and np.median(spelt) > 3600
            and (spelt % 900).any()
        ):
            seconds[~bare] /= 60
    return seconds.round(3)[codes]

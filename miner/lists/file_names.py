"""What a file's name says about its plays: their date, and whose they are."""

import numpy as np
import pandas as pd

from miner.core.codes import Array
from miner.core.strings import capture, encode, series, sub
from miner.lists.placement import NO_DATE

_DATE = r"^.*(?:^|\D)(?P<y>(?:19|20)\d\d)[-_./]?(?P<m>[01]\d)[-_./]?(?P<d>[0-3]\d)(?:\D|$)"
_FOLDERS = r"^.*[/\\]"
# A library numbers a name that comes again.
_AGAIN = r" #\d+$"
_MONTH = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?"
)
# What tells one station's files apart: dates, the numbers of parts and copies, and endings.
_SERIAL = (
    rf"(?i)(\.[a-z][a-z0-9]{{1,7}}){{1,2}}$|\d{{4}}[\d_.-]*|\d\d[_.-]\d\d[\d_.-]*|\(\d+\)"
    rf"|(^|[^a-z])({_MONTH}|(part|page|week)[ _-]?\d+)([^a-z]|$)"
)
# A call sign, or a name such as "radio1" or "FM4", at the start of a file's name.
_STATION = r"^(?P<name>[KW][A-Z]{3}|(?i:radio ?\d\d?|fm\d|[a-z]{2,}[ _-]?fm))(?:[^A-Za-z\d]|$)"


def dates_in_names(source: pd.Series, wanted: Array, in_folders: bool = True) -> Array:
    """For the wanted rows, the date in their file's path, in microseconds; else NO_DATE."""
    dates = np.full(len(source), NO_DATE)
    if wanted.any():
        codes, paths = encode(source)
        year, month, day = map(
            series, capture(paths if in_folders else sub(paths, _FOLDERS), _DATE)
        )
        found = pd.to_datetime(year + month + day, format="%Y%m%d", errors="coerce")
        found = found.mask(found > pd.Timestamp.now() + pd.Timedelta(days=1))
        dates[wanted] = found.to_numpy("datetime64[us]").view(np.int64)[codes[wanted]]
    return dates


def origins(source: pd.Series) -> Array:
    """A code that is equal for one path, however often it was read or stored."""
    codes, paths = encode(source)
    return encode(sub(paths, _AGAIN))[0][codes]


def families(source: pd.Series) -> Array:
    """A code that is equal for "wave-2023.csv" and "wave-2024.csv", but not for "tide.csv"."""
    codes, paths = encode(source)
    return encode(sub(sub(sub(paths, _AGAIN), _SERIAL), r"[^\pL\d]+"))[0][codes]


def stations_in_names(source: pd.Series) -> pd.Series:
    """For each row, the station that its file is plainly named for, or nothing."""
    codes, paths = encode(source)
    own, names = encode(capture(sub(paths, _FOLDERS), _STATION)[0])
    return pd.Series(pd.Categorical.from_codes(own[codes], pd.Index(series(names))))

"""The times of many files. Each file's dates speak for themselves before like files do."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parsers.coded import constant
from parsers.errors import InputError
from parsers.values.dates import order_of
from parsers.values.times import PRECISIONS, Dating, parse_times, written_dates

_SAMPLE = 50
_ROWS_AT_ONCE = 2_000_000
_YEAR_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:\d{4})?(?!\d)[^/\\]*$")


@dataclass
class FileTimes:
    """The columns of `parse_times`, why some sources have none, and what was assumed."""

    table: pd.DataFrame
    wrong: dict[str, str] = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)


@dataclass
class _Part:
    """Some rows with their dates and times as written."""

    rows: np.ndarray
    dates: pa.ChunkedArray
    times: pa.ChunkedArray

    def take(self, places: np.ndarray) -> "_Part":
        if len(places) == len(self.rows):
            return self
        span, within = slice(places[0], places[-1] + 1), places - places[0]
        dates, times = self.dates[span], self.times[span]
        if len(dates) > len(places):
            dates, times = dates.take(within), times.take(within)
        return _Part(self.rows[places], dates, times)

    def places(self, keys: pd.Series) -> dict[str, np.ndarray]:
        own = keys.iloc[self.rows]
        if own.nunique() == 1:
            return {own.iloc[0]: np.arange(len(own), dtype=np.int32)}
        return own.groupby(own, sort=False, observed=True).indices

    def spans(self, sources: pd.Series) -> list[slice]:
        """Whole files, so many at a time that their times take little memory while being read."""
        source = sources.array.codes[self.rows]
        starts = np.r_[0, np.flatnonzero(source[1:] != source[:-1]) + 1]
        starts = starts[np.unique(starts // _ROWS_AT_ONCE, return_index=True)[1]]
        return [slice(a, b) for a, b in pairwise([*starts.tolist(), len(source)])]

    def may_be_doubtful(self) -> bool:
        """A look at a few rows, since nearly all large inputs write the year first."""
        few = self.take(np.unique(np.linspace(0, len(self.rows) - 1, _SAMPLE).astype(int)))
        return written_dates(few.dates, few.times).null_count < len(few.rows)


class _Reader:
    def __init__(self, sources: pd.Series) -> None:
        self.sources = sources
        self.played_at = np.full(len(sources), np.datetime64("NaT", "us"))
        self.offset = np.full(len(sources), np.nan)
        self.precision = np.zeros(len(sources), np.int8)
        self.wrong: dict[str, str] = {}
        self.assumed: dict[str, list[str]] = {}

    def _assume(self, source: str, assumptions: list[str]) -> None:
        for assumption in dict.fromkeys(assumptions):
            self.assumed.setdefault(assumption, []).append(source)

    def _read(self, part: _Part, dating: Dating) -> list[str]:
        for span in part.spans(self.sources):
            rows, table = part.rows[span], parse_times(part.dates[span], part.times[span], dating)
            self.played_at[rows], self.offset[rows] = table["played_at"], table["utc_offset"]
            self.precision[rows] = table["time_precision"].cat.codes
        return dating.assumptions

    def read_alike(self, part: _Part, order: str | None) -> None:
        """All files at once, unless that needs an assumption which each should make for itself."""
        with suppress(InputError):
            if not self._read(part, Dating(order)):
                return
        for source, places in part.places(self.sources).items():
            year = _YEAR_IN_NAME.search(source)
            try:
                dating = Dating(order, int(year[1]) if year else None)
                self._assume(source, self._read(part.take(places), dating))
            except InputError as error:
                self.wrong[source] = f"{source}: {error}"

    def read_doubtful(self, part: _Part) -> None:
        """Settle each file's order of day and month, and read the files of one order together."""
        written, files = written_dates(part.dates, part.times), part.places(self.sources)
        usual = None
        with suppress(InputError):
            usual = order_of(_distinct(written))[0] if len(files) > 1 else None
        by_order: dict[str | None, list[np.ndarray]] = {}
        for source, places in files.items():
            try:
                own = written[places[0] : places[-1] + 1].take(places - places[0])
                order, assumptions = order_of(_distinct(own), usual)
            except InputError as error:
                self.wrong[source] = f"{source}: {error}"
            else:
                self._assume(source, assumptions)
                by_order.setdefault(order, []).append(places)
        for order, groups in by_order.items():
            self.read_alike(part.take(np.sort(np.concatenate(groups))), order)


def _distinct(written: pa.ChunkedArray) -> list[str]:
    return written.drop_null().unique().to_pylist()


def _named(sources: list[str]) -> str:
    """Without folders, since the summary goes into a report that is passed round."""
    first = re.sub(r".*[/\\]", "", sources[0])
    return f"{first} and {len(sources) - 1:,} more" if sources[1:] else first


def times_of_files(
    dates: pa.ChunkedArray, times: pa.ChunkedArray, about: pd.DataFrame, order: str | None
) -> FileTimes:
    """Read two columns of text. `about` has each row's `source` and `shape`, as categories."""
    reader, whole = (
        _Reader(about["source"]),
        _Part(np.arange(len(about), dtype=np.int32), dates, times),
    )
    written = pc.or_(pc.not_equal(dates, ""), pc.not_equal(times, "")).to_numpy()
    for places in whole.places(about["shape"]).values() if written.any() else ():
        if not written[places].any():
            continue
        part = whole.take(places)
        if not order and part.may_be_doubtful():
            reader.read_doubtful(part)
        else:
            reader.read_alike(part, order)
    columns = {
        "played_at": reader.played_at,
        "utc_offset": constant(np.nan, len(about))
        if np.isnan(reader.offset).all()
        else reader.offset,
        "time_precision": pd.Categorical.from_codes(reader.precision, PRECISIONS),
    }
    lines = [f"{assumption}: {_named(sources)}." for assumption, sources in reader.assumed.items()]
    return FileTimes(pd.DataFrame(columns, copy=False), reader.wrong, lines)

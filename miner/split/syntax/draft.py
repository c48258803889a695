"""The table while it is being split. Columns that nothing changes are handed on as they came."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import within
from miner.core.parallel import in_threads, side_by_side
from miner.core.strings import choose
from miner.split.repair import repair
from miner.split.syntax.column import TextColumn
from miner.split.syntax.groups import Fields, LineGroups
from parsers.coded import blank_column, constant
from parsers.values.durations import parse_durations
from parsers.values.times import parse_times

_CELLS = ("artist", "title", "album")
_REPAIRED = ("text", *_CELLS, "album_artist")
# Text found in lines, for columns that hold numbers.
_UNPARSED = ("time", "duration")


class Draft:
    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows = rows
        self._written = {name: TextColumn.of(rows[name]) for name in _REPAIRED}
        jobs = (partial(column.changed, repair) for column in self._written.values())
        self._columns = dict(zip(_REPAIRED, side_by_side(*jobs), strict=True))
        files, sources = strings.encode(rows["source"])
        self.files = LineGroups(files, len(sources))
        self._syntaxes = {"": 0}
        # Zeros take no memory until they are written to.
        self._syntax = np.zeros(len(rows), np.int32)
        self._confidence = constant(np.nan, len(rows))

    def __getitem__(self, name: str) -> TextColumn:
        if name not in self._columns:
            absent = name in _UNPARSED or name not in self.rows
            column = TextColumn.of(blank_column(len(self.rows)) if absent else self.rows[name])
            self._columns[name] = self._written[name] = column
        return self._columns[name]

    def has(self, name: str) -> np.ndarray:
        return self[name].filled

    def lines(self, rows: np.ndarray) -> pa.Array:
        """What there is to split: the title, or else the text."""
        return strings.fill(self["title"].take(rows), self["text"].take(rows))

    def set(self, rows: np.ndarray, fields: Fields) -> None:
        for name, values in fields.items():
            self._columns[name] = self[name].put(rows, values)

    def add(self, places: np.ndarray, name: str, values: TextColumn) -> None:
        """Take a title or an artist that was found; any other field only fills a gap."""
        wanted = values.filled | (name == "title")
        if name not in ("artist", "title") and wanted.any():
            wanted &= ~self.has(name)[places]
        if not wanted.all():
            places, values = places[wanted], values.only(wanted)
        self._columns[name] = self[name].put(places, values)

    def report(
        self, rows: np.ndarray, lists: np.ndarray, shown: pa.Array, sure: np.ndarray
    ) -> None:
        """Note the syntax and confidence of the rows' lists."""
        codes, names = strings.encode(shown)
        known = [self._syntaxes.setdefault(name, len(self._syntaxes)) for name in names.to_pylist()]
        self._syntax[rows] = np.array(known, np.int32)[codes][lists]
        self._confidence = np.require(self._confidence, requirements="W")
        self._confidence[rows] = sure.round(2)[lists]

    def table(self) -> pd.DataFrame:
        rows = self.rows
        table = rows.drop(columns=["text", "given_syntax"], errors="ignore")
        edited = [name for name in self._columns if self[name] is not self._written[name]]
        names = [name for name in edited if name not in ("text", *_UNPARSED)]
        raw = self._raw([name for name in _CELLS if name in edited])
        columns = {name: self[name] for name in names} | {"raw": raw}
        series = in_threads(lambda column: column.series(rows.index), list(columns.values()))
        table = table.assign(**dict(zip(columns, series, strict=True)))
        if "duration" in edited:
            found = parse_durations(pa.chunked_array([self["duration"].texts]))
            found = found[self["duration"].codes]
            table["duration"] = rows["duration"].where(rows["duration"].notna(), found)
        if "time" in edited:
            self._add_times(table)
        table["syntax"] = pd.Categorical.from_codes(self._syntax, list(self._syntaxes))
        table["syntax_confidence"] = pd.Series(self._confidence, rows.index, copy=False)
        return table

    def _add_times(self, table: pd.DataFrame) -> None:
        # A file may give the day, and its lines the clock.
        dated = (table["time_precision"] == "date").to_numpy()
        timed = self.has("time") & (dated | table["played_at"].isna().to_numpy())
        days = table["played_at"][timed].dt.strftime("%Y-%m-%d").fillna("")
        parsed = parse_times(days, self["time"].take(timed)).set_axis(days.index)
        parsed = parsed[parsed["played_at"].notna()]
        table["time_precision"] = table["time_precision"].astype("str")
        for name in parsed:
            table[name] = table[name].copy()  # A constant cannot be written to.
            table.loc[parsed.index, name] = parsed[name].astype(table[name].dtype)

    def _raw(self, edited: list[str]) -> TextColumn:
        """A line as written; for a table's row, the cells that changed. An earlier one stays."""
        raw = self._written["text"]
        if edited and not raw.filled.all():
            rows = ~raw.filled
            changes = [self[name].differs_from(self._written[name], rows) for name in edited]
            any_change = np.any(changes, 0)
            rows = within(rows, any_change)
            cells = strings.blanks(int(rows.sum()))
            for name, changed in zip(edited, changes, strict=True):
                cell = choose(changed[any_change], self._written[name].take(rows), "")
                cells = strings.both_texts(cells, cell, " | ")
            raw = raw.put(rows, cells)
        return raw.put(self.has("raw"), self["raw"].only(self.has("raw")))

"""The table while it is being split. Columns that nothing changes are handed on as they came."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.parallel import side_by_side
from miner.core.strings import choose
from miner.split.repair import repair
from miner.split.syntax.column import TextColumn
from miner.split.syntax.groups import Fields, LineGroups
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
        files, sources = pd.factorize(rows["source"])
        self.files = LineGroups(files.astype(np.int32), len(sources))
        self._syntaxes = {"": 0}
        self._syntax = np.zeros(len(rows), np.int32)
        self._confidence = np.full(len(rows), np.nan)

    def __getitem__(self, name: str) -> TextColumn:
        if name not in self._columns:
            absent = name in _UNPARSED or name not in self.rows
            blank = TextColumn(strings.blanks(len(self.rows)))
            column = blank if absent else TextColumn.of(self.rows[name])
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

    def add(self, places: np.ndarray, name: str, values: pa.Array) -> None:
        """Take a title or an artist that was found; any other field only fills a gap."""
        wanted = strings.filled(values) | (name == "title")
        if name not in ("artist", "title") and wanted.any():
            wanted &= ~self.has(name)[places]
        if wanted.all():
            self.set(places, {name: values})
        elif wanted.any():
            self.set(places[wanted], {name: values.filter(wanted)})

    def report(
        self, rows: np.ndarray, lists: np.ndarray, shown: pa.Array, sure: np.ndarray
    ) -> None:
        """Note the syntax and confidence of the rows' lists."""
        codes, names = strings.encode(shown)
        known = [self._syntaxes.setdefault(name, len(self._syntaxes)) for name in names.to_pylist()]
        self._syntax[rows] = np.array(known, np.int32)[codes][lists]
        self._confidence[rows] = sure.round(2)[lists]

    def table(self) -> pd.DataFrame:
        rows = self.rows
        table = rows.drop(columns=["text", "given_syntax"], errors="ignore")
        edited = [name for name in self._columns if self[name] is not self._written[name]]
        for name in edited:
            if name not in ("text", *_UNPARSED):
                table[name] = self[name].series(rows.index)
        if "duration" in edited:
            found = parse_durations(pa.chunked_array([self["duration"].texts]))
            table["duration"] = rows["duration"].where(rows["duration"].notna(), found)
        if "time" in edited:
            self._add_times(table)
        table["raw"] = self._raw([name for name in _CELLS if name in edited]).series(rows.index)
        table["syntax"] = pd.Categorical.from_codes(self._syntax, list(self._syntaxes))
        table["syntax_confidence"] = self._confidence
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
            table.loc[parsed.index, name] = parsed[name].astype(table[name].dtype)

    def _raw(self, edited: list[str]) -> TextColumn:
        """A line as written; for a table's row, the cells that changed. An earlier one stays."""
        raw = self._written["text"]
        if edited and not raw.filled.all():
            changes = [self[name].differs_from(self._written[name]) for name in edited]
            rows = ~raw.filled & np.any(changes, 0)
            cells = strings.blanks(int(rows.sum()))
            for name, changed in zip(edited, changes, strict=True):
                cell = choose(changed[rows], self._written[name].take(rows), "")
                cells = strings.listed(cells, cell, " | ")
            raw = raw.put(rows, cells)
        return raw.put(self.has("raw"), self["raw"].take(self.has("raw")))

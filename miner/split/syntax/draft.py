"""The table while it is being split: Arrow columns in, one DataFrame out."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.parallel import side_by_side
from miner.core.strings import choose, fill
from miner.reference.artists import Reference
from miner.split.repair import repair
from miner.split.syntax.lines import Fields, Lists
from parsers.values.durations import parse_durations
from parsers.values.times import parse_times
from parsers.vocabulary.words import Vocabulary

_CELLS = ("artist", "title", "album")
# Text found in lines, for columns that hold numbers.
_UNPARSED = ("time", "duration")


class Entries:
    def __init__(self, rows: pd.DataFrame, reference: Reference, vocabulary: Vocabulary) -> None:
        self.rows, self.reference, self.vocabulary = rows, reference, vocabulary
        self.written = {
            name: strings.array(rows[name]) for name in ("text", *_CELLS, "album_artist")
        }
        jobs = (partial(repair, texts) for texts in self.written.values())
        self.fields = dict(zip(self.written, side_by_side(*jobs), strict=True))
        files, sources = pd.factorize(rows["source"])
        self.files = Lists(files, len(sources))
        self.syntaxes = {"": 0}
        self.syntax = np.zeros(len(rows), np.int32)
        self.confidence = np.full(len(rows), np.nan)

    def __getitem__(self, name: str) -> pa.Array:
        if name not in self.fields:
            blank = name in _UNPARSED
            self.fields[name] = (
                strings.blanks(len(self.rows)) if blank else strings.array(self.rows[name])
            )
        return self.fields[name]

    def has(self, name: str) -> np.ndarray:
        return strings.filled(self[name])

    def set(self, rows: np.ndarray, fields: Fields) -> None:
        for name, values in fields.items():
            if rows.all():
                self.fields[name] = values
            elif not values.equals(self[name].filter(rows)):
                self.fields[name] = strings.put(self[name], rows, values)

    def add(self, rows: np.ndarray, found: Fields) -> None:
        """Take the titles and artists; any other field only fills a gap."""
        for name, values in found.items():
            name = "track_number" if name == "number" else name
            if name == "title":
                self.set(rows, {name: values})
            elif name != "year" and strings.filled(values).any():
                old = self[name].filter(rows)
                self.set(rows, {name: fill(values, old) if name == "artist" else fill(old, values)})

    def report(
        self, rows: np.ndarray, lists: np.ndarray, shown: pa.Array, sure: np.ndarray
    ) -> None:
        """Note the syntax and confidence of the rows' lists."""
        codes, names = strings.encode(shown)
        known = [self.syntaxes.setdefault(name, len(self.syntaxes)) for name in names.to_pylist()]
        self.syntax[rows] = np.array(known)[codes][lists]
        self.confidence[rows] = sure.round(2)[lists]

    def table(self) -> pd.DataFrame:
        rows = self.rows
        table = rows.drop(columns=["text", "given_syntax"], errors="ignore")
        for name in self.fields.keys() - {"text", *_UNPARSED}:
            table[name] = strings.series(self[name], rows.index)
        if "duration" in self.fields:
            found = parse_durations(pa.chunked_array([self["duration"]]))
            table["duration"] = rows["duration"].where(rows["duration"].notna(), found)
        if "time" in self.fields:
            self._add_times(table)
        table["raw"] = strings.series(self._raw(), rows.index)
        table["syntax"] = pd.Categorical.from_codes(self.syntax, list(self.syntaxes))
        table["syntax_confidence"] = self.confidence
        return table

    def _add_times(self, table: pd.DataFrame) -> None:
        # A file may give the day, and its lines the clock.
        dated = (table["time_precision"] == "date").to_numpy()
        timed = self.has("time") & (dated | table["played_at"].isna().to_numpy())
        days = table["played_at"][timed].dt.strftime("%Y-%m-%d").fillna("")
        parsed = parse_times(days, self["time"].filter(timed)).set_axis(days.index)
        parsed = parsed[parsed["played_at"].notna()]
        table["time_precision"] = table["time_precision"].astype("str")
        for name in parsed:
            table.loc[parsed.index, name] = parsed[name].astype(table[name].dtype)

    def _raw(self) -> pa.Array:
        """A line as written; for a table's row, the cells that changed. An earlier one stays."""
        text = self.written["text"]
        edited = [name for name in _CELLS if self[name] is not self.written[name]]
        changes = [~strings.equal(self[name], self.written[name]) for name in edited]
        rows = ~strings.filled(text) & np.any(changes, 0)
        raw = strings.blanks(int(rows.sum()))
        for name, changed in zip(edited, changes, strict=True):
            cell = choose(changed[rows], self.written[name].filter(rows), "")
            raw = strings.listed(raw, cell, " | ")
        raw = strings.put(text, rows, raw)
        return fill(strings.array(self.rows["raw"]), raw) if "raw" in self.rows else raw

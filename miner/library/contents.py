"""What a library holds: its rows for reading, and lists of its corpora, gaps and imports."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from miner.library import store
from miner.library.layout import to_rows
from miner.library.overlap import held_twice
from parsers.collect import Parsed
from parsers.errors import InputError

Location = str | os.PathLike[str]
DAY = pd.Timedelta(days=1)


def is_library(path: Location) -> bool:
    return Path(path, store.MANIFEST).is_file()


def corrections_path(path: Location) -> Path | None:
    file = Path(path, store.CORRECTIONS)
    return file if file.is_file() else None


def _distinct_sources(rows: pd.DataFrame) -> pd.Categorical:
    """A name that is used again (today.csv) is another file each time, with lists of its own."""
    starts = np.flatnonzero(
        (rows.batch.diff() != 0).to_numpy()
        | (np.diff(pd.factorize(rows.source)[0], prepend=-1) != 0)
    )
    files = rows[["source", "batch"]].iloc[starts].astype({"source": "str"})
    nth = files.groupby("source").batch.rank(method="dense").astype(int)
    codes, names = pd.factorize(
        files.source.where(nth == 1, files.source + " #" + nth.astype("str"))
    )
    return pd.Categorical.from_codes(codes.repeat(np.diff(starts, append=len(rows))), names)


def load_rows(path: Location) -> Parsed:
    """The stored rows and page counts, with one copy of whatever was added more than once."""
    _, tables = store.snapshot(Path(path))
    rows = to_rows(tables["rows"])
    if (again := held_twice(rows)).any():
        rows = rows[~again].reset_index(drop=True)
    rows["source"] = _distinct_sources(rows)
    counts = tables["page_counts"].to_pandas().astype({"source": "str"})
    if len(counts):
        counts = _latest_counts(counts)
    counts = counts[["a", "b", "pages", "setting", "source"]].astype({"pages": "Float64"})
    return Parsed(rows.drop(columns=["import_id", "batch"]), counts, [], Counter())


def _latest_counts(counts: pd.DataFrame) -> pd.DataFrame:
    """A pair keeps its newest count, but an unknown one never replaces a known one."""
    swapped = counts.a > counts.b
    pairs = counts.assign(a=counts.a.mask(swapped, counts.b), b=counts.b.mask(swapped, counts.a))
    known_last = pairs.sort_values("pages", key=pd.notna, kind="stable")
    kept = known_last.drop_duplicates(["a", "b", "setting"], keep="last").index
    return counts.loc[kept.sort_values()].reset_index(drop=True)


class Library:
    """An existing library. It can stand wherever a path to it can."""

    def __init__(self, path: Location) -> None:
        self.path = Path(path)
        if not self.path.exists():
            raise InputError(f"{path}: no such library; `miner add` or `miner fetch` makes one")
        store.read_manifest(self.path)

    def __fspath__(self) -> str:
        return str(self.path)

    def imports(self) -> pd.DataFrame:
        """One row for each addition, with the number of rows as they were read."""
        listed = [
            (each["id"], each["added"], each["rows"], each["name"], _as_typed(each["options"]))
            for each in store.read_manifest(self.path)["imports"]
        ]
        return pd.DataFrame(listed, columns=["import", "added", "rows", "input", "options"])

    def holdings(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A row for each corpus, and one for each run of days on which a corpus has no play."""
        from miner.reading import gather  # which itself reads libraries

        corpora, gaps = [], []
        if self.imports().rows.any():
            reading = gather(self.path)
            for corpus, rows in reading.entries.groupby("corpus", observed=True):
                dated = rows.played_at[rows.time_precision != "clock"].dropna()
                days = dated.dt.normalize().drop_duplicates().sort_values()
                after = days.diff() > DAY
                missing = zip(days.shift()[after] + DAY, days[after] - DAY, strict=True)
                gaps += [(corpus, first, last, (last - first).days + 1) for first, last in missing]
                plays = (rows.note == "").sum()
                corpora.append((corpus, len(rows), plays, days.min(), days.max(), after.sum()))
            for setting, count in reading.page_counts.groupby("setting").size().items():
                corpora.append((setting, count, 0, pd.NaT, pd.NaT, 0))
        return (
            pd.DataFrame(corpora, columns=["corpus", "rows", "plays", "first", "last", "gaps"]),
            pd.DataFrame(gaps, columns=["corpus", "first", "last", "days"]),
        )

    def remove(self, import_id: int) -> None:
        """Take one import out. What other imports also hold stays."""
        with store.changing(self.path) as change:
            imports = change.manifest["imports"]
            if all(each["id"] != import_id for each in imports):
                raise InputError(f"{self.path}: no import {import_id}; `miner library` lists them")
            imports[:] = [each for each in imports if each["id"] != import_id]
            change.drop(import_id)


def _as_typed(options: dict) -> str:
    flags = {"kind": "as", "columns": "column"}
    return " ".join(
        f"--{flags.get(name, name)} {text}"
        for name, value in options.items()
        for text in (map("=".join, value.items()) if isinstance(value, dict) else [value])
    )

"""Growing a library, and listing what it holds."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from miner.api.interface import public
from miner.api.read import gather, parser_options
from miner.library import store
from miner.library.contents import is_library, load_rows
from miner.library.imports import Addition, checked, store_import
from miner.options import Location, ReadOptions, flag_of
from parsers.collect import Parsed, parse_frame, parse_paths
from parsers.contract import Options
from parsers.errors import InputError

DAY = pd.Timedelta(days=1)


def _around(library: Path, paths: Iterable[Location]) -> Iterator[Location]:
    """The paths, but never the library itself, which may lie in a folder that is being added."""
    for path in paths:
        if Path(path).resolve() in library.resolve().parents:
            children = sorted(Path(path).glob("[!.]*"))
            yield from _around(library, children)
        elif Path(path).resolve() != library.resolve():
            yield path


def _parse(inputs: Any, library: Path, options: Options) -> tuple[str, list[Parsed]]:
    if isinstance(inputs, pd.DataFrame):
        return "a DataFrame", [parse_frame(inputs, options)]
    named = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    paths = list(_around(library, named))
    if not paths:
        raise InputError(f"{library}: nothing to add; name files outside the library")
    files = [path for path in paths if not is_library(path)]
    parsed = [load_rows(path) for path in paths if is_library(path)]
    name = os.fspath(named[0]) + (f" and {len(named) - 1:,} more" if named[1:] else "")
    return name, [*parsed, parse_paths(files, options)] if files else parsed


@public
def add(
    inputs: Any,
    library: Location,
    *,
    columns: Mapping[str, str] | None = None,
    select: Mapping[str, str] | None = None,
    encoding: str | None = None,
    kind: str | None = None,
    station: str | None = None,
    timezone: str | None = None,
    syntax: str | None = None,
) -> Addition:
    """Store paths or a DataFrame as one import, all or nothing. The library is made if need be."""
    path = Path(library)
    store.read_manifest(path)
    options = ReadOptions(columns, select, encoding, kind, station, timezone, syntax)
    stored = checked(options)
    name, parsed = _parse(inputs, path, parser_options(options))
    return store_import(path, name, parsed, stored)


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

    @public
    def holdings(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A row for each corpus, and one for each run of days on which a corpus has no play."""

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

    @public
    def remove(self, import_id: int) -> None:
        """Take one import out. What other imports also hold stays."""
        with store.changing(self.path) as change:
            imports = change.manifest["imports"]
            if all(each["id"] != import_id for each in imports):
                raise InputError(f"{self.path}: no import {import_id}; `miner library` lists them")
            imports[:] = [each for each in imports if each["id"] != import_id]
            change.drop(import_id)


def _as_typed(options: dict) -> str:
    return " ".join(
        f"{flag_of(name)} {text}"
        for name, value in options.items()
        for text in (map("=".join, value.items()) if isinstance(value, dict) else [value])
    )

"""Growing a library, and listing what it holds."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from miner.api.interface import public
from miner.api.parsing import as_paths, parse_each, parser_options
from miner.api.read import gather
from miner.library import store
from miner.library.imports import Addition, checked, recover, store_import
from miner.lists.entries import tally
from miner.options import Location, ReadOptions, flag_of
from parsers.errors import InputError
from parsers.vocabulary.words import Vocabulary

DAY = pd.Timedelta(days=1)


def _around(library: Path, paths: Iterable[Location]) -> Iterator[Location]:
    """The paths, but never the library itself, which may lie in a folder that is being added."""
    for path in paths:
        if Path(path).resolve() in library.resolve().parents:
            children = sorted(Path(path).glob("[!.]*"))
            yield from _around(library, children)
        elif Path(path).resolve() != library.resolve():
            yield path


def _named(inputs: Any, library: Path) -> tuple[str, Any]:
    """What to call an import, and what to read for it."""
    if isinstance(inputs, pd.DataFrame):
        return "a DataFrame", inputs
    named = as_paths(inputs)
    if not (paths := list(_around(library, named))):
        raise InputError(f"{library}: nothing to add; name files outside the library")
    return os.fspath(named[0]) + (f" and {len(named) - 1:,} more" if named[1:] else ""), paths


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
    vocabulary: Vocabulary | Location | None = None,
    reference: bool | Location | Sequence[bool | Location] | None = None,
) -> Addition:
    """Store the input in a library as one import, all or nothing.

    Args:
        inputs: A path, several paths, another library or a DataFrame.
        library: The library's folder. It is made if need be.
        columns: Which column holds a field, as {"artist": "Performer"}.
        select: CSS selectors for a page's row, artist, title or time.
        encoding: The encoding of text files, such as cp1251.
        kind: "sequence" or "set". Like the next three, it stays with these rows.
        station: The station of rows that name none.
        timezone: The station's zone, such as Europe/Paris.
        syntax: How lines are split: "{title} / {artist}".
        vocabulary: Your own words, for finding columns and the types of rows. It is not stored.
        reference: The known artists, for telling columns apart. It is not stored.

    Returns:
        The `import_id`, the `rows` stored, the `problems` of unreadable files, and `assumptions`.
    """
    path = Path(library)
    store.read_manifest(path)
    options = ReadOptions(columns, select, encoding, kind, station, timezone, syntax)
    options = replace(options, vocabulary=vocabulary, reference=reference)
    stored = checked(options)
    name, inputs = _named(inputs, path)
    return store_import(path, name, parse_each(inputs, options, parser_options(options)), stored)


def _days_and_gaps(rows: pd.DataFrame) -> tuple[pd.Series, list[tuple[Any, Any, int]]]:
    dated = rows.played_at[rows.time_precision != "clock"].dropna()
    days = dated.dt.normalize().drop_duplicates().sort_values()
    after = days.diff() > DAY
    missing = zip(days.shift()[after] + DAY, days[after] - DAY, strict=True)
    return days, [(first, last, (last - first).days + 1) for first, last in missing]


class Library:
    """An existing library. It can stand wherever a path to it can.

    Args:
        path: The library's folder.
    """

    def __init__(self, path: Location) -> None:
        self.path = Path(path)
        if not self.path.exists():
            raise InputError(f"{path}: no such library; `miner add` or `miner fetch` makes one")
        store.read_manifest(self.path)

    def __fspath__(self) -> str:
        return str(self.path)

    def imports(self) -> pd.DataFrame:
        """List the additions.

        Returns:
            A row for each `import`, with the number of `rows` as they were read.
        """
        listed = [
            (each["id"], each["added"], each["rows"], each["name"], _as_typed(each["options"]))
            for each in store.read_manifest(self.path)["imports"]
        ]
        return pd.DataFrame(listed, columns=["import", "added", "rows", "input", "options"])

    def damaged(self) -> list[int]:
        """Read every part, to find the imports that have to be removed or added again.

        Returns:
            The numbers of the imports with rows in a damaged or missing part.
        """
        manifest = store.read_manifest(self.path)
        every = [each["id"] for each in manifest["imports"]]
        return sorted(store.damaged_imports(self.path, manifest, every))

    @public
    def holdings(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Say what the library holds.

        Returns:
            A row for each corpus, and one for each run of days on which a corpus has no play.
        """
        corpora, gaps = [], []
        if self.imports().rows.any():
            reading = gather(self.path)
            for corpus, rows in reading.entries.groupby("corpus", observed=True):
                days, missing = _days_and_gaps(rows)
                gaps += [(corpus, *gap) for gap in missing]
                plays = tally(rows).plays
                corpora.append((corpus, len(rows), plays, days.min(), days.max(), len(missing)))
            for setting, count in reading.page_counts.groupby("setting").size().items():
                corpora.append((setting, count, 0, pd.NaT, pd.NaT, 0))
        return (
            pd.DataFrame(corpora, columns=["corpus", "rows", "plays", "first", "last", "gaps"]),
            pd.DataFrame(gaps, columns=["corpus", "first", "last", "days"]),
        )

    @public
    def remove(self, import_id: int) -> None:
        """Take one import out, even a damaged one. What other imports also hold stays.

        Args:
            import_id: Its number in `imports()`.
        """
        with store.changing(self.path) as change:
            if all(each["id"] != import_id for each in change.manifest["imports"]):
                raise InputError(f"{self.path}: no import {import_id}; `miner library` lists them")
            change.drop(import_id)

    @public
    def recover(self) -> int:
        """List again the parts that the manifest lacks, as after an older one was put back.

        Returns:
            How many parts were found.
        """
        return recover(self.path)


def _as_typed(options: dict) -> str:
    return " ".join(
        f"{flag_of(name)} {text}"
        for name, value in options.items()
        for text in (map("=".join, value.items()) if isinstance(value, dict) else [value])
    )

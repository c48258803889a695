"""The user's lists of names and of genres, from a file or from Python."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from miner.identify.lookup import split_names
from parsers import files
from parsers.errors import InputError
from parsers.side import read_side_table

Table: TypeAlias = str | os.PathLike[str] | pd.DataFrame
Names: TypeAlias = Table | Iterable[str]
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet")


def _read(given: Table, required: list[str]) -> pd.DataFrame:
    """Stripped text: artist, title (empty where there is none) and any other required column."""
    columns = list(dict.fromkeys(["artist", "title", *required]))
    table = given if isinstance(given, pd.DataFrame) else read_side_table(given, columns)
    place = "the table" if isinstance(given, pd.DataFrame) else given
    for name in required:
        if name not in table:
            raise InputError(f"{place}: no {name} column; the header needs {', '.join(required)}")
    table = pd.DataFrame(table).reindex(columns=columns).astype("str").fillna("")
    table = table.apply(lambda column: column.str.strip())
    table = table[(table[required] != "").all(axis=1)].reset_index(drop=True)
    if table.empty:
        raise InputError(f"{place}: no row has {' and '.join(required)}")
    return table


def read_labels(given: Table) -> pd.DataFrame:
    """Artist, title, genre. Genres that differ only in letter case take their first spelling."""
    table = _read(given, ["artist", "genre"])
    return table.assign(genre=table.genre.groupby(table.genre.str.casefold()).transform("first"))


def read_names(given: Names) -> pd.DataFrame:
    """Artist and title, from a table with a header or from one `Artist [- Title]` a line."""
    if isinstance(given, pd.DataFrame):
        return _read(given, ["artist"])
    if isinstance(given, str | os.PathLike):
        document = next(files.documents(Path(given)), None)
        if document is not None and document.suffix in TABLE_SUFFIXES:
            return _read(given, ["artist"])
        place, lines = str(given), document.text.splitlines() if document else []
    else:
        place, lines = "the list", list(given)
    names = [line.strip() for line in lines if line.strip()]
    if not names:
        raise InputError(f"{place}: holds no names; write one a line")
    return split_names(pd.Series(names))


def natural_level(*tables: pd.DataFrame | None) -> str | None:
    """The level at which the first of the user's tables names its items."""
    table = next((table for table in tables if table is not None), None)
    return None if table is None else "title" if (table.title != "").any() else "artist"

"""The user's lists of names and of genres, from a file or from Python."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from miner.identify.lookup import split_names
from parsers import files
from parsers.errors import InputError
from parsers.side import read_side_table

Table: TypeAlias = str | os.PathLike[str] | pd.DataFrame
Names: TypeAlias = Table | Iterable[str]
WORKBOOKS = (".xlsx", ".xls", ".ods", ".parquet")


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


def read_labels(given: Table | Mapping[str, str] | pd.Series) -> pd.DataFrame:
    """Artist, title, genre. Genres that differ only in letter case take their first spelling."""
    if isinstance(given, Mapping | pd.Series):
        genres = pd.Series(given)
        given = split_names(genres.index.to_series()).assign(genre=genres.to_numpy())
    table = _read(given, ["artist", "genre"])
    return table.assign(genre=table.genre.groupby(table.genre.str.casefold()).transform("first"))


def read_names(given: Names) -> pd.DataFrame:
    """Artist and title, from a table with a header or from one `Artist [- Title]` a line."""
    if isinstance(given, pd.DataFrame):
        return _read(given, ["artist"])
    if isinstance(given, str | os.PathLike):
        document = next(files.documents(Path(given)), None)
        if document is not None and document.suffix in (".csv", ".tsv"):
            with suppress(InputError):
                return _read(given, ["artist"])
            # Without a header, a spreadsheet's one column: quoted only where a name needs it.
            return read_names(
                [re.sub(r'^"(.*)"$', r"\1", line) for line in document.text.splitlines()]
            )
        if document is not None and document.suffix in WORKBOOKS:
            return _read(given, ["artist"])
        place, lines = str(given), document.text.splitlines() if document else []
    else:
        place, lines = "the list", list(given)
    names = [line.strip() for line in lines if line.strip()]
    if not names:
        raise InputError(f"{place}: holds no names; write one a line")
    if all(re.match(rf"0*{number}[.)] ", name) for number, name in enumerate(names, 1)):
        names = [name.split(" ", 1)[1] for name in names]
    return split_names(pd.Series(names))


def natural_level(*tables: pd.DataFrame | None) -> str | None:
    """The level at which the first of the user's tables names its items."""
    table = next((table for table in tables if table is not None), None)
    return None if table is None else "title" if (table.title != "").any() else "artist"

"""Side files (corrections, labels, judgements) in any table format, as people save them."""

import os
from array import array
from collections.abc import Sequence

import pandas as pd

from parsers import files, limits, registry
from parsers.errors import InputError
from parsers.formats import delimited, excel, parquet
from parsers.vocabulary import fields as vocabulary

_BY_VOCABULARY = ("artist", "title", "genre")


def _renaming(names: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    """The file's name -> the wanted name."""
    spelt = {"".join(vocabulary.words(name)): name for name in reversed(names)}
    keys = {name: "".join(vocabulary.words(name)) for name in wanted}
    found = {spelt[key]: name for name, key in keys.items() if key in spelt}
    rest = [name for name in names if name not in found]
    for field, name in vocabulary.recognise(rest).items():
        if field in _BY_VOCABULARY and field in wanted and field not in found.values():
            found[name] = field
    # Beside no artist, "Name" is the artist's.
    if "artist" in wanted and "artist" not in found.values():
        found |= dict.fromkeys(list(filter(vocabulary.is_bare_name, rest))[:1], "artist")
    return found


def read_side_table(
    path: str | os.PathLike[str], columns: Sequence[str], encoding: str | None = None
) -> pd.DataFrame:
    """A table of text whose header names any of `columns`; those found get exactly these names.

    `attrs["lines"]` holds each row's line in the file, for messages.
    """
    document = next(files.documents(path), None)
    if document is None:
        raise InputError(f"{path}: holds no table; give a CSV, TSV, Excel or Parquet file")
    document.encoding = encoding
    reader = next((r for r in (excel, parquet) if r.recognises(document)), delimited)
    with registry.naming(document.source):
        if reader is delimited:
            limits.check_lines(document)
        grid = reader.read_grid(document, lambda cells: len(_renaming(cells, columns)))
        renaming = _renaming(list(grid.columns), columns) if grid.has_header else {}
        if not renaming:
            raise InputError(
                f"looked for a header with {', '.join(columns)}, and found {grid.describe()}; "
                "name the columns in the first row"
            )
    cells = {renaming.get(name, name): column for name, column in grid.columns.items()}
    table = pd.DataFrame({name: pd.Series(column, dtype="str") for name, column in cells.items()})
    table.attrs["lines"] = array("q", grid.lines)  # pandas copies attrs, and this copies fast.
    return table

"""A user's own table of artists and genres, in the form of the built-in one."""

from pathlib import Path

import pandas as pd

from miner.core.keys import name_keys
from miner.reference.styles import BETWEEN, genre_of_style, read_styles
from parsers.errors import InputError
from parsers.side import read_side_table

# Finer first, so that a style leads its genre.
_GENRE_COLUMNS = ("styles", "style", "genres", "genre")
_NOT_MARKED = ("", "no", "false", "0")


def _styles(cells: str) -> str:
    """From the lines of `cells`. A later line adds only the genres that the earlier ones lack."""
    found: list[str] = []
    for cell in cells.split("\n"):
        genres = {genre_of_style()[style] for style in found}
        found += [style for style in read_styles(cell) if genre_of_style()[style] not in genres]
    return BETWEEN.join(found)


def _joined(cells: pd.Series, keys: pd.Series) -> pd.Series:
    """Each artist's cells as one list."""
    return (cells + BETWEEN).where(cells != "", "").groupby(keys, sort=False).sum().str.strip("; ")


def read_table(path: Path) -> pd.DataFrame:
    """Artist, styles, aliases, ambiguous. An artist may have a row for each of its genres."""
    table = read_side_table(path, ["artist", *_GENRE_COLUMNS, "aliases", "ambiguous"])
    said = [name for name in _GENRE_COLUMNS if name in table]
    if "artist" not in table or not said:
        raise InputError(f"{path}: a reference needs a column artist, and a column genre or style")
    table = (
        table.reindex(columns=["artist", *said, "aliases", "ambiguous"]).astype("str").fillna("")
    )
    table = table.apply(lambda column: column.str.strip())
    table = table[table.artist != ""]
    keys = name_keys(table.artist)
    first, *others = (_joined(table[name], keys) for name in said)
    cells = first.str.cat(others, sep="\n") if others else first
    styles = cells.map({text: _styles(text) for text in cells.unique()}).astype("str")
    if not (styles != "").any():
        raise InputError(f"{path}: names no known genre or style; for your own words, use --labels")
    columns = {
        "artist": table.artist.groupby(keys, sort=False).first(),
        "styles": styles,
        "aliases": _joined(table.aliases, keys).str.replace(r"\s*;\s*", BETWEEN, regex=True),
        "ambiguous": (~table.ambiguous.str.lower().isin(_NOT_MARKED)).groupby(keys).any(),
    }
    return pd.DataFrame(columns).reset_index(drop=True)

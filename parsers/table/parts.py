"""Several tables of one file, such as a workbook's worksheets, as one sheet."""

from collections.abc import Mapping
from dataclasses import replace

from parsers.contract import Candidate, Options
from parsers.errors import NoTracks
from parsers.stack import stack_sheets
from parsers.table import tabular
from parsers.table.grid import Grid


def with_tracks(grids: Mapping[str, Grid], noun: str, options: Options) -> dict[str, Candidate]:
    """The reading of each table that holds tracks. Raises NoTracks if none does."""
    read, errors = {}, []
    for name, table in grids.items():
        try:
            read[name] = tabular.judged(table, options)
        except NoTracks as error:
            errors.append(f"{noun} {name!r}: {error}")
    if not read:
        raise NoTracks(errors[0] if errors else f"no tracks; found no {noun} with rows")
    # A summary of plays by artist is not more plays.
    titled = {name: each for name, each in read.items() if each.sheet.keys() & {"title", "text"}}
    return titled or read


def join_parts(parts: Mapping[str, Candidate], column: str) -> Candidate:
    """Several parts are named in `column`. One without dates, times or albums is a list."""
    sheets = [part.sheet for part in parts.values()]
    for name, sheet in zip(parts, sheets, strict=True) if sheets[1:] else ():
        sheet[column] = name
        if not sheet.keys() & {"date", "time", "album"}:
            sheet.setdefault("list_name", name)
    first = max(parts.values(), key=lambda part: bool(part.assumption))
    return replace(first, sheet=stack_sheets(sheets))

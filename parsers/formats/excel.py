"""Excel and OpenDocument workbooks: every worksheet that holds tracks."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import reduce

from parsers import files, limits
from parsers.contract import Candidate, Document, Options
from parsers.errors import InputError
from parsers.table import blocks, parts, tabular
from parsers.table.grid import Grid, HeaderScore
from parsers.table.typed import cell_text

Cell = tuple[int, int]  # Row and column, from 0.

_LONGEST_NOTE = 10  # Rows.
_CORNER = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')


def recognises(document: Document) -> bool:
    """By content, since web exports often give HTML or TSV the ending .xls."""
    return document.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _check_extent(document: Document) -> None:
    """A worksheet is loaded as a rectangle, so one stray cell far away can exhaust memory."""
    if not document.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(document.data)) as book:
        for name in (name for name in book.namelist() if name.startswith("xl/worksheets/")):
            with book.open(name) as part:
                corner = _CORNER.search(part.read(4096))
            if corner:
                width = reduce(lambda number, letter: 26 * number + letter - 64, corner[1], 0)
                if width * int(corner[2]) > limits.MAX_SHEET_CELLS:
                    raise InputError(
                        f"a worksheet reaches cell {(corner[1] + corner[2]).decode()}, past the "
                        f"limit of {limits.MAX_SHEET_CELLS:,} cells; delete unused rows and columns"
                    )


def _may_merge_cells(document: Document) -> bool:
    """Asking for the merged cells parses a worksheet again, which costs more than this search."""
    if not document.data.startswith(b"PK"):
        return True
    with zipfile.ZipFile(io.BytesIO(document.data)) as book:
        names = [name for name in book.namelist() if name.startswith("xl/worksheets/")]
        return any(b"mergeCell " in book.read(name) for name in names)


def _fill_merged(rows: list[list[str]], ranges: Iterable[tuple[Cell, Cell]]) -> None:
    """A merged cell holds for all its rows. Across columns it is a title, and stays one cell."""
    for (top, left), (bottom, _) in ranges:
        if top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _worksheets(document: Document, score: HeaderScore) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    damage: tuple[type[Exception], ...] = (CalamineError, ValueError, *files.DAMAGE)
    try:
        _check_extent(document)
        merges = _may_merge_cells(document)
        book = CalamineWorkbook.from_filelike(io.BytesIO(document.data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                worksheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
                cells = worksheet.to_python(skip_empty_area=False)
                rows = [[cell_text(value) for value in row] for row in cells]
                _fill_merged(rows, (worksheet.merged_cell_ranges if merges else None) or [])
                yield about.name, blocks.read_rows(rows, range(1, len(rows) + 1), score)
    except InputError:
        raise
    except damage as error:
        raise InputError(f"not a workbook that opens ({error}); save it as .xlsx or CSV") from error


def _likely(document: Document, score: HeaderScore) -> dict[str, Grid]:
    """Beside worksheets with a header, short or differently shaped ones are covers and notes."""
    grids = dict(_worksheets(document, score))
    if not grids:
        raise InputError("the workbook shows no worksheet; unhide the one with the tracks")
    widths = {len(table.columns) for table in grids.values() if table.has_header}
    headed = {
        name: table
        for name, table in grids.items()
        if table.has_header or (len(table.columns) in widths and len(table.lines) > _LONGEST_NOTE)
    }
    return headed or {name: table for name, table in grids.items() if len(table.lines)} or grids


def read_grid(document: Document, score: HeaderScore) -> Grid:
    grids = _likely(document, score).values()
    return max(grids, key=lambda table: score(list(table.columns)))


def read(document: Document, options: Options) -> list[Candidate]:
    grids = _likely(document, tabular.header_score(options))
    return [parts.join_parts(parts.with_tracks(grids, "worksheet", options), "worksheet")]

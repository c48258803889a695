"""Parquet tables."""

import pyarrow as pa

from parsers import grid, limits, tabular
from parsers.contract import Document, Options, Sheet
from parsers.errors import InputError
from parsers.grid import Grid, HeaderScore
from parsers.typed import column_text


def recognises(document: Document) -> bool:
    return document.data.startswith(b"PAR1") or document.suffix == ".parquet"


def read_grid(document: Document, score: HeaderScore | None = None) -> Grid:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(document.data))
        # Each cell takes eight bytes at least, however well it packs.
        if 8 * file.metadata.num_rows * file.metadata.num_columns > 4 * limits.MAX_FILE:
            raise InputError("holds more than the limit of a thousand million cells; split it")
        table = file.read().flatten()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"not a whole Parquet file ({error}); write it again") from error
    cells = [column_text(column) for column in table.columns]
    return grid.from_columns(table.column_names, cells, range(1, len(table) + 1))


def read(document: Document, options: Options) -> Sheet:
    return tabular.to_sheet(read_grid(document), options)

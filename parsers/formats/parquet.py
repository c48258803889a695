"""Parquet tables."""

import pyarrow as pa

from parsers import limits
from parsers.contract import Candidate, Document, Options
from parsers.errors import InputError
from parsers.table import grid, tabular
from parsers.table.grid import Grid, HeaderScore
from parsers.table.typed import column_text


def recognises(document: Document) -> bool:
    return document.data.startswith(b"PAR1") or document.suffix == ".parquet"


def read_grid(document: Document, score: HeaderScore | None = None) -> Grid:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(document.data))
        if file.metadata.num_rows * file.metadata.num_columns > limits.MAX_PARQUET_CELLS:
            raise InputError(f"more than the limit of {limits.MAX_PARQUET_CELLS:,} cells; split it")
        table = file.read().flatten()
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"not a whole Parquet file ({error}); write it again") from error
    cells = [column_text(column) for column in table.columns]
    return grid.from_columns(table.column_names, cells, range(1, len(table) + 1))


def read(document: Document, options: Options) -> list[Candidate]:
    return [tabular.judged(read_grid(document), options)]

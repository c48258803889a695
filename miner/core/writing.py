"""Tables written to a file or to standard output."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from miner.core import strings
from parsers.errors import InputError

# A spreadsheet runs text that starts with one of these. Text that already looks guarded is
# guarded again, so that a reader can always drop exactly one apostrophe.
_FORMULA_SIGNS = "-=+@\t\r"
FORMULA = f"^('*[{_FORMULA_SIGNS}])"
# A table this small is lined up for a person at a terminal.
CELLS_FOR_READING = 600
SUFFIXES = (".csv", ".tsv", ".jsonl", ".parquet")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to; `path` changes only once the writing has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise InputError(f"{path}: its folder cannot be written to; choose another --out")
    with TemporaryDirectory(dir=path.parent, prefix=".miner-") as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)


def check_suffix(out: Path | None) -> None:
    if out is not None and out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: the name must end with one of {', '.join(SUFFIXES)}")


def _guard(texts: pa.Array) -> pa.Array:
    # Few texts even begin with such a sign, and a look at one byte is far cheaper than a pattern.
    suspect = strings.begins_with(texts, _FORMULA_SIGNS + "'")
    return strings.patch(texts, suspect, lambda few: strings.sub(few, FORMULA, r"'\1"))


def _guard_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    def guard(chunk: pa.Array) -> pa.Array:
        if pa.types.is_dictionary(chunk.type):
            return pa.DictionaryArray.from_arrays(
                chunk.indices, guard(chunk.dictionary), safe=False
            )
        is_text = pa.types.is_string(chunk.type) or pa.types.is_large_string(chunk.type)
        return _guard(chunk.cast(strings.TEXT)) if is_text else chunk

    return (
        pa.chunked_array(map(guard, column.chunks))
        if len(column)
        else pa.chunked_array([], pa.string())
    )


def _write_delimited(table: pd.DataFrame, stream: BinaryIO, delimiter: str) -> None:
    names = _guard(strings.array(map(str, table.columns))).to_pylist()
    columns = [pa.chunked_array(pa.array(column)) for _, column in table.items()]
    # An offset such as -08:00 is ours, and an apostrophe would break programs that read it.
    columns = [
        c if n == "utc_offset" else _guard_column(c) for n, c in zip(names, columns, strict=True)
    ]
    guarded = pa.table(columns, names=names)
    pyarrow.csv.write_csv(
        guarded, stream, pyarrow.csv.WriteOptions(delimiter=delimiter, batch_size=8192)
    )


def _standard_output() -> AbstractContextManager[BinaryIO]:
    """Under PYTHONUNBUFFERED a write may be cut short, which Arrow would not notice."""
    stream = sys.stdout.buffer
    if isinstance(stream, io.FileIO):
        return open(stream.fileno(), "wb", closefd=False)
    return nullcontext(stream)


def write_table(table: pd.DataFrame, out: Path | None) -> None:
    """Write in the format that the name of `out` asks for, or CSV to standard output."""
    check_suffix(out)
    if out is None and sys.stdout.isatty() and 0 < table.size <= CELLS_FOR_READING:
        print(table.to_string(index=False, na_rep="", max_colwidth=40))
        return
    if out is None:
        with _standard_output() as stream:
            _write_delimited(table, stream, ",")
            stream.flush()
        return
    suffix = out.suffix.lower()
    with replacing(out) as draft, draft.open("wb") as stream:
        if suffix == ".parquet":
            table.to_parquet(stream, index=False)
        elif suffix == ".jsonl":
            table.to_json(
                stream, orient="records", lines=True, date_format="iso", force_ascii=False
            )
        else:
            _write_delimited(table, stream, "\t" if suffix == ".tsv" else ",")

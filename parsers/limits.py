"""Sizes past which input is refused. Each lies well above real use."""

from parsers.contract import Document
from parsers.errors import InputError

MIB = 2**20
MAX_FILE = 2000 * MIB  # One file, unpacked. An archive is streamed, so it may hold more.
MAX_EXPANSION = 200  # Unpacked bytes for each packed byte; logs reach about 40.
FREE_EXPANSION = 256 * MIB  # Any archive may unpack to this much.
MAX_LAYERS = 6  # Of archives and compression around one file.
MAX_LINE = MIB
MAX_DEPTH = 100  # Of JSON and XML.
MAX_COLUMNS = 2000
MAX_SHEET_CELLS = 100_000_000
MAX_PARQUET_CELLS = 1_000_000_000


def allowance(packed_size: int) -> int:
    """How many bytes a file of this size may unpack to."""
    return max(FREE_EXPANSION, MAX_EXPANSION * packed_size)


def check_lines(document: Document) -> None:
    data, start = document.data, 0
    while len(data) - start > MAX_LINE:
        stop = start + MAX_LINE + 1
        end = data.rfind(b"\n", start, stop)
        end = end if end >= 0 else data.rfind(b"\r", start, stop)
        if end < 0:
            line = data.count(b"\n", 0, start) + 1
            raise InputError(
                f"{document.source}: line {line} is longer than the limit of "
                f"{MAX_LINE // MIB} MiB; a table or list has one play a line"
            )
        start = end + 1


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"more than the limit of {MAX_COLUMNS} columns; keep only those in use")

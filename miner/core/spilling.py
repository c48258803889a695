"""Large tables moved to a temporary file, from which the system reads back only what is used."""

import errno
import mmap
from collections.abc import Callable
from tempfile import TemporaryFile, gettempdir
from typing import Any
from weakref import WeakSet

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.frames import is_constant
from miner.core.parallel import side_by_side
from parsers.errors import InputError

# A shorter table is no burden.
FEWEST_ROWS = 4_000_000
_files: WeakSet[mmap.mmap] = WeakSet()


def _on_disk(values: pa.Array) -> pa.Array:
    """The file has no name, and is gone with the last use of the array."""
    batch = pa.record_batch({"values": values})
    try:
        with TemporaryFile() as file:
            with pa.ipc.new_stream(file, batch.schema) as writer:
                writer.write_batch(batch)
            file.flush()
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise InputError(
            f"{gettempdir()}: has no room for a large run; set TMPDIR to another folder"
        ) from error
    _files.add(mapped)
    return pa.ipc.open_stream(pa.py_buffer(mapped)).read_next_batch().column(0)


def _moved(column: pd.Series) -> Any:
    if isinstance(column.dtype, np.dtype):
        values = column.to_numpy()
        if values.dtype.kind not in "ifM" or is_constant(values):
            return values
        return _on_disk(pa.array(values.view(f"i{values.itemsize}"))).to_numpy().view(values.dtype)
    if strings.is_coded(column) and strings.filled(column).any():
        return pd.arrays.ArrowExtensionArray(_on_disk(pa.array(column)))
    if column.dtype == "str":
        texts = strings.array(column)
        texts = _on_disk(texts) if strings.filled(texts).any() else strings.blanks(len(texts))
        return strings.series(texts).array
    return column.array


def spilled_column(column: pd.Series) -> pd.Series:
    """The same column, which can no longer be changed in place. One that is small stays."""
    if len(column) < FEWEST_ROWS:
        return column
    return pd.Series(_moved(column), column.index, copy=False)


def spilled(table: pd.DataFrame) -> pd.DataFrame:
    if len(table) < FEWEST_ROWS:
        return table
    return pd.DataFrame({name: spilled_column(table[name]) for name in table}, copy=False)


def give_back(rows: int) -> None:
    """After a step on many rows, let go of the memory that it freed and of what it read back."""
    if rows < FEWEST_ROWS:  # Taking it again costs time.
        return
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
        pool.release_unused()
    for file in list(_files) if hasattr(mmap, "MADV_DONTNEED") else ():
        file.madvise(mmap.MADV_DONTNEED)


def within_memory(rows: int, *jobs: Callable[[], Any]) -> list[Any]:
    """Jobs side by side or, on many rows, one after another."""
    if rows < FEWEST_ROWS:
        return side_by_side(*jobs)
    results = []
    for job in jobs:
        give_back(rows)
        results.append(job())
    return results

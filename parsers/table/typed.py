"""Typed values (a spreadsheet's cells, Parquet, a DataFrame) as the text a CSV file would hold."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

import pandas as pd
import pyarrow as pa

from parsers.table import grid
from parsers.table.grid import Grid


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(filter(None, map(cell_text, value)))
    if isinstance(value, dict):
        return cell_text(value.get("name"))
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # The song is "1979", not "1979.0".
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def column_text(column: Any) -> Any:
    """An Arrow or pandas column as Arrow text, or as a list where Arrow has no such cast."""
    with suppress(pa.ArrowException):
        values = pa.array(column) if isinstance(column, pd.Series) else column
        if pa.types.is_floating(values.type):
            with suppress(pa.ArrowInvalid):
                values = values.cast(pa.int64())
        if pa.types.is_timestamp(values.type):
            values = values.cast(pa.timestamp("us", values.type.tz), safe=False)
        if not pa.types.is_duration(values.type):
            return values.cast(pa.large_string())
    values = column.tolist() if isinstance(column, pd.Series) else column.to_pylist()
    return [cell_text(value) for value in values]


def frame_grid(frame: pd.DataFrame) -> Grid:
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    named = not all(isinstance(name, int) for name in frame.columns)
    cells = [column_text(column) for _, column in frame.items()]
    header = [str(name) for name in frame.columns] if named else None
    return grid.from_columns(header, cells, range(1, len(frame) + 1))

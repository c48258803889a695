"""Operations on whole tables."""

from typing import Any

import numpy as np
import pandas as pd

from miner.core.codes import Array
from miner.core.parallel import in_threads
from miner.core.strings import filled, is_coded
from parsers.coded import constant

_WORTH_THREADS = 100_000


def is_constant(values: Array) -> bool:
    """Whether one number stands for all rows, as `constant` makes it."""
    return len(values) > 0 and values.strides == (0,)


def compact(values: Array) -> Array:
    """A constant, if these numbers of eight bytes are all the same."""
    bits = values.view(np.int64)
    return constant(values[0], len(values)) if len(values) and (bits == bits[0]).all() else values


def take(values: Array, rows: Array) -> Array:
    """`values[rows]` for places, but a constant stays one."""
    return constant(values[0], len(rows)) if is_constant(values) else values.take(rows)


def without_categories(table: pd.DataFrame) -> pd.DataFrame:
    """Plain text in place of categories, which refuse a word that they do not hold."""
    names = [name for name in table if isinstance(table[name].dtype, pd.CategoricalDtype)]
    return table.astype(dict.fromkeys(names, "str"))


def _taken(column: pd.Series, order: Array) -> Any:
    if isinstance(column.dtype, np.dtype):
        return take(column.to_numpy(), order)
    is_text = column.dtype == "str" or is_coded(column)
    if is_text and len(order) <= len(column) and not filled(column).any():
        return column.array[: len(order)]
    return column.array.take(order)


def take_rows(table: pd.DataFrame, order: Array) -> pd.DataFrame:
    """Some of the rows, in an order. Most columns are empty, and those need no copy."""
    return drain_rows(dict(table.items()), order)


def drain_rows(columns: dict[str, pd.Series], order: Array) -> pd.DataFrame:
    """The same, letting go of each column once it is done, so that no table is held twice."""

    def drain(name: str) -> Any:
        return _taken(columns.pop(name), order)

    names = list(columns)
    taken = in_threads(drain, names) if len(order) > _WORTH_THREADS else map(drain, names)
    return pd.DataFrame(dict(zip(names, taken, strict=True)), copy=False)

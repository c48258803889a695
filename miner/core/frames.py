"""Operations on whole tables."""

import pandas as pd

from miner.core.codes import Array
from miner.core.parallel import in_threads
from miner.core.strings import filled

_WORTH_THREADS = 100_000


def take_rows(table: pd.DataFrame, order: Array) -> pd.DataFrame:
    """Some of the rows, in an order. Most columns are empty, and those need no copy."""

    def take(name: str) -> pd.api.extensions.ExtensionArray:
        column = table[name]
        is_empty = column.dtype == "str" and not filled(column).any()
        return column.array[: len(order)] if is_empty else column.array.take(order)

    names = list(table.columns)
    columns = in_threads(take, names) if len(table) > _WORTH_THREADS else map(take, names)
    return pd.DataFrame(dict(zip(names, columns, strict=True)), copy=False)

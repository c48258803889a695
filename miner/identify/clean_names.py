"""The columns that cleaning adds to the entries, held once for each record and not for each row."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings

# Texts, and for each record its place among them. A text may come twice, or be unused.
Column = tuple[pa.Array, np.ndarray]


@dataclass(frozen=True)
class CleanNames:
    of_row: np.ndarray  # each row's record
    columns: dict[str, Column]

    def at(self, name: str, rows: np.ndarray | slice = slice(None)) -> pd.Series:
        """A column's texts at some of the rows."""
        texts, place = self.columns[name]
        return strings.series(texts.take(place[self.of_row[rows]]))

    def filled(self, name: str) -> np.ndarray:
        """Marks the rows that have a text in a column."""
        texts, place = self.columns[name]
        return strings.filled(texts)[place][self.of_row]

    def with_column(self, name: str, values: pd.Series) -> "CleanNames":
        """`values` has a text for each row, the same for the rows of one record."""
        codes, texts = strings.encode(values)
        place = np.zeros(len(self.columns[name][1]), np.int32)
        place[self.of_row] = codes
        return replace(self, columns=self.columns | {name: (texts, place)})

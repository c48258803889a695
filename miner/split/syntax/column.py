"""A column of text that stays categorical if it came so. Only the rows asked for become text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings


@dataclass(frozen=True)
class TextColumn:
    """Wherever `rows` are asked for, they may be a mask or places."""

    texts: pa.Array
    codes: np.ndarray | None = None  # each row's place in `texts`, unless there is a text a row

    @classmethod
    def of(cls, values: pd.Series) -> "TextColumn":
        if not isinstance(values.dtype, pd.CategoricalDtype):
            return cls(strings.array(values))
        # A missing value has the code -1, and so becomes the blank.
        texts = pa.concat_arrays(
            [strings.blanks(1), strings.array(pd.Series(values.cat.categories))]
        )
        return cls(texts, values.cat.codes.to_numpy().astype(np.int32) + 1)

    @cached_property
    def filled(self) -> np.ndarray:
        return self.where(strings.filled)

    def where(self, test: Callable[[pa.Array], np.ndarray]) -> np.ndarray:
        found = test(self.texts)
        return found if self.codes is None else found[self.codes]

    def take(self, rows: np.ndarray) -> pa.Array:
        if self.codes is not None:
            return self.texts.take(self.codes[rows])
        return self.texts.filter(rows) if rows.dtype == bool else self.texts.take(rows)

    def encode(self, rows: np.ndarray) -> strings.Coded:
        """A number for each of the rows, and the distinct texts. Some may be unused."""
        if self.codes is None:
            return strings.encode(self.take(rows))
        numbers, distinct = strings.encode(self.texts)
        return numbers[self.codes[rows]], distinct

    def changed(self, change: Callable[[pa.Array], pa.Array]) -> "TextColumn":
        texts = change(self.texts)
        return self if texts is self.texts else TextColumn(texts, self.codes)

    def put(self, rows: np.ndarray, values: pa.Array) -> "TextColumn":
        if not len(values):
            return self
        if self.codes is not None:
            numbers, distinct = strings.encode(values)
            codes = self.codes.copy()
            codes[rows] = len(self.texts) + numbers
            return TextColumn(pa.concat_arrays([self.texts, distinct]), codes)
        if rows.dtype != bool and (np.diff(rows) < 0).any():
            values = values.take(np.argsort(rows))
        mask = np.zeros(len(self.texts), bool)
        mask[rows] = True
        return TextColumn(strings.put(self.texts, mask, values))

    def differs_from(self, earlier: "TextColumn") -> np.ndarray:
        """The rows that have changed since this was made from `earlier`."""
        if self.codes is None or earlier.codes is None:
            return ~strings.equal(self.texts, earlier.texts)
        numbers = strings.encode(pa.concat_arrays([self.texts, earlier.texts]))[0]
        return numbers[self.codes] != numbers[len(self.texts) :][earlier.codes]

    def series(self, index: pd.Index) -> pd.Series:
        if self.codes is None:
            return strings.series(self.texts, index)
        numbers, distinct = strings.encode(self.texts)
        names = pd.Index(strings.series(distinct))
        return pd.Series(pd.Categorical.from_codes(numbers[self.codes], names), index)

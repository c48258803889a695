"""A column of text while it is edited. Only the rows asked for become text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import by_appearance


@dataclass(frozen=True)
class TextColumn:
    """Wherever `rows` are asked for, they may be a mask or places."""

    texts: pa.Array  # After an edit, some may be unused or come twice.
    codes: np.ndarray  # each row's place in `texts`

    @classmethod
    def of(cls, values: pd.Series) -> "TextColumn":
        codes, texts = strings.encode(strings.coded(values))
        return cls(texts, codes)

    @cached_property
    def filled(self) -> np.ndarray:
        return self.where(strings.filled)

    def where(self, test: Callable[[pa.Array], np.ndarray]) -> np.ndarray:
        found = test(self.texts)
        return found[self.codes] if found.any() else np.zeros(len(self.codes), bool)

    def take(self, rows: np.ndarray) -> pa.Array:
        return self.texts.take(self.codes[rows])

    def encode(self, rows: np.ndarray) -> strings.Coded:
        """A number for each of the rows, by first appearance, and the distinct texts."""
        codes, used = by_appearance(self.codes[rows])
        numbers, distinct = strings.encode(self.texts.take(used))
        return numbers[codes], distinct

    def changed(self, change: Callable[[pa.Array], pa.Array]) -> "TextColumn":
        texts = change(self.texts)
        return self if texts is self.texts else TextColumn(texts, self.codes)

    def put(self, rows: np.ndarray, values: "pa.Array | TextColumn") -> "TextColumn":
        """With these values, one for each of the rows."""
        if isinstance(values, TextColumn):
            numbers, distinct = values.codes, values.texts
        else:
            numbers, distinct = strings.encode(values)
        if not len(numbers):
            return self
        codes = self.codes.copy()
        codes[rows] = len(self.texts) + numbers
        return TextColumn(pa.concat_arrays([self.texts, distinct]), codes)

    def only(self, rows: np.ndarray) -> "TextColumn":
        return TextColumn(self.texts, self.codes[rows])

    def differs_from(self, earlier: "TextColumn", rows: np.ndarray) -> np.ndarray:
        """Which of the rows have changed since this was made from `earlier`."""
        now, before = self.codes[rows], earlier.codes[rows]
        same_text = strings.equal(self.texts[: len(earlier.texts)], earlier.texts)
        differs = ~same_text[before]
        put = np.flatnonzero(now != before)
        differs[put] = ~strings.equal(self.texts.take(now[put]), earlier.texts.take(before[put]))
        return differs

    def series(self, index: pd.Index) -> pd.Series:
        return strings.renumbered(self.codes, self.texts, index)

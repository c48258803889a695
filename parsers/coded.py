"""Columns of text held as each distinct text once, and a small number for each row.

Number 0 is always the empty text. The others go by first appearance, so they do not depend on how
the input was cut into pieces.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from parsers.contract import Sheet
from parsers.stack import TEXT, Stack, as_text, blanks, buffers

CODED = pd.ArrowDtype(pa.dictionary(pa.int32(), TEXT))
# Times are nearly all distinct, and soon become numbers.
_LEFT_AS_TEXT = ("line", "shape", "date", "time")
# Merging goes through all the known texts again, so it waits for at least so many new bytes.
_WORTH_MERGING = 2**25


def from_codes(codes: np.ndarray, texts: pa.Array, index: pd.Index | None = None) -> pd.Series:
    column = pa.DictionaryArray.from_arrays(codes.astype(np.int32, copy=False), texts, safe=False)
    return pd.Series(pd.arrays.ArrowExtensionArray(column), index, copy=False)


def constant(value: float | np.generic, length: int) -> np.ndarray:
    """One number for all rows, which takes no memory and cannot be written to."""
    return np.broadcast_to(value, length)


def is_blank(texts: pa.ChunkedArray) -> bool:
    return not any(len(buffers(chunk)[1]) for chunk in texts.chunks if len(chunk))


def _code(values: Any, length: int) -> pa.DictionaryArray:
    texts = as_text(values, 1 if isinstance(values, str) else length)
    if isinstance(values, str) or is_blank(texts):
        return pa.DictionaryArray.from_arrays(np.zeros(length, np.int8), [texts[0]], safe=False)
    return texts.dictionary_encode().combine_chunks()


def code_sheet(sheet: Sheet) -> Sheet:
    """A large sheet made small where it was read, before it is sent anywhere."""
    if not (length := len(sheet["line"])):
        return sheet
    coded = {name: _code(sheet[name], length) for name in sheet if name not in _LEFT_AS_TEXT}
    return sheet | coded | {"line": np.asarray(sheet["line"])}


class CodedColumn:
    """A column that is given in pieces. Rows that no piece covers are empty."""

    def __init__(self) -> None:
        self._texts = blanks(1)
        self._merged: list[tuple[int, np.ndarray]] = []
        self._waiting: list[tuple[int, pa.ChunkedArray, np.ndarray | slice]] = []
        self._bytes_waiting = 0

    def add(self, start: int, values: Any, length: int) -> None:
        codes: np.ndarray | slice = slice(None)
        if isinstance(values, pa.DictionaryArray) and not values.null_count:
            values, codes = values.dictionary, values.indices.to_numpy()
        texts = as_text(values, length)
        if not is_blank(texts):
            self._waiting.append((start, texts, codes))
            self._bytes_waiting += texts.nbytes
        if self._bytes_waiting > _WORTH_MERGING + 2 * self._texts.nbytes:
            self._merge()

    def _merge(self) -> None:
        chunks = [chunk for _, texts, _ in self._waiting for chunk in texts.chunks]
        found = pa.chunked_array([self._texts, *chunks]).dictionary_encode().chunks
        numbers = pa.concat_arrays([chunk.indices for chunk in found]).to_numpy()
        place, self._texts = len(self._texts), found[-1].dictionary
        narrow = np.min_scalar_type(len(self._texts))
        for start, texts, codes in self._waiting:
            self._merged.append((start, numbers[place : place + len(texts)].astype(narrow)[codes]))
            place += len(texts)
        self._waiting, self._bytes_waiting = [], 0

    def finish(self, blank: pd.Series) -> pd.Series:
        """The whole column, which is as long as `blank`, and is that if it holds no text."""
        self._merge()
        if not self._merged:
            return blank
        codes = np.zeros(len(blank), np.int32)
        while self._merged:
            start, piece = self._merged.pop()
            codes[start : start + len(piece)] = piece
        return from_codes(codes, self._texts)


def blank_column(length: int) -> pd.Series:
    """It takes no memory: untouched zeros are never paged in."""
    return from_codes(np.zeros(length, np.int32), blanks(1))


def coded_column(*pieces: pd.Series | pa.ChunkedArray) -> pd.Series:
    """Columns of text, coded or not, one under another."""
    column, start = CodedColumn(), 0
    for piece in pieces:
        values = pa.array(piece) if isinstance(piece, pd.Series) else piece
        column.add(start, values, len(piece))
        start += len(piece)
    return column.finish(blank_column(start))


def spelt_out(column: pd.Series) -> pd.Series:
    return pd.Series(pa.chunked_array(pa.array(column)).cast(TEXT), column.index, "str")


class CodedStack(Stack):
    """A stack that codes its text as it grows."""

    def __init__(self) -> None:
        super().__init__()
        self._columns: dict[str, CodedColumn] = {}
        self._length = 0

    def _keep(self, sheet: Sheet) -> None:
        length = len(sheet["line"])
        for name, values in sheet.items():
            if name not in _LEFT_AS_TEXT:
                self._columns.setdefault(name, CodedColumn()).add(self._length, values, length)
        self._length += length
        super()._keep({name: sheet[name] for name in _LEFT_AS_TEXT if name in sheet})

    def drained(self, always: list[str]) -> Sheet:
        """Like `joined`, with a coded Series for all text but the times. It empties the stack."""
        plain = self.joined(("date", "time"))
        columns, self._columns, self._blocks = self._columns, {}, []
        blank = blank_column(self._length)
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            finished = pool.map(lambda column: column.finish(blank), columns.values())
            return dict.fromkeys(always, blank) | dict(zip(columns, finished, strict=True)) | plain

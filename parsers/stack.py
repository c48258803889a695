"""Many sheets joined into one of Arrow text, with no Arrow call for each small sheet."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from parsers.contract import Sheet

TEXT = pa.large_string()  # What pandas keeps text in, so that handing it over copies nothing.
_BATCH = 100_000


def blanks(length: int) -> pa.Array:
    """Empty strings that take no memory: untouched zeros are never paged in."""
    offsets = pa.py_buffer(np.zeros(length + 1, np.int64))
    return pa.Array.from_buffers(TEXT, length, [None, offsets, pa.py_buffer(b"")])


def buffers(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Where each text starts (and the last ends), and all their bytes."""
    if not len(texts):
        return np.zeros(1, np.int64), np.zeros(0, np.uint8)
    _, offsets, data = texts.buffers()
    starts = np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset)
    content = np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]]
    return starts - starts[0] if starts[0] else starts, content


def as_text(values: Any, length: int) -> pa.ChunkedArray:
    """A sheet's column, in any of its forms, as Arrow text without nulls."""
    if isinstance(values, str):
        values = pa.repeat(as_text([values], 1)[0], length) if values else blanks(length)
    elif not isinstance(values, pa.Array | pa.ChunkedArray):
        try:
            values = pa.array(values, TEXT)
        except (pa.ArrowException, UnicodeError):  # Numbers, or half of an emoji cut off in JSON.
            texts = ("" if value is None else str(value) for value in values)
            values = pa.array([text.encode(errors="replace") for text in texts], TEXT)
    if isinstance(values, pa.Array):
        values = pa.chunked_array([values])
    if values.type != TEXT:
        values = values.cast(TEXT)
    return values.fill_null("") if values.null_count else values


class Stack:
    """Sheets laid one under another. A column that a sheet lacks is empty there."""

    def __init__(self) -> None:
        self._blocks: list[Sheet] = []
        self._batch: Sheet = {"line": []}

    def add(self, sheet: Sheet) -> None:
        if not isinstance(sheet["line"], list | range):
            self._flush()
            self._keep(sheet)
            return
        start, length = len(self._batch["line"]), len(sheet["line"])
        for name, values in sheet.items():
            column = self._batch.setdefault(name, [])
            if len(column) < start:
                column += [""] * (start - len(column))
            if isinstance(values, str):
                column += [values] * length
            else:
                column += values.tolist() if hasattr(values, "tolist") else values
        if start + length > _BATCH:
            self._flush()

    def _keep(self, sheet: Sheet) -> None:
        lines = np.asarray(sheet["line"], np.int64)
        lines = lines.astype(np.int32) if np.abs(lines).max(initial=0) < 2**31 else lines
        block = {name: as_text(v, len(lines)) for name, v in sheet.items() if name != "line"}
        self._blocks.append({"line": lines, **block})

    def _flush(self) -> None:
        if length := len(self._batch["line"]):
            for column in self._batch.values():
                column += [""] * (length - len(column))
            self._keep(self._batch)
        self._batch = {"line": []}

    def joined(self, always: Sequence[str] = ()) -> Sheet:
        """One sheet of Arrow text, with the columns `always` first."""
        self._flush()
        lines = np.concatenate([np.empty(0, np.int32), *(block["line"] for block in self._blocks)])
        empty = blanks(len(lines))
        names = dict.fromkeys(name for block in self._blocks for name in block if name != "line")
        sheet: Sheet = {"line": lines, **{name: pa.chunked_array([empty]) for name in always}}
        for name in names:
            chunks: list[pa.Array] = []
            for block in self._blocks:
                chunks += block[name].chunks if name in block else [empty[: len(block["line"])]]
            sheet[name] = pa.chunked_array(chunks, TEXT)
        return sheet


def stack_sheets(sheets: Sequence[Sheet]) -> Sheet:
    """The parts of one file as one sheet, with the shape of the longest part."""
    if len(sheets) == 1:
        return sheets[0]
    stack = Stack()
    for sheet in sheets:
        stack.add(sheet)
    return stack.joined() | {"shape": max(sheets, key=lambda sheet: len(sheet["line"]))["shape"]}

"""Column-wide operations on Arrow text. They release the GIL, so threads run them side by side."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core.codes import by_appearance
from parsers.coded import CODED, coded_column, from_codes
from parsers.stack import TEXT, blanks, buffers

Coded = tuple[np.ndarray, pa.Array]
DIGITS = "0123456789"
ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz" + DIGITS
_FEW = 500
_STR = pd.StringDtype("pyarrow", na_value=np.nan)


def _whole(values: pd.Series) -> pa.Array:
    column = pa.array(values)
    if isinstance(column, pa.ChunkedArray):
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return column


def array(values: pd.Series | Iterable[str]) -> pa.Array:
    if not isinstance(values, pd.Series):
        return pa.array(values, TEXT)
    column = _whole(values).cast(TEXT)
    return column.fill_null("") if column.null_count else column


def series(texts: pa.Array, index: pd.Index | None = None) -> pd.Series:
    return pd.Series(pd.arrays.ArrowStringArray(texts, dtype=_STR), index=index, copy=False)


def encode(texts: pd.Series | pa.Array) -> Coded:
    """Each text's number, by first appearance unless `coded` has given it one, and the texts."""
    if isinstance(texts, pd.Series):
        if texts.dtype == CODED:
            column = _whole(texts)
            return column.indices.to_numpy(), column.dictionary
        if isinstance(texts.dtype, pd.CategoricalDtype) and not texts.hasnans:
            codes, used = by_appearance(texts.array.codes)
            return codes, array(pd.Series(texts.cat.categories)).take(used)
        texts = array(texts)
    if len(texts) and not len(buffers(texts)[1]):
        return np.zeros(len(texts), np.int32), blanks(1)
    coded = pc.dictionary_encode(texts)
    return coded.indices.to_numpy(), coded.dictionary


def texts_at(column: pd.Series, rows: np.ndarray | slice = slice(None)) -> pd.Series:
    """A column, or some of its rows, as plain text, however it is held."""
    return series(array(column.iloc[rows]))


def is_coded(texts: pd.Series) -> bool:
    return isinstance(texts.dtype, pd.ArrowDtype) and texts.dtype == CODED


def coded(texts: pd.Series) -> pd.Series:
    """A column that is hashed now and never again, and is cheap to reorder. Number 0 is ""."""
    if is_coded(texts):
        return texts
    if not isinstance(texts.dtype, pd.CategoricalDtype):
        texts = texts.astype(_STR)
    return coded_column(texts).set_axis(texts.index)


def renumbered(codes: np.ndarray, texts: pa.Array, index: pd.Index | None = None) -> pd.Series:
    """A coded column from places in `texts`, which may hold a text twice or leave it unused."""
    codes, used = by_appearance(codes)
    numbers, distinct = encode(pa.concat_arrays([blanks(1), texts.take(used)]))
    return from_codes(numbers[1:][codes], distinct, index)


def without_unused(texts: pd.Series) -> pd.Series:
    """A coded column, without the texts of rows that have been left out."""
    codes, distinct = encode(texts)
    return renumbered(codes, distinct, texts.index) if len(distinct) > 1 else texts


def mask(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)


def lengths(texts: pa.Array) -> np.ndarray:
    """In bytes."""
    return np.diff(buffers(texts)[0])


def filled(texts: pd.Series | pa.Array) -> np.ndarray:
    if isinstance(texts, pd.Series):
        if texts.dtype == CODED:
            codes, distinct = encode(texts)
            return codes > 0 if len(distinct) > 1 else np.zeros(len(codes), bool)
        if texts.dtype != _STR:
            return (texts.notna() & (texts != "")).to_numpy(bool)
        texts = pa.array(texts)
    if isinstance(texts, pa.ChunkedArray):
        return np.concatenate([np.zeros(0, bool), *map(filled, texts.chunks)])
    starts, content = buffers(texts)
    return starts[1:] != starts[:-1] if len(content) else np.zeros(len(texts), bool)


def _among(content: np.ndarray, characters: str) -> np.ndarray:
    if len(characters) == 1:
        return content == ord(characters)
    table = bytearray(256)
    for byte in characters.encode():
        table[byte] = 1
    return np.frombuffer(content.tobytes().translate(table), bool)


def holds(texts: pa.Array, characters: str) -> np.ndarray:
    """Which texts hold any of these ASCII characters; far cheaper than a regex."""
    starts, content = buffers(texts)
    found = np.zeros(len(texts), bool)
    found[np.searchsorted(starts, np.flatnonzero(_among(content, characters)), "right") - 1] = True
    return found


def begins_with(texts: pa.Array, characters: str) -> np.ndarray:
    """Which texts begin with any of these ASCII characters."""
    starts, content = buffers(texts)
    found = filled(texts)
    found[found] = _among(content[starts[:-1][found]], characters)
    return found


def keep(texts: pa.Array, characters: str) -> pa.Array:
    """The texts with all but these ASCII characters removed."""
    starts, content = buffers(texts)
    wanted = _among(content, characters)
    before = np.zeros(len(content) + 1, np.int32 if len(content) < 2**31 else np.int64)
    np.cumsum(wanted, out=before[1:])
    parts = [None, pa.py_buffer(before[starts].astype(np.int64)), pa.py_buffer(content[wanted])]
    return pa.Array.from_buffers(TEXT, len(texts), parts)


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(texts, pattern))


def equal(texts: pa.Array, others: pa.Array) -> np.ndarray:
    return mask(pc.equal(texts, others))


def find(texts: pa.Array, among: pa.Array) -> np.ndarray:
    """Each text's first place in `among`, or -1."""
    return pc.index_in(texts, among).fill_null(-1).to_numpy()


def is_among(column: pd.Series, wanted: Iterable[str]) -> np.ndarray:
    """Marks the rows that hold one of these texts, however the column is held."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return np.append(column.cat.categories.isin(wanted), False)[column.array.codes]
    codes, texts = encode(column)
    return (find(texts, array(wanted)) >= 0)[codes]


def sub(texts: pa.Array, pattern: str, replacement: str = "") -> pa.Array:
    return pc.replace_substring_regex(texts, pattern, replacement)


def join(separator: str, *parts: pa.Array | str) -> pa.Array:
    texts = [pa.scalar(p, TEXT) if isinstance(p, str) else p for p in (*parts, separator)]
    return pc.binary_join_element_wise(*texts)


def each(texts: pa.Array, function: Callable[[str], str]) -> pa.Array:
    return array([function(text) for text in texts.to_pylist()])


def put(texts: pa.Array, where: np.ndarray, values: pa.Array) -> pa.Array:
    """The texts with `values`, in order, in the places that the mask `where` marks."""
    if not len(values):
        return texts
    if len(values) == len(texts):
        return values
    if len(values) * _FEW > len(texts):
        return pc.replace_with_mask(texts, pa.array(where), values)
    # The long stretches between a few changes are copied whole.
    places = np.flatnonzero(where).tolist()
    pieces = [texts[: places[0]]]
    for number, (place, end) in enumerate(pairwise([*places, len(texts)])):
        pieces += [values.slice(number, 1), texts[place + 1 : end]]
    return pa.concat_arrays(pieces)


def patch(texts: pa.Array, where: np.ndarray, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Apply a costly change only to the texts that a cheap test marked."""
    return put(texts, where, change(texts.filter(where))) if where.any() else texts


def encode_sorted(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Like `encode`, in sorted order, so that row order leaves no trace; number 0 is ""."""
    codes, distinct = encode(pa.concat_arrays([blanks(1), texts]))
    order = pc.sort_indices(distinct).to_numpy()
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    return place[codes[1:]], distinct.take(order)


def choose(where: np.ndarray, texts: pa.Array, others: pa.Array | str) -> pa.Array:
    if where.all():
        return texts
    if not where.any() and not isinstance(others, str):
        return others
    return pc.if_else(where, texts, pa.scalar(others, TEXT) if isinstance(others, str) else others)


def objects(texts: pa.Array, places: np.ndarray) -> np.ndarray:
    """Python strings, as rapidfuzz needs them."""
    return texts.take(places).to_numpy(zero_copy_only=False)


def both_texts(first: pa.Array, second: pa.Array, separator: str = ", ") -> pa.Array:
    """Both texts, where both are there and differ; otherwise the one."""
    both = filled(first) & filled(second) & ~equal(first, second)
    either = choose(filled(first), first, second)
    return put(either, both, join(separator, first.filter(both), second.filter(both)))


def translate(texts: pa.Array, table: bytes) -> pa.Array:
    starts, content = buffers(texts)
    parts = [None, pa.py_buffer(starts), pa.py_buffer(content.tobytes().translate(table))]
    return pa.Array.from_buffers(TEXT, len(texts), parts)


def capture(texts: pa.Array, pattern: str, among: np.ndarray | None = None) -> list[pa.Array]:
    """The pattern's named groups, trimmed; empty where it does not match or `among` is false."""
    # Testing is several times quicker than capturing.
    among = matches(texts, pattern) if among is None else among
    groups = pc.extract_regex(texts if among.all() else texts.filter(among), pattern).flatten()
    groups = [pc.utf8_trim_whitespace(group.fill_null("")) for group in groups]
    if among.all():
        return groups
    nothing = blanks(len(texts))
    return [put(nothing, among, group) for group in groups]


def fill(texts: pa.Array, fallback: pa.Array) -> pa.Array:
    return choose(filled(texts), texts, fallback)


def integers(digits: pa.Array) -> np.ndarray:
    """The whole numbers that the texts are; NaN for any other text."""
    usable = mask(pc.ascii_is_decimal(digits)) & (lengths(digits) < 10)
    return np.where(usable, choose(usable, digits, "0").cast(pa.int64()).to_numpy(), np.nan)

"""Small operations on integer codes, which stand in for text throughout this package."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Array = np.ndarray


def distinct(column: pd.Series) -> tuple[Array, pd.Series]:
    """Each row's code, by first appearance, and the text of each code."""
    if len(column) and not filled(column).any():
        return np.zeros(len(column), np.int32), pd.Series([""])
    codes, values = pd.factorize(column)
    return codes.astype(np.int32), pd.Series(values).astype("str")


def filled(column: pd.Series) -> Array:
    return (column != "").to_numpy()


def caseless(column: pd.Series) -> Array:
    """Codes that ignore letter case."""
    return distinct(column.str.lower())[0]


def song_codes(rows: pd.DataFrame) -> Array:
    return combine(caseless(rows.artist), caseless(rows.title))


def loose(column: pd.Series) -> Array:
    """Codes that also ignore accents, spaces and punctuation, unless nothing else is there."""
    codes, values = distinct(column)
    text = pa.array(values, pa.large_string())
    letters = pc.replace_substring_regex(
        pc.utf8_lower(pc.utf8_normalize(text, "NFKD")), r"[^\pL\pN]+", ""
    )
    keys = pc.if_else(pc.equal(letters, ""), text, letters)
    return pd.factorize(pd.Series(keys, dtype="str"))[0][codes]


def combine(first: Array, *others: Array) -> Array:
    """One code for each combination of codes, by first appearance."""
    codes = first
    for other in others:
        if other.any():
            codes = pd.factorize(codes.astype(np.int64) * (int(other.max()) + 1) + other)[0]
    return codes.astype(np.int32, copy=False)


def stable_order(codes: Array) -> Array:
    """A stable argsort of codes below 2**31; a plain sort of packed pairs is far quicker."""
    packed = codes.astype(np.int64) << 32 | np.arange(len(codes))
    packed.sort()
    return packed & 0xFFFFFFFF


def changes(*columns: Array) -> Array:
    """True for the first row, and wherever any column differs from the row before."""
    changed = np.zeros(len(columns[0]), bool)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return changed


def numbered(starts: Array) -> Array:
    """The number, from 0, of the run that each row is in."""
    return np.cumsum(starts, dtype=np.int32) - 1


def steps(values: Array) -> Array:
    """Each value less the one before; 0 for the first."""
    return np.diff(values, prepend=values[:1])


def last_marked(marks: Array) -> Array:
    """The index of the latest marked row at or before each row; -1 before the first."""
    return np.maximum.accumulate(np.where(marks, np.arange(len(marks), dtype=np.int32), -1))


def next_marked(marks: Array) -> Array:
    """The index of the earliest marked row at or after each row; -1 after the last."""
    found = last_marked(marks[::-1])[::-1]
    return np.where(found < 0, -1, len(marks) - 1 - found)


def running_total(values: Array, starts: Array) -> Array:
    """A cumulative sum that begins again at each start."""
    total = np.cumsum(values)
    return total - (total - values)[last_marked(starts)]


def place_in_group(groups: Array) -> Array:
    """For each row, how many rows of its group come before it."""
    order = stable_order(groups)
    place = np.empty(len(groups), np.int64)
    place[order] = np.arange(len(groups)) - last_marked(changes(groups[order]))
    return place


def total_of(groups: Array, values: Array) -> Array:
    """For each row, the sum of the values in its group."""
    return np.bincount(groups, values)[groups]


def first_rows(codes: Array) -> Array:
    """For each code, the first row that has it."""
    first = np.zeros(codes.max(initial=-1) + 1, np.int64)
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    return first

"""Grouping, ordering and joining on integer codes, which stand in for text."""

import numpy as np
import pandas as pd
import pyarrow as pa

Array = np.ndarray
# Runs of equal values are numbered once each if they are this long on average.
_LONG_RUNS = 8
# So many values show whether most are distinct.
_SAMPLE = 2_000_000


def pack(high: Array, low: Array) -> Array:
    """One integer for two codes, which sorts by the first and then the second."""
    return high.astype(np.int64) << 32 | low


def unpack(packed: Array) -> tuple[Array, Array]:
    return packed >> 32, packed & 0xFFFFFFFF


def distinct(values: Array) -> Array:
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def number_distinct(*columns: Array) -> tuple[Array, Array]:
    """Number the distinct rows in sorted order. Gives each row's number, and a row of each."""
    size = len(columns[0])
    combined, bound = np.zeros(size, np.int64), 1
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if bound * width >= 2**63:
            combined, bound = number_distinct(combined)[0].astype(np.int64), size
        if width > 1:
            combined *= width
            combined += column
            bound *= width
    bits = size.bit_length()
    if bound << bits < 2**63:
        # A plain sort, with each row's place in the last bits, is far quicker than an argsort.
        combined <<= bits
        combined |= np.arange(size)
        combined.sort()
        order = combined & ((1 << bits) - 1)
        combined >>= bits
    else:
        order = np.argsort(combined)
        combined = combined[order]
    first = changes(combined)
    del combined
    numbers = np.empty(size, np.int32)
    numbers[order] = run_numbers(first)
    return numbers, order[first]


def total(groups: Array, values: Array, size: int) -> Array:
    return np.bincount(groups, values, size)


def greatest(groups: Array, values: Array, size: int) -> Array:
    """Each group's greatest value, or 0."""
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def by_appearance(values: Array) -> tuple[Array, Array]:
    """Number integers by first appearance, in four bytes a row. Also gives the distinct ones."""
    starts = changes(values)
    if np.count_nonzero(starts) * _LONG_RUNS < len(values):
        starts = np.flatnonzero(starts)
        numbers, found = pd.factorize(values[starts])
        return numbers.astype(np.int32).repeat(np.diff(starts, append=len(values))), found
    if len(values) and values.min() >= 0 and values.max() < len(values):
        first = first_rows(values)
        found = values[np.sort(first[values[first] == np.arange(len(first))])]
        numbers = np.empty(len(first), np.int32)
        numbers[found] = np.arange(len(found))
        return numbers[values], found
    sample = values[:_SAMPLE]
    if len(values) > _SAMPLE and values.min() >= 0 and 2 * len(distinct(sample)) > _SAMPLE:
        # A hash table takes up to 150 bytes for each distinct value, and a sort 30 for each row.
        numbers, rows = number_distinct(values)
        numbers, found = by_appearance(numbers)
        return numbers, values[rows[found]]
    coded = pa.array(values).dictionary_encode()
    return coded.indices.to_numpy().copy(), coded.dictionary.to_numpy()


def combine(first: Array, *others: Array) -> Array:
    """One code for each combination of codes, by first appearance."""
    codes = first
    for other in others:
        if other.any():
            both = np.multiply(codes, int(other.max()) + 1, dtype=np.int64)
            both += other
            codes = by_appearance(both)[0]
    return codes.astype(np.int32, copy=False)


def stable_order(codes: Array) -> Array:
    """A stable argsort of codes below 2**31; a plain sort of packed pairs is far quicker."""
    order = np.arange(len(codes))
    if (codes[1:] < codes[:-1]).any():
        order |= np.left_shift(codes, 32, dtype=np.int64)
        order.sort()
        order &= 0xFFFFFFFF
    return order


def changes(*columns: Array) -> Array:
    """True for the first row, and wherever any column differs from the row before."""
    changed = np.zeros(len(columns[0]), bool)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return changed


def run_numbers(starts: Array) -> Array:
    """The number, from 0, of the run that each row is in."""
    numbers = np.cumsum(starts, dtype=np.int32)
    numbers -= 1
    return numbers


def steps(values: Array) -> Array:
    """Each value less the one before; 0 for the first."""
    found = np.zeros_like(values)
    np.subtract(values[1:], values[:-1], out=found[1:])
    return found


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


def total_by_row(groups: Array, values: Array) -> Array:
    """For each row, the sum of the values in its group."""
    return np.bincount(groups, values)[groups]


def first_rows(codes: Array) -> Array:
    """For each code, the first row that has it."""
    first = np.zeros(int(codes.max(initial=-1)) + 1, np.int32)
    first[codes[::-1]] = np.arange(len(codes), dtype=np.int32)[::-1]
    return first.astype(np.int64)


def holding(codes: Array, wanted: Array) -> Array:
    """Like `np.isin`, for codes, and without its copies."""
    marked = np.zeros(int(codes.max(initial=0)) + 1, bool)
    marked[wanted] = True
    return marked[codes]


def within(outer: Array, inner: Array) -> Array:
    """Turn a mask over the rows that `outer` marks into a mask over all rows."""
    both = outer.copy()
    both[outer] = inner
    return both

"""Grouping and joining on integer codes."""

from dataclasses import dataclass

import numpy as np


def pack(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    """One integer for two codes, which sorts by the first and then the second."""
    return high.astype(np.int64) << 32 | low


def unpack(packed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return packed >> 32, packed & 0xFFFFFFFF


def is_first(ordered: np.ndarray) -> np.ndarray:
    """Marks where each run of equal values starts."""
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def distinct(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values)
    return ordered[is_first(ordered)]


def number(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct rows in sorted order. Gives each row's number, and a row of each."""
    size = len(columns[0])
    combined, bound = np.zeros(size, np.int64), 1
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if bound * width >= 2**63:
            combined, bound = number(combined)[0].astype(np.int64), size
        if width > 1:
            combined, bound = combined * width + column, bound * width
    order = np.argsort(combined)
    first = is_first(combined[order])
    numbers = np.empty(size, np.int32)
    numbers[order] = np.cumsum(first, dtype=np.int32) - 1
    return numbers, order[first]


def total(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(groups, values, size)


def greatest(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Each group's greatest value, or 0."""
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, groups, values)
    return found


@dataclass(frozen=True)
class Sets:
    """A set of weighted items for each owner: an artist's titles, or a title's words."""

    entries: np.ndarray  # owner and item, packed and sorted
    weights: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(
        cls, owners: np.ndarray, items: np.ndarray, size: int, weights: np.ndarray | None = None
    ) -> "Sets":
        """Item 0 stands for a missing value, and is left out."""
        present = items > 0 if weights is None else (items > 0) & (weights > 0)
        packed = pack(owners[present], items[present])
        if weights is None:
            entries = distinct(packed)
            summed = np.ones(len(entries))
        else:
            numbers, rows = number(packed)
            entries, summed = packed[rows], total(numbers, weights[present], len(rows))
        counts = np.bincount(entries >> 32, minlength=size)
        return cls(entries, summed, np.concatenate([[0], np.cumsum(counts)]))

    def sizes(self, owners: np.ndarray) -> np.ndarray:
        return self.starts[owners + 1] - self.starts[owners]

    def items(self, places: np.ndarray) -> np.ndarray:
        return self.entries[places] & 0xFFFFFFFF

    def compare(self, owners: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each item of each owner: the pair, its place, and its place in the other or -1."""
        sizes = self.sizes(owners)
        pair = np.repeat(np.arange(len(owners)), sizes)
        place = np.arange(len(pair)) + (self.starts[owners] - np.cumsum(sizes) + sizes)[pair]
        wanted = pack(others[pair], self.items(place))
        found = np.searchsorted(self.entries, wanted).clip(max=len(self.entries) - 1)
        return pair, place, np.where(self.entries[found] == wanted, found, -1)

    def shared(self, owners: np.ndarray, others: np.ndarray) -> np.ndarray:
        pair, _, found = self.compare(owners, others)
        return np.bincount(pair[found >= 0], minlength=len(owners))

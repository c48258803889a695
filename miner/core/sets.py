"""Many sets of integer codes, compared in pairs."""

from dataclasses import dataclass

import numpy as np

from miner.core.codes import distinct, number_distinct, pack, total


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
            summed = np.broadcast_to(1.0, len(entries))
        else:
            numbers, rows = number_distinct(packed)
            entries, summed = packed[rows], total(numbers, weights[present], len(rows))
        counts = np.bincount(entries >> 32, minlength=size)
        return cls(entries, summed, np.concatenate([[0], np.cumsum(counts)]))

    def sizes(self, owners: np.ndarray) -> np.ndarray:
        return self.starts[owners + 1] - self.starts[owners]

    def items(self, places: np.ndarray | slice) -> np.ndarray:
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

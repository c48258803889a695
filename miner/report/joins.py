"""The run's tree, pruned to a few names at a time, with each join's distances measured anew.

A pruned tree's own heights belong to names that are no longer in it, so they cannot be drawn.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from miner.cluster.cut import leaf_spans
from miner.results.run import Run

# A branch with fewer names shows nothing of a name's company.
SMALLEST_BRANCH = 3


@dataclass(frozen=True)
class Joins:
    """One or more drawings, end to end. Each name has the join between it and the next name.

    A drawing's last name has no join, and a `size` of 0.
    """

    leaf: np.ndarray  # from top to bottom
    size: np.ndarray  # how many names are under the join
    height: np.ndarray  # the distance between its two sides, or a higher join's under it
    low: np.ndarray  # the least and the greatest distance between the names under it
    high: np.ndarray


def _over_stretches(
    combine: np.ufunc, values: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """`combine` over each `values[start:end]`; `values[start]` for an empty stretch."""
    return combine.reduceat(values, np.column_stack([starts, ends]).ravel())[::2]


class Pruner:
    """Prunes the tree of one run."""

    def __init__(self, run: Run) -> None:
        self.run = run
        starts, _ = leaf_spans(run.linkage)
        # Where each leaf stands when all are laid out in the tree's order.
        self.place = starts[: len(run.leaves)]
        # One row of the linkage stands between each two adjacent leaves. Rows are in order of
        # height, so the greatest between any two leaves is the one that joins them.
        self.between = np.argsort(starts[run.linkage[:, 1].astype(int)])

    def branches(self, most: int) -> np.ndarray:
        """For each leaf, a number for the largest branch of at most `most` leaves that holds it."""
        too_large = self.run.linkage[self.between, 3] > most
        return np.r_[0, too_large.cumsum()][self.place]

    def joins(self, leaves: np.ndarray, drawing: np.ndarray) -> Joins:
        """The joins among the leaves that share a `drawing`; drawings come in numerical order."""
        order = np.lexsort((self.place[leaves], drawing))
        leaves, drawing, count = leaves[order], drawing[order], len(leaves)
        merge = np.maximum.reduceat(np.r_[self.between, 0], self.place[leaves])

        # Every pair of names in a drawing, and the join at which the two meet.
        upper = meeting = np.arange(count)
        pairs = [(upper[:0],) * 3]
        for apart in range(1, np.bincount(drawing).max()):
            together = np.r_[drawing, -1][upper + apart] == drawing[upper]
            upper, meeting = upper[together], meeting[together]
            passed = upper + apart - 1
            meeting = np.where(merge[passed] > merge[meeting], passed, meeting)
            pairs.append((upper, upper + apart, meeting))
        upper, lower, meeting = map(np.concatenate, zip(*pairs, strict=True))
        similarity = self.run.similarity
        distance = similarity.distance(similarity.pairs(leaves[upper], leaves[lower])).astype(float)

        def across(combine: np.ufunc, start: np.ndarray, values: np.ndarray) -> np.ndarray:
            combine.at(start, meeting, values)
            return start

        first = across(np.minimum, np.arange(count), upper)
        last = across(np.maximum, np.arange(count), lower)
        least = across(np.minimum, np.ones(count), distance)
        greatest = across(np.maximum, np.zeros(count), distance)
        mean = np.bincount(meeting, distance, count) / np.bincount(meeting, None, count).clip(1)
        sides = {"single": least, "complete": greatest}.get(self.run.facts.linkage, mean)
        return Joins(
            leaf=leaves,
            size=np.where(last > first, last - first + 1, 0),
            height=_over_stretches(np.maximum, sides, first, last),
            low=_over_stretches(np.minimum, least, first, last),
            high=_over_stretches(np.maximum, greatest, first, last),
        )

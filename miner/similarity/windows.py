"""Who is played near whom in sequences, counted for a block of names at a time.

Summing a block as soon as it is made means that the pairs are never all held at once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp

from miner.core.codes import stable_order
from miner.core.parallel import even_ranges, handed_out
from miner.similarity.evidence import plays_by_code

BLOCK_PAIRS = 500_000

# Takes plays, for each a row of the plays near it, and those pairs' weights. Gives their values.
Valuation = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
# Takes a block of summed meetings. It may be pickled.
Finish = Callable[[sp.csr_array], sp.csr_array]


def row_blocks(pairs: np.ndarray) -> list[slice]:
    """Ranges of rows that hold about BLOCK_PAIRS, given each row's pairs."""
    return even_ranges(pairs, BLOCK_PAIRS)


def _summed(finish: Finish, meetings: sp.csr_array) -> sp.csr_array:
    # A product sums the entries of one cell, and drops zeros, without sorting each row.
    return finish(meetings @ sp.eye_array(meetings.shape[1], dtype=np.float32, format="csr"))


@dataclass(frozen=True)
class Windows:
    """Two plays meet if they are in one list, by different artists, and near enough."""

    artist: np.ndarray
    lists: np.ndarray
    weights: Sequence[float]  # of a meeting with the next play, with the one after it, and so on

    def company(self) -> np.ndarray:
        """For each play, the weight of all its meetings."""
        met = np.zeros(len(self.lists), np.float32)
        for gap, weight in enumerate(self.weights, 1):
            meet = self.lists[gap:] == self.lists[:-gap]
            meet &= self.artist[gap:] != self.artist[:-gap]
            met[gap:] += np.float32(weight) * meet
            met[:-gap] += np.float32(weight) * meet
        return met

    def _around(self, at: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each of these plays a row of those near it, of their artists and of weights."""
        ahead = np.arange(1, len(self.weights) + 1)
        wanted = at[:, None] + np.r_[-ahead[::-1], ahead]
        other = wanted.clip(0, len(self.lists) - 1)
        artist = self.artist.take(other)
        meet = (other == wanted) & (self.lists.take(other) == self.lists[at, None])
        meet &= artist != self.artist[at, None]
        return other, artist, meet * np.array([*self.weights[::-1], *self.weights], np.float32)

    def count(
        self,
        subject: np.ndarray,
        shape: tuple[int, int],
        finish: Finish,
        value: Valuation | None = None,
    ) -> Iterator[sp.csr_array]:
        """Subjects by the artists that they meet, in blocks of rows that `finish` has seen.

        `subject` has a code for each play, or -1 for one that is only company for the others.
        """
        plays, width = plays_by_code(subject, shape[0]), 2 * len(self.weights)
        order = stable_order(subject)[len(subject) - plays.sum() :].astype(np.int32)
        starts = np.r_[0, plays.cumsum()]

        def meetings(rows: slice) -> sp.csr_array:
            edges = starts[rows.start : rows.stop + 1]
            at = order[edges[0] : edges[-1]].astype(np.int64)
            other, artist, weight = self._around(at)
            values = value(at, other, weight) if value else weight
            ends = ((edges - edges[0]) * width).astype(np.int32)
            return sp.csr_array((values.ravel(), artist.ravel(), ends), (len(ends) - 1, shape[1]))

        return handed_out(partial(_summed, finish), meetings, row_blocks(width * plays))

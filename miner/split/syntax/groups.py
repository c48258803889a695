"""What the steps of splitting share: sums over the lines of each list, and a list's pattern."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.codes import combine, first_rows

Fields = dict[str, pa.Array]
# The share of its lines that makes something a habit of a list, with room for odd lines.
HABIT = 0.6

# Where a list comes from. Tables of weights have one entry for each, in this order.
FREE_TEXT, COMPILATION, TITLE_COLUMN, ONE_ARTIST = range(4)
DISCS = (COMPILATION, ONE_ARTIST)


@dataclass(frozen=True)
class LineGroups:
    """The list or the file that each line belongs to, out of `count`."""

    of: np.ndarray
    count: int
    files: np.ndarray | None = None  # by list, where several may share one

    def __getitem__(self, lines: np.ndarray) -> "LineGroups":
        return LineGroups(self.of[lines], self.count, self.files)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of, minlength=self.count)

    def sum(self, values: np.ndarray) -> np.ndarray:
        if values.dtype == bool:
            return np.bincount(self.of[values], minlength=self.count).astype(float)
        return np.bincount(self.of, values, self.count)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.sum(values) / np.maximum(self.sizes, 1)

    def in_file(self, values: np.ndarray) -> np.ndarray:
        """For each list, the sum of these values over all the lists of its file."""
        return values if self.files is None else np.bincount(self.files, values)[self.files]

    def variety(self, texts: pa.Array) -> np.ndarray:
        """The number of distinct texts in each group."""
        codes = combine(strings.encode(texts)[0], self.of)
        return self[first_rows(codes)].sizes

    def habit(self, flags: np.ndarray, share: float = HABIT) -> np.ndarray:
        """The flagged lines of those groups in which that share of the lines is flagged."""
        return flags & (self.mean(flags) >= share)[self.of]

    def steps(self, values: np.ndarray) -> np.ndarray:
        """Each value less the one on the line before; NaN at the head of a group."""
        steps = np.diff(values.astype(float), prepend=np.nan)
        return np.where(np.diff(self.of, prepend=-1) == 0, steps, np.nan)

    def sample(self, lines: np.ndarray, size: int) -> np.ndarray:
        """The places of about `size` of the marked lines of each group, evenly spread."""
        places = np.flatnonzero(lines)
        strides = (self.sum(lines) // size + 1).astype(np.int32)[self.of[places]]
        return places[np.arange(len(places), dtype=np.int32) % strides == 0]


def pattern_of(parts: list[str], used: Iterable[np.ndarray]) -> pa.Array:
    """For each list, the parts that it uses, joined."""
    return strings.join(
        "",
        *(
            strings.array(["", part]).take(use.astype(int))
            for part, use in zip(parts, used, strict=True)
        ),
    )

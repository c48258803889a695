"""What the steps of the inference share: sums over lists, and their patterns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from miner.core import strings

Fields = dict[str, pa.Array]


@dataclass(frozen=True)
class Lists:
    """The list that each line belongs to, out of `count` lists."""

    of: np.ndarray
    count: int

    def __getitem__(self, lines: np.ndarray) -> "Lists":
        return Lists(self.of[lines], self.count)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of, minlength=self.count)

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.of, values, self.count)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.sum(values) / np.maximum(self.sizes, 1)

    def habit(self, flags: np.ndarray, share: float = 0.6) -> np.ndarray:
        """The flagged lines of those lists in which that share of the lines is flagged."""
        return flags & (self.mean(flags) >= share)[self.of]

    def steps(self, values: np.ndarray) -> np.ndarray:
        """Each value less the one on the line before; NaN at the head of a list."""
        steps = np.diff(values.astype(float), prepend=np.nan)
        return np.where(np.diff(self.of, prepend=-1) == 0, steps, np.nan)


def pattern_of(parts: list[str], used: Iterable[np.ndarray]) -> pa.Array:
    """For each list, the parts that it uses, joined."""
    return strings.join(
        "",
        *(
            strings.array(["", part]).take(use.astype(int))
            for part, use in zip(parts, used, strict=True)
        ),
    )

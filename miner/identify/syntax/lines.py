"""What the steps of the inference share: sums over lists, and regular expressions over columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.identify import strings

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


def within(outer: np.ndarray, inner: np.ndarray) -> np.ndarray:
    """Turn a mask over the lines that `outer` marks into a mask over all lines."""
    both = outer.copy()
    both[outer] = inner
    return both


def capture(texts: pa.Array, pattern: str, among: np.ndarray | None = None) -> list[pa.Array]:
    """The pattern's named groups, trimmed; empty where it does not match or `among` is false."""
    # Testing is several times quicker than capturing.
    among = strings.matches(texts, pattern) if among is None else among
    groups = pc.extract_regex(texts if among.all() else texts.filter(among), pattern).flatten()
    groups = [pc.utf8_trim_whitespace(group.fill_null("")) for group in groups]
    if among.all():
        return groups
    nothing = strings.blanks(len(texts))
    return [strings.put(nothing, among, group) for group in groups]


def fill(texts: pa.Array, fallback: pa.Array) -> pa.Array:
    filled = strings.filled(texts)
    if filled.all() or not filled.any():
        return texts if filled.any() else fallback
    return strings.choose(filled, texts, fallback)


def integers(digits: pa.Array) -> np.ndarray:
    """The whole numbers that the texts are; NaN for any other text."""
    usable = strings.mask(pc.ascii_is_decimal(digits)) & (strings.lengths(digits) < 10)
    return np.where(usable, strings.choose(usable, digits, "0").cast(pa.int64()).to_numpy(), np.nan)


def pattern_of(parts: list[str], used: Iterable[np.ndarray]) -> pa.Array:
    """For each list, the parts that it uses, joined."""
    return strings.join(
        "",
        *(
            strings.array(["", part]).take(use.astype(int))
            for part, use in zip(parts, used, strict=True)
        ),
    )

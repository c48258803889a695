"""Where each row goes, as placing logs and placing other lists work it out."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from miner.core.codes import Array

NO_DATE = np.iinfo(np.int64).min  # NaT, as an integer
REPEAT, COPY, EDITION, CORRECTED = 1, 2, 3, 4
NOTES = ("", "repeat", "repeat of a list", "another edition", "corrected in a later export")


@dataclass
class Placement:
    corpus: Array
    named: Array  # for each corpus, whether it is a station that the input names
    counted_with: Array  # for each corpus, itself or the one that it has joined
    lists: Array  # -1 until placed
    rank: Array  # rises with the order of play within a list
    repeat: Array  # an index into NOTES
    # Rows without times, which took a date from their file's name.
    dated_by_name: Array = field(default_factory=lambda: np.empty(0, np.int64))
    assumptions: list[str] = field(default_factory=list)

    @cached_property
    def when(self) -> Array:
        """The station's clock, also for a row placed by its neighbours; or NO_DATE."""
        return np.full(len(self.corpus), NO_DATE)

    @classmethod
    def blank(cls, corpus: Array, named: Array) -> "Placement":
        size = len(corpus)
        lists, rank = np.full(size, -1, np.int32), np.arange(size, dtype=np.int32)
        repeat = np.zeros(size, np.int8)
        return cls(corpus, named, np.arange(len(named)), lists, rank, repeat)

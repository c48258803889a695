"""Where each row goes, as placing logs and placing other lists work it out."""

from dataclasses import dataclass, field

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
    when: Array  # the station's clock, also for a row placed by its neighbours; or NO_DATE
    repeat: Array  # an index into NOTES
    dated_by_name: Array = field(
        default_factory=lambda: np.empty(0, np.int64)
    )  # rows without times
    assumptions: list[str] = field(default_factory=list)

    @classmethod
    def blank(cls, corpus: Array, named: Array) -> "Placement":
        size = len(corpus)
        lists, rank = np.full(size, -1, np.int32), np.arange(size, dtype=np.int32)
        when, repeat = np.full(size, NO_DATE), np.zeros(size, np.int8)
        return cls(corpus, named, np.arange(len(named)), lists, rank, when, repeat)

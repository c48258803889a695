import sys
import time

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from miner.core import parallel


def slower_when_early(number):
    time.sleep((5 - number) / 500)
    return number * number


def test_results_come_in_the_order_of_the_partitions():
    assert list(parallel.mapped(slower_when_early, range(5))) == [0, 1, 4, 9, 16]


def test_every_wanted_row_comes_once_and_with_the_others_of_its_code(monkeypatch):
    monkeypatch.setattr(parallel, "PARTITION_ROWS", 10)
    generator = np.random.default_rng(0)
    codes, wanted = generator.integers(40, size=300), generator.random(300) < 0.7
    parts = list(parallel.partitions(codes, wanted))
    assert len(parts) > 5
    assert sorted(np.concatenate(parts)) == list(np.flatnonzero(wanted))
    assert sum(len(set(codes[part])) for part in parts) == len(set(codes[wanted]))


def test_work_in_blocks_equals_work_on_the_whole(monkeypatch):
    monkeypatch.setattr(parallel, "BLOCK_CELLS", 7)
    assert list(parallel.blockwise(np.add, np.arange(30), np.arange(30))) == list(range(0, 60, 2))


def test_partitions_are_not_all_made_at_once():
    partitions = iter(range(1000))
    assert next(parallel.mapped(abs, partitions)) == 0
    assert next(partitions) <= 2 * parallel.THREADS


def test_an_error_in_a_partition_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(parallel.mapped(lambda number: 1 / number, [1, 0, 2]))


def test_jobs_that_overlap_leave_the_callers_settings_as_they_were():
    before = sys.getswitchinterval(), threadpool_info()
    first, second = (parallel.mapped(abs, range(3)) for _ in range(2))
    assert next(first) == next(second) == 0
    assert list(first) == list(second) == [1, 2]
    assert (sys.getswitchinterval(), threadpool_info()) == before

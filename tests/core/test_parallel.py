import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from miner.core import parallel


def slower_when_early(number):
    time.sleep((5 - number) / 500)
    return number * number


def test_results_come_in_the_order_of_the_partitions():
    with ThreadPoolExecutor(5) as pool:
        for executor in (None, pool):
            assert list(parallel.mapped(slower_when_early, range(5), executor)) == [0, 1, 4, 9, 16]


def test_partitions_are_not_all_made_at_once():
    partitions = iter(range(1000))
    assert next(parallel.mapped(abs, partitions)) == 0
    assert next(partitions) <= 2 * parallel.THREADS


def test_an_error_in_a_partition_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(parallel.mapped(lambda number: 1 / number, [1, 0, 2]))

"""Blocks of rows worked on in threads. NumPy, SciPy and Arrow release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")
# Each thread holds a block, so their number bounds memory too.
THREADS = min(os.cpu_count() or 1, 8)
# Small enough for the processor's cache.
BLOCK_CELLS = 1_000_000


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def in_threads(work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    if len(tasks) < 2:
        return [work(task) for task in tasks]
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, tasks))


def side_by_side(*jobs: Callable[[], Any]) -> list[Any]:
    return in_threads(lambda job: job(), jobs)


def blocks(rows: np.ndarray, width: int) -> list[np.ndarray]:
    """Cut rows into blocks that stay small when each row has `width` cells."""
    height = max(BLOCK_CELLS // max(width, 1), 32)
    return [rows[start : start + height] for start in range(0, max(len(rows), 1), height)]

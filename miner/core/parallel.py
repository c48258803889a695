"""Partitions worked on side by side, on any executor. NumPy, SciPy and Arrow release the GIL."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import pairwise
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from miner.core.caps import free_memory
from parsers.errors import InputError

T = TypeVar("T")
P = TypeVar("P")
R = TypeVar("R")
# Each thread holds a block, so their number bounds memory too.
THREADS = min(os.cpu_count() or 1, 8)
# Small enough for the processor's cache.
BLOCK_CELLS = 1_000_000
# Each partition of rows costs a pass over all of them, so a large input has larger ones.
PARTITION_ROWS, _MOST_PARTITIONS = 250_000, 48
# Partitions handed out and not yet taken back. An executor does not say how many workers it has.
_AHEAD_HERE, _AHEAD_ELSEWHERE = 2 * THREADS, 64
_BYTES_AHEAD = 2**28
_BYTES_OF_A_PROCESS = 2**29
_SECONDS_TO_SWITCH = 0.0003
_given: ContextVar[Executor | None] = ContextVar("executor", default=None)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


class _Settings:
    """Those of the whole process. Jobs may end in any order, so the last one puts them back."""

    def __init__(self) -> None:
        self._lock, self._jobs, self._undo = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._jobs:
                self._undo.enter_context(_libraries().limit(limits=1, user_api="blas"))
                self._undo.callback(sys.setswitchinterval, sys.getswitchinterval())
                sys.setswitchinterval(_SECONDS_TO_SWITCH)
            self._jobs += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._jobs -= 1
            if not self._jobs:
                self._undo.close()


_settings = _Settings()


def own_cores() -> AbstractContextManager[None]:
    """Keep BLAS and the interpreter from holding up our threads.

    BLAS's own threads spin between its calls. And a thread of short NumPy calls waits, after
    each, until one that runs Python is made to switch.
    """
    return _settings


@contextmanager
def _threads() -> Iterator[Executor]:
    pool = ThreadPoolExecutor(THREADS, initializer=_given.set, initargs=(_given.get(),))
    with own_cores(), pool:
        yield pool


@contextmanager
def using(executor: Any) -> Iterator[None]:
    """Within this, `handed_out` gives its partitions to the user's executor, if there is one."""
    if executor is None:
        yield
        return
    if not isinstance(executor, Executor):
        raise InputError("executor= takes a concurrent.futures executor; Dask's is get_executor()")
    # A pool that forks its workers must do so before our threads hold any lock.
    list(in_order(executor.submit, [int], executor))
    token = _given.set(executor)
    try:
        yield
    finally:
        _given.reset(token)


def finished(result: R) -> Future[R]:
    future: Future[R] = Future()
    future.set_result(result)
    return future


def in_order(
    submit: Callable[[T], Future[R]],
    partitions: Iterable[T],
    executor: Executor | None,
    size: Callable[[T], int] = lambda _: 0,
) -> Iterator[R]:
    """The results of what `submit` starts. Few partitions, by count and bytes, are held at once."""
    waiting: deque[tuple[Future[R], int]] = deque()
    ahead = _AHEAD_ELSEWHERE if executor else _AHEAD_HERE

    def is_full() -> bool:
        return len(waiting) >= ahead or sum(held for _, held in waiting) > _BYTES_AHEAD

    try:
        for partition in partitions:
            waiting.append((submit(partition), size(partition)))
            del partition
            while waiting and (waiting[0][0].done() or is_full()):
                yield waiting.popleft()[0].result()
        while waiting:
            yield waiting.popleft()[0].result()
    except BrokenExecutor as error:
        raise InputError("a worker process was ended, perhaps for want of memory") from error
    finally:
        for future, _ in waiting:
            future.cancel()


def mapped(work: Callable[[T], R], partitions: Iterable[T]) -> Iterator[R]:
    """Each partition's result, in order, from this machine's threads."""
    with _threads() as pool:
        yield from in_order(lambda each: pool.submit(work, each), partitions, None)


def handed_out(work: Callable[[P], R], cut: Callable[[T], P], spans: Iterable[T]) -> Iterator[R]:
    """`work(cut(span))` for each span, in order, on the user's executor or else in threads.

    `cut` always runs here. `work` and the partition that it is given may be pickled.
    """
    if executor := _given.get():
        return in_order(lambda span: executor.submit(work, cut(span)), spans, executor)
    return mapped(lambda span: work(cut(span)), spans)


def may_branch() -> bool:
    """Whether there are cores and memory for more processes, and this one may start them."""
    is_daemon = multiprocessing.current_process().daemon
    return THREADS > 1 and not is_daemon and free_memory() > 2 * THREADS * _BYTES_OF_A_PROCESS


@contextmanager
def processes() -> Iterator[Executor]:
    """Unlike the standard library's, these do not run the user's script again as they start."""
    import loky

    pool = loky.ProcessPoolExecutor(THREADS, env={"OPENBLAS_NUM_THREADS": "1"})
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def in_threads(work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    if len(tasks) < 2:
        return [work(task) for task in tasks]
    with _threads() as pool:
        return list(pool.map(work, tasks))


def side_by_side(*jobs: Callable[[], Any]) -> list[Any]:
    return in_threads(lambda job: job(), jobs)


def blockwise(work: Callable[..., np.ndarray], *columns: np.ndarray) -> np.ndarray:
    """`work(*columns)` where each row stands alone, without temporaries as long as the columns."""
    first = work(*(column[:BLOCK_CELLS] for column in columns))
    if len(columns[0]) <= BLOCK_CELLS:
        return first
    result = np.empty(len(columns[0]), first.dtype)
    result[:BLOCK_CELLS] = first

    def fill(start: int) -> None:
        block = slice(start, start + BLOCK_CELLS)
        result[block] = work(*(column[block] for column in columns))

    in_threads(fill, range(BLOCK_CELLS, len(result), BLOCK_CELLS))
    return result


def even_ranges(sizes: np.ndarray, step: int) -> list[slice]:
    """Ranges of places whose sizes add up to about `step` each."""
    ends = np.searchsorted(sizes.cumsum(), np.arange(step, sizes.sum(), step))
    return [slice(a, b) for a, b in pairwise(np.unique([0, *ends, len(sizes)]).tolist())]


def partition_size(rows: int) -> int:
    """A size that cuts so many rows into equal partitions."""
    return rows // min(rows // PARTITION_ROWS + 1, _MOST_PARTITIONS) + 1


def partitions(codes: np.ndarray, wanted: np.ndarray) -> Iterator[np.ndarray]:
    """The places of the wanted rows, a part at a time. Rows of one code come in one part."""
    rows = int(np.count_nonzero(wanted))
    if rows <= PARTITION_ROWS:
        yield np.flatnonzero(wanted)
        return
    for part in even_ranges(np.bincount(codes[wanted]), partition_size(rows)):
        yield np.flatnonzero(wanted & (codes >= part.start) & (codes < part.stop))


def blocks(rows: np.ndarray, width: int) -> list[np.ndarray]:
    """Cut rows into blocks that stay small when each row has `width` cells."""
    height = max(BLOCK_CELLS // max(width, 1), 32)
    return [rows[start : start + height] for start in range(0, max(len(rows), 1), height)]

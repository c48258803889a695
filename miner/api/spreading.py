"""Where each batch of files is read: here, in a thread, in a process or on the user's executor."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack

from miner.core import memory, parallel
from parsers.account import Outcome
from parsers.batches import Batch, Need, Outcomes

Work = Callable[[Batch], Outcomes]
# Starting processes takes a second of each core, so jobs of fewer seconds do without them.
WORTH_PROCESSES = 4.0
ROWS_BETWEEN_CHECKS = 200_000


class _Machine:
    """This machine's cores. Work goes on here until the processes have started."""

    def __init__(self, work: Work, pools: ExitStack) -> None:
        self._work, self._pools = work, pools
        self._threads = pools.enter_context(ThreadPoolExecutor(parallel.THREADS))
        self._seconds_here = 0.0
        self._processes: Executor | None = None
        self._started: Future[Outcomes] = Future()

    def submit(self, batch: Batch) -> Future[Outcomes]:
        if batch.need is Need.THREAD:
            return self._threads.submit(self._work, batch)
        if self._processes and self._started.done() and not self._started.exception():
            return self._processes.submit(self._work, batch)
        if self._seconds_here >= WORTH_PROCESSES and not self._processes and parallel.may_branch():
            self._processes = self._pools.enter_context(parallel.processes())
            self._started = self._processes.submit(self._work, Batch(Need.PROCESS))
        before = time.thread_time()
        outcomes = self._work(batch)
        self._seconds_here += time.thread_time() - before
        return parallel.finished(outcomes)


def _while_they_fit(batches: Iterable[Outcomes]) -> Iterator[Outcomes]:
    """Refuse as soon as the rows are too many, since a container's cap kills without a word."""
    rows = checked = 0
    for outcomes in batches:
        rows += sum(len(each.sheet["line"]) for each in outcomes if isinstance(each, Outcome))
        if rows > checked + ROWS_BETWEEN_CHECKS:
            memory.check_rows(checked := rows, lines_of_text=0)
        yield outcomes


def spread(work: Work, batches: Iterable[Batch], executor: Executor | None) -> Iterator[Outcomes]:
    with ExitStack() as pools:
        machine = _Machine(work, pools)

        def submit(batch: Batch) -> Future[Outcomes]:
            if batch.need is Need.STAYS:
                return parallel.finished(work(batch))
            return executor.submit(work, batch) if executor else machine.submit(batch)

        outcomes = parallel.in_order(submit, batches, executor, size=lambda batch: batch.size)
        yield from _while_they_fit(outcomes)

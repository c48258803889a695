"""The executor of a running Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from parsers.errors import InputError

_SECONDS_TO_ANSWER = 10


@contextmanager
def connected(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("--dask needs Dask; install `playlist-miner[dask]`") from error
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("--dask takes the scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--dask {address}: no scheduler answers there ({error})") from error
    with client:
        try:
            client.wait_for_workers(1, _SECONDS_TO_ANSWER)
        except TimeoutError as error:
            raise InputError(f"--dask {address}: the cluster has no workers; start one") from error
        try:
            yield client.get_executor(pure=False)
        except KilledWorker as error:
            raise InputError(
                f"--dask {address}: workers keep dying at one task; give them more memory"
            ) from error

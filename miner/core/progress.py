"""Progress bars, shown only where standard error is a terminal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


def bar(steps: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    return tqdm(steps, desc=description, disable=None, leave=False, delay=0.5, **options)


@contextmanager
def stages(*names: str) -> Iterator[Callable[[], None]]:
    """A bar over named stages; gives the function that moves on to the next."""
    layout = "{desc}{bar} {n}/{total} [{elapsed}]"
    with tqdm(
        desc=f"{names[0]}: ", total=len(names), disable=None, leave=False, bar_format=layout
    ) as shown:
        upcoming = iter(names[1:])

        def advance() -> None:
            shown.update()
            shown.set_description(next(upcoming))

        yield advance

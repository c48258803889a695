"""Progress bars, shown only where standard error is a terminal."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def bar(steps: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    return tqdm(steps, desc=description, disable=None, leave=False, delay=0.5, **options)

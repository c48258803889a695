"""Learn which music belongs together from how people programme it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from parsers.errors import InputError

if TYPE_CHECKING:
    from miner.assessment import assess
    from miner.charts import chart
    from miner.cleaning import clean
    from miner.fetching import fetch
    from miner.library import Library, add
    from miner.matrix import distances
    from miner.model import Model, load
    from miner.page_counts import pages
    from miner.pipeline import mine
    from miner.reading import read

# Loaded on first use, so that `miner --help` and look-ups start at once.
_HOMES = {
    "read": "miner.reading",
    "clean": "miner.cleaning",
    "mine": "miner.pipeline",
    "distances": "miner.matrix",
    "load": "miner.model",
    "Model": "miner.model",
    "chart": "miner.charts",
    "pages": "miner.page_counts",
    "assess": "miner.assessment",
    "add": "miner.library",
    "Library": "miner.library",
    "fetch": "miner.fetching",
}

__all__ = [
    "InputError",
    "Library",
    "Model",
    "add",
    "assess",
    "chart",
    "clean",
    "distances",
    "fetch",
    "load",
    "mine",
    "pages",
    "read",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'miner' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

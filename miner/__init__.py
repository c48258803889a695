"""Learn which music belongs together from how people programme it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from parsers.errors import InputError

if TYPE_CHECKING:
    from miner.api.assess import assess
    from miner.api.chart import chart
    from miner.api.clean import clean
    from miner.api.distances import distances
    from miner.api.fetch import fetch
    from miner.api.library import Library, add
    from miner.api.mine import mine
    from miner.api.model import Model, load
    from miner.api.pages import pages
    from miner.api.read import read
    from parsers.vocabulary.words import Vocabulary

# Loaded on first use, so that `miner --help` and look-ups start at once.
_HOMES = {
    "read": "miner.api.read",
    "clean": "miner.api.clean",
    "mine": "miner.api.mine",
    "distances": "miner.api.distances",
    "load": "miner.api.model",
    "Model": "miner.api.model",
    "chart": "miner.api.chart",
    "pages": "miner.api.pages",
    "assess": "miner.api.assess",
    "add": "miner.api.library",
    "Library": "miner.api.library",
    "Vocabulary": "parsers.vocabulary.words",
    "fetch": "miner.api.fetch",
}

__all__ = [
    "InputError",
    "Library",
    "Model",
    "Vocabulary",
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


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("playlist-miner")
    if name not in _HOMES:
        raise AttributeError(f"module 'miner' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

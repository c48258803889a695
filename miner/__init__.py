"""Learn which music belongs together from how people programme it.

`mine` clusters the titles or artists of logs and track lists into genres, and gives a `Model`.
`read`, `clean` and `chart` give the earlier tables. `help(miner.mine)` lists a function's options.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from parsers.errors import InputError as InputError

if TYPE_CHECKING:
    from miner.api.assess import assess as assess
    from miner.api.chart import chart as chart
    from miner.api.clean import Review as Review
    from miner.api.clean import clean as clean
    from miner.api.clean import review as review
    from miner.api.counting import counts as counts
    from miner.api.distances import distances as distances
    from miner.api.fetch import fetch as fetch
    from miner.api.library import Library as Library
    from miner.api.library import add as add
    from miner.api.mine import mine as mine
    from miner.api.model import Model as Model
    from miner.api.model import load as load
    from miner.api.pages import pages as pages
    from miner.api.read import read as read
    from miner.api.tag import tag as tag
    from miner.similarity.counts import Counts as Counts
    from parsers.registry import register_reader as register_reader
    from parsers.vocabulary.words import Vocabulary as Vocabulary

# Loaded on first use, so that `miner --help` and look-ups start at once.
_HOMES = {
    "read": "miner.api.read",
    "clean": "miner.api.clean",
    "review": "miner.api.clean",
    "Review": "miner.api.clean",
    "tag": "miner.api.tag",
    "chart": "miner.api.chart",
    "mine": "miner.api.mine",
    "load": "miner.api.model",
    "Model": "miner.api.model",
    "distances": "miner.api.distances",
    "counts": "miner.api.counting",
    "Counts": "miner.similarity.counts",
    "assess": "miner.api.assess",
    "pages": "miner.api.pages",
    "add": "miner.api.library",
    "Library": "miner.api.library",
    "fetch": "miner.api.fetch",
    "register_reader": "parsers.registry",
    "Vocabulary": "parsers.vocabulary.words",
}

__all__ = [*_HOMES, "InputError"]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("playlist-miner")
    if name not in _HOMES:
        raise AttributeError(f"module 'miner' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

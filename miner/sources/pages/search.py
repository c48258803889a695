"""What is asked of every engine."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from parsers.errors import InputError

# The 2005 paper's M, MR and allintitle, with the words that each adds.
SETTINGS = {"music": "music", "review": "music review", "title": ""}

# The phrases that a page must hold: an artist, or an artist and a title.
Name = Sequence[str]


@dataclass(frozen=True)
class Search:
    """Count the pages that hold the names and every keyword; with `in_title`, in their title."""

    keywords: tuple[str, ...]
    in_title: bool


class Engine(Protocol):
    def count(self, pairs: np.ndarray) -> np.ndarray:
        """Pages for each row of two name numbers, NaN where unknown. (i, i) is i's own count."""


def names_of(items: pd.DataFrame) -> list[Name]:
    pairs = zip(items.artist.tolist(), items.title.tolist(), strict=True)
    return [(artist, title) if title else (artist,) for artist, title in pairs]


def search_for(setting: str, keywords: str | None = None) -> Search:
    if setting not in SETTINGS:
        raise InputError(f"no setting is called {setting!r}; choose from {', '.join(SETTINGS)}")
    words = re.findall(r'"([^"]+)"|([^\s",]+)', SETTINGS[setting] if keywords is None else keywords)
    return Search(tuple(phrase or word for phrase, word in words), setting == "title")

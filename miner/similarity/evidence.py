"""What the measures learn from: plays and page counts, as integer codes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from miner.core.parallel import BLOCK_CELLS
from miner.identify.lookup import locate
from miner.reference.artists import Reference
from parsers.errors import InputError

if TYPE_CHECKING:
    from miner.similarity.word_use import WordUse

# A smaller corpus's plays count more, up to this many times. Otherwise an artist that only it has
# would seem unlike those that it shares with a large one.
MOST_MADE_UP = 5


@dataclass(frozen=True)
class Lists:
    """One corpus's plays of one kind, in order. A code of -1 means unknown."""

    name: str
    kind: str
    item: np.ndarray
    artist: np.ndarray
    list: np.ndarray
    month: np.ndarray
    label: np.ndarray
    programme: np.ndarray
    slot: np.ndarray | None = None  # the station and hour, where the input has several stations
    weight: np.ndarray | None = None  # each play's say, where that is not 1

    @property
    def arrays(self) -> dict[str, Any]:
        return {name: v for name, v in vars(self).items() if isinstance(v, np.ndarray)}

    def where(self, mask: np.ndarray | slice) -> Lists:
        return replace(self, **{name: values[mask] for name, values in self.arrays.items()})


@dataclass(frozen=True)
class Pages:
    """One table of page counts. `a` and `b` number its names, which `item` and `artist` decode."""

    name: str
    item: np.ndarray
    artist: np.ndarray
    a: np.ndarray
    b: np.ndarray
    pages: np.ndarray


Corpus = Lists | Pages
Weights = Mapping[str, float | str] | None


@dataclass(frozen=True)
class Evidence:
    """What the measures learn from. Items and artists are numbered, the most played first."""

    level: str
    items: pd.DataFrame  # artist, title, plays, artist_id, song_id, and `by`, a row of `artists`
    artists: pd.DataFrame  # artist, title (empty), plays, artist_id
    corpora: tuple[Corpus, ...]
    plays: pd.DataFrame  # the entries that count, list by list, with their `item`
    # Each item's `featuring` and `version`; empty texts at the level of artists.
    credits: pd.DataFrame = field(default_factory=pd.DataFrame)
    reference: Reference = field(default_factory=lambda: Reference(built_in=False))
    # For each of `plays`, its place among the entries.
    rows: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    words: WordUse | None = None
    # Other ways in which an item was written, the commonest first: item, artist, title and plays.
    spellings: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(corpus.name for corpus in self.corpora))

    def only(self, name: str) -> Evidence:
        """The same items, seen through one corpus."""
        return replace(self, corpora=tuple(c for c in self.corpora if c.name == name))

    def weigh(self, weights: Weights) -> list[tuple[Corpus, float]]:
        """Each corpus that has a say, with its weight."""
        given = {}
        for name, weight in (weights or {}).items():
            if name not in self.names:
                raise InputError(f"--weight: no corpus {name!r}; there is {', '.join(self.names)}")
            given[name] = float(pd.to_numeric(weight, errors="coerce"))
            if not 0 <= given[name] < np.inf:
                raise InputError(f"--weight {name}={weight}: give a number, 0 or more")
        weighed = [(c, given.get(c.name, 1.0)) for c in self.corpora if given.get(c.name) != 0]
        if not weighed:
            raise InputError("--weight: every corpus has weight 0")
        return weighed

    def pooled(self, weights: Weights) -> list[tuple[Corpus, float]]:
        """Like `weigh`, with all sequences as one corpus, since who plays whom is evidence.

        Discs, collections and pages each group music in a way of their own, and stay apart.
        """
        weighed = self.weigh(weights)
        logs = [(c, w) for c, w in weighed if isinstance(c, Lists) and c.kind == "sequence"]
        others = [(c, w) for c, w in weighed if isinstance(c, Pages) or c.kind != "sequence"]
        return [_pool(logs), *others] if logs else others

    def locate(self, names: pd.DataFrame) -> np.ndarray:
        """The item that each row of artist (and title) names, or -1."""
        return locate(names, self.items, lambda: self.spellings)

    def locate_artists(self, names: pd.DataFrame) -> np.ndarray:
        return locate(names, self.artists, lambda: artist_spellings(self.spellings, self.items))


def _pool(weighed: list[tuple[Lists, float]]) -> tuple[Lists, float]:
    """Sequences end to end, with the mean weight of their plays."""
    if len(weighed) == 1:
        return replace(weighed[0][0], slot=None), weighed[0][1]
    corpora, weights = zip(*weighed, strict=True)
    arrays = {name: np.concatenate([c.arrays[name] for c in corpora]) for name in corpora[0].arrays}
    lengths = np.array([len(corpus.list) for corpus in corpora])
    say = np.array(weights) * (lengths.max() / lengths).clip(max=MOST_MADE_UP)
    arrays["weight"] = np.repeat((say / say.max()).astype(np.float32), lengths)
    return Lists("", corpora[0].kind, **arrays), float(np.average(weights, weights=lengths))


def artist_spellings(spellings: pd.DataFrame, items: pd.DataFrame) -> pd.DataFrame:
    """Items' spellings as spellings of their artists."""
    return spellings.assign(title="", item=items.by.to_numpy()[spellings["item"]])


def plays_by_code(codes: np.ndarray, size: int, plays: np.ndarray | None = None) -> np.ndarray:
    """The rows of each code, or the sum of their plays, passing over codes of -1."""
    totals = np.zeros(size + 1, np.int64)
    # In steps, since bincount copies the codes into eight bytes each.
    step = max(4 * size, BLOCK_CELLS)
    for start in range(0, len(codes), step):
        rows = slice(start, start + step)
        weights = None if plays is None else plays[rows]
        totals += np.bincount(codes[rows].astype(int) + 1, weights, size + 1).astype(np.int64)
    return totals[1:]


def mentions(corpus: Corpus, codes: np.ndarray, size: int) -> np.ndarray:
    """The rows or pages of each of the corpus's `item` or `artist` codes."""
    if isinstance(corpus, Lists):
        return plays_by_code(codes, size)
    own = (corpus.a == corpus.b) & (codes[corpus.a] >= 0)
    return np.bincount(codes[corpus.a[own]], np.nan_to_num(corpus.pages[own]), size)

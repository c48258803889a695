"""A finished run: its options and findings, its tables and its arrays."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from miner.core.frames import without_categories
from miner.identify.lookup import display, find_item
from miner.similarity.kernels import Similarity
from parsers.errors import InputError

# Columns of `Run.items` that clusters.csv lacks. `by` is a row of `artists`; `duration` is in
# seconds; `location` is an audio file's path or address.
DETAILS = ["by", "album", "duration", "location", "last_played"]


@dataclass(frozen=True)
class Checks:
    """Whether the clusters deserve trust. A check that the input does not allow is None."""

    foresight: float | None
    follows_date: float | None
    follows_programme: float | None


@dataclass(frozen=True)
class Intake:
    """What reading the input found."""

    rows: int
    corpora: list[str]
    reading: list[str]  # the summary's lines
    assumptions: list[str]
    problems: list[str]  # a line for each unreadable file
    files_passed_over: dict[str, int]
    files_read: int | None = field(default=None, kw_only=True)  # None before format 3


@dataclass(frozen=True)
class Facts(Intake):
    """A run's options and findings. A field that older models lack needs a default."""

    level: str
    measure: str
    linkage: str
    min_plays: int
    checks: Checks
    cautions: list[str]
    from_reference: float = 0.0  # the reference's share of the embedding
    files: list[str] = field(default_factory=list)  # saved beside the model, so ours to replace


@dataclass(eq=False, repr=False)
class Run:
    """Each field but `facts` is one member of model.zip; docs/results.md describes them."""

    facts: Facts
    items: pd.DataFrame  # most played first: the columns of clusters.csv, and DETAILS
    artists: pd.DataFrame
    genres: pd.DataFrame  # cluster n is row n - 1; `--from` and joining may leave one empty
    merges: pd.DataFrame
    # The counted plays, in their lists' order; `item` is a row of `items`. The file holds
    # `played_at` and `line` as steps from the row before.
    plays: pd.DataFrame
    spellings: pd.DataFrame  # the other ways in which the items were written
    page_counts: pd.DataFrame
    notes: pd.DataFrame
    syntaxes: pd.DataFrame
    linkage: np.ndarray
    ranges: np.ndarray
    neighbour_index: np.ndarray
    neighbour_similarity: np.ndarray
    vectors: np.ndarray  # by leaf
    artist_vectors: np.ndarray
    centres: np.ndarray
    rules: pd.DataFrame  # the corrections of genres, which hold in runs made `--from` this one
    similarity: Similarity  # among the leaves

    @cached_property
    def clusters(self) -> pd.DataFrame:
        """The table of clusters.csv, for users. `items` may hold its words as categories."""
        return without_categories(self.items.drop(columns=DETAILS))

    @property
    def filled_genres(self) -> pd.DataFrame:
        """The table of genres.csv: the clusters that hold an item."""
        return self.genres[self.genres["items"] > 0].reset_index(drop=True)

    @cached_property
    def leaves(self) -> np.ndarray:
        """The row of `items` for each leaf of the tree."""
        return np.flatnonzero(self.items.leaf.notna())

    @property
    def is_embedded(self) -> bool:
        """Whether the measure is the embedding, which also has vectors for rare items."""
        return self.facts.measure == "embedding"

    @property
    def neighbours(self) -> pd.DataFrame:
        """The table of neighbours.csv."""
        index = self.neighbour_index
        found = index >= 0
        own, other = np.repeat(np.arange(len(index)), found.sum(1)), index[found]
        artist, title = (
            self.items[name].take(self.leaves).astype("category").array
            for name in ("artist", "title")
        )
        return pd.DataFrame(
            {
                "artist": artist.take(own),
                "title": title.take(own),
                "rank": found.cumsum(1, dtype=np.int32)[found],
                "neighbour_artist": artist.take(other),
                "neighbour_title": title.take(other),
                "similarity": self.neighbour_similarity[found].round(5),
            },
            copy=False,
        )

    def find(self, name: str) -> int:
        """The row of `items` that a name means, however it is spelt."""
        return find_item(name, self.items, lambda: self.spellings)

    def name(self, row: int) -> str:
        return display(self.items.iloc[[row]]).iloc[0]

    def likeness(self, row: int) -> np.ndarray:
        """One item's similarity to every leaf. A rare item speaks through its artist."""
        item = self.items.iloc[row]
        if pd.notna(item.leaf):
            return self.similarity.block(np.array([item.leaf]))[0]
        vector = self.artist_vectors[item.by]
        if not vector.any():
            raise InputError(f"nothing links {self.name(row)} to the rest of this run")
        if not self.is_embedded:
            raise InputError(
                f"{self.name(row)} is not in this run's tree; run with --min-plays {item.plays}"
            )
        return self.vectors @ vector

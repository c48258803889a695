"""What a measure is given: the counts among the items that are compared, with their names."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.identify.lookup import display
from miner.similarity.cooccurrence import CorpusCounts, count, renumber
from miner.similarity.embedding import Embedding, embed
from miner.similarity.evidence import Evidence, Lists, Pages, Weights


@dataclass(eq=False, repr=False)
class Counts:
    """Rows and columns follow `names`, the most played first. Each part is made when first used."""

    evidence: Evidence
    kept: np.ndarray  # the items' numbers in the evidence
    weights: Weights = None

    def __len__(self) -> int:
        return len(self.kept)

    def __repr__(self) -> str:
        return f"Counts among {len(self):,} {self.evidence.level}s"

    @cached_property
    def items(self) -> pd.DataFrame:
        """Each item's artist, title, plays, artist_id and song_id."""
        return self.evidence.items.iloc[self.kept].drop(columns="by").reset_index(drop=True)

    @cached_property
    def names(self) -> list[str]:
        """Each item as "Artist" or "Artist - Title"."""
        return display(self.items).tolist()

    @cached_property
    def together(self) -> sp.csr_array:
        """How often two items are adjacent, or in one set or page; the diagonal is empty."""
        empty = sp.csr_array((len(self), len(self)))
        return sum((weight * counts.together for counts, weight in self.by_corpus), empty)

    @cached_property
    def own(self) -> np.ndarray:
        """How often each item is played, or in a set or on a page: the papers' diagonal."""
        return np.sum([weight * counts.own for counts, weight in self.by_corpus], axis=0)

    @cached_property
    def lists(self) -> list[np.ndarray]:
        """Each list's items in order, with -1 in the place of one that is not compared."""
        place = renumber(self.kept, len(self.evidence.items))
        corpora = [c for c, _ in self.evidence.weigh(self.weights) if isinstance(c, Lists)]
        cut = (np.split(place[c.item], np.flatnonzero(np.diff(c.list)) + 1) for c in corpora)
        return [members for lists in cut for members in lists]

    @cached_property
    def by_corpus(self) -> list[tuple[CorpusCounts, float]]:
        """Each corpus's counts and its weight."""
        size = len(self.evidence.items)
        return [(count(c, self.kept, size), w) for c, w in self.evidence.weigh(self.weights)]

    @cached_property
    def vectors(self) -> pd.DataFrame:
        """The default measure's vector for each item, indexed by name."""
        return pd.DataFrame(self.embedding.items[self.kept], self.names)

    @cached_property
    def embedding(self) -> Embedding:
        """All that the default measure learns, also of the items that are not compared."""
        # One play would hardly move a title from its artist, and most titles have only one.
        repeated = int((self.evidence.items.plays > 1).sum())
        return embed(self.evidence, self.weights, max(repeated, int(self.kept.max()) + 1))

    def unknown(self) -> np.ndarray:
        """A square mask of the pairs that page counts leave open and no other corpus settles."""
        doubted, settled = np.zeros((2, len(self), len(self)), bool)
        if any(isinstance(corpus, Pages) for corpus in self.evidence.corpora):
            for counts, _ in self.by_corpus:
                unknown = counts.unknown.toarray() > 0
                doubted |= unknown
                settled |= np.outer(counts.own > 0, counts.own > 0) & ~unknown
        return doubted & ~settled

"""A finished run, and questions to it. Opening one loads nothing until it is asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from miner import limits, storage
from miner.identify.lookup import display, find
from miner.similarity.kernels import Links, Products, Similarity, square
from parsers.errors import InputError

if TYPE_CHECKING:
    from miner.explanation import Explanation

_SPARSE_PARTS = ("data", "indices", "indptr")


@dataclass(eq=False, repr=False)
class Model:
    """`facts` holds the options and findings; `parts`, the tables and arrays (docs/results.md)."""

    facts: dict[str, Any]
    parts: Mapping[str, Any]

    @classmethod
    def of(cls, facts: dict[str, Any], parts: dict[str, Any], similarity: Similarity) -> Model:
        if facts["measure"] != "embedding":
            matrix = similarity.matrix if isinstance(similarity, Links) else similarity.vectors
            parts |= {f"similarity_{name}": getattr(matrix, name) for name in _SPARSE_PARTS}
            if isinstance(similarity, Products):
                parts["similarity_offsets"] = similarity.offsets
        return cls(facts, parts)

    @cached_property
    def similarity(self) -> Similarity:
        """Among the leaves."""
        if self.facts["measure"] == "embedding":
            return Products(self.parts["vectors"])
        from scipy.sparse import csr_array

        arrays = tuple(self.parts[f"similarity_{name}"] for name in _SPARSE_PARTS)
        matrix = csr_array(arrays, shape=(len(self.leaves),) * 2)
        offsets = self.parts.get("similarity_offsets")
        return Links(matrix) if offsets is None else Products(matrix, offsets)

    @cached_property
    def clusters(self) -> pd.DataFrame:
        """Every item, the most played first: the table of clusters.csv."""
        return self.parts["items"].drop(columns="by")

    @property
    def genres(self) -> pd.DataFrame:
        """Every cluster, the most played first: the table of genres.csv."""
        return self.parts["genres"]

    @property
    def linkage(self) -> np.ndarray:
        """The tree in SciPy's format. Leaf i is row `leaves[i]` of `clusters`."""
        return self.parts["linkage"]

    @cached_property
    def leaves(self) -> np.ndarray:
        return np.flatnonzero(self.parts["items"].leaf.notna())

    @property
    def neighbours(self) -> pd.DataFrame:
        """The table of neighbours.csv."""
        index = self.parts["neighbour_index"]
        found = index >= 0
        own, other = np.repeat(np.arange(len(index)), found.sum(1)), index[found]
        artist, title = (
            self.clusters[name].take(self.leaves).astype("category").array
            for name in ("artist", "title")
        )
        return pd.DataFrame(
            {
                "artist": artist.take(own),
                "title": title.take(own),
                "rank": found.cumsum(1, dtype=np.int32)[found],
                "neighbour_artist": artist.take(other),
                "neighbour_title": title.take(other),
                "similarity": self.parts["neighbour_similarity"][found].round(5),
            },
            copy=False,
        )

    def find(self, name: str) -> int:
        """The row of `clusters` that a name means, however it is spelt."""
        return find(name, self.clusters, lambda: self.parts["spellings"])

    def name(self, row: int) -> str:
        return display(self.clusters.iloc[[row]]).iloc[0]

    def likeness(self, row: int) -> np.ndarray:
        """One item's similarity to every leaf. A rare item speaks through its artist."""
        item = self.parts["items"].iloc[row]
        if pd.notna(item.leaf):
            return self.similarity.block(np.array([item.leaf]))[0]
        vector = self.parts["artist_vectors"][item.by]
        if not vector.any():
            raise InputError(f"nothing links {self.name(row)} to the rest of this run")
        if self.facts["measure"] != "embedding":
            raise InputError(
                f"{self.name(row)} is not in this run's tree; run with --min-plays {item.plays}"
            )
        return self.parts["vectors"] @ vector

    def similar(
        self, name: str, count: int = 10, *, other_artists: bool = False, least: bool = False
    ) -> pd.DataFrame:
        """The items most like the named one or, with `least`, the most unlike."""
        row = self.find(name)
        values, by = self.likeness(row), self.parts["items"].by.to_numpy()
        allowed = by[self.leaves] != by[row] if other_artists else self.leaves != row
        if isinstance(self.similarity, Links) and not least:
            allowed &= values > 0
        order = np.argsort(values if least else -values, kind="stable")
        order = order[allowed[order]][: max(count, 0)]
        table = self.clusters.iloc[self.leaves[order]][["artist", "title", "plays", "cluster_name"]]
        table.insert(0, "rank", np.arange(1, len(order) + 1))
        table.insert(3, "similarity", values[order].astype(float).round(5))
        table.attrs["name"] = self.name(row)
        return table.reset_index(drop=True)

    def why(self, first: str, second: str) -> Explanation:
        """The plays, discs, pages and shared neighbours that link two items."""
        from miner.explanation import explain

        return explain(self, self.find(first), self.find(second))

    def dendrogram(self, name_or_cluster: str | int | None = None, most: int = 30) -> str:
        """SVG of the branch around a name, or of a cluster's most played items."""
        from miner.report.dendrogram import dendrogram_svg

        return dendrogram_svg(self, name_or_cluster, most)

    def distances(self, names: Iterable[str] | None = None) -> pd.DataFrame:
        """The square matrix among the named items, or among all leaves."""
        names = [names] if isinstance(names, str) else names
        rows = self.leaves if names is None else np.array([self.find(name) for name in names], int)
        limits.check_matrix(len(rows))
        items = self.clusters.iloc[rows]
        shown = display(items).tolist()
        if items.leaf.hasnans:
            raise InputError(
                f"{shown[items.leaf.isna().argmax()]} is not in this run's tree; lower --min-plays"
            )
        return pd.DataFrame(
            square(self.similarity, items.leaf.to_numpy(int)), shown, shown, copy=False
        )

    def classify(
        self, inputs: Any, corrections: Path | None = None, **read_options: Any
    ) -> pd.DataFrame:
        """Place the items of new plays into this run's clusters, which stay as they are."""
        from miner.classifying import classify

        return classify(self, inputs, corrections, **read_options)

    def save(self, folder: str | os.PathLike[str], report: bool = True) -> None:
        """Write the files of `miner run`."""
        from miner.report.results import write_results

        write_results(self, Path(folder), report)

    def __repr__(self) -> str:
        from miner.report.summary import summarise

        return "\n".join(summarise(self))

    def _repr_html_(self) -> str:
        from miner.report.summary import summarise_html

        return summarise_html(self)


def load(folder: str | os.PathLike[str]) -> Model:
    """Open the folder that `miner run` or `Model.save` wrote."""
    saved = storage.Saved(Path(folder))
    return Model(saved.facts, saved)

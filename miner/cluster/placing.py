"""From a cut of the tree to a cluster for every item."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from miner.cluster.cut import Cut
from miner.core.parallel import blocks, in_threads
from miner.similarity.cooccurrence import sparse
from miner.similarity.embedding import Embedding, ItemVectors
from miner.similarity.kernels import unit


@dataclass(frozen=True)
class Placed:
    """`cluster` is each item's row in `centres` and `broad`, or -1. Its number is one more."""

    cluster: np.ndarray
    clustered: np.ndarray  # whether each item is a leaf that the cut put in its cluster
    centres: np.ndarray
    broad: np.ndarray
    # Names that are already settled, by row.
    names: dict[int, str] = field(default_factory=dict)
    broad_names: dict[int, str] = field(default_factory=dict)


def centres_of(cluster: np.ndarray, vectors: ItemVectors, count: int) -> np.ndarray:
    return unit(sparse(cluster, vectors.row, (count, len(vectors.distinct))) @ vectors.distinct)


def nearest_cluster(vectors: ItemVectors, centres: np.ndarray) -> np.ndarray:
    """-1 where a vector is like no centre, as a vector of zeros is."""
    if not len(centres):
        return np.full(len(vectors.row), -1)

    def nearest(rows: np.ndarray) -> np.ndarray:
        likeness = vectors.distinct[rows] @ centres.T
        return np.where(likeness.max(1, initial=0) > 0, likeness.argmax(1), -1)

    parts = blocks(np.arange(len(vectors.distinct)), centres.shape[1])
    return np.concatenate(in_threads(nearest, parts))[vectors.row]


def describe(cluster: np.ndarray, clustered: np.ndarray, genres: pd.DataFrame) -> pd.DataFrame:
    """The columns of clusters.csv that say where each item went."""
    row = np.where(cluster >= 0, cluster, len(genres))

    def named(column: str) -> pd.Categorical:
        return pd.Categorical([*genres[column], ""]).take(row)

    basis = (cluster >= 0).view(np.int8) * (1 + clustered.view(np.int8))
    columns = {
        "cluster": pd.arrays.IntegerArray(cluster.astype(np.int64) + 1, cluster < 0),
        "cluster_name": named("cluster_name"),
        "basis": pd.Categorical.from_codes(basis, ["unplaced", "inferred", "clustered"]),
        "broad_genre": named("broad_genre"),
    }
    return pd.DataFrame(columns, copy=False)


def place(
    plays: np.ndarray, embedding: Embedding, leaves: np.ndarray, cut: Cut, shown: np.ndarray
) -> Placed:
    """Items of `shown` that are no leaf go to the nearest cluster that they are linked to.

    Clusters are numbered by the `plays` of their items, the most first.
    """
    cluster = np.full(len(plays), -1)
    cluster[leaves] = cut.cluster
    clustered = cluster >= 0
    centres = centres_of(cluster, embedding.items, len(cut.parents))
    rest = np.setdiff1d(shown, leaves, assume_unique=True)
    rest = rest[np.isin(embedding.parts[rest], embedding.parts[clustered])]
    cluster[rest] = nearest_cluster(embedding.items, centres)[rest]

    placed = cluster >= 0
    order = np.argsort(-np.bincount(cluster[placed], plays[placed], len(centres)), kind="stable")
    cluster[placed] = np.argsort(order)[cluster[placed]]
    return Placed(cluster, clustered, centres[order], pd.factorize(cut.broad()[order])[0])

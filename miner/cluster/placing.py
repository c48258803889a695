"""From a cut of the tree to a named genre for every item."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.cluster.cut import Cut
from miner.cluster.naming import (
    distinctive_genres,
    leading_artists,
    name_broad_genres,
    name_clusters,
)
from miner.similarity.cooccurrence import sparse
from miner.similarity.embedding import Embedding
from miner.similarity.evidence import Evidence, mentions, tally
from miner.similarity.kernels import unit
from miner.similarity.neighbours import closest

# An artist is characteristic by plays times its cosine with the cluster's centre to this power.
TYPICALITY_POWER = 6


@dataclass(frozen=True)
class Placement:
    """`cluster` is each item's row in `genres` and `centres`, or -1."""

    cluster: np.ndarray
    clustered: np.ndarray
    genres: pd.DataFrame
    centres: np.ndarray


def nearest_cluster(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """-1 where a vector is like no centre, as a vector of zeros is."""
    if not len(centres):
        return np.full(len(vectors), -1)
    cluster = closest(vectors, centres)
    return np.where(np.einsum("ij,ij->i", vectors, centres[cluster]) > 0, cluster, -1)


def describe(cluster: np.ndarray, clustered: np.ndarray, genres: pd.DataFrame) -> pd.DataFrame:
    """The columns of clusters.csv that say where each item went."""
    names = genres[["cluster", "cluster_name", "broad_genre"]]
    table = (
        names.reindex(cluster)
        .reset_index(drop=True)
        .fillna({"cluster_name": "", "broad_genre": ""})
    )
    basis = pd.array(["unplaced", "inferred", "clustered"], "str").take(
        (cluster >= 0) * (1 + clustered)
    )
    table.insert(2, "basis", basis)
    return table.astype({"cluster": "Int64"})


def place(
    evidence: Evidence,
    embedding: Embedding,
    leaves: np.ndarray,
    cut: Cut,
    shown: np.ndarray,
    shares: pd.DataFrame,
) -> Placement:
    """Items of `shown` that are no leaf go to the nearest cluster that they are linked to."""
    items, count = evidence.items, len(cut.parents)
    cluster = np.full(len(items), -1)
    cluster[leaves] = cut.cluster
    clustered = cluster >= 0
    centres = unit(sparse(cluster, np.arange(len(items)), (count, len(items))) @ embedding.items)
    rest = np.setdiff1d(shown, leaves, assume_unique=True)
    rest = rest[np.isin(embedding.parts[rest], embedding.parts[clustered])]
    cluster[rest] = nearest_cluster(embedding.items[rest], centres)

    placed, plays = cluster >= 0, items.plays.to_numpy()
    totals = np.bincount(cluster[placed], plays[placed], count).astype(int)
    order = np.argsort(-totals, kind="stable")
    cluster[placed] = np.argsort(order)[cluster[placed]]
    broad = pd.factorize(cut.broad()[order])[0]
    centres = centres[order]

    members = np.flatnonzero(clustered)
    typical = np.einsum("ij,ij->i", embedding.items[members], centres[cluster[members]])
    known = np.sum([mentions(c, c.item, len(items)) for c in evidence.corpora], axis=0)
    weight = known[members] * typical.clip(0.01) ** TYPICALITY_POWER
    by, artists = items.by.to_numpy()[members], evidence.artists.artist
    leading = [
        artists[top].tolist() for top in leading_artists(cluster[members], by, weight, count)
    ]
    voting = np.where(clustered, cluster, -1)
    genre_of = distinctive_genres(voting, shares)
    genres = pd.DataFrame(
        {
            "cluster": np.arange(1, count + 1),
            "cluster_name": pd.array(name_clusters(genre_of, leading), "str"),
            "broad_genre": pd.array(name_broad_genres(broad, genre_of, leading), "str").take(broad),
            "items": tally(cluster, count),
            "clustered": tally(voting, count),
            "plays": totals[order],
            "leading": pd.array(["; ".join(names) for names in leading], "str"),
        }
    )
    return Placement(cluster, clustered, genres, centres)

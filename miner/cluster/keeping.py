"""An earlier run's clusters, kept while new music is taken in."""

from dataclasses import replace

import numpy as np
import pandas as pd

from miner.cluster.placing import Placed, centres_of, nearest_cluster
from miner.similarity.embedding import ItemVectors

# An item leaves its cluster only for a centre whose cosine is higher by this much.
CLEARLY_NEARER = 0.3
# A cluster of the new tree gets a number of its own if this share of its leaves is new, and no
# earlier centre is as like it as this. New releases of a familiar kind join their old cluster.
MOSTLY_NEW, FAMILIAR = 0.7, 0.7


def _new_scenes(fresh: Placed, is_new: np.ndarray, centres: np.ndarray) -> np.ndarray:
    leaves, count = fresh.cluster[fresh.clustered], len(fresh.centres)
    new = np.bincount(leaves, is_new[fresh.clustered], count)
    is_strange = (fresh.centres @ centres.T).max(1, initial=0) < FAMILIAR
    return np.flatnonzero((new > MOSTLY_NEW * np.bincount(leaves, minlength=count)) & is_strange)


def keep_clusters(
    fresh: Placed, before: np.ndarray, earlier: pd.DataFrame, vectors: ItemVectors
) -> Placed:
    """`before` is each item's row in `earlier`, the other run's table of clusters, or -1."""
    count, is_new = len(earlier), before < 0
    centres = centres_of(np.where(fresh.clustered, before, -1), vectors, count)
    without_leaves = ~centres.any(1)
    centres[without_leaves] = centres_of(before, vectors, count)[without_leaves]
    scenes = _new_scenes(fresh, is_new, centres)
    centres = np.vstack([centres, fresh.centres[scenes]])

    nearest = np.where(fresh.cluster >= 0, nearest_cluster(vectors, centres), -1)
    cluster = np.where(is_new, nearest, before)
    doubted = np.flatnonzero(~is_new & (nearest >= 0) & (nearest != before))
    towards = centres[nearest[doubted]] - centres[before[doubted]]
    moved = doubted[np.einsum("ij,ij->i", vectors[doubted], towards) > CLEARLY_NEARER]
    cluster[moved] = nearest[moved]
    founders = is_new & np.isin(fresh.cluster, scenes)
    cluster[founders] = count + np.searchsorted(scenes, fresh.cluster[founders])

    broad, broad_names = pd.factorize(earlier.broad_genre)
    broad = np.r_[broad, len(broad_names) + pd.factorize(fresh.broad[scenes])[0]]
    names = dict(enumerate(earlier.cluster_name))
    clustered = fresh.clustered & (cluster >= 0)
    return Placed(cluster, clustered, centres, broad, names, dict(enumerate(broad_names)))


def join_clusters(placed: Placed, one: int, into: int, vectors: ItemVectors) -> Placed:
    """The emptied cluster keeps its row, so that no number changes."""
    cluster = np.where(placed.cluster == one, into, placed.cluster)
    centres = placed.centres.copy()
    centres[one] = 0
    centres[into] = centres_of(np.where(placed.clustered, cluster, -1), vectors, len(centres))[into]
    return replace(placed, cluster=cluster, centres=centres)

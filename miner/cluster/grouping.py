"""A measure, its tree and the tree's cut, in one step."""

from dataclasses import dataclass

import numpy as np

from miner.cluster.cut import Cut, cut_tree
from miner.cluster.tree import GRAPH_RANKS, build_tree, check_linkage
from miner.similarity import measures
from miner.similarity.embedding import Embedding, embed, parts_of
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.kernels import Products, Similarity
from miner.similarity.neighbours import Neighbours, nearest


@dataclass(frozen=True)
class Grouping:
    """A tree over `leaves`, which are item numbers, and its cut."""

    leaves: np.ndarray
    similarity: Similarity
    neighbours: Neighbours
    tree: np.ndarray
    cut: Cut


def group(
    evidence: Evidence,
    kept: np.ndarray,
    measure: str = "embedding",
    linkage: str = "average",
    clusters: int | None = None,
    neighbours: int = GRAPH_RANKS,
    weights: Weights = None,
    embedding: Embedding | None = None,
) -> Grouping:
    """Build the tree over the kept items and cut it."""
    check_linkage(linkage, len(kept))
    if measure == "embedding":
        embedding = embedding or embed(evidence, weights)
        linked = embedding.items[kept].any(1)
        kept = kept[linked] if linked.any() else kept
        similarity: Similarity = Products(embedding.items[kept])
        parts = embedding.parts[kept] if linked.any() else np.arange(len(kept))
    else:
        similarity = measures.measure(evidence, measure, kept, weights)
        parts = parts_of(measures.cooccurrence(evidence, kept, weights).matrix)
    near = nearest(similarity, max(neighbours, GRAPH_RANKS))
    near.index[parts[near.index] != parts[:, None]] = -1
    tree = build_tree(similarity, linkage, near)
    return Grouping(kept, similarity, near, tree, cut_tree(tree, similarity, parts, near, clusters))

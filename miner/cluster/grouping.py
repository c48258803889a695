"""A measure, its tree and the tree's cut, in one step."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from miner.cluster.cut import Cut, cut_tree
from miner.cluster.tree import EXACT_TREE, GRAPH_RANKS, build_tree, check_linkage
from miner.core.parallel import blocks, in_threads
from miner.similarity import measures
from miner.similarity.embedding import Embedding, embed, parts_of
from miner.similarity.evidence import Evidence, Weights
from miner.similarity.kernels import Products, Similarity, unit
from miner.similarity.neighbours import Neighbours, nearest, top

# A large tree's items are first drawn toward the nearest few of the most played artists.
ANCHORS = 6000
ANCHORS_A_VOICE = 500
SHIFTS = 2


@dataclass(frozen=True)
class Grouping:
    """A tree over `leaves`, which are item numbers, and its cut."""

    leaves: np.ndarray
    similarity: Similarity
    neighbours: Neighbours
    tree: np.ndarray
    cut: Cut


def toward_scenes(vectors: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """Mean shift. Without it a large tree's upper splits follow noisy outliers, not genres.

    It blurs who is nearest to whom, so only the tree sees it.
    """
    voices = len(anchors) // ANCHORS_A_VOICE
    if not voices:
        return vectors
    moved = np.vstack([anchors, vectors])

    def shift(fixed: np.ndarray, rows: np.ndarray) -> None:
        near = top(moved[rows] @ fixed.T, voices)[0]
        moved[rows] = unit(moved[rows] + fixed[near].mean(1))

    for _ in range(SHIFTS):
        parts = blocks(np.arange(len(moved)), len(anchors))
        in_threads(partial(shift, moved[: len(anchors)].copy()), parts)
    return moved[len(anchors) :]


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
    grouped = similarity
    if measure == "embedding" and embedding and len(kept) > EXACT_TREE:
        anchors = embedding.artists[embedding.artists.any(1)][:ANCHORS]
        grouped = Products(toward_scenes(embedding.items[kept], anchors))
    tree = build_tree(grouped, linkage, near)
    return Grouping(kept, similarity, near, tree, cut_tree(tree, grouped, parts, near, clusters))

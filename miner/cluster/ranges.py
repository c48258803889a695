"""The (min, max) distance between a cluster's members, as in the 2001 paper's figures."""

import numpy as np

from miner.cluster.cut import leaf_spans
from miner.similarity.kernels import Similarity

# Ranges cost a pair for every two members, so only clusters up to a size get one.
PAIR_BUDGET = 250_000
ALWAYS_UP_TO = 20


def distance_ranges(tree: np.ndarray, similarity: Similarity) -> np.ndarray:
    """Exact (min, max) for each merge; NaN for a cluster above the size limit."""
    leaves = len(tree) + 1
    limit = min(max(PAIR_BUDGET // leaves, ALWAYS_UP_TO), leaves)
    starts, _ = leaf_spans(tree)
    order = np.argsort(starts[:leaves])
    children, small = tree[:, :2].astype(int), tree[:, 3] <= limit
    # Between each two adjacent leaves stands one merge; the last of a stretch joins its ends.
    between = np.argsort(starts[children[:, 1]])
    low, high = np.full(2 * leaves - 1, np.inf), np.full(2 * leaves - 1, -np.inf)
    first, joining = np.arange(leaves - 1), between
    for gap in range(1, limit):
        inside = first + gap < leaves
        first = first[inside]
        joining = np.maximum(joining[inside], between[first + gap - 1])
        first, joining = first[small[joining]], joining[small[joining]]
        distances = similarity.distance(similarity.pairs(order[first], order[first + gap]))
        np.minimum.at(low, leaves + joining, distances.astype(float))
        np.maximum.at(high, leaves + joining, distances.astype(float))
    for size in np.unique(tree[small, 3]):
        rows = np.flatnonzero(tree[:, 3] == size)
        low[leaves + rows] = np.minimum(low[leaves + rows], low[children[rows]].min(1))
        high[leaves + rows] = np.maximum(high[leaves + rows], high[children[rows]].max(1))
    return np.where(small[:, None], np.column_stack([low, high])[leaves:], np.nan)

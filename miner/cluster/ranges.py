"""The distances within each merge of a tree: (min, max) as in the 2001 paper, and the mean."""

import numpy as np

from miner.cluster.cut import leaf_spans
from miner.cluster.tree import in_height_order
from miner.core.parallel import blocks
from miner.similarity.kernels import Products, Similarity

# Ranges cost a pair for every two members, so only clusters up to a size get one.
PAIR_BUDGET = 250_000
ALWAYS_UP_TO = 20


def distance_ranges(tree: np.ndarray, similarity: Similarity) -> np.ndarray:
    """Exact (min, max) for each merge; NaN for a cluster above the size limit.

    With the leaves in a row, one merge stands between each two adjacent ones, and any two leaves
    are joined by the latest merge between them. So pairs are taken one place apart, then two, and
    so on, and each is credited to the merge that joins it. Then children are taken in.
    """
    leaves = len(tree) + 1
    limit = min(max(PAIR_BUDGET // leaves, ALWAYS_UP_TO), leaves)
    starts, _ = leaf_spans(tree)
    order = np.argsort(starts[:leaves])
    children, small = tree[:, :2].astype(int), tree[:, 3] <= limit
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


def with_mean_heights(tree: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The same merges, each at the mean distance between its sides, and no lower than they are."""
    leaves = len(vectors)
    starts, sizes = leaf_spans(tree)
    sums = np.zeros((leaves + 1, vectors.shape[1]))
    np.cumsum(vectors[np.argsort(starts[:leaves])], axis=0, dtype=float, out=sums[1:])
    children, cosines = tree[:, :2].astype(int), []
    for rows in blocks(np.arange(len(tree)), 2 * vectors.shape[1]):
        first, size = starts[children[rows]], sizes[children[rows]]
        sides = sums[first + size] - sums[first]
        cosines.append(np.einsum("ij,ij->i", sides[:, 0], sides[:, 1]) / size.prod(1))
    heights = [0.0] * leaves + Products.distance(np.concatenate(cosines)).tolist()
    for node, (left, right) in enumerate(children.tolist(), leaves):
        heights[node] = max(heights[node], heights[left], heights[right])
    return in_height_order(np.column_stack([children, heights[leaves:], tree[:, 3]]))

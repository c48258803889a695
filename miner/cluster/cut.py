"""Cut a tree into groups that a person can use.

A plain cut spends its K on strays. This one descends from the root and splits a group only
where both sides are of a real size; twigs passed on the way join their nearest group after.
"""

import heapq
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import Links, Similarity, row_numbers
from miner.similarity.neighbours import Neighbours, closest

# A real group has at least this share of an even split's size.
REAL_SHARE = 0.1
# The highest split comes first, after those of groups this many times an even split's size.
OVERSIZE = 5
# Without a number of clusters, cuts up to this many are tried, with some leaves to each cluster.
MOST_CHOSEN = 100
LEAVES_A_CLUSTER = 4
# A chosen cut makes no split lower than this share of the tree's height.
LOWEST_CHOSEN = 0.25
NEIGHBOURS_KEPT_TOGETHER = 10
# Fewer clusters than this are not grouped into broad genres.
FEWEST_TO_GROUP = 6
# There are BROAD_PER_ROOT √K broad genres, and more while one holds over BROADEST of the leaves,
# as long as they keep CLUSTERS_A_BROAD each.
BROAD_PER_ROOT = 1.5
BROADEST = 0.3
CLUSTERS_A_BROAD = 3


@dataclass(frozen=True)
class Cut:
    """Each leaf's group, or -1. Group g > 0 left `parents[g]` at `heights[g]`."""

    cluster: np.ndarray
    parents: np.ndarray
    heights: np.ndarray

    def coarser(self, count: int) -> np.ndarray:
        """For each group, the one that held it when there were only `count`."""
        holder = np.arange(len(self.parents))
        for group in range(count, len(holder)):
            holder[group] = holder[self.parents[group]]
        return holder

    def broad(self) -> np.ndarray:
        """Each group's broad genre."""
        groups = len(self.parents)
        if groups < FEWEST_TO_GROUP:
            return self.coarser(groups)
        count, placed = round(BROAD_PER_ROOT * groups**0.5), self.cluster[self.cluster >= 0]
        sizes = np.bincount(placed) / len(placed)
        most = groups / CLUSTERS_A_BROAD
        while count < most and np.bincount(self.coarser(count), sizes).max() > BROADEST:
            count += 1
        return self.coarser(count)


def leaf_spans(tree: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's first place, and number of leaves, when the leaves stand left to right."""
    leaves = len(tree) + 1
    sizes = [1] * leaves + tree[:, 3].astype(int).tolist()
    starts = [0] * len(sizes)
    children = tree[::-1, :2].astype(int).T.tolist()
    for node, left, right in zip(range(len(sizes) - 1, leaves - 1, -1), *children, strict=True):
        starts[left], starts[right] = starts[node], starts[node] + sizes[left]
    return np.array(starts), np.array(sizes)


def _descend(
    tree: np.ndarray, sizes: np.ndarray, count: int, least: float
) -> tuple[list[int], list[int], list[float]]:
    """The groups' nodes, parents and heights. `sizes` counts each node's leaves that may count."""
    leaves = len(tree) + 1
    children = tree[:, :2].astype(int)
    nodes, parents, heights = [2 * leaves - 2], [0], [tree[:, 2].max(initial=0)]
    splits: list[tuple[float, int, int]] = []

    def offer(group: int) -> None:
        node = nodes[group]
        while node >= leaves:
            small, large = sorted(children[node - leaves], key=sizes.__getitem__)
            if sizes[small] >= least:
                oversize = sizes[nodes[group]] > OVERSIZE * sizes[-1] / count
                heapq.heappush(splits, (-oversize.item() - tree[node - leaves, 2], group, node))
                return
            node = large

    offer(0)
    while splits and len(nodes) < count:
        _, group, node = heapq.heappop(splits)
        small, nodes[group] = sorted(children[node - leaves], key=sizes.__getitem__)
        nodes.append(small)
        parents.append(group)
        heights.append(tree[node - leaves, 2])
        offer(group)
        offer(len(nodes) - 1)
    return nodes, parents, heights


def _adopt(cluster: np.ndarray, similarity: Similarity, count: int) -> np.ndarray:
    """Put each stray in the group that it is most like on average, if it is linked to any."""
    while len(strays := np.flatnonzero(cluster < 0)):
        shares = sparse(cluster, np.arange(len(cluster)), (count, len(cluster))).astype(float)
        shares.data /= np.diff(shares.indptr)[row_numbers(shares)]
        if isinstance(similarity, Links):
            likeness = similarity.matrix[strays] @ shares.T
            linked = np.diff(likeness.indptr) > 0
            if not linked.any():
                break
            cluster[strays[linked]] = likeness[linked].argmax(1)
        elif similarity.offsets is None:
            cluster[strays] = closest(similarity.vectors[strays], shares @ similarity.vectors)
        else:
            likeness = (similarity.vectors[strays] @ (shares @ similarity.vectors).T).toarray()
            likeness -= np.outer(similarity.offsets[strays], shares @ similarity.offsets)
            cluster[strays] = likeness.argmax(1)
    return cluster


def _cut(tree: np.ndarray, similarity: Similarity, parts: np.ndarray, count: int) -> Cut:
    starts, spans = leaf_spans(tree)
    leaves = len(parts)
    order = np.argsort(starts[:leaves])
    part_size = np.bincount(parts)[parts]
    least = max(REAL_SHARE * leaves / count, 2)
    while True:
        counted = np.r_[0, (part_size >= max(least, 2))[order].cumsum()]
        sizes = counted[starts + spans] - counted[starts]
        nodes, parents, heights = _descend(tree, sizes, count, least)
        if (len(nodes) == count and counted[-1]) or least <= 1:
            break
        least = max(least / 2, 1)
    if not counted[-1]:
        return Cut(np.full(leaves, -1), np.zeros(0, int), np.zeros(0))

    cluster, homes = np.full(leaves, -1), np.zeros(len(nodes), int)
    for group, node in enumerate(nodes):
        members = order[starts[node] : starts[node] + spans[node]]
        homes[group] = np.bincount(parts[members]).argmax()
        cluster[members[parts[members] == homes[group]]] = group
    cluster = _adopt(cluster, similarity, len(nodes))
    return Cut(np.where(homes[cluster] == parts, cluster, -1), np.array(parents), np.array(heights))


def modularity(between: np.ndarray) -> float:
    """From the matrix of links between groups: the share within, less that expected by chance."""
    shares = between / (between.sum() or 1)
    return float(shares.trace() - (shares.sum(0) ** 2).sum())


def judging_ranks(size: int) -> int:
    """How many of each item's neighbours a cut should keep with it."""
    return min(max(round(size**0.5), 2), NEIGHBOURS_KEPT_TOGETHER)


def _choose_count(cut: Cut, graph: sp.csr_array) -> int:
    """The number of groups that best keeps neighbours together."""
    groups = len(cut.parents)
    ends = cut.cluster[row_numbers(graph)], cut.cluster[graph.indices]
    between = sparse(*ends, (groups, groups), graph.data).toarray()
    scores = []
    for count in range(1, 1 + (cut.heights >= LOWEST_CHOSEN * cut.heights[0]).sum()):
        holds = np.eye(count)[cut.coarser(count)]
        scores.append(modularity(holds.T @ between @ holds))
    return int(np.argmax(scores)) + 1


def cut_tree(
    tree: np.ndarray,
    similarity: Similarity,
    parts: np.ndarray,
    neighbours: Neighbours,
    count: int | None = None,
) -> Cut:
    """`count` groups, or as many as the nearest neighbours support.

    `parts` is equal for leaves that some chain of evidence links; no group spans two parts.
    """
    if count is None:
        islands = int((np.bincount(parts) > 1).sum())
        most = min(max(len(parts) // LEAVES_A_CLUSTER, islands, 2), MOST_CHOSEN)
        ranks = judging_ranks(len(parts))
        finest = _cut(tree, similarity, parts, most)
        count = _choose_count(finest, neighbours.graph(ranks)) if len(finest.parents) else 1
    return _cut(tree, similarity, parts, count)

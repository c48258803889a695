"""Agglomerative trees in SciPy's format.

Under average linkage, two groups that are each other's nearest can be merged at once, whatever
else happens. So each round merges all such pairs, and looks again only where a nearest changed.
"""

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import blocks, in_threads
from miner.options import LINKAGES
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import Links, Similarity, row_numbers
from miner.similarity.neighbours import Neighbours
from parsers.errors import InputError

# The other linkages hold every pair's distance: 1.6 GB at this size, twice over.
MAX_DENSE = 20_000
# Above this many leaves, an embedding's merges are sought only among nearest neighbours, until
# EXACT_GROUPS are left.
EXACT_TREE = 8_000
EXACT_GROUPS = 3_000
GRAPH_RANKS = 15
# A round has stalled when it merges less than this share of the groups.
STALL = 0.01
# Values that differ by this many steps of rounding are tied.
ROUNDING_STEPS = 8


def _best(candidates: sp.csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's best column (-1 for none) and value.

    Ties go to the lowest `row ^ column`. That order is the same from both sides, so a
    thousand tied items pair off in one round instead of all waiting for the first.
    """
    partner, value = np.full(len(rows), -1), np.full(len(rows), -np.inf)
    lengths = np.diff(candidates.indptr)
    filled = np.flatnonzero(lengths)
    starts = candidates.indptr[filled]
    value[filled] = np.maximum.reduceat(candidates.data, starts)
    tied = candidates.data >= np.repeat(value - _tolerance(candidates.data), lengths)
    order = np.repeat(rows.astype(np.int32), lengths) ^ candidates.indices
    order[~tied] = np.iinfo(np.int32).max
    partner[filled] = np.minimum.reduceat(order, starts) ^ rows[filled]
    return partner, value


def _tolerance(values: np.ndarray) -> float:
    return ROUNDING_STEPS * float(np.finfo(values.dtype).eps)


def _nearest(
    groups: Similarity, rows: np.ndarray, graph: sp.csr_array | None
) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(groups, Links):
        return _best(groups.matrix[rows], rows)
    if graph is not None:
        edges = graph[rows]
        edges.data = groups.pairs(rows[row_numbers(edges)], edges.indices)
        return _best(edges, rows)

    def search(part: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        values, places = groups.block(part), np.arange(len(part))
        values[places, part] = -np.inf
        partner = values.argmax(1)
        value = values[places, partner]
        values[places, partner] = -np.inf
        floor = value - _tolerance(values)
        tied = np.flatnonzero(values.max(1) >= floor)
        values[places, partner] = value
        if len(tied):
            ties = sp.csr_array(values[tied] >= floor[tied, None], dtype=np.float32)
            partner[tied] = _best(ties, part[tied])[0]
        return partner, value

    partners, values = zip(*in_threads(search, blocks(rows, len(groups))), strict=True)
    return np.concatenate(partners), np.concatenate(values)


def _siblings(
    partner: np.ndarray, value: np.ndarray, taken: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Pair off groups that wait for the same partner, as all that are alike do in a graph."""
    waiting = np.setdiff1d(np.flatnonzero(partner >= 0), taken)
    waiting = waiting[np.lexsort((-value[waiting], partner[waiting]))]
    first, second = waiting[:-1:2], waiting[1::2]
    alike = partner[first] == partner[second]
    return first[alike], second[alike]


def in_height_order(merges: np.ndarray) -> np.ndarray:
    """Sort merges that are listed children first, and renumber the nodes to match."""
    leaves = len(merges) + 1
    order = np.argsort(merges[:, 2], kind="stable")
    number = np.arange(2 * leaves - 1)
    number[leaves + order] = leaves + np.arange(len(order))
    merges = merges[order]
    merges[:, :2] = np.sort(number[merges[:, :2].astype(int)], axis=1)
    return merges


def _due(
    groups: Similarity, partner: np.ndarray, value: np.ndarray, on_graph: bool
) -> tuple[np.ndarray, bool]:
    """The groups that merge with their partner this round, and whether too few were mutual.

    After a stall on a graph, siblings are made each other's `partner`.
    """
    places = np.arange(len(partner))
    due = np.flatnonzero((partner > places) & (partner[partner] == places))
    stalled = len(due) < STALL * len(partner)
    if stalled and on_graph:
        first, second = _siblings(partner, value, np.r_[due, partner[due]])
        partner[first], value[first] = second, groups.pairs(first, second)
        due = np.r_[due, first]
    if not len(due) and partner.max() >= 0:
        due = np.array([value.argmax()])
    return due, stalled


def _island_merges(islands: list[tuple[float, int]], made: int) -> np.ndarray:
    """Parts that nothing links, as (size, node), join at distance 1, the largest last."""
    if len(islands) < 2:
        return np.zeros((0, 4))
    sizes, nodes = np.array(sorted(islands)).T
    joined = np.r_[nodes[0], made + np.arange(len(nodes) - 2)]
    return np.column_stack([joined, nodes[1:], np.ones(len(joined)), sizes.cumsum()[1:]])


def average_linkage(groups: Similarity, graph: sp.csr_array | None = None) -> np.ndarray:
    leaves = len(groups)
    merges = [np.zeros((0, 4))]
    node, size, height = np.arange(leaves), np.ones(leaves), np.zeros(leaves)
    partner, value, stale = np.full(leaves, -1), np.zeros(leaves), np.ones(leaves, bool)
    islands: list[tuple[float, int]] = []
    made = leaves
    while len(node) > 1:
        if graph is not None and (len(node) <= EXACT_GROUPS or not graph.nnz):
            graph, stale[:] = None, True
        rows = np.flatnonzero(stale)
        partner[rows], value[rows] = _nearest(groups, rows, graph)
        places = np.arange(len(node))
        a, stalled = _due(groups, partner, value, graph is not None)
        b = partner[a]

        # Rounding, or a pair that the graph hid, must not put a parent below its child.
        height[a] = np.maximum.reduce([groups.distance(value[a]), height[a], height[b]])
        merges.append(np.column_stack([node[a], node[b], height[a], size[a] + size[b]]))
        node[a] = made + np.arange(len(a))
        made += len(a)

        alone = (partner < 0) & isinstance(groups, Links)
        islands += zip(size[alone].tolist(), node[alone].tolist(), strict=True)
        stays, changed = ~alone, np.zeros(len(node), bool)
        stays[b], changed[a], changed[b] = False, True, True
        group = np.where(stays, stays.cumsum() - 1, -1)
        group[b] = group[a]
        total = size.copy()
        total[a] = total[b] = size[a] + size[b]
        shares = sparse(group, places, (stays.sum(), len(node)), size / total)
        groups = groups.averaged(shares)
        graph = None if graph is None else Links(graph).averaged(shares).matrix
        # Ties from earlier rounds can point in a circle, so after a stall all look again.
        stale = (changed | changed[partner] | stalled)[stays]
        partner = np.where(partner < 0, -1, group[partner])[stays]
        node, size, height, value = node[stays], total[stays], height[stays], value[stays]

    merges.append(_island_merges([*islands, *zip(size.tolist(), node.tolist(), strict=True)], made))
    return in_height_order(np.vstack(merges))


def check_linkage(linkage: str, size: int) -> None:
    if linkage not in LINKAGES:
        raise InputError(f"no linkage {linkage!r}; choose from {', '.join(LINKAGES)}")
    if linkage != "average" and size > MAX_DENSE:
        raise InputError(
            f"--linkage {linkage} takes at most {MAX_DENSE:,} items, and there are {size:,};"
            " raise --min-plays or use --linkage average"
        )


def build_tree(
    similarity: Similarity, linkage: str = "average", neighbours: Neighbours | None = None
) -> np.ndarray:
    """With `neighbours`, a large embedding's low merges follow its nearest-neighbour graph."""
    size = len(similarity)
    check_linkage(linkage, size)
    if linkage == "average" or size < 2:
        follows = neighbours is not None and similarity.is_dense and size > EXACT_TREE
        graph = neighbours.graph(GRAPH_RANKS) if neighbours and follows else None
        return average_linkage(similarity, graph)

    from scipy.cluster import hierarchy

    condensed, end = np.empty(size * (size - 1) // 2), 0
    for rows in blocks(np.arange(size), size):
        values = similarity.distance(similarity.block(rows)[np.arange(size) > rows[:, None]])
        condensed[end : (end := end + len(values))] = values
    return hierarchy.linkage(condensed, linkage)

"""A measure, its tree and the tree's cut, in one step."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from miner.cluster.cut import Cut, cut_tree, judging_ranks
from miner.cluster.ranges import with_mean_heights
from miner.cluster.tree import EXACT_TREE, GRAPH_RANKS, build_tree, check_linkage
from miner.core.parallel import blocks, in_threads
from miner.similarity.cooccurrence import sparse
from miner.similarity.counts import Counts
from miner.similarity.embedding import FEW_ARTISTS
from miner.similarity.kernels import Links, Products, Similarity, has_direction, unit
from miner.similarity.measures import Counted, Embedded, Measure
from miner.similarity.neighbours import Neighbours, Wish, search, top
from miner.similarity.spaces import parts_of

# A large tree's items are first drawn toward the nearest few of the most played artists.
ANCHORS = 6000
ANCHORS_A_VOICE = 500
SHIFTS = 3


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

    def pull_on(block: np.ndarray) -> sp.csr_array:
        near = top(block @ anchors.T, voices)[0]
        rows = np.arange(len(block)).repeat(voices)
        return sparse(rows, near.ravel(), (len(block), len(anchors))) * np.float32(1 / voices)

    # The anchors move too, and each shift draws toward where they then are.
    parts = blocks(np.arange(len(anchors)), len(anchors))
    pull = sp.vstack(in_threads(lambda rows: pull_on(anchors[rows]), parts), "csr")
    stages = [anchors]
    for _ in range(SHIFTS - 1):
        stages.append(unit(stages[-1] + pull @ stages[-1]))
    moved = np.empty_like(vectors)

    def shift(rows: np.ndarray) -> None:
        block = vectors[rows]
        pull = pull_on(block)
        for stage in stages:
            block = unit(block + pull @ stage)
        moved[rows] = block

    in_threads(shift, blocks(np.arange(len(vectors)), len(anchors)))
    return moved


def _parts_by_columns(vectors: sp.csr_array) -> np.ndarray:
    """Sparse vectors are linked by the columns that they share."""
    return parts_of(sp.block_array([[None, vectors], [vectors.T, None]], format="csr"))[
        : vectors.shape[0]
    ]


def _measured(counts: Counts, measure: Measure) -> tuple[np.ndarray, Similarity, np.ndarray]:
    """The leaves, their similarity, and their parts. An item without a vector is no leaf."""
    leaves, similarity = counts.kept, measure(counts)
    if isinstance(similarity, Links):
        return leaves, similarity, parts_of(similarity.matrix)
    if isinstance(measure, Counted):
        return leaves, similarity, parts_of(counts.together)
    if not similarity.is_dense:
        return leaves, similarity, _parts_by_columns(similarity.vectors)
    linked = has_direction(similarity.vectors)
    if not linked.any():
        return leaves, similarity, np.arange(len(leaves))
    leaves, similarity = leaves[linked], Products(similarity.vectors[linked])
    if isinstance(measure, Embedded):
        return leaves, similarity, counts.embedding.parts[leaves]
    return leaves, similarity, np.zeros(len(leaves), int)


def _neighbours(
    similarity: Similarity, by: np.ndarray, parts: np.ndarray, listed: Wish
) -> list[Neighbours]:
    """Those to list, those that a large tree follows, and those that judge a cut."""
    artists = len(np.unique(by))
    # Limits by artist change nothing among artists, and would leave one artist's titles nothing.
    limited = 1 < artists < len(by)
    # An artist's titles are always close, which shows no genre.
    others_judge = limited and artists >= FEW_ARTISTS
    wishes = [
        Wish(listed.count, listed.per_artist * limited),
        Wish(GRAPH_RANKS),
        Wish(judging_ranks(artists if others_judge else len(by)), int(others_judge)),
    ]
    found = search(similarity, by, wishes)
    for near in found:
        near.index[parts[near.index] != parts[:, None]] = -1
    return found


def group_items(
    counts: Counts,
    measure: Measure,
    linkage: str = "average",
    clusters: int | None = None,
    neighbours: Wish | None = None,
) -> Grouping:
    """Build the tree over the compared items and cut it."""
    check_linkage(linkage, len(counts))
    leaves, similarity, parts = _measured(counts, measure)
    by = counts.evidence.items.by.to_numpy()[leaves]
    listed, followed, judges = _neighbours(similarity, by, parts, neighbours or Wish(1))
    grouped = similarity
    shifted = isinstance(measure, Embedded) and len(leaves) > EXACT_TREE
    if shifted:
        artists = counts.embedding.artists
        anchors = artists[np.flatnonzero(has_direction(artists))[:ANCHORS]]
        grouped = Products(toward_scenes(counts.embedding.items[leaves], anchors))
    tree = build_tree(grouped, linkage, followed)
    cut = cut_tree(tree, grouped, parts, judges, clusters)
    del grouped, followed, judges
    if shifted and linkage == "average":
        tree = with_mean_heights(tree, counts.embedding.items[leaves])
    return Grouping(leaves, similarity, listed, tree, cut)

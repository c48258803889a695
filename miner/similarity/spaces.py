"""Artists' vectors from the company that they keep. docs/methods.md gives the reasons."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from miner.core.codes import by_appearance
from miner.core.parallel import even_ranges, in_threads
from miner.similarity.association import air_slots, record_labels
from miner.similarity.cooccurrence import sparse
from miner.similarity.evidence import Corpus, Lists, mentions
from miner.similarity.kernels import has_direction, product, unit
from miner.similarity.reduction import even_parts, reduce

DIMENSIONS = 64
# A small input has a dimension for every few artists, since more would only fit its noise.
ARTISTS_A_DIMENSION = 10
FEWEST_DIMENSIONS = 8
# The weights of record labels, and of stations and hours, where that of neighbours is 1.
LABEL_SHARE = 0.4
SLOT_SHARE = 0.8
# So many slots have half of that. A few would take the strongest dimensions for themselves.
HALF_SLOTS = 100
# Dimensions are learned from artists with this many plays, if they are so many and such a share.
CORE_PLAYS = 3
FEWEST_CORE = 200
CORE_SHARE = 0.2
# More would not change the dimensions. The others are placed by their company, as rare ones are.
MOST_CORE = 100_000
# The plays at which what a source says of an artist counts half.
HALF_TRUST_ARTIST = 10
# The same for an artist's say in the choice of dimensions.
HALF_SAY = 5
# An artist's neighbours count as much as this many plays of its own would.
COMPANY = 20
SPREAD_STEPS = 3
# Islands under this share of the largest are left out.
SMALL_PART = 0.02
# Eras are a curve over the log's span, with a bend for every two years, fitted to many artists.
ERA_MONTHS = 24
ERA_DEGREE = 4
ERA_ARTISTS = 200
# Not all, so that a station that changed its format keeps its two sides apart.
ERA_SHARE = 0.85
# Room for two sources that have no artist in common.
FUSED_DIMENSIONS = 2 * DIMENSIONS
FUSION_ROUNDS = 4
JITTER = 1e-3
LINKS_AT_ONCE = 200_000


def fill_from_links(vectors: np.ndarray, links: sp.csr_array) -> np.ndarray:
    """Give each row of zeros the direction of the rows that it is linked to, a few steps away."""
    vectors = vectors.copy()
    for _ in range(SPREAD_STEPS):
        empty = np.flatnonzero(~has_direction(vectors))
        vectors[empty] = unit(links[empty] @ vectors)
    return vectors


def parts_of(links: sp.csr_array, among: np.ndarray | None = None) -> np.ndarray:
    """A number for each row, equal for those that a chain of links joins.

    With `among`, only the links between these marked rows count. After the first block of rows few
    links join anything new, and only those are handed to SciPy, which makes several copies.
    """
    size = links.shape[0]
    part = np.arange(size, dtype=np.int32)
    for rows in even_ranges(np.diff(links.indptr), max(size, LINKS_AT_ONCE)):
        edges = links.indptr[rows.start : rows.stop + 1]
        own = np.repeat(np.arange(rows.start, rows.stop), np.diff(edges))
        other = links.indices[edges[0] : edges[-1]]
        new = np.flatnonzero(part[own] != part[other])
        if among is not None:
            new = new[among[own[new]] & among[other[new]]]
        joins = sparse(part[own[new]], part[other[new]], (size, size))
        part = connected_components(joins, directed=False)[1][part]
    return by_appearance(part)[0]


def _core(links: sp.csr_array, plays: np.ndarray) -> tuple[np.ndarray, int]:
    """The artists to learn from, and the number of islands that they form.

    Rare artists and small islands would take whole dimensions for themselves.
    """
    linked = np.diff(links.indptr) > 0
    often = linked & (plays >= CORE_PLAYS)
    enough = often.sum() > max(CORE_SHARE * linked.sum(), FEWEST_CORE)
    chosen = often if enough else linked
    chosen[np.argsort(-plays * chosen, kind="stable")[MOST_CORE:]] = False
    core = np.flatnonzero(chosen)
    part = parts_of(links, chosen)[core]
    sizes = np.bincount(part)
    large = sizes >= max(SMALL_PART * sizes.max(initial=0), 2)
    return core[large[part]], int(large.sum())


def _without_era(vectors: np.ndarray, lists: Lists, core: np.ndarray) -> np.ndarray:
    """Take out most of what an artist's years on air predict of its vector."""
    last = int(lists.month.max())
    first = int(lists.month.min(where=lists.month >= 0, initial=last))
    degree = min((last - first) // ERA_MONTHS, ERA_DEGREE)
    if degree < 1 or len(core) < ERA_ARTISTS:
        return vectors
    on_air = sparse(lists.artist, lists.month - first, (len(vectors), last - first + 1))
    waves = np.polynomial.legendre.legvander(np.linspace(-1, 1, on_air.shape[1]), degree)[:, 1:]
    era = on_air @ waves / on_air.sum(1).clip(1)[:, None]
    era = ((era - era[core].mean(0)) * vectors.any(1, keepdims=True)).astype(np.float32)
    effect = np.linalg.lstsq(era[core].T @ era[core], era[core].T @ vectors[core])[0]
    return unit(vectors - era @ (ERA_SHARE * effect))


def _features(
    corpus: Corpus, links: sp.csr_array, core: np.ndarray, say: np.ndarray
) -> list[sp.csr_array]:
    """The core's associations with each other, and beside them their labels and their slots.

    The rows come in parts. Each is as long as its artist's `say`, so that a few tight scenes do
    not take all the dimensions.
    """
    spans = even_parts(np.diff(links.indptr)[core])
    parts = in_threads(lambda rows: links[core[rows]][:, core], spans)
    further = []
    if isinstance(corpus, Lists):
        strength = np.linalg.norm([np.linalg.norm(part.data) for part in parts])
        labels, slots = (of(corpus, links.shape[0])[core] for of in (record_labels, air_slots))
        used = np.count_nonzero(slots.sum(0))
        for share, more in (
            (LABEL_SHARE, labels),
            (SLOT_SHARE * used / (used + HALF_SLOTS), slots),
        ):
            if more.nnz:
                further.append(more * np.float32(share * strength / np.linalg.norm(more.data)))
    for number, rows in enumerate(spans):
        if further:
            parts[number] = sp.hstack([parts[number], *(more[rows] for more in further)], "csr")
        part = parts[number]
        # `power` would first sort each row.
        lengths = np.sqrt(
            sp.csr_array((part.data**2, part.indices, part.indptr), part.shape).sum(1)
        )
        part.data *= np.repeat(say[rows] / np.where(lengths > 0, lengths, 1), np.diff(part.indptr))
    return parts


def embed_corpus(corpus: Corpus, links: sp.csr_array) -> np.ndarray:
    """One corpus's vectors for all artists, from its `associate` matrix."""
    artists = links.shape[0]
    plays = mentions(corpus, corpus.artist, artists).astype(np.float32)
    core, islands = _core(links, plays)
    if not len(core):
        return np.zeros((artists, 1), np.float32)
    say = plays[core] / (plays[core] + HALF_SAY)
    dimensions = max(len(core) // ARTISTS_A_DIMENSION, FEWEST_DIMENSIONS, islands)
    learned = unit(reduce(_features(corpus, links, core, say), min(dimensions, DIMENSIONS)))
    vectors = np.zeros((artists, learned.shape[1]), np.float32)
    vectors[core] = learned
    company = unit(product(links, vectors))
    company *= (COMPANY / (plays + HALF_TRUST_ARTIST))[:, None]
    vectors += company
    del company
    vectors = fill_from_links(unit(vectors), links)
    return _without_era(vectors, corpus, core) if isinstance(corpus, Lists) else vectors


def fuse(spaces: list[np.ndarray], trust: list[np.ndarray]) -> np.ndarray:
    """Turn each source's vectors to agree with the others' on shared artists, and average."""
    if len(spaces) == 1:
        return spaces[0]
    generator = np.random.default_rng(0)
    total = np.zeros((len(spaces[0]), FUSED_DIMENSIONS), np.float32)
    turns = [np.zeros((space.shape[1], FUSED_DIMENSIONS), np.float32) for space in spaces]
    for _ in range(FUSION_ROUNDS):
        for number in np.argsort([-weights.sum() for weights in trust], kind="stable"):
            rows = np.flatnonzero(trust[number])
            weighted = spaces[number][rows] * trust[number][rows, None]
            others = total[rows] - weighted @ turns[number]
            # Directions that no shared artist settles point at random, so away from the others.
            agreement = weighted.T @ others + JITTER * generator.standard_normal(
                turns[number].shape
            )
            left, _, right = np.linalg.svd(agreement, full_matrices=False)
            turns[number] = (left @ right).astype(np.float32)
            total[rows] = others + weighted @ turns[number]
    return unit(total)

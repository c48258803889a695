"""The default measure: a vector for each artist and title. docs/methods.md gives the reasons."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from miner.core.parallel import THREADS, in_threads
from miner.similarity.association import associate, record_labels
from miner.similarity.cooccurrence import sparse
from miner.similarity.evidence import Corpus, Evidence, Lists, Weights, mentions
from miner.similarity.kernels import row_numbers, unit

DIMENSIONS = 64
FUSED_DIMENSIONS = 128
SVD_ROUNDS = 5
SINGULAR_POWER = 0.75
LABEL_SHARE = 0.4
# Dimensions are learned from artists with this many plays, where there are enough of them.
CORE_PLAYS = 3
FEWEST_CORE = 200
# The plays at which a corpus's word on an artist, or a title's own company, counts half.
HALF_TRUST_ARTIST = 10
HALF_TRUST_TITLE = 10
# The same for an artist's say in the choice of dimensions.
HALF_SAY = 5
# An artist's neighbours count as much as this many plays of its own would.
COMPANY = 20
# Islands under this share of the largest are left out.
SMALL_PART = 0.02
# Eras are a curve over the log's span, with a bend for every two years, fitted to many artists.
ERA_MONTHS = 24
ERA_DEGREE = 4
ERA_ARTISTS = 200
# Not all, so that a station that changed its format keeps its two sides apart.
ERA_SHARE = 0.85
# With fewer artists than this, titles are learned on their own.
FEW_ARTISTS = 20


@dataclass(frozen=True)
class Embedding:
    """Unit vectors; zeros where nothing links an artist or item to the rest.

    `artists` and `items` may lean on the reference; the `mined` ones come from the input alone.
    """

    artists: np.ndarray
    items: np.ndarray
    parts: np.ndarray  # equal for items that some chain of evidence links
    mined_artists: np.ndarray
    mined_items: np.ndarray
    from_reference: float = 0.0  # the reference's share in the vectors, as a mean over plays


def _multiplier(matrix: sp.csr_array) -> Callable[[np.ndarray], np.ndarray]:
    if matrix.nnz < 100_000:
        return lambda dense: matrix @ dense
    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, THREADS + 1)[1:-1])
    parts = [matrix[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return lambda dense: np.vstack(in_threads(lambda part: part @ dense, parts))


def _principal(columns: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading singular values and right singular vectors of a tall matrix."""
    squares, axes = np.linalg.eigh(columns.T.astype(float) @ columns)
    leading = np.flatnonzero(squares > squares[-1] * 1e-8)[::-1][:count]
    return np.sqrt(squares[leading]), axes[:, leading]


def reduce(matrix: sp.csr_array, dimensions: int) -> np.ndarray:
    """Left singular vectors, scaled, by seeded subspace iteration."""
    forward, backward = _multiplier(matrix), _multiplier(matrix.T.tocsr())
    width = dimensions + 16
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(SVD_ROUNDS):
        basis = forward(backward(basis))
        values, axes = _principal(basis, width)
        basis = basis @ (axes / values).astype(np.float32)
    values, axes = _principal(backward(basis), dimensions)
    return basis @ (axes * values**SINGULAR_POWER).astype(np.float32)


def spread(vectors: np.ndarray, links: sp.csr_array) -> np.ndarray:
    """Give each row of zeros the direction of the rows that it is linked to, up to three steps."""
    vectors = vectors.copy()
    for _ in range(3):
        empty = np.flatnonzero(~vectors.any(1))
        vectors[empty] = unit(links[empty] @ vectors)
    return vectors


def parts_of(links: sp.csr_array) -> np.ndarray:
    return connected_components(links, directed=False)[1]


def _core(links: sp.csr_array, plays: np.ndarray) -> tuple[np.ndarray, int]:
    """The artists to learn from, and the number of islands that they form.

    Rare artists and small islands would take whole dimensions for themselves.
    """
    linked = np.diff(links.indptr) > 0
    often = linked & (plays >= CORE_PLAYS)
    core = np.flatnonzero(often if often.sum() > max(linked.sum() / 5, FEWEST_CORE) else linked)
    part = parts_of(links[core][:, core])
    sizes = np.bincount(part)
    large = sizes >= max(SMALL_PART * sizes.max(initial=0), 2)
    return core[large[part]], int(large.sum())


def _without_era(vectors: np.ndarray, lists: Lists, core: np.ndarray) -> np.ndarray:
    """Take out most of what an artist's years on air predict of its vector."""
    dated = lists.month >= 0
    month = lists.month[dated]
    degree = min(np.ptp(month) // ERA_MONTHS, ERA_DEGREE) if len(month) else 0
    if degree < 1 or len(core) < ERA_ARTISTS:
        return vectors
    on_air = sparse(lists.artist[dated], month - month.min(), (len(vectors), np.ptp(month) + 1))
    waves = np.polynomial.legendre.legvander(np.linspace(-1, 1, on_air.shape[1]), degree)[:, 1:]
    era = on_air @ waves / on_air.sum(1).clip(1)[:, None]
    era = ((era - era[core].mean(0)) * vectors.any(1, keepdims=True)).astype(np.float32)
    effect = np.linalg.lstsq(era[core].T @ era[core], era[core].T @ vectors[core])[0]
    return unit(vectors - era @ (ERA_SHARE * effect))


def embed_corpus(corpus: Corpus, links: sp.csr_array) -> np.ndarray:
    """One corpus's vectors for all artists, from its `associate` matrix."""
    artists = links.shape[0]
    plays = mentions(corpus, corpus.artist, artists).astype(np.float32)
    core, islands = _core(links, plays)
    if not len(core):
        return np.zeros((artists, 1), np.float32)
    features = links[core][:, core]
    if isinstance(corpus, Lists) and (labels := record_labels(corpus, artists)[core]).nnz:
        scale = LABEL_SHARE * np.linalg.norm(features.data) / np.linalg.norm(labels.data)
        features = sp.hstack([features, labels * np.float32(scale)], format="csr")
    # Rows of even length, so that a few tight scenes do not take all the dimensions.
    say = plays[core] / (plays[core] + HALF_SAY) / np.sqrt((features * features).sum(1)).clip(1e-9)
    features.data *= say[row_numbers(features)]
    learned = unit(reduce(features, min(DIMENSIONS, max(len(core) // 10, 8, islands))))
    vectors = np.zeros((artists, learned.shape[1]), np.float32)
    vectors[core] = learned
    company = unit(_multiplier(links)(vectors))
    company *= (COMPANY / (plays + HALF_TRUST_ARTIST))[:, None]
    vectors += company
    vectors = spread(unit(vectors), links)
    return _without_era(vectors, corpus, core) if isinstance(corpus, Lists) else vectors


def fuse(spaces: list[np.ndarray], trust: list[np.ndarray]) -> np.ndarray:
    """Turn each corpus's vectors to agree with the others' on shared artists, and average."""
    if len(spaces) == 1:
        return spaces[0]
    generator = np.random.default_rng(0)
    total = np.zeros((len(spaces[0]), FUSED_DIMENSIONS), np.float32)
    turns = [np.zeros((space.shape[1], FUSED_DIMENSIONS), np.float32) for space in spaces]
    for _ in range(4):
        for number in np.argsort([-weights.sum() for weights in trust], kind="stable"):
            rows = np.flatnonzero(trust[number])
            weighted = spaces[number][rows] * trust[number][rows, None]
            others = total[rows] - weighted @ turns[number]
            # Directions that no shared artist settles point at random, so away from the others.
            agreement = weighted.T @ others + 1e-3 * generator.standard_normal(turns[number].shape)
            left, _, right = np.linalg.svd(agreement, full_matrices=False)
            turns[number] = (left @ right).astype(np.float32)
            total[rows] = others + weighted @ turns[number]
    return unit(total)


def item_vectors(evidence: Evidence, artists: np.ndarray, weights: Weights = None) -> np.ndarray:
    """A title is its artist, moved toward the company that it keeps as its plays add up."""
    if evidence.level == "artist":
        return artists
    items = evidence.items
    links = sum(w * associate(c, len(artists), len(items)) for c, w in evidence.weigh(weights))
    plays = items.plays.to_numpy(np.float32).clip(1)
    vectors = unit(links @ artists)
    vectors *= (plays / (plays + HALF_TRUST_TITLE))[:, None]
    vectors += artists[items.by]
    return unit(vectors)


def _embed_titles_alone(evidence: Evidence, weights: Weights) -> Embedding:
    items = evidence.items
    corpora = tuple(replace(corpus, artist=corpus.item) for corpus in evidence.corpora)
    titles = embed(replace(evidence, level="artist", artists=items, corpora=corpora), weights)
    owns = sparse(items.by.to_numpy(), np.arange(len(items)), (len(evidence.artists), len(items)))
    artists = unit(owns @ titles.items)
    return replace(titles, artists=artists, mined_artists=artists)


def embed(evidence: Evidence, weights: Weights = None) -> Embedding:
    size = len(evidence.artists)
    all_titled = all(corpus.item.min() >= 0 for corpus in evidence.corpora)
    if evidence.level == "title" and size < FEW_ARTISTS and all_titled:
        return _embed_titles_alone(evidence, weights)
    spaces, trust, linked = [], [], sp.csr_array((size, size), dtype=np.float32)
    for corpus, weight in evidence.weigh(weights):
        links = associate(corpus, size)
        linked += links
        vectors = embed_corpus(corpus, links)
        plays = mentions(corpus, corpus.artist, size) * vectors.any(1)
        spaces.append(vectors)
        trust.append((weight * plays / (plays + HALF_TRUST_ARTIST)).astype(np.float32))
    artists, parts = fuse(spaces, trust), parts_of(linked)
    if evidence.level == "title":
        parts = parts[evidence.items.by]
    items = item_vectors(evidence, artists, weights)
    return Embedding(artists, items, parts, artists, items)

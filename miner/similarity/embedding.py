"""The default measure: a vector for each artist and title. docs/methods.md gives the reasons."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import blocks, in_threads, side_by_side
from miner.similarity.association import associate, associations
from miner.similarity.cooccurrence import sparse
from miner.similarity.evidence import Evidence, Lists, Weights, mentions
from miner.similarity.foresight import CHANCE, THIN, foresight
from miner.similarity.kernels import has_direction, unit
from miner.similarity.knowledge import stated_styles, with_guesses
from miner.similarity.reduction import principal
from miner.similarity.spaces import (
    DIMENSIONS,
    HALF_TRUST_ARTIST,
    embed_corpus,
    fill_from_links,
    fuse,
    parts_of,
)
from miner.similarity.word_use import with_words

# The plays at which a title's own company counts half.
HALF_TRUST_TITLE = 10
# With fewer artists than this, titles are learned on their own.
FEW_ARTISTS = 20
# The odds of the input against the reference: the least, and what each point of foresight above
# chance adds for a much played artist. Even a thin input orders the artists of one style.
LEAST_ODDS = 0.2
ODDS_PER_FORESIGHT = 10.0
# Page counts cannot be held out. They tell genres about as well as a log with this foresight.
PAGE_FORESIGHT = 0.7
# The joined vectors' axes are chosen for this many artists, the most played.
AXIS_ARTISTS = 20_000


@dataclass(frozen=True)
class ItemVectors:
    """A vector for each item, indexed like an array. Rare titles share their artists'."""

    distinct: np.ndarray
    row: np.ndarray  # each item's, in `distinct`

    @classmethod
    def of(cls, vectors: np.ndarray) -> "ItemVectors":
        return cls(vectors, np.arange(len(vectors), dtype=np.int32))

    def __getitem__(self, items: np.ndarray | slice) -> np.ndarray:
        return self.distinct.take(self.row[items], 0)


@dataclass(frozen=True)
class Embedding:
    """Unit vectors; zeros where nothing links an artist or item to the rest."""

    artists: np.ndarray
    items: ItemVectors
    parts: np.ndarray  # equal for items that some chain of evidence links
    mined_artists: np.ndarray  # from the input alone, where `artists` may lean on the reference
    foresight: float | None = None
    from_reference: float = 0.0  # the reference's share in the vectors, as a mean over plays


@dataclass(frozen=True)
class _Mined:
    vectors: np.ndarray
    links: sp.csr_array
    mentions: np.ndarray
    parts: np.ndarray


def _mine_artists(evidence: Evidence, weights: Weights, thin: bool) -> _Mined:
    size = len(evidence.artists)
    spaces, trust, links, heard = [], [], [], np.zeros(size, np.float32)
    for corpus, weight in evidence.pooled(weights):
        if isinstance(corpus, Lists) and not thin:
            # Where the order of play tells genres, the hours add only their hosts' tastes.
            corpus = replace(corpus, slot=None)
        links.append(associate(corpus, size))
        spaces.append(embed_corpus(corpus, links[-1]))
        plays = mentions(corpus, corpus.artist, size) * has_direction(spaces[-1])
        trust.append((weight * plays / (plays + HALF_TRUST_ARTIST)).astype(np.float32))
        heard += plays
    vectors, linked = fuse(spaces, trust), sum(links[1:], links[0])
    parts = parts_of(linked)
    if evidence.words is not None:
        by_company = has_direction(vectors)
        words = evidence.words.of_artists([c.name for c, _ in evidence.weigh(weights)], size)
        vectors = fill_from_links(with_words(vectors, words), linked)
        parts = _joined(parts, has_direction(vectors) & ~by_company)
    return _Mined(vectors, linked, heard, parts)


def _joined(parts: np.ndarray, linked: np.ndarray) -> np.ndarray:
    """The parts, with those that hold a `linked` artist as one with the largest."""
    return np.where(np.isin(parts, parts[linked]), np.bincount(parts).argmax(), parts)


def _own_share(mined: _Mined, styles: np.ndarray, seen_ahead: float | None) -> np.ndarray:
    """For each artist, the input's share in its vector: more, the thicker the evidence."""
    skill = (PAGE_FORESIGHT if seen_ahead is None else seen_ahead) - CHANCE
    trust = mined.mentions / (mined.mentions + HALF_TRUST_ARTIST)
    odds = (LEAST_ODDS + ODDS_PER_FORESIGHT * skill * trust) * has_direction(mined.vectors)
    return np.where(has_direction(styles), odds / (1 + odds), 1).astype(np.float32)


def _beside(mined: np.ndarray, styles: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Both vectors side by side in their shares, in no more dimensions than mining takes."""

    def joined(rows: np.ndarray) -> np.ndarray:
        share = own[rows, None]
        return np.hstack([mined[rows] * np.sqrt(share), styles[rows] * np.sqrt(1 - share)])

    rows = np.arange(len(mined))
    axes = principal(joined(rows[:AXIS_ARTISTS]), max(mined.shape[1], DIMENSIONS))[1]
    return np.vstack([unit(joined(part) @ axes) for part in blocks(rows, len(axes))])


def item_vectors(
    evidence: Evidence,
    artists: np.ndarray,
    weights: Weights = None,
    own: np.ndarray | None = None,
    first: int | None = None,
) -> ItemVectors:
    """A title is its artist, moved toward the company that it keeps as its plays add up.

    `own` is the input's share in each artist's vector; company moves a title only that far.
    Only the `first` titles are moved, or by default all.
    """
    if evidence.level == "artist":
        return ItemVectors.of(artists)
    by = evidence.items.by.to_numpy()
    titles = len(by) if first is None else first
    vectors = np.zeros((titles + len(artists), artists.shape[1]), np.float32)
    plays = np.zeros(titles, np.float32)
    for corpus, weight in evidence.pooled(weights) if titles else ():
        corpus = replace(corpus, item=np.where(corpus.item < titles, corpus.item, -1))
        plays += mentions(corpus, corpus.item, titles)
        end = 0
        for links in associations(corpus, len(artists), titles):
            vectors[end : (end := end + links.shape[0])] += weight * (links @ artists)
    plays = plays.clip(1)
    pull = plays / (plays + HALF_TRUST_TITLE) * (1 if own is None else own[by[:titles]])

    def move(rows: np.ndarray) -> None:
        vectors[rows] = unit(artists[by[rows]] + pull[rows, None] * unit(vectors[rows]))

    in_threads(move, blocks(np.arange(titles), artists.shape[1]))
    vectors[titles:] = artists
    return ItemVectors(vectors, np.r_[np.arange(titles, dtype=np.int32), titles + by[titles:]])


def _titles_as_artists(evidence: Evidence) -> Evidence:
    """Each title stands for itself, under its artist's name."""
    corpora = tuple(replace(corpus, artist=corpus.item) for corpus in evidence.corpora)
    return replace(evidence, level="artist", artists=evidence.items, corpora=corpora, words=None)


def _embed_titles_alone(evidence: Evidence, weights: Weights) -> Embedding:
    titles, by = embed(_titles_as_artists(evidence), weights), evidence.items.by.to_numpy()
    owns = sparse(by, np.arange(len(by)), (len(evidence.artists), len(by)))
    return replace(
        titles, artists=unit(owns @ titles.artists), mined_artists=unit(owns @ titles.mined_artists)
    )


def embed(evidence: Evidence, weights: Weights = None, first: int | None = None) -> Embedding:
    """With `first`, the titles after so many of the most played take their artists' vectors."""
    all_titled = all(corpus.item.min() >= 0 for corpus in evidence.corpora)
    if evidence.level == "title" and len(evidence.artists) < FEW_ARTISTS and all_titled:
        return _embed_titles_alone(evidence, weights)
    seen_ahead, stated = side_by_side(
        lambda: foresight(evidence, weights), lambda: stated_styles(evidence)
    )
    mined = _mine_artists(evidence, weights, seen_ahead is not None and seen_ahead < THIN)
    artists, parts, own, from_reference = mined.vectors, mined.parts, None, 0.0
    if stated is not None:
        styles = with_guesses(stated, mined.vectors, mined.links)
        own = _own_share(mined, styles, seen_ahead)
        artists, parts = _beside(mined.vectors, styles, own), _joined(parts, has_direction(styles))
        # A guessed or tagged style is the input's doing.
        plays = evidence.artists.plays.to_numpy().clip(1)
        from_reference = float(np.average((1 - own) * stated.in_reference, weights=plays))
    if evidence.level == "title":
        parts = parts[evidence.items.by]
    alone = mined.vectors
    del mined  # Its links are as large as the titles' vectors.
    items = item_vectors(evidence, artists, weights, own, first)
    return Embedding(artists, items, parts, alone, seen_ahead, from_reference)

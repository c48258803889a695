"""What the reference knows of artists' styles, as vectors to set beside the mined ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.core import strings
from miner.reference.styles import BETWEEN, genre_of_style, read_styles
from miner.similarity.cooccurrence import sparse
from miner.similarity.evidence import Evidence
from miner.similarity.kernels import commonest_columns, has_direction, product, unit
from miner.similarity.reduction import principal

STYLE_DIMENSIONS = 48
# Each of an artist's styles counts this much of the one before it.
NEXT_STYLE = 0.5
# The weight of a style's genre, where its own is 1. It keeps a genre's styles together.
GENRE_SHARE = 1.0
# A guess is made as if this many further artists had shown that company says nothing.
RIDGE = 30.0
# The weight of a namesake's entry, or of a genre column, against what company says.
DOUBTFUL_SHARE = 0.5


def _style_table(written: pd.Series) -> np.ndarray:
    """Lists of styles, the main one first, by the styles and genres that they name."""
    styles = written.str.split(BETWEEN).explode()
    weight = NEXT_STYLE ** styles.groupby(level=0).cumcount().to_numpy(np.float32)
    columns = []
    for share, names in ((1, styles), (GENRE_SHARE, styles.map(genre_of_style()))):
        codes, distinct = pd.factorize(names, sort=True)
        shape = len(written), len(distinct)
        columns.append(sparse(styles.index.to_numpy(), codes, shape, share * weight))
    return unit(sp.hstack(columns).toarray().astype(np.float32))


@dataclass(frozen=True)
class Styles:
    """What is stated of each artist."""

    vectors: np.ndarray  # of length 1, or zeros
    in_reference: np.ndarray
    sure: np.ndarray  # in the reference, and no namesake


def _tagged_styles(evidence: Evidence) -> np.ndarray:
    """Each artist's commonest list of styles in the input's own genre column, or ""."""
    item = evidence.plays["item"].to_numpy()
    codes, tags = strings.encode(evidence.plays.genre)
    lists = np.array([*(BETWEEN.join(read_styles(tag)) for tag in tags.to_pylist()), ""], object)
    rows = np.flatnonzero((lists != "")[codes] & (item >= 0))
    artist = item[rows] if evidence.level == "artist" else evidence.items.by.to_numpy()[item[rows]]
    counts = sparse(artist, codes[rows], (len(evidence.artists), len(lists)))
    tagged = np.flatnonzero(np.diff(counts.indptr))
    commonest = np.full(len(evidence.artists), -1)
    commonest[tagged] = commonest_columns(counts[tagged])
    return lists[commonest]


def stated_styles(evidence: Evidence) -> Styles | None:
    """From the reference, or else the input's genre column. None for mining alone."""
    table = evidence.reference.table
    if table.empty:
        return None
    row = evidence.reference.find(evidence.artists.artist)
    listed = np.flatnonzero(row >= 0)
    entries = table.take(row[listed]).set_axis(listed).query("styles != ''")
    written = _tagged_styles(evidence)
    written[entries.index] = entries.styles
    stated = np.flatnonzero(written != "")
    if not len(stated):
        return None
    codes, distinct = pd.factorize(written[stated])
    columns = _style_table(pd.Series(distinct))
    axes = principal(columns * np.sqrt(np.bincount(codes))[:, None], STYLE_DIMENSIONS)[1]
    vectors = np.zeros((len(row), axes.shape[1]), np.float32)
    vectors[stated] = unit(columns @ axes)[codes]
    in_reference, sure = np.zeros((2, len(row)), bool)
    in_reference[entries.index], sure[entries.index] = True, ~entries.ambiguous
    return Styles(vectors, in_reference, sure)


def _guess(styles: np.ndarray, sure: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """How each artist's styles differ from the mean, by ridge regression on the sure ones."""
    seen = clues[sure]
    mean = seen.mean(0)
    seen -= mean
    gram = seen.T @ seen + RIDGE * np.eye(clues.shape[1], dtype=np.float32)
    effect = np.linalg.solve(gram, seen.T @ styles[sure])
    return clues @ effect - mean @ effect


def with_guesses(stated: Styles, mined: np.ndarray, links: sp.csr_array) -> np.ndarray:
    """Give the unknown the styles that their company suggests, and test the doubtful by it."""
    styles, sure = stated.vectors, stated.sure
    if not sure.any():
        return styles
    company = product(links, styles * sure[:, None])
    company /= (links @ sure.astype(np.float32) + 1)[:, None]
    guess = _guess(styles, sure, np.hstack([mined, company]))
    guess *= (has_direction(mined) | has_direction(company))[:, None]
    guess[has_direction(guess) & ~has_direction(styles)] += styles[sure].mean(0)
    guess += DOUBTFUL_SHARE * styles
    guess[sure] = styles[sure]
    return unit(guess)

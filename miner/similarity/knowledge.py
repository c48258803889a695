"""What the reference knows of artists' styles, as vectors to set beside the mined ones."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.reference.artists import Reference
from miner.reference.styles import BETWEEN, genre_of_style
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import has_direction, unit
from miner.similarity.reduction import principal

STYLE_DIMENSIONS = 48
# Each of an artist's styles counts this much of the one before it.
NEXT_STYLE = 0.5
# The weight of a style's genre, where its own is 1. It keeps a genre's styles together.
GENRE_SHARE = 1.0
# A guess is made as if this many further artists had shown that company says nothing.
RIDGE = 30.0
# The weight of a namesake's entry against what the input says of the name.
NAMESAKE_SHARE = 0.5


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


def known_styles(artists: pd.Series, reference: Reference) -> tuple[np.ndarray, np.ndarray] | None:
    """Unit vectors (zeros for the unknown), and which are of namesakes; None if none is known."""
    row = reference.find(artists)
    known = np.flatnonzero(row >= 0)
    known = known[reference.table.styles.take(row[known]).to_numpy() != ""]
    if not len(known):
        return None
    entries = reference.table.take(row[known])
    codes, written = pd.factorize(entries.styles)
    table = _style_table(pd.Series(written))
    axes = principal(table * np.sqrt(np.bincount(codes))[:, None], STYLE_DIMENSIONS)[1]
    vectors = np.zeros((len(artists), axes.shape[1]), np.float32)
    vectors[known] = unit(table @ axes)[codes]
    doubtful = np.zeros(len(artists), bool)
    doubtful[known] = entries.ambiguous
    return vectors, doubtful


def _guess(styles: np.ndarray, sure: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """How each artist's styles differ from the mean, by ridge regression on the sure ones."""
    seen = clues[sure]
    mean = seen.mean(0)
    seen -= mean
    gram = seen.T @ seen + RIDGE * np.eye(clues.shape[1], dtype=np.float32)
    effect = np.linalg.solve(gram, seen.T @ styles[sure])
    return clues @ effect - mean @ effect


def with_guesses(
    styles: np.ndarray, doubtful: np.ndarray, mined: np.ndarray, links: sp.csr_array
) -> np.ndarray:
    """Give the unknown the styles that their company suggests, and test namesakes by it."""
    known = has_direction(styles)
    sure = known & ~doubtful
    if not sure.any():
        return styles
    company = links @ (styles * sure[:, None])
    company /= (links @ sure.astype(np.float32) + 1)[:, None]
    guess = _guess(styles, sure, np.hstack([mined, company]))
    guess *= (has_direction(mined) | has_direction(company))[:, None]
    guess[doubtful] += NAMESAKE_SHARE * styles[doubtful]
    guess[~known & has_direction(guess)] += styles[sure].mean(0)
    guess[sure] = styles[sure]
    return unit(guess)

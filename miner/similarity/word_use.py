"""The words of each artist's credits, titles and albums. "Dub" and "quartet" tell of a genre."""

import string
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse as sp

from miner.core import strings
from miner.core.codes import combine, first_rows
from miner.core.parallel import side_by_side
from miner.similarity.kernels import has_direction, product, unit

# The weight of many words beside an artist's company, and the number that has half of that.
WORD_SHARE = 0.8
HALF_TRUST_WORDS = 10
# Each word is taken to have this many further users, who are like the mean.
DOUBT = 10
# An artist that has no company is placed by its words only where they say this much.
ENOUGH_ALONE = 0.3

# Lower case, with a space for each mark. Bytes beyond ASCII are parts of letters, and stay.
_PLAIN = bytes.maketrans(
    (string.ascii_uppercase + string.punctuation).encode(),
    (string.ascii_lowercase + " " * len(string.punctuation)).encode(),
)


def _incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sp.csr_array:
    return sp.csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


@dataclass(frozen=True)
class WordUse:
    """`used` has a row for each artist in each corpus, and a column for each word."""

    used: sp.csr_array
    artist: np.ndarray
    corpus: pd.Series

    def of_artists(self, corpora: list[str], artists: int) -> sp.csr_array:
        """Artists by the words that they share with another in these corpora."""
        rows = np.flatnonzero(self.corpus.isin(corpora))
        used = _incidence(self.artist[rows], rows, (artists, len(self.artist))) @ self.used
        return used[:, np.bincount(used.indices, minlength=used.shape[1]) > 1]


def _words_in(texts: list[pa.Array]) -> sp.csr_array:
    """The texts, one array after another, by their words."""
    split = pc.ascii_split_whitespace(strings.translate(pa.concat_arrays(texts), _PLAIN))
    word, words = strings.encode(split.flatten())
    arrays = strings.filled(words)[word], word, split.offsets.to_numpy()
    return sp.csr_array(arrays, (len(split), len(words)))


def find_words(
    columns: list[pd.Series], rows: np.ndarray, artist: np.ndarray, corpus: pd.Series
) -> WordUse:
    """The words in some `rows` of the columns. `artist` and `corpus` are those of these rows."""
    user = combine(artist, strings.encode(corpus)[0])
    example = first_rows(user)
    coded = [strings.encode(column) for column in columns]

    def texts_of_users() -> sp.csr_array:
        uses = [_incidence(user, codes[rows], (len(example), len(texts))) for codes, texts in coded]
        return sp.hstack(uses, format="csr")

    uses, words = side_by_side(texts_of_users, lambda: _words_in([texts for _, texts in coded]))
    return WordUse(uses @ words, artist[example], corpus.iloc[example])


def what_words_say(words: sp.csr_array, vectors: np.ndarray) -> np.ndarray:
    """For each artist, the sum over its words of how their other users differ from the mean."""
    placed = has_direction(vectors)
    centred = vectors - placed[:, None] * (vectors.sum(0) / max(placed.sum(), 1)).astype(np.float32)
    used = words.astype(np.float32)
    share = 1 / (used.T @ placed.astype(np.float32) + DOUBT)
    said = product(used, product(used.T.tocsr(), centred) * share[:, None])
    centred *= (used @ share)[:, None]
    said -= centred
    return said


def with_words(vectors: np.ndarray, words: sp.csr_array) -> np.ndarray:
    """Move each artist toward those that use its words, further the more words it has."""
    said = what_words_say(words, vectors)
    count = np.diff(words.indptr).astype(np.float32)
    heard = has_direction(vectors) | (np.linalg.norm(said, axis=1) >= ENOUGH_ALONE)
    said = unit(said)
    said *= (WORD_SHARE * heard * count / (count + HALF_TRUST_WORDS))[:, None]
    said += vectors
    return unit(said)

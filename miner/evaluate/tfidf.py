"""The 2005 paper's rival: compare the words on the pages that name each artist."""

import numpy as np
from scipy import sparse

WORDS_AT_ONCE = 4096


def tfidf_vectors(mentions: sparse.csr_array, words: sparse.csr_array) -> sparse.csr_array:
    """A unit row for each name, from page-by-name `mentions` and page-by-word counts.

    A word weighs (1 + log2 tf) · log2(pages / df), with tf summed over the name's pages.
    """
    vectors = sparse.csr_array(mentions.T.astype(np.float32) @ words.astype(np.float32))
    pages_with = np.bincount(words.indices, minlength=words.shape[1])
    rarity = np.log2(words.shape[0] / np.maximum(pages_with, 1), dtype=np.float32)
    vectors.data = (1 + np.log2(vectors.data)) * rarity[vectors.indices]
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(vectors.indptr))
    return vectors


def tfidf_similarity(mentions: sparse.csr_array, words: sparse.csr_array) -> sparse.csr_array:
    """The cosine of every two names' vectors, without the diagonal."""
    columns = tfidf_vectors(mentions, words).tocsc()
    cosines = np.zeros((mentions.shape[1],) * 2)
    # The vectors are too full for a sparse product to be quick.
    for start in range(0, columns.shape[1], WORDS_AT_ONCE):
        part = columns[:, start : start + WORDS_AT_ONCE].toarray()
        cosines += part @ part.T
    np.fill_diagonal(cosines, 0)
    return sparse.csr_array(cosines.clip(max=1))

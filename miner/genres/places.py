"""The company that artists keep, taken from the evidence."""

import numpy as np
import scipy.sparse as sp

from miner.core.parallel import in_threads
from miner.genres.company import Company, presence
from miner.similarity.association import associate
from miner.similarity.evidence import Evidence, Lists, Pages
from miner.similarity.windows import Windows

# The say of the next play, and of the one after it.
GAP_WEIGHTS = (1.0, 0.5)


def _damped(met: sp.csr_array) -> sp.csr_array:
    """Meeting again says less than meeting."""
    met.data = np.minimum(met.data, np.sqrt(met.data))
    return met


def neighbours_of(
    subject: np.ndarray, artist: np.ndarray, lists: np.ndarray, shape: tuple[int, int]
) -> sp.csr_array:
    """Subjects x the other artists played near them."""
    blocks = Windows(artist, lists, GAP_WEIGHTS).count(subject, shape, _damped)
    return sp.vstack(list(blocks), "csr")


def end_to_end(evidence: Evidence, name: str, kind: str | None = None) -> np.ndarray:
    """One array of the corpora of plays, end to end."""
    lists = [c for c in evidence.corpora if isinstance(c, Lists) and kind in (None, c.kind)]
    arrays = [getattr(corpus, name) for corpus in lists]
    return arrays[0] if len(arrays) == 1 else np.concatenate([np.zeros(0, np.int32), *arrays])


def company_in(
    evidence: Evidence, artist_of_play: np.ndarray, album: np.ndarray, vectors: np.ndarray
) -> Company:
    """`artist_of_play` and `album` have a code for each row of `evidence.plays`."""
    size = len(evidence.artists)
    artist = end_to_end(evidence, "artist")
    corpus = evidence.plays.corpus.astype("category").cat.codes.to_numpy()
    codes = [(artist, end_to_end(evidence, name)) for name in ("list", "programme", "label")]
    codes += [(artist_of_play, album), (artist_of_play, corpus)]
    telling = [pair for pair in codes if len(pair[1]) and pair[1].max() > max(pair[1].min(), 0)]
    in_order = end_to_end(evidence, "artist", "sequence")
    near = neighbours_of(in_order, in_order, end_to_end(evidence, "list", "sequence"), (size, size))
    for pages in evidence.corpora:
        if isinstance(pages, Pages):
            near += associate(pages, size)
    return Company(near, in_threads(lambda pair: presence(*pair, size), telling), vectors)

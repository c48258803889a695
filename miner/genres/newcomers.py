"""Genres for a few new plays, which are too few to learn from, by what a finished run learned."""

import numpy as np
import pandas as pd

from miner.genres.claims import DOUBT, LEAST_CONFIDENCE
from miner.similarity.cooccurrence import sparse

# What follows a genre is doubted as if this many more plays of other genres had followed it.
DOUBTED_PLAYS = 3


def _beside(artist: np.ndarray, lists: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of different artists who are next to each other in a list, both ways round."""
    is_pair = (lists[1:] == lists[:-1]) & (artist[1:] != artist[:-1])
    at = np.flatnonzero(is_pair & (artist[1:] >= 0) & (artist[:-1] >= 0))
    return np.r_[artist[at], artist[at + 1]], np.r_[artist[at + 1], artist[at]]


def genres_beside(artists: pd.DataFrame, artist: np.ndarray, lists: np.ndarray) -> pd.DataFrame:
    """Genres x genres: beside a play of the row's genre, the share that is of the column's."""
    codes, genres = pd.factorize(artists.genre.replace("", None))
    # A genre that came from company would only confirm itself.
    stated = np.where(artists.genre_basis == "company", -1, codes)
    first, second = _beside(artist, lists)
    counts = sparse(codes[first], stated[second], (len(genres), len(genres))).toarray()
    return pd.DataFrame(counts / (counts.sum(1, keepdims=True) + DOUBTED_PLAYS), genres, genres)


def by_neighbours(
    artists: pd.DataFrame, artist: np.ndarray, lists: np.ndarray, beside: pd.DataFrame
) -> pd.DataFrame:
    """Verdicts on those of `artists` who have no genre, and whose neighbours suggest one."""
    first, second = _beside(artist, lists)
    genre = beside.index.get_indexer(artists.genre)[second]
    met = sparse(first, genre, (len(artists), len(beside))).toarray()
    chances = met @ beside.to_numpy() / met.sum(1, keepdims=True).clip(1) / (1 + DOUBT)
    found = np.flatnonzero((chances.max(1, initial=0) >= LEAST_CONFIDENCE) & (artists.genre == ""))
    best = chances[found].argmax(1) if len(found) else found
    verdicts = {
        "genre": beside.columns.take(best),
        "style": "",
        "confidence": chances[found, best].round(3),
        "genre_basis": "company",
    }
    return pd.DataFrame(verdicts, found)

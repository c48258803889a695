"""The tracks that a playlist can draw on: the leaves of a run's tree."""

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.frames import without_categories
from miner.results.run import Run

COLUMNS = ("artist", "title", "album", "genre", "style", "plays", "duration", "location")
# The embedding's say beside another measure, which may leave most pairs unrelated.
_TIE_BREAK = 0.05
# The artist's say beside the title's own, which rests on far fewer plays.
_ARTIST = 0.75


def _with_titles(tracks: pd.DataFrame, run: Run) -> pd.DataFrame:
    """In a run of artists, each stands for their most played title."""
    played = run.plays[["item"]].assign(title=strings.texts_at(run.plays.title))
    played = played[played.title != ""]
    commonest = played.value_counts().reset_index().drop_duplicates("item").set_index("item").title
    titles = commonest.reindex(run.leaves, fill_value="").array
    return tracks.assign(title=titles, album="", duration=np.nan, location="")


def stock_of(run: Run) -> pd.DataFrame:
    """A row for each leaf, with COLUMNS and the run's other columns."""
    tracks = without_categories(run.items.take(run.leaves).reset_index(drop=True))
    return tracks if run.facts.level == "title" else _with_titles(tracks, run)


def _cosines(vectors: np.ndarray, rows: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    centre = np.average(vectors[rows], axis=0, weights=weights).astype(vectors.dtype)
    return vectors @ (centre / (np.linalg.norm(centre) or 1))


def likeness(run: Run, leaves: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Every leaf's mean similarity to these, on a scale on which the nearest are close to 1."""
    by = run.items.by.to_numpy()[run.leaves]
    of_artists = _cosines(run.artist_vectors, by[leaves], weights)[by]
    embedded = _ARTIST * of_artists + (1 - _ARTIST) * _cosines(run.vectors, leaves, weights)
    if run.is_embedded:
        return embedded
    values = np.average(run.similarity.block(leaves), axis=0, weights=weights)
    nearest = np.delete(values, leaves).max(initial=0)
    return (1 - _TIE_BREAK) * np.minimum(values / (nearest or 1), 1) + _TIE_BREAK * embedded

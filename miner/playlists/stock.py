"""The tracks that a playlist can draw on: the leaves of a run's tree."""

import numpy as np
import pandas as pd

from miner.results.run import Run

COLUMNS = ("artist", "title", "album", "genre", "style", "plays", "duration", "location")
# The embedding's say beside another measure, which may leave most pairs unrelated.
_TIE_BREAK = 0.05


def _with_titles(tracks: pd.DataFrame, run: Run) -> pd.DataFrame:
    """In a run of artists, each stands for their most played title."""
    played = run.plays[["item", "title"]].astype({"title": "str"}).query("title != ''")
    commonest = played.value_counts().reset_index().drop_duplicates("item").set_index("item").title
    titles = commonest.reindex(run.leaves, fill_value="").array
    return tracks.assign(title=titles, album="", duration=np.nan, location="")


def stock_of(run: Run) -> pd.DataFrame:
    """A row for each leaf, with COLUMNS and the run's other columns."""
    tracks = run.items.take(run.leaves).reset_index(drop=True)
    return tracks if run.facts.level == "title" else _with_titles(tracks, run)


def likeness(run: Run, leaves: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Every leaf's mean similarity to these, on a scale on which the nearest are close to 1."""
    centre = np.average(run.vectors[leaves], axis=0, weights=weights).astype(run.vectors.dtype)
    embedded = run.vectors @ (centre / (np.linalg.norm(centre) or 1))
    if run.is_embedded:
        return embedded
    values = np.average(run.similarity.block(leaves), axis=0, weights=weights)
    nearest = np.delete(values, leaves).max(initial=0)
    return (1 - _TIE_BREAK) * np.minimum(values / (nearest or 1), 1) + _TIE_BREAK * embedded

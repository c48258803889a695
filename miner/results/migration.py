"""Models saved in an earlier format, read as if they were saved today."""

from typing import Any

import numpy as np
import pandas as pd

from miner.genres.claims import COLUMNS, for_all
from miner.genres.stated import no_rules
from miner.lists.entries import is_dated
from miner.results.run import Run


def _items(items: pd.DataFrame, plays: pd.DataFrame) -> pd.DataFrame:
    """Format 1 had genres only with labels: a given one had confidence 1, and others were voted."""
    if "genre" not in items:
        items = items.assign(genre="", confidence=np.nan)
    basis = np.select([items.genre == "", items.confidence == 1], ["", "label"], "company")
    dated = plays[is_dated(plays)]
    return items.assign(
        **dict.fromkeys(("style", "artist_id", "song_id", "album", "location"), ""),
        genre_basis=basis,
        duration=np.nan,
        last_played=dated.groupby("item").played_at.max(),
    )


def from_format_1(name: str, value: Any, run: Run) -> Any:
    """One member of `run`, given what the file holds under that name."""
    if name == "items":
        return _items(value, run.plays)
    if name == "artists":
        most_played = run.items.drop_duplicates("by").set_index("by")
        return value.assign(artist_id="").join(for_all(most_played[COLUMNS], len(value)))
    return no_rules() if name == "rules" else value

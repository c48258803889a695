"""What a name given for a playlist means: a genre, an artist or a title."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.keys import name_key
from miner.playlists.stock import likeness
from miner.results.run import Run

# A genre or an artist is described by this many of its most played tracks.
_DESCRIBED_BY = 300


@dataclass(frozen=True)
class Seed:
    name: str
    nearness: np.ndarray  # of each leaf
    members: np.ndarray  # marks the leaves that can stand for it; none, for a rare item
    genre: str = ""
    is_title: bool = False
    is_genre: bool = False


def _of_group(run: Run, stock: pd.DataFrame, members: np.ndarray) -> np.ndarray:
    leaves = np.flatnonzero(members)[:_DESCRIBED_BY]
    return likeness(run, leaves, np.sqrt(stock.plays.to_numpy()[leaves] + 1))


def _as_genre(run: Run, stock: pd.DataFrame, name: str) -> Seed | None:
    for column in ("genre", "style", "cluster_name", "broad_genre"):
        known = [each for each in stock[column].dropna().unique() if each]
        if found := [each for each in known if name_key(each) == name_key(name)]:
            members = (stock[column] == found[0]).to_numpy()
            return Seed(found[0], _of_group(run, stock, members), members, is_genre=True)
    return None


def find_seed(run: Run, stock: pd.DataFrame, name: str) -> Seed:
    """A genre, a style or a cluster's name comes first; "Artist - Title" is never one."""
    if genre := _as_genre(run, stock, name):
        return genre
    row = run.find(name)
    item = run.items.iloc[row]
    own = (stock.by == item.by).to_numpy()
    typed, title = name_key(name), name_key(item.title.partition(" (")[0])
    names_title = bool(title) and title in typed and typed != name_key(item.artist)
    if not names_title and own.any():
        return Seed(item.artist, _of_group(run, stock, own), own, item.genre)
    members = run.leaves == row
    nearness = likeness(run, np.flatnonzero(members)) if members.any() else run.likeness(row)
    shown = run.name(row) if names_title else item.artist
    return Seed(shown, nearness, members if members.any() else own, item.genre, names_title)

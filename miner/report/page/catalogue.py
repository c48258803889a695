"""The items that the page can look up, with their spellings and neighbours.

A list for each item is stored flat: `counts` says how many entries each item has, in turn.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from miner.report.page.meetings import meetings
from miner.results.run import Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import tally

MOST_ITEMS = 150_000
# What the items may add to the page, and what one takes beside its name, roughly.
ITEM_BYTES, BYTES_EACH, BYTES_OF_NEIGHBOURS = 7_500_000, 14, 95
MOST_SPELLINGS = 60_000
SPELLINGS_EACH = 6
NEIGHBOURS_EACH = 10
LONGEST_TEXT = 200


def texts(column: pd.Series) -> list[str]:
    return column.astype("str").str.slice(0, LONGEST_TEXT).tolist()


def choose_rows(run: Run) -> np.ndarray:
    """The rows of `run.clusters` that the page holds: leaves before others, then by plays."""
    is_leaf = run.clusters.leaf.notna().to_numpy()
    rows = np.argsort(~is_leaf, kind="stable")[:MOST_ITEMS]
    names = run.clusters[run.facts.level].take(rows)
    cost = names.str.len().to_numpy() + BYTES_EACH + BYTES_OF_NEIGHBOURS * is_leaf[rows]
    return np.sort(rows[cost.cumsum() <= ITEM_BYTES])


def items(run: Run, rows: np.ndarray) -> dict[str, Any]:
    table = run.clusters[["artist", "title", "plays", "cluster", "basis"]].take(rows)
    artist, artists = pd.factorize(table.artist)
    return {
        "artists": texts(pd.Series(artists)),
        "artist": artist,
        "title": texts(table.title),
        "plays": table.plays.to_numpy(),
        "genre": table.cluster.to_numpy(int, na_value=0),
        "inferred": (table.basis == "inferred").to_numpy(),
    }


def spellings(run: Run, rows: np.ndarray) -> dict[str, Any]:
    """The commonest ways to write each item other than its own. "" stands for its own text."""
    table = run.spellings
    table = table[renumber(rows, len(run.clusters))[table["item"]] >= 0].reset_index(drop=True)
    own = run.clusters[["artist", "title"]].take(table["item"]).reset_index(drop=True)
    same = table[["artist", "title"]] == own
    others = ~same.all(axis=1)
    table, same = table[others], same[others]
    place = np.searchsorted(rows, table["item"])
    rank = np.arange(len(place)) - np.searchsorted(place, place)
    # Over the limit, every item keeps its first spelling before any keeps a second.
    room = min((rank < SPELLINGS_EACH).sum(), MOST_SPELLINGS)
    kept = np.sort(np.argsort(rank, kind="stable")[:room])
    return {
        "counts": tally(place[kept], len(rows)),
        "all": tally(place, len(rows)),
        "allPlays": np.bincount(place, table.plays, len(rows)),
        "artist": texts(table.artist.mask(same.artist, "").iloc[kept]),
        "title": texts(table.title.mask(same.title, "").iloc[kept]),
        "plays": table.plays.to_numpy()[kept],
    }


def neighbours(run: Run, rows: np.ndarray) -> dict[str, Any]:
    place = renumber(rows, len(run.clusters))
    of_leaf = np.r_[place[run.leaves], -1]
    other = of_leaf[run.neighbour_index[:, :NEIGHBOURS_EACH]]
    found = (other >= 0) & (of_leaf[:-1, None] >= 0)
    own, other = np.repeat(of_leaf[:-1], found.sum(1)), other[found]
    similarity = run.neighbour_similarity[:, :NEIGHBOURS_EACH][found]
    return {
        "counts": tally(own, len(rows)),
        "item": other,
        # In thousandths, from -1.
        "similarity": np.rint(1000 * (np.nan_to_num(similarity).clip(-1, 1) + 1)),
        "met": meetings(run, place, own, other) if len(own) else {},
    }

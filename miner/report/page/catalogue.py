"""The items and artists that the page can look up, with their spellings and neighbours.

A list for each item is stored flat: `counts` says how many entries each item has, in turn.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from miner.core import strings
from miner.report.page.memberships import Memberships
from miner.results.meetings import count_meetings
from miner.results.run import Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import plays_by_code

# What the items may add to the page, and what each takes of that once packed, roughly.
ITEM_BYTES = 13_000_000
TEXT_SHRINKS_TO, BYTES_AN_ITEM, BYTES_A_LEAF = 0.7, 6, 68
MOST_SPELLINGS = 40_000
SPELLINGS_EACH = 6
MOST_ALIASES = 40_000
NEIGHBOURS_EACH = 10


def choose_rows(run: Run) -> np.ndarray:
    """The rows of `run.items` that the page holds: leaves before others, then by plays."""
    table = run.items
    is_leaf = table.leaf.notna().to_numpy()
    rows = np.argsort(~is_leaf, kind="stable")
    # An artist's name is held once, so its first item pays for it.
    first = ~table.by.take(rows).duplicated().to_numpy()
    artist, title = (
        strings.lengths(strings.array(table[name]))[rows] for name in ("artist", "title")
    )
    cost = TEXT_SHRINKS_TO * (first * artist + title) + BYTES_AN_ITEM + BYTES_A_LEAF * is_leaf[rows]
    return np.sort(rows[cost.cumsum() <= ITEM_BYTES])


def _held_artists(run: Run, rows: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.bincount(run.items.by.to_numpy()[rows]))


def artists(run: Run, rows: np.ndarray) -> dict[str, Any]:
    """Totals are over all of an artist's items, held or not. An alias is a merged spelling."""
    held, by = _held_artists(run, rows), run.items.by.to_numpy()
    names = run.artists.artist.take(held).reset_index(drop=True)
    merges = run.merges
    merged = merges[(merges.level == "artist") & (merges.decision == "merged")]
    # The page's search is blind to case anyway.
    merged = merged[merged.name.str.lower() != merged.into.str.lower()]
    merged = merged.sort_values("plays", ascending=False, kind="stable")[:MOST_ALIASES]
    aliases = merged[["name", "into"]].merge(names.rename("into").reset_index(), on="into")
    aliases = aliases.sort_values("index", kind="stable")
    return {
        "name": names,
        "items": plays_by_code(by, len(run.artists))[held],
        "plays": plays_by_code(by, len(run.artists), run.items.plays.to_numpy())[held],
        "aliases": {
            "counts": plays_by_code(aliases["index"].to_numpy(), len(held)),
            "name": aliases.name,
        },
    }


def items(run: Run, rows: np.ndarray, groups: Memberships) -> dict[str, Any]:
    table = run.items
    return {
        "artist": renumber(_held_artists(run, rows), len(run.artists))[table.by.to_numpy()[rows]],
        "title": table.title.take(rows),
        "plays": groups.plays[rows],
        "genre": groups.genre[rows],
        "style": groups.style[rows],
        "basis": groups.basis[rows],
        "confidence": np.rint(100 * table.confidence.to_numpy(float, na_value=0)[rows]),
        "cluster": groups.cluster[rows],
        "inferred": (table.basis == "inferred").to_numpy()[rows],
    }


def spellings(run: Run, rows: np.ndarray) -> dict[str, Any]:
    """The commonest ways to write each item other than its own. "" stands for its own text."""
    table, names = run.spellings, ["artist", "title"]
    table = table[renumber(rows, len(run.items))[table["item"]] >= 0].reset_index(drop=True)
    own = run.items[names].take(table["item"]).reset_index(drop=True)
    same = table[names].astype("str") == own.astype("str")
    others = ~same.all(axis=1)  # Models before format 3 also list an item's own name.
    table, same = table[others], same[others]
    place = np.searchsorted(rows, table["item"])
    rank = np.arange(len(place)) - np.searchsorted(place, place)
    # Over the limit, the most played items keep theirs.
    kept = np.flatnonzero(rank < SPELLINGS_EACH)[:MOST_SPELLINGS]
    written = table[names].iloc[kept].astype("str").mask(same.iloc[kept], "")
    return {
        "counts": plays_by_code(place[kept], len(rows)),
        "all": plays_by_code(place, len(rows)),
        "allPlays": plays_by_code(place, len(rows), table.plays.to_numpy()),
        "artist": written.artist,
        "title": written.title,
        "plays": table.plays.to_numpy()[kept],
    }


def neighbour_data(run: Run, rows: np.ndarray) -> dict[str, Any]:
    place = renumber(rows, len(run.items))
    of_leaf = np.r_[place[run.leaves], -1]
    other = of_leaf[run.neighbour_index[:, :NEIGHBOURS_EACH]]
    found = (other >= 0) & (of_leaf[:-1, None] >= 0)
    own, other = np.repeat(of_leaf[:-1], found.sum(1)), other[found]
    similarity = run.neighbour_similarity[:, :NEIGHBOURS_EACH][found].astype(float)
    return {
        "counts": plays_by_code(own, len(rows)),
        "item": other,
        # In thousandths below 1.
        "unlikeness": np.rint(1000 * (1 - np.nan_to_num(similarity).clip(-1, 1))),
        "met": count_meetings(run, place, own, other) if len(own) else {},
    }

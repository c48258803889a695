"""Names for clusters: a genre where the input gives one, otherwise characteristic artists."""

from collections import Counter
from itertools import zip_longest

import numpy as np
import pandas as pd

from miner.core.keys import name_keys

LEADING = 8
PARTS_IN_NAME = 3
# A genre names a cluster only if it has this share of the cluster's genre evidence, and
# that evidence comes from enough items.
LEAST_SHARE = 0.25
LEAST_ITEMS = 3
NO_GENRE = ("", "misc", "miscellaneous", "other", "unknown", "none", "various", "data", "genre")


def genre_shares(item: np.ndarray, genre: pd.Series) -> pd.DataFrame:
    """Item, genre, share: each item has one vote, split among the genres that it was given."""
    given = np.flatnonzero((item >= 0) & (genre != ""))
    table = pd.DataFrame({"item": item[given], "genre": genre.array[given]}).value_counts()
    table = table.reset_index(name="share").astype({"genre": "str"})
    key = name_keys(table.genre)
    table = table.assign(genre=table.genre.groupby(key).transform("first"))[~key.isin(NO_GENRE)]
    return table.assign(share=table.share / table.groupby("item").share.transform("sum"))


def leading_artists(
    cluster: np.ndarray, artist: np.ndarray, weight: np.ndarray, count: int
) -> list[list[int]]:
    """For each cluster, the numbers of the artists whose items there weigh most."""
    placed = cluster >= 0
    sums = pd.Series(weight[placed]).groupby([cluster[placed], artist[placed]]).sum()
    leaders: list[list[int]] = [[] for _ in range(count)]
    for group, number in (
        sums.sort_values(ascending=False, kind="stable").groupby(level=0).head(LEADING).index
    ):
        leaders[group].append(number)
    return leaders


def distinctive_genres(cluster: np.ndarray, shares: pd.DataFrame) -> dict[int, str]:
    votes = shares.assign(cluster=cluster[shares["item"]])
    votes = votes[votes.cluster >= 0].groupby(["cluster", "genre"], as_index=False).share.sum()
    voters = votes.groupby("cluster").share.transform("sum")
    inside = votes.share / voters
    overall = votes.groupby("genre").share.transform("sum") / votes.share.sum()
    votes["score"] = inside * np.log(inside / overall)
    needed = np.minimum(LEAST_ITEMS, np.bincount(cluster[cluster >= 0])[votes.cluster] / 2)
    fits = (
        (inside >= LEAST_SHARE) & (voters.round(6) >= needed) & ((votes.score > 0) | (inside > 0.5))
    )
    best = votes[fits].sort_values("score", kind="stable")
    return dict(zip(best.cluster, best.genre, strict=True))


def _distinct(names: list[str]) -> list[str]:
    repeated = pd.Index(names).duplicated()
    return [f"{name} ({n + 1})" if repeated[n] else name for n, name in enumerate(names)]


def name_clusters(genres: dict[int, str], leading: list[list[str]]) -> list[str]:
    """Clusters of one genre are told apart by their artists."""
    uses, names = Counter(genres.values()), []
    for group, artists in enumerate(leading):
        genre = genres.get(group)
        if genre is None:
            names.append(", ".join(artists[:PARTS_IN_NAME]))
        elif uses[genre] > 1:
            names.append(f"{genre}: {', '.join(artists[: PARTS_IN_NAME - 1])}")
        else:
            names.append(genre)
    return _distinct(names)


def name_broad_genres(
    broad: np.ndarray, genres: dict[int, str], leading: list[list[str]]
) -> list[str]:
    """After the clusters in each, the most played first: their genres, or else their artists."""
    names = []
    for group in range(broad.max(initial=-1) + 1):
        members = np.flatnonzero(broad == group).tolist()
        words = [genres[member] for member in members if member in genres]
        ranks = zip_longest(*(leading[member] for member in members))
        words = words or [artist for rank in ranks for artist in rank if artist]
        names.append(", ".join(list(dict.fromkeys(words))[:PARTS_IN_NAME]))
    return _distinct(names)

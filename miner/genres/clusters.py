"""The table of clusters: each one's name, broad cluster, sizes and leading artists."""

from dataclasses import replace

import numpy as np
import pandas as pd

from miner.cluster.keeping import join_clusters
from miner.cluster.placing import Placement
from miner.core.keys import name_key, name_keys
from miner.genres.naming import name_groups
from miner.genres.stated import renamings
from miner.genres.tags import tag_counts
from miner.reference.styles import read_styles
from miner.similarity.evidence import Evidence, mentions, tally

LEADING = 8
# An artist is characteristic by plays times its cosine with the cluster's centre to this power.
TYPICALITY_POWER = 6
# A genre that only company suggests is an echo of the others, so it has little say in a name.
COMPANY_SAY = 0.2
_NO_GENRE = ("misc", "miscellaneous", "other", "unknown", "none", "various", "data", "genre")


def _leading(
    group: np.ndarray, artists: pd.Series, weight: np.ndarray, count: int
) -> list[list[str]]:
    """For each group, the artists whose items there weigh most."""
    sums = pd.Series(weight).groupby([group, artists.array], sort=False).sum()
    best = sums.sort_values(ascending=False, kind="stable").groupby(level=0).head(LEADING)
    leaders: list[list[str]] = [[] for _ in range(count)]
    for number, artist in best.index:
        leaders[number].append(artist)
    return leaders


def _own_tags(evidence: Evidence) -> pd.Series:
    """Items' tags that are no built-in genre, such as "Morning show". They can name a cluster."""
    tags = tag_counts(evidence.plays["item"].to_numpy(), evidence.plays.genre)
    own = [tag for tag in tags.tag.unique() if not read_styles(tag)]
    tags = tags[tags.tag.isin(own) & (tags.share > 0.5)]
    keys = name_keys(tags.tag)
    return (
        tags.tag.groupby(keys)
        .transform("first")
        .set_axis(tags.subject)[~keys.isin(_NO_GENRE).array]
    )


def _say_in_names(
    evidence: Evidence,
    verdicts: pd.DataFrame,
    members: np.ndarray,
    cluster: np.ndarray,
    seen: np.ndarray,
) -> pd.DataFrame:
    """Genre, style and weight. An artist weighs the root of its plays in the cluster."""
    table = verdicts.iloc[members]
    own = _own_tags(evidence).reindex(members)
    own = own.where(table.genre_basis.isin(["", "company"]))
    of_artist = pd.Series(seen).groupby([cluster, evidence.items.by.to_numpy()[members]])
    weight = seen / np.sqrt(of_artist.transform("sum").to_numpy())
    weight *= np.where((table.genre_basis == "company") & own.isna(), COMPANY_SAY, 1)
    genre, style = own.fillna(table.genre), table["style"].where(own.isna(), "")
    return pd.DataFrame({"genre": genre.array, "style": style.array, "weight": weight})


def _table(
    evidence: Evidence, vectors: np.ndarray, placed: Placement, verdicts: pd.DataFrame
) -> pd.DataFrame:
    items, count = evidence.items, len(placed.centres)
    members = np.flatnonzero(placed.clustered)
    cluster, artists = placed.cluster[members], items.artist.iloc[members]
    broad, broad_count = placed.broad[cluster], placed.broad.max(initial=-1) + 1
    seen = np.sum([mentions(c, c.item, len(items)) for c in evidence.corpora], axis=0)
    seen = np.maximum(seen, items.plays.to_numpy())[members].clip(1)
    typical = np.einsum("ij,ij->i", vectors[members], placed.centres[cluster])
    weight = seen * typical.clip(0.01) ** TYPICALITY_POWER
    leading = _leading(cluster, artists, weight, count)
    says = _say_in_names(evidence, verdicts, members, cluster, seen)
    broad_leading = _leading(broad, artists, weight, broad_count)
    broad_names = name_groups(broad, says, broad_leading, placed.broad_names, broad=True)
    # A cluster that `--from` or a correction has emptied gives its name up.
    sizes = tally(placed.cluster, count)
    kept = {row: name for row, name in placed.names.items() if name and sizes[row]}
    kept |= dict.fromkeys(np.flatnonzero(sizes == 0).tolist(), "")
    return pd.DataFrame(
        {
            "cluster": np.arange(1, count + 1),
            "cluster_name": pd.array(name_groups(cluster, says, leading, kept), "str"),
            "broad_genre": pd.array(broad_names, "str").take(placed.broad),
            "items": sizes,
            "clustered": tally(cluster, count),
            "plays": tally(placed.cluster, count, items.plays.to_numpy()),
            "leading": pd.array(["; ".join(names) for names in leading], "str"),
        }
    )


def name_clusters(
    evidence: Evidence,
    vectors: np.ndarray,
    placed: Placement,
    verdicts: pd.DataFrame,
    rules: pd.DataFrame,
) -> tuple[Placement, pd.DataFrame]:
    """The clusters after the user's corrections, and their table.

    `vectors` and `verdicts` have a row for each item. A cluster that is given another's name
    joins it.
    """
    table = _table(evidence, vectors, placed, verdicts)
    if not renamings(rules):
        return placed, table
    names = dict(enumerate(table.cluster_name))
    broad_names = dict(zip(placed.broad.tolist(), table.broad_genre, strict=True))
    for old, new in renamings(rules):
        row_of = {name_key(name): row for row, name in names.items()}
        one, into = row_of.get(name_key(old)), row_of.get(name_key(new))
        if one is not None and into is not None and one != into:
            placed = join_clusters(placed, one, into, vectors)
        elif one is not None:
            names[one] = new
        broad_names |= {
            row: new for row, name in broad_names.items() if name_key(name) == name_key(old)
        }
    placed = replace(placed, names=names, broad_names=broad_names)
    return placed, _table(evidence, vectors, placed, verdicts)

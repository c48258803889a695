"""The table of clusters: each one's name, broad cluster, sizes and leading artists."""

from dataclasses import replace

import numpy as np
import pandas as pd

from miner.cluster.keeping import join_clusters
from miner.cluster.placing import Placed
from miner.core.codes import number_distinct
from miner.core.frames import without_categories
from miner.core.keys import name_key, name_keys
from miner.genres.naming import name_groups
from miner.genres.stated import renamings
from miner.genres.tags import tag_counts
from miner.reference.styles import read_styles
from miner.similarity.embedding import ItemVectors
from miner.similarity.evidence import Evidence, mentions, plays_by_code

LEADING = 8
# An artist is characteristic by plays times its cosine with the cluster's centre to this power.
TYPICALITY_POWER = 6
LEAST_TYPICAL = 0.01
# An artist's say in a name is its plays to this power, so that neither stars nor strays rule.
PLAYS_POWER = 0.75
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


def _members(
    evidence: Evidence, verdicts: pd.DataFrame, cluster: np.ndarray, seen: np.ndarray
) -> pd.DataFrame:
    """Group, artist, genre, style and weight."""
    own = _own_tags(evidence)
    own = own[verdicts.genre_basis.iloc[own.index].isin(["", "company"]).array]
    tag, by = np.zeros(len(cluster), np.int32), evidence.items.by.to_numpy()
    tag[own.index] = 1 + pd.factorize(own)[0]
    # Most of an artist's titles agree in all of this, and one of them can stand for the rest.
    words = (verdicts[name].cat.codes.to_numpy() for name in ("genre", "style", "genre_basis"))
    alike, rows = number_distinct(by, cluster + 1, tag, *words)
    table = without_categories(verdicts.take(rows))
    table = table.assign(group=cluster[rows], artist=by[rows], weight=np.bincount(alike, seen))
    # A style that company suggests only echoes the others', and a label's own word comes first.
    table["style"] = table["style"].mask(table.genre_basis.isin(["company", "label"]), "")
    table["genre"] = table.genre.mask(tag[rows] > 0, own)
    table = table.loc[table.group >= 0, ["group", "artist", "genre", "style", "weight"]]
    table = table.groupby(["group", "artist", "genre", "style"], as_index=False, sort=False).sum()
    plays = table.groupby(["group", "artist"]).weight.transform("sum")
    table["weight"] *= plays**PLAYS_POWER / plays
    return table


def _table(
    evidence: Evidence, vectors: ItemVectors, placed: Placed, verdicts: pd.DataFrame
) -> pd.DataFrame:
    items, count = evidence.items, len(placed.centres)
    seen = np.sum([mentions(c, c.item, len(items)) for c in evidence.corpora], axis=0)
    seen = np.maximum(seen, items.plays.to_numpy()).clip(1).astype(float)
    leaves = np.flatnonzero(placed.clustered)
    cluster, artists = placed.cluster[leaves], items.artist.iloc[leaves]
    typical = np.einsum("ij,ij->i", vectors[leaves], placed.centres[cluster])
    weight = seen[leaves] * typical.clip(LEAST_TYPICAL) ** TYPICALITY_POWER
    leading = _leading(cluster, artists, weight, count)
    broad_leading = _leading(
        placed.broad[cluster], artists, weight, placed.broad.max(initial=-1) + 1
    )

    # A cluster that `--from` or a correction has emptied gives its name up.
    sizes = plays_by_code(placed.cluster, count)
    kept = {row: name for row, name in placed.names.items() if name}
    kept |= dict.fromkeys(np.flatnonzero(sizes == 0).tolist(), "")
    members = _members(evidence, verdicts, placed.cluster, seen)
    in_broad = members.assign(group=placed.broad[members.group])
    broad_names = name_groups(in_broad, broad_leading, placed.broad_names, broad=True)
    return pd.DataFrame(
        {
            "cluster": np.arange(1, count + 1),
            "cluster_name": pd.array(name_groups(members, leading, kept), "str"),
            "broad_genre": pd.array(broad_names, "str").take(placed.broad),
            "items": sizes,
            "clustered": plays_by_code(cluster, count),
            "plays": plays_by_code(placed.cluster, count, items.plays.to_numpy()),
            "leading": pd.array(["; ".join(names) for names in leading], "str"),
        }
    )


def name_clusters(
    evidence: Evidence,
    vectors: ItemVectors,
    placed: Placed,
    verdicts: pd.DataFrame,
    rules: pd.DataFrame,
) -> tuple[Placed, pd.DataFrame, list[str]]:
    """The clusters after the user's corrections, their table, and their names before those.

    `vectors` and `verdicts` have a row for each item. A cluster that is given another's name
    joins it.
    """
    table = _table(evidence, vectors, placed, verdicts)
    given = [*table.cluster_name, *table.broad_genre]
    if not renamings(rules):
        return placed, table, given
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
    return placed, _table(evidence, vectors, placed, verdicts), given

"""How well a similarity, or a partition, tells genres apart.

Genres are integer codes from 0, one for each row of a square matrix.
"""

import numpy as np
import pandas as pd

from miner.cluster.agreement import adjusted_mutual_information


def share(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    """`part / whole`, which is NaN for a share of nothing."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(part, whole, dtype=float)


def genre_ratios(genres: np.ndarray, similarity: np.ndarray) -> pd.DataFrame:
    """Mean similarity within each genre and from it to the others: equations 2 and 3 of 2005.

    The matrix may be asymmetric. Its diagonal and its unknown (NaN) cells are left out.
    """
    means = []
    for genre in range(genres.max() + 1):
        inside = genres == genre
        rows = similarity[inside]
        rows[np.arange(len(rows)), np.flatnonzero(inside)] = np.nan
        sums, known = np.nansum(rows, axis=0, dtype=float), (~np.isnan(rows)).sum(axis=0)
        means.append([share(sums[side].sum(), known[side].sum()) for side in (inside, ~inside)])
    intra, inter = np.array(means).T
    return pd.DataFrame(
        {"items": np.bincount(genres), "intra": intra, "inter": inter, "ratio": share(intra, inter)}
    )


def cluster_agreement(genres: np.ndarray, clusters: np.ndarray) -> dict[str, float]:
    """Purity is the share of items that are of their cluster's most frequent genre."""
    return {
        "ami": adjusted_mutual_information(genres, clusters),
        "purity": pd.crosstab(clusters, genres).max(axis=1).sum() / len(genres),
    }

"""The 2001 paper's table 1: good, wrong and unknown clusters near the leaves of a tree."""

from collections import Counter
from collections.abc import Sequence, Sized

import numpy as np

from miner.evaluate.separation import share

VERDICTS = ("good", "wrong", "unknown")
LARGEST = 5
# A merge this close to the height of unrelated items is at that height.
ROUNDING = 1e-6


def small_clusters(linkage: np.ndarray, unrelated: float) -> list[tuple[int, ...]]:
    """The leaves under every node that has two to five.

    A node at the distance `unrelated` or beyond joins items that nothing links: it is no cluster.
    """
    leaves = len(linkage) + 1
    members: dict[int, tuple[int, ...]] = {}
    for row in np.flatnonzero((linkage[:, 3] <= LARGEST) & (linkage[:, 2] < unrelated - ROUNDING)):
        left, right = (members.get(int(node), (int(node),)) for node in linkage[row, :2])
        members[leaves + int(row)] = tuple(sorted(left + right))
    return list(members.values())


def level(cluster: Sized) -> int:
    return 1 if len(cluster) == 2 else 2


def genre_verdict(genres: np.ndarray) -> str:
    """Judge a cluster by its members' genre codes, -1 where there is no label."""
    if len(set(genres[genres >= 0])) > 1:
        return "wrong"
    return "good" if (genres >= 0).all() else "unknown"


def verdict_shares(verdicts: Sequence[str]) -> dict[str, float]:
    counts = Counter(verdicts)
    shares = {name: float(share(counts[name], len(verdicts))) for name in VERDICTS}
    decided = counts["good"] + counts["wrong"]
    return shares | {"good_of_decided": float(share(counts["good"], decided))}
